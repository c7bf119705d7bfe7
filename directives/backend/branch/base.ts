import { git } from "../../../resolvers/git.js";
import { InputError } from "../../../resolvers/input-error.js";
import { commitNamed, type Worktree } from "../../../resolvers/tree/worktree.js";

/** The commit that a branch is compared with. */
export interface Base {
  commit: string;
  /** What it was found from, such as `origin/main`. `null` when only the receipt names it. */
  branch: string | null;
}

const USUAL_BRANCHES = ["origin/main", "origin/master", "main", "master"];
const UNSHALLOW = "the clone is shallow: run `git fetch --unshallow` (in actions/checkout, set `fetch-depth: 0`)";

function ask({ root, env }: Worktree, ...args: string[]): string | undefined {
  return git(root, args, env)?.trim();
}

function noBase(tree: Worktree, what: string, remedy: string): InputError {
  const isShallow = ask(tree, "rev-parse", "--is-shallow-repository") === "true";
  return new InputError("no-base", `${what}; ${isShallow ? `${UNSHALLOW}, and ${remedy}` : remedy}`);
}

function mergeBase(tree: Worktree, name: string): Base {
  // A CI checkout has the remote's branches, and none of its own.
  const branch = [name, `origin/${name}`].find((one) => !one.startsWith("-") && commitNamed(tree, one));
  if (!branch) throw noBase(tree, `git has no commit named ${name}`, "fetch it, or name another with --base");
  const commit = ask(tree, "merge-base", branch, "HEAD");
  if (!commit) throw noBase(tree, `${branch} and HEAD share no commit`, "check the branch that --base names");
  return { commit, branch };
}

function defaultBranch(tree: Worktree, head: string): string | undefined {
  const named = ask(tree, "symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD");
  const usual = USUAL_BRANCHES.find((name) => commitNamed(tree, name));
  const tip = named && commitNamed(tree, named);
  if (!tip) return usual;
  // A clone of somebody's checkout takes the branch that they were on for the default.
  const isTheBranchItself = tip === head && ask(tree, "diff", "--quiet", "HEAD") !== undefined;
  return (isTheBranchItself && usual) || named;
}

/**
 * A branch is judged whole, from where it left its base. `claimed`, the receipt's commit, is the author's word, and
 * counts only where the repository shows no branch: on the default branch itself, or with none.
 */
export function findBase(tree: Worktree, given: string | undefined, claimed: string | undefined): Base {
  const head = commitNamed(tree, "HEAD");
  if (!head) throw new InputError("no-base", "verify needs a git repository with a commit to compare with");
  if (given !== undefined) return mergeBase(tree, given);
  const branch = defaultBranch(tree, head);
  const found = branch === undefined ? undefined : mergeBase(tree, branch);
  if (found && (found.commit !== head || claimed === undefined || claimed === head)) return found;
  if (claimed === undefined) throw noBase(tree, "there is no default branch", "name the base with --base");
  if (ask(tree, "merge-base", claimed, "HEAD") === claimed) return { commit: claimed, branch: null };
  throw noBase(tree, `the receipt's base ${claimed.slice(0, 7)} is not in HEAD's history`, "name the base with --base");
}
