import { chmodSync, existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, systemErrorCode } from "../../resolvers/input-error.js";
import { STATE_FOLDER } from "../../resolvers/project-root.js";

export function statePath(root: string, ...parts: string[]): string {
  return join(root, STATE_FOLDER, ...parts);
}

const WRITE_FAILURES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the file system is read-only",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EEXIST: "a file is in the way",
  ENOTDIR: "a file is in the way",
};

/** Runs a write, and names the cause if the system refuses it. */
export function writing<Value>(path: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    const code = systemErrorCode(error);
    throw code ? new InputError("unwritable", `cannot write to ${path}: ${WRITE_FAILURES[code] ?? code}`) : error;
  }
}

/** Prompts are stored as typed, secrets included, and the first release left the folder open to all. */
function keepToOwner(folder: string): void {
  const { mode, uid } = lstatSync(folder);
  try {
    if (mode & 0o077 && uid === process.getuid?.()) chmodSync(folder, mode & 0o700);
  } catch {
    // Some file systems have no modes.
  }
}

/** Creates a folder under `.workgate/`, which ignores itself so that `git status` stays clean. */
export function ensureStateFolder(root: string, ...parts: string[]): string {
  const folder = statePath(root, ...parts);
  // A cloned repository could hold a link here, to have us write wherever it points.
  const link = [STATE_FOLDER, ...parts]
    .map((_, depth) => statePath(root, ...parts.slice(0, depth)))
    .find((path) => existsSync(path) && lstatSync(path).isSymbolicLink());
  if (link) throw new InputError("unwritable", `cannot write to ${link}: it is a link`);

  return writing(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    keepToOwner(statePath(root));
    const ignoreFile = statePath(root, ".gitignore");
    // It is empty when a kill fell between its creation and its content.
    if ((lstatSync(ignoreFile, { throwIfNoEntry: false })?.size ?? 0) === 0) writeFileSync(ignoreFile, "*\n");
    return folder;
  });
}
