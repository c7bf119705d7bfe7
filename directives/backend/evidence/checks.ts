import { posix } from "node:path";
import * as z from "zod";
import { commandLine } from "../../../resolvers/commands/command-line.js";
import type { CommandResult } from "../../../resolvers/commands/job.js";
import { hasSyntaxError, headAndTail, verdictOn } from "../../../resolvers/commands/verdict.js";
import { relativeFolder, type TestCommand } from "../../../resolvers/testing/test-command.js";
import { countTesting, isCode, isTestFile, nameOf } from "../../../resolvers/testing/test-files.js";
import { type Overlay, presentFiles, ScratchError, startingFiles } from "../../../resolvers/tree/scratch-copy.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { digest } from "../../../resolvers/tree/worktree.js";
import { maskSecrets } from "../../../skills/secrets.js";
import type { Slot } from "../../memory.js";
import { wholeRequest, workData } from "../../work-input.js";
import { checksNothing, onlyReads, readsGitState } from "./check-kinds.js";
import type { Timed, Workbench } from "./workbench.js";

const checkSchema = z.object({
  criteria: z.array(z.int()),
  argv: z.array(z.string()).min(1),
  cwd: z.string(),
  /** The state of the tree that the rest speaks of. */
  tree: z.string(),
  status: z.enum(["proven", "passing", "failed", "could-not-run"]),
  note: z.string(),
  exit: z.int().nullable(),
  output: z.string(),
  /** An earlier check of the same criteria, which failed. */
  replaced: z.string().optional(),
});
export type Check = z.infer<typeof checkSchema>;
export const checksSlot: Slot<Check[]> = { key: "checks", schema: z.array(checkSchema) };

type Finding = Pick<Check, "status" | "note">;

export function keptOutput({ output, exit }: CommandResult): string {
  return maskSecrets(headAndTail(output, exit === 0 ? 500 : 3000));
}

const CHECK_SCRIPT = /(?:^|[/._-])(?:check|verify|repro|smoke|assert|prove|proof)/i;

/** A script of the check's own. Taking it away would make any check fail before. */
function isCheckScript({ path, before }: Change, { argv, cwd }: TestCommand, root: string): boolean {
  if (onlyReads(argv) || !(isCode(path) || path === posix.join(cwd, argv[0] ?? ""))) return false;
  const isNamed = argv.some((word) =>
    [posix.join(cwd, word.replace(/::.*/, "")), relativeFolder(root, word)].includes(path),
  );
  const isMentioned = argv.some((word) => word.includes(nameOf(path).replace(/\.\w+$/, "")));
  return (isNamed && before === null) || (isMentioned && CHECK_SCRIPT.test(path));
}

/** A file such as `src/test-runner.js` is source when the request is about it and it holds no test. */
function belongsToTests({ context }: Workbench, start: StartingTree, { path, before }: Change): boolean {
  if (!isTestFile(path)) return false;
  const isSubject = before !== null && isCode(path) && wholeRequest(workData(context.run)).includes(nameOf(path));
  return !isSubject || countTesting(String(start.content(path) ?? "").split("\n")) > 0;
}

/** The starting source, under the present tests and their present configuration. */
function startingSource(bench: Workbench, start: StartingTree, command: TestCommand): Overlay {
  const edits = bench.configurationEdits();
  const isSource = (change: Change): boolean =>
    !belongsToTests(bench, start, change) &&
    !isCheckScript(change, command, start.tree.root) &&
    !edits.some(({ path }) => path === change.path);
  const overlay = startingFiles(
    start,
    bench.state.changes.filter(isSource).map(({ path }) => path),
  );
  for (const { path, carried } of edits) {
    const isPartial = ["package.json", "pyproject.toml"].includes(nameOf(path));
    if (isPartial && carried !== null) overlay.set(path, { mode: "", content: carried });
  }
  return overlay;
}

const passing = (note: string): Finding => ({ status: "passing", note });

