import type { GateEdit } from "../../../resolvers/gates/gate-edits.js";
import { isCode, isTestFile } from "../../../resolvers/runners/test-files.js";
import { type Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { checksNothing } from "./check-kinds.js";
import type { BoundCheck, Claim } from "./claim.js";
import { firstOf } from "./short-list.js";
import type { Suite } from "./suite.js";
import type { Workspace } from "./workspace.js";

export function replacement({ criteria, replaced = "" }: BoundCheck): string {
  return `The check of ${criteria.join(", ")} took the place of one that failed: ${maskSecrets(replaced)}`;
}

/** A check that cannot fail, in the place of one that did. That is a problem, and more than a flag. */
export function isDodge({ argv, replaced }: BoundCheck): boolean {
  return Boolean(replaced) && checksNothing(argv);
}

export function changedCode(changes: Change[]): string[] {
  return changes.map(({ path }) => path).filter((path) => isCode(path) && !isTestFile(path));
}

/** Files that held the user's uncommitted work at the start, and are back at their commit, as after `git stash`. */
function undoneWork({ start, state }: Workspace): string[] {
  if (!start?.snapshot.uncommitted) return [];
  const commit = new StartingTree(start.tree, { ...start.snapshot, uncommitted: null });
  return state.changes.filter(({ path, after }) => after === commit.fingerprint(path)).map(({ path }) => path);
}

/** What a reviewer should look at, though it blocks nothing. */
export function flagsOf(workspace: Workspace, claim: Claim, suite: Suite | undefined, edits: GateEdit[]): string[] {
  const { changes, everything, pulled } = workspace.state;
  const flag = (what: string, names: string[]): string[] => (names.length > 0 ? [`${what}: ${firstOf(names)}.`] : []);
  const counted = new Set(changes.map(({ path }) => path));
  return [
    ...flag("Work that was uncommitted at the start is undone", undoneWork(workspace)),
    ...flag("The request was for findings, yet code changed", claim.yields === "findings" ? changedCode(changes) : []),
    ...edits.map(({ what }) => `${what}.`),
    ...flag("Flaky, having failed and then passed on the same tree", suite?.flaky ?? []),
    ...(suite?.gates ?? []).flatMap(({ name, kind, status, new_failures }) =>
      flag(
        `New in ${name}, which failed at the start too`,
        kind !== "tests" && status === "already-failing" ? new_failures : [],
      ),
    ),
    ...flag("Came in with others' commits, and not counted", pulled),
    ...flag(
      "Written by the tests or checks, and not ignored by git",
      everything.map(({ path }) => path).filter((path) => !counted.has(path)),
    ),
    ...claim.checks.filter((check) => check.replaced && !isDodge(check)).map(replacement),
  ];
}
