import { capitalised, counted, listed } from "../../../skills/wording.js";
import type { CriterionStanding, Evidence } from "../proof/findings.js";
import { isLeftToTheEye, numbered, numbersOf } from "../proof/reasons.js";
import type { Standing } from "../proof/standing.js";
import type { Suite } from "../proof/suite.js";
import { bullets, codeSpan, inline, section, tableRow } from "./markdown.js";

/** What a run's report and `verify` have in common. */
export interface ProofReport extends Omit<Standing, "tree"> {
  verified: boolean;
  tests: Omit<Suite, "tree"> | null;
}

const MOST_LISTED = 10;

export function atMost(lines: string[], total = lines.length, most = MOST_LISTED): string[] {
  const shown = lines.slice(0, most);
  return total > shown.length ? [...shown, `and ${total - shown.length} more`] : shown;
}

function tally({ criteria }: ProofReport): string | false {
  const counts = new Map<string, number>();
  for (const { status } of criteria.filter((one) => !isLeftToTheEye(one)))
    counts.set(status, (counts.get(status) ?? 0) + 1);
  const isWorthSaying = [...counts.keys()].some((status) => status !== "unverified");
  return isWorthSaying && `Criteria: ${[...counts].map(([status, count]) => `${count} ${status}`).join(", ")}.`;
}

export function headline(report: ProofReport): string {
  const { verified, reasons, criteria, shared_evidence, changed_expectations } = report;
  const looks = numbersOf(criteria, isLeftToTheEye);
  const rewritten = changed_expectations.length;
  return [
    verified ? "**Verified.**" : `**Not verified:** ${inline(reasons.join("; "))}.`,
    !verified && [...report.problems, ...criteria].some(({ accepted }) => accepted) && "The user accepted it as it is.",
    tally(report),
    verified && looks.length > 0 && looks.length === criteria.length && "Only the gates were checked.",
    looks.length > 0 && `${capitalised(numbered(looks))} ${looks.length === 1 ? "is" : "are"} left to the eye.`,
    ...shared_evidence.map((numbers) => {
      const { tests, test_count } = criteria[(numbers[0] ?? 0) - 1]?.evidence ?? {};
      return `${!tests ? "One check stands" : test_count === 1 ? "One test stands" : "The same tests stand"} for ${numbered(numbers)}.`;
    }),
    rewritten > 0 &&
      `**${counted(rewritten, "old test was", "old tests were")} rewritten, having failed on the new code.**`,
  ]
    .filter(Boolean)
    .join(" ");
}

function testNames({ tests = [], test_count = 0, test_file, failed_before }: Evidence): string | undefined {
  const [first] = tests;
  if (!first) return undefined;
  const file = test_file && !failed_before?.at ? ` in ${codeSpan(test_file)}` : "";
  const hasNamesakes = !test_file && new Set(tests.map(({ name }) => name)).size < tests.length;
  const names = tests.map(
    (test) => `${codeSpan(test.name)}${hasNamesakes && test.file ? ` in ${codeSpan(test.file)}` : ""}`,
  );
  if (tests.length === test_count) return `${listed(names)}${file}`;
  // The first is worth naming only where its failure is shown.
  return failed_before ? `${codeSpan(first.name)} and ${test_count - 1} more` : `${test_count} tests${file}`;
}

function evidenceCell(evidence: Evidence, isProven: boolean): string {
  const { command, failed_before, note } = evidence;
  const what = [command && codeSpan(command), testNames(evidence)].filter(Boolean).join(", with ");
  if (!failed_before?.message || !isProven) return [what, inline(note)].filter(Boolean).join(": ");
  return `${what}. Failed before${failed_before.at ? ` at ${codeSpan(failed_before.at)}` : ""}: ${codeSpan(failed_before.message)}`;
}

function criterionRow(criterion: CriterionStanding, index: number): string {
  const { text, status, evidence, accepted } = criterion;
  const isLook = isLeftToTheEye(criterion);
  const found = status === "passing" && criterion.shortcoming ? "passing, but not proven" : status;
  const standing = isLook ? "left to the eye" : accepted ? `${found}, accepted by the user` : found;
  const shown = evidence ? evidenceCell(evidence, status === "proven") : isLook ? "only a person can judge it" : "none";
  return tableRow([String(index + 1), inline(text), standing, shown]);
}