/** A failure on the starting source counts only if the same copy passes once it has the present source. */
async function compareWithStart(bench: Workbench, start: StartingTree, job: string, command: Timed): Promise<Finding> {
  const source = startingSource(bench, start, command);
  if (source.size === 0) return passing("it passes, but no source has changed, so it was never seen to fail");
  const before = verdictOn(await bench.runInCopy(job, "before", command, () => source, true), command.argv);
  if (before.is !== "failed") {
    bench.dropCopy(job);
    return before.is === "passed"
      ? passing("it passes on the starting source too, so it was never seen to fail")
      : passing(`it passes now, but could not run on the starting source: ${before.why}`);
  }
  const control = await bench.runInCopy(job, "control", command, () => presentFiles(start, source.keys()));
  return verdictOn(control, command.argv).is === "passed"
    ? { status: "proven", note: "it fails on the starting source and passes now" }
    : passing("it passes here but not in a copy of the project, so its failure on the starting source shows nothing");
}

async function findProof(bench: Workbench, job: string, command: Timed): Promise<Finding> {
  if (checksNothing(command.argv)) return passing("it would pass whatever the project holds");
  if (readsGitState(command.argv)) return passing("it passes, but it reads git's state, which any edit changes");
  if (!bench.start) return passing("it passes; without git there is no starting source to try it on");
  try {
    return await compareWithStart(bench, bench.start, job, command);
  } catch (error) {
    if (error instanceof ScratchError)
      return passing(`it passes, but was not tried on the starting source: ${error.message}`);
    throw error;
  }
}

function failure(result: CommandResult, { argv }: TestCommand): Finding | undefined {
  const verdict = verdictOn(result, argv);
  if (verdict.is === "passed") return undefined;
  if (verdict.is === "could-not-run") return { status: "could-not-run", note: verdict.why };
  if (hasSyntaxError(result)) return { status: "could-not-run", note: "it, or code that it loads, has a syntax error" };
  return { status: "failed", note: result.signal ? `it is ended by ${result.signal}` : `it exits ${result.exit}` };
}

export function jobName({ argv, cwd }: TestCommand): string {
  return digest([argv, cwd]);
}

/** Runs a check on the present tree. What `earlier` found on the starting source holds while the tree is the same. */
export async function runCheck(
  bench: Workbench,
  job: string,
  { argv, cwd }: TestCommand,
  earlier?: Check,
): Promise<Omit<Check, "criteria">> {
  const limit = bench.context.run.settings.check_timeout;
  const { result, tree } = await bench.run(job, { argv, cwd, seconds: limit });
  const holds = earlier?.tree === tree && ["proven", "passing"].includes(earlier.status);
  // A hang on the starting source is not worth the whole time limit.
  const seconds = Math.min(limit, 60 + 20 * result.seconds);
  const { status, note } =
    failure(result, { argv, cwd }) ?? (holds ? earlier : await findProof(bench, job, { argv, cwd, seconds }));
  return { argv, cwd, tree, status, note, exit: result.exit, output: keptOutput(result) };
}

/** A criterion has one check, the latest. The same command, bound again, keeps the criteria that it had. */
export function withCheck(checks: Check[], added: Check): Check[] {
  const isSame = (check: Check): boolean => jobName(check) === jobName(added);
  const overlaps = (check: Check): boolean => check.criteria.some((number) => added.criteria.includes(number));
  // An edit may have mended what failed, but a check that cannot fail does not show it.
  const ousted = checks.filter((check) => overlaps(check) && (check.tree === added.tree || checksNothing(added.argv)));
  const failed = ousted.find((check) => check.status === "failed" && !isSame(check));
  const replaced = failed ? commandLine(failed.argv) : ousted.find((check) => check.replaced)?.replaced;
  const criteria = [...new Set([...checks.filter(isSame).flatMap((check) => check.criteria), ...added.criteria])];
  const others = checks
    .map((check) => ({ ...check, criteria: check.criteria.filter((number) => !criteria.includes(number)) }))
    .filter((check) => check.criteria.length > 0);
  return [...others, { ...added, criteria: criteria.sort((a, b) => a - b), replaced }];
}
