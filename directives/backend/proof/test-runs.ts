import { headAndTail } from "../../../resolvers/commands/verdict.js";
import { standsFor } from "../../../resolvers/runners/list.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { clip, oneLine } from "../../../skills/wording.js";

export function failuresOf({ tests }: TestRun): TestResult[] {
  return tests?.filter(({ status }) => status === "failed") ?? [];
}

export function passesOf({ tests }: TestRun): TestResult[] {
  return tests?.filter(({ status }) => status === "passed") ?? [];
}

/** A pipe's exit code does not outrank the results. */
export function hasPassed(run: TestRun): boolean {
  return run.exit === 0 && !run.could_not_run && failuresOf(run).length === 0;
}

const indexes = new WeakMap<TestRun, { byId: Map<string, TestResult>; unloaded: TestResult[] }>();

/** What became of a test in another run: its own result, or that of its file if the file did not load. */
export function resultIn(run: TestRun, test: TestResult): TestResult | undefined {
  const index = indexes.get(run) ?? {
    byId: new Map(run.tests?.map((result) => [result.id, result])),
    unloaded: failuresOf(run).filter(({ failure }) => failure?.kind === "load"),
  };
  indexes.set(run, index);
  return index.byId.get(test.id) ?? index.unloaded.find((result) => standsFor(result, test));
}

/** The test ran, and found the code to behave otherwise. A missing name or file shows nothing of behaviour. */
export function failsOnBehaviour(result: TestResult | undefined): boolean {
  return result?.status === "failed" && result.failure?.kind !== "missing" && result.failure?.kind !== "load";
}

/** Ports, times and line numbers differ from one run to the next, and where lines break depends on the root's length. */
function signature({ failure }: TestResult): string {
  return oneLine(failure?.message ?? "").replace(/\S*[\\/]\S*|\w*\d\w*/g, "#");
}

function isSameFailingTest(now: TestResult, before: TestResult | undefined): before is TestResult {
  const subtests = ({ failure }: TestResult): string => JSON.stringify(failure?.subtests);
  return before?.id === now.id && before.status === "failed" && subtests(before) === subtests(now);
}

export function failsAlike(now: TestResult, before: TestResult | undefined): boolean {
  return isSameFailingTest(now, before) && signature(before) === signature(now);
}

/** The same assertion fails, perhaps on another value. */
export function failsAtSamePlace(now: TestResult, before: TestResult | undefined): boolean {
  const { kind, at } = now.failure ?? {};
  if (kind !== "assertion" || at === undefined || !isSameFailingTest(now, before)) return false;
  return before.failure?.kind === kind && before.failure.at === at;
}

/** It points into the line above, and means nothing once the lines are joined. */
const POINTER = /^[\s?]*[\^~][\s^~]*$/;
const DIFF_LEGEND =
  /^\s*[-+] (?:expected|received|actual)(?: +[-+] (?:\d+|expected|actual))?(?: \.{3} Lines skipped)?$/i;

/** Of a diff, the lines that differ say more than its first few. */
export function failureLine({ failure }: TestResult): string {
  const [head = "", ...rest] = (failure?.message ?? "").split("\n").filter((line) => line.trim());
  // Subtests that count as one test often fail in the same words.
  const body = rest.filter(
    (line) => !DIFF_LEGEND.test(line) && !POINTER.test(line) && !head.trim().startsWith(line.trim()),
  );
  const differing = rest.some((line) => DIFF_LEGEND.test(line)) ? body.filter((line) => /^\s*[-+]/.test(line)) : [];
  const lines = [head, ...(differing.length > 0 ? differing : body).slice(0, 3)].map(oneLine);
  // Lines that would run together as one sentence are kept apart.
  const joined = lines.reduce((text, line) => `${text}${/[:,;([{]$/.test(text) ? " " : " · "}${line}`);
  return clip(maskSecrets(joined), 160);
}

/** With no results by test, the first line of the output that names a fault. */
export function errorLine({ output }: TestRun): string | undefined {
  const line = output
    .split("\n")
    .find((line) => /^\W*(?:[\w.]*(?:Error|Exception)\b|error:|FAIL|not ok|panic)/.test(line));
  return line && clip(maskSecrets(line.trim()), 160);
}

/** Masked first: a secret that the cut runs through would no longer look like one. */
export function maskedExcerpt(text: string, length: number): string {
  return headAndTail(maskSecrets(text), length);
}

export function keptOutput({ output, exit }: Pick<TestRun, "output" | "exit">): string {
  return maskedExcerpt(output, exit === 0 ? 500 : 3000);
}

/** What the agent needs to mend these, without the runner's whole log. */
export function failureDetails(failures: TestResult[]): string {
  const details = failures
    .slice(0, 5)
    .map(({ name, failure }) => `${name}${failure?.at ? ` (${failure.at})` : ""}\n${failure?.message ?? ""}`.trim());
  return maskedExcerpt(details.join("\n\n"), 3000);
}
