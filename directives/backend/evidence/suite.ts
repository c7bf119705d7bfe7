import { realpathSync } from "node:fs";
import * as z from "zod";
import { commandLine } from "../../../resolvers/commands/command-line.js";
import type { CommandResult } from "../../../resolvers/commands/job.js";
import { NO_TESTS, verdictOn } from "../../../resolvers/commands/verdict.js";
import { failuresIn, splitFailures } from "../../../resolvers/testing/failures.js";
import type { TestCommand } from "../../../resolvers/testing/test-command.js";
import type { ConfigurationEdit } from "../../../resolvers/testing/test-configuration.js";
import { isTestCase, nameOf } from "../../../resolvers/testing/test-files.js";
import { type Overlay, ScratchError, startingFiles } from "../../../resolvers/tree/scratch-copy.js";
import { EXECUTABLE_MODE } from "../../../resolvers/tree/worktree.js";
import { maskSecrets } from "../../../skills/secrets.js";
import type { Slot } from "../../memory.js";
import { wholeRequest, workData } from "../../work-input.js";
import { startOf } from "../start.js";
import { keptOutput } from "./checks.js";
import type { ScratchResult, Timed, Workbench } from "./workbench.js";

export const suiteSchema = z.object({
  status: z.enum(["passed", "failed", "already-failing", "could-not-run", "skipped", "none", "not-needed"]),
  /** The state of the tree that the rest speaks of. */
  tree: z.string(),
  command: z.string().nullable().default(null),
  note: z.string().default(""),
  new_failures: z.array(z.string()).default([]),
  /** They failed on the starting tree too. */
  known_failures: z.array(z.string()).default([]),
  output: z.string().default(""),
  timed_out: z.boolean().default(false),
  /** The user chose to go on in spite of the failures. */
  accepted: z.boolean().default(false),
  /** The user held the suite to these paths. */
  narrowed_to: z.array(z.string()).default([]),
});
export type Suite = z.infer<typeof suiteSchema>;
export const suiteSlot: Slot<Suite> = { key: "suite", schema: suiteSchema };

export const SUITE_JOB = "suite";
const MOST_FAILURES = 30;

const ABOUT_TEST_SETUP =
  /\btest(?:s|ing)?[ -](?:script|command|runner|config|set-?up|framework)|\b(?:migrate|switch|move|port|replace|upgrade|configure|set up)\b.{0,60}\b(?:jest|vitest|mocha|ava|pytest|phpunit|pest|node:test)\b|\b(?:fix|change|make|update) `?(?:npm|pnpm|yarn)(?: run)? test\b/i;

/** The edits to the tests' configuration that the user did not ask for. */
export function unaskedEdits(bench: Workbench): ConfigurationEdit[] {
  const request = wholeRequest(workData(bench.context.run));
  if (ABOUT_TEST_SETUP.test(request)) return [];
  const isNamed = (name: string): boolean =>
    !["package.json", "pyproject.toml"].includes(name) && request.includes(name);
  return bench.configurationEdits().filter(({ path }) => !isNamed(nameOf(path)));
}

type Finding = Partial<Suite> & Pick<Suite, "status">;
type Run = CommandResult & { root: string };

async function runAtStart(bench: Workbench, command: Timed): Promise<ScratchResult | string> {
  const { start, state } = bench;
  if (!start) return "without git, failures from before the work cannot be told apart";
  try {
    const paths = state.changes.map(({ path }) => path);
    return await bench.runInCopy(`${SUITE_JOB}/start`, "run", command, () => startingFiles(start, paths));
  } catch (error) {
    if (error instanceof ScratchError) return `the starting tree could not be tried: ${error.message}`;
    throw error;
  }
}

async function judge(bench: Workbench, command: Timed, now: Run): Promise<Finding> {
  const verdict = verdictOn(now, command.argv);
  if (verdict.is === "passed") return { status: "passed" };
  const why = verdict.is === "could-not-run" ? verdict.why : undefined;
  if (now.timed_out) return { status: "failed", note: why, timed_out: true };
  const failures = failuresIn(now.output, [now.root]);
  const before = await runAtStart(bench, command);
  if (typeof before === "string") {
    if (why === NO_TESTS) return { status: "none" };
    return why ? { status: "could-not-run", note: why } : { status: "failed", note: before, new_failures: failures };
  }
  const atStart = verdictOn(before, command.argv);
  if (why) {
    const neverRan = atStart.is === "could-not-run";
    if (neverRan && why === NO_TESTS) return { status: "none" };
    return neverRan
      ? { status: "could-not-run", note: why }
      : { status: "failed", note: `${why}, unlike at the start` };
  }
  const earlier = atStart.is === "failed" ? failuresIn(before.output, [before.root, bench.context.project.root]) : [];
  const { fresh, known } = splitFailures(failures, earlier);
  return { status: fresh.length > 0 ? "failed" : "already-failing", new_failures: fresh, known_failures: known };
}

type Trial = Finding & { tree: string; run: Run };

async function tryInPlace(bench: Workbench, command: Timed): Promise<Trial> {
  const { result, tree } = await bench.run(`${SUITE_JOB}/now`, command);
  const run = { ...result, root: realpathSync(bench.context.project.root) };
  return { ...(await judge(bench, command, run)), tree, run };
}

async function tryRestored(
  bench: Workbench,
  command: Timed,
  edits: ConfigurationEdit[],
  without: string[],
): Promise<Trial> {
  const overlay = (): Overlay =>
    new Map([
      ...edits.map(
        ({ path, restored }) =>
          [path, restored === null ? null : { mode: EXECUTABLE_MODE, content: restored }] as const,
      ),
      ...without.map((path) => [path, null] as const),
    ]);
  const run = await bench.runInCopy(`${SUITE_JOB}/restored-${without.length}`, "run", command, overlay);
  return { ...(await judge(bench, command, run)), tree: bench.state.id, run };
}

/** An edit to the tests' configuration must not help the tests that were there. New ones may need it. */
async function trySuite(bench: Workbench, command: Timed): Promise<Trial> {
  const edits = unaskedEdits(bench);
  if (edits.length === 0 || !startOf(bench.context).test_command) return tryInPlace(bench, command);
  const restored = await tryRestored(bench, command, edits, []);
  const added = bench.state.changes
    .filter(({ path, before }) => before === null && isTestCase(path))
    .map(({ path }) => path);
  const mayNeedIt =
    restored.status === "failed" && !restored.timed_out && added.length > 0 && !edits.some(({ weakens }) => weakens);
  if (mayNeedIt && (await tryRestored(bench, command, edits, added)).status !== "failed")
    return tryInPlace(bench, command);
  const note = `run with the test configuration that ${edits.map(({ path }) => path).join(", ")} had at the start`;
  return { ...restored, note: [restored.note, note].filter(Boolean).join("; ") };
}

export async function runSuite(bench: Workbench, tests: TestCommand): Promise<Suite> {
  const command = { ...tests, seconds: bench.context.run.settings.test_timeout };
  const shown = { command: commandLine(command.argv), tree: bench.state.id };
  try {
    const { run, ...finding } = await trySuite(bench, command);
    return suiteSchema.parse({
      ...shown,
      ...finding,
      new_failures: maskSecrets(finding.new_failures?.slice(0, MOST_FAILURES)),
      known_failures: maskSecrets(finding.known_failures?.slice(0, MOST_FAILURES)),
      output: finding.status === "passed" ? "" : keptOutput(run),
    });
  } catch (error) {
    if (error instanceof ScratchError)
      return suiteSchema.parse({ ...shown, status: "could-not-run", note: error.message });
    throw error;
  }
}
