import { join } from "node:path";
import { entriesOf, git } from "../../../resolvers/git.js";
import type { Change } from "../../../resolvers/tree/starting-tree.js";
import { isWork, readFileState, statOf, type Worktree } from "../../../resolvers/tree/worktree.js";
import type { DiffRule } from "../../../skills/refine-prompt/criterion.js";
import type { GuardedFiles } from "./claim.js";

const MOST_FILES = 1000;
/** A larger file is known by its size and date. */
const MOST_HASHED_BYTES = 64 * 1024;

/** Git's diff leaves out ignored files, such as `.env`, so those that a rule names are noted one by one. */
export function guardedFiles(tree: Worktree, rules: DiffRule[]): GuardedFiles {
  const targets = rules
    .flatMap((rule) => (rule.type === "paths" && rule.bans !== "only" ? rule.targets : []))
    .filter((target) => /^\.?\w/.test(target) && statOf(join(tree.root, target)));
  if (targets.length === 0) return {};
  const args = [
    "--literal-pathspecs",
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--",
    ...targets,
  ];
  const paths = entriesOf(git(tree.root, args, tree.env) ?? "").filter(isWork);
  return Object.fromEntries(
    paths.slice(0, MOST_FILES).map((path) => [path, readFileState(tree, path, MOST_HASHED_BYTES).fingerprint ?? ""]),
  );
}

export function guardedChanges(tree: Worktree, rule: DiffRule, atStart: GuardedFiles): Change[] {
  const paths = new Set([...Object.keys(atStart), ...Object.keys(guardedFiles(tree, [rule]))]);
  return [...paths]
    .map((path) => ({
      path,
      before: atStart[path] ?? null,
      after: readFileState(tree, path, MOST_HASHED_BYTES).fingerprint,
    }))
    .filter(({ before, after }) => before !== after);
}