function criteriaTable({ criteria }: ProofReport): string | false {
  const header = [tableRow(["#", "Criterion", "Status", "Evidence"]), "|---|---|---|---|"];
  return criteria.length > 0 && [...header, ...criteria.map(criterionRow)].join("\n");
}

function gateLine({ command, status, note, passed }: Pick<Suite, "command" | "status" | "note" | "passed">): string {
  const name = codeSpan(command ?? "");
  const count = passed ? ` (${counted(passed, "test")})` : "";
  const said = {
    passed: `${name} passed${count}`,
    failed: `${name} failed`,
    "already-failing":
      passed === null
        ? `${name} fails, as it did before the work`
        : `${name} has no new failure (${counted(passed, "test")} passed)`,
    "could-not-run": `${name} gave no verdict`,
    skipped: "The user skipped the tests",
    none: command
      ? `${name} found no tests`
      : `No tests were run${note ? "" : ": no test command was found, and `work.gates` is not set"}`,
    "not-needed": "No tests were run, as no code changed",
  }[status];
  return `${said}${note && `: ${inline(note)}`}.`;
}

function gateLines({ tests }: ProofReport): string[] {
  if (!tests) return [];
  const { gates, accepted, narrowed_to, note } = tests;
  const hasOwnLine = gates.some((gate) => gate.command === tests.command);
  return [
    ...(hasOwnLine ? [] : [gateLine(tests)]),
    ...gates.map(gateLine),
    ...(hasOwnLine && note && !gates.some((gate) => gate.note === note) ? [`${capitalised(inline(note))}.`] : []),
    ...(accepted ? ["The user chose to go on."] : []),
    ...(narrowed_to.length > 0 ? [`The user narrowed the tests to ${narrowed_to.map(codeSpan).join(", ")}.`] : []),
  ];
}

/** All the gates in one line, when they all passed. */
export function gatesLine(report: ProofReport): string {
  const { gates = [], passed, narrowed_to = [] } = report.tests ?? {};
  if (gates.length < 2 || narrowed_to.length > 0 || gates.some(({ status }) => status !== "passed"))
    return gateLines(report).join(" ");
  return `${counted(gates.length, "gate")} passed${passed ? ` (${counted(passed, "test")})` : ""}.`;
}

export function probeLine({ probe }: ProofReport): string | undefined {
  if (!probe) return undefined;
  const planted = probe.untried > 0 ? "that there was time to plant" : "planted";
  return `The criteria's tests caught ${probe.caught} of ${counted(probe.tried, "fault")} ${planted} in the changed lines.`;
}

function gatesSection(report: ProofReport): string | undefined {
  const { new_failures = [], known_failures = [] } = report.tests ?? {};
  const survivors = report.probe?.survivors ?? [];
  return section(
    "Tests",
    bullets([
      ...gateLines(report),
      ...atMost(new_failures.map((name) => `new failure: ${codeSpan(name)}`)),
      ...atMost(known_failures.map((name) => `already failing: ${codeSpan(name)}`)),
    ]),
    report.probe &&
      `${probeLine(report)}${survivors.length > 0 ? " They missed these, on which no other test was tried:" : ""}`,
    bullets(atMost(survivors.map(({ path, line, change }) => `${codeSpan(`${path}:${line}`)}: ${inline(change)}`))),
  );
}

function changesSection({ changes, changed_files }: ProofReport): string | undefined {
  if (!changes) return undefined;
  const lines = changes.map(({ path, status }) => `${codeSpan(path)} (${status})`);
  return section("Changes", bullets(atMost(lines, changed_files, 30)) || "No file changed.");
}

export function warnings({ problems, flags }: ProofReport): string[] {
  return [
    ...problems.map(({ text, accepted }) => `${inline(text)}${accepted ? " (The user accepted this.)" : ""}`),
    ...flags.map(inline),
  ];
}

export function proofSections(report: ProofReport): (string | undefined)[] {
  return [
    section("Criteria", criteriaTable(report)),
    section("Needs a look", bullets(warnings(report))),
    gatesSection(report),
    changesSection(report),
  ];
}
