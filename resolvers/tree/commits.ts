import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { entriesOf, git, gitBytes } from "../git.js";
import { systemErrorCode } from "../input-error.js";
import { LINK_MODE, SUBMODULE_MODE, submoduleAt, type Worktree } from "./worktree.js";

/** Each file's fingerprint, with a submodule's files in its place where it is checked out. `undefined` when git lacks the commit. */
export function filesOfCommit(tree: Worktree, commit: string): Map<string, string> | undefined {
  const listing = git(tree.root, ["ls-tree", "-r", "-z", commit], tree.env);
  if (listing === undefined) return undefined;
  const files = new Map<string, string>();
  for (const entry of entriesOf(listing)) {
    const tab = entry.indexOf("\t");
    const [mode, , id = ""] = entry.slice(0, tab).split(" ");
    const path = entry.slice(tab + 1);
    const submodule = mode === SUBMODULE_MODE && submoduleAt(tree, path);
    const inner = submodule && filesOfCommit(submodule, id);
    if (inner) for (const [file, fingerprint] of inner) files.set(`${path}/${file}`, fingerprint);
    else files.set(path, `${mode}:${id}`);
  }
  return files;
}

/** A committed file as a checkout would write it, line endings and filters included. */
export function committedContent(tree: Worktree, path: string, fingerprint: string): Buffer | undefined {
  const [mode, id = ""] = fingerprint.split(":");
  if (mode === SUBMODULE_MODE) return undefined;
  let owner = dirname(path);
  while (owner !== "." && !submoduleAt(tree, owner)) owner = dirname(owner);
  const read = (folder: string): Buffer | undefined => {
    const form =
      mode === LINK_MODE ? ["blob"] : ["--filters", `--path=${path.slice(folder === "." ? 0 : folder.length + 1)}`];
    return gitBytes(join(tree.root, folder), ["cat-file", ...form, id], tree.env);
  };
  return read(owner) ?? (owner === "." ? undefined : read("."));
}

/** The ids that these files would be committed with, which line endings and filters make differ from their bytes'. */
export function idsIfCommitted({ root, env }: Worktree, paths: string[]): Map<string, string | undefined> {
  const plain = paths.filter((path) => !/^"|[\r\n]/.test(path));
  const ids = plain.length > 0 ? git(root, ["hash-object", "--stdin-paths"], env, plain.join("\n"))?.split("\n") : [];
  return new Map(plain.map((path, index) => [path, ids?.[index]]));
}

/** `ours` with what changed from `base` to `theirs`. Where both changed a line, ours stays. */
export function mergedContent(
  { env }: Worktree,
  versions: Record<"ours" | "base" | "theirs", Buffer>,
): Buffer | undefined {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "workgate-merge-"));
    for (const [name, content] of Object.entries(versions)) writeFileSync(join(folder, name), content);
    return gitBytes(folder, ["merge-file", "-p", "--ours", "ours", "base", "theirs"], env);
  } catch (error) {
    if (systemErrorCode(error)) return undefined;
    throw error;
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
