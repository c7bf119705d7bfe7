import { git } from "../../../resolvers/git.js";
import { relativeFolder } from "../../../resolvers/project-root.js";
import { type Comparison, StartingTree, snapshotAt } from "../../../resolvers/tree/starting-tree.js";
import type { Worktree } from "../../../resolvers/tree/worktree.js";

/** The base as a start. A ticket or a receipt that was saved into the project is no part of the branch. */
export class BranchStart extends StartingTree {
  private readonly leftOut: string[];

  constructor(tree: Worktree, commit: string, notWork: string[]) {
    super(tree, snapshotAt(commit));
    const isUntracked = (path: string): boolean =>
      git(tree.root, ["--literal-pathspecs", "ls-files", "--", path], tree.env) === "";
    this.leftOut = notWork.map((file) => relativeFolder(tree.root, file)).filter(isUntracked);
  }

  override compare(): Comparison {
    const comparison = super.compare();
    const changes = comparison.changes.filter(({ path, before }) => before !== null || !this.leftOut.includes(path));
    return { ...comparison, changes };
  }
}
