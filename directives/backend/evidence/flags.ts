import { isOwnSettings } from "../../../resolvers/testing/test-configuration.js";
import { isCode, isTestFile } from "../../../resolvers/testing/test-files.js";
import { type Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { taskOf } from "../task.js";
import { onlyReads } from "./check-kinds.js";
import type { Check } from "./checks.js";
import { listedPaths } from "./diff-verdicts.js";
import type { TestEdits } from "./test-edits.js";
import type { Workbench } from "./workbench.js";

export function sentence(what: string, changes: Change[]): string {
  return `${what}: ${listedPaths(changes.map(({ path }) => path))}.`;
}

export function replacement({ criteria, replaced = "" }: Check): string {
  return `The check of ${criteria.join(", ")} took the place of one that failed: ${maskSecrets(replaced)}`;
}

/** Files that held the user's uncommitted work at the start, and are back at their commit, as after `git stash`. */
function undoneWork({ start, state }: Workbench): Change[] {
  if (!start?.snapshot.uncommitted) return [];
  const commit = new StartingTree(start.tree, { ...start.snapshot, uncommitted: null }, "");
  return state.changes.filter(({ path, after }) => after === commit.fingerprint(path));
}

/** What a reviewer should look at, though it blocks nothing. */
export function flagsOf(bench: Workbench, checks: Check[], tests: TestEdits): string[] {
  const { state } = bench;
  const flag = (what: string, changes: Change[]): string[] => (changes.length > 0 ? [sentence(what, changes)] : []);
  const { deleted, silenced, rewritten } = tests;
  const counted = new Set(state.changes.map(({ path }) => path));
  const { yields, needs_evidence } = taskOf(bench.context);
  const code = state.changes.filter(({ path }) => isCode(path) && !isTestFile(path));
  const proofs = checks.filter(({ status }) => status === "proven");
  const isOnlyRead = needs_evidence && proofs.length > 0 && proofs.every(({ argv }) => onlyReads(argv));
  return [
    ...flag("Work that was uncommitted at the start is undone", undoneWork(bench)),
    ...flag("The request was for findings, yet code changed", yields === "findings" ? code : []),
    ...flag("The proof only reads files, and runs none of the changed code", isOnlyRead ? code : []),
    ...bench.configurationEdits().map(({ what }) => `${what}.`),
    ...flag("Tests were deleted", deleted),
    ...flag("Tests were switched off", silenced),
    ...flag("Lines of existing tests were changed or removed", rewritten),
    ...flag(
      "Settings were edited, which this run ignores",
      state.changes.filter(({ path }) => isOwnSettings(path)),
    ),
    ...flag(
      "Written by the tests or checks, and not ignored by git",
      state.everything.filter(({ path }) => !counted.has(path)),
    ),
    ...checks.filter(({ replaced, tree }) => replaced && tree === state.id).map(replacement),
  ];
}
