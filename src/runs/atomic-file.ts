import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { systemErrorCode } from "../../resolvers/input-error.js";

const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EINVAL", "EISDIR"];

/** Gives `publish` a temporary file that holds all of `content` and has reached the disk. Only its owner can read it. */
function withTemporary<Value>(path: string, content: string, publish: (temporary: string) => Value): Value {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    const descriptor = openSync(temporary, "wx", 0o600);
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    return publish(temporary);
  } finally {
    rmSync(temporary, { force: true, recursive: true });
  }
}

/** Replaces a file whole. The last writer wins. */
export function replaceFile(path: string, content: string): void {
  withTemporary(path, content, (temporary) => renameSync(temporary, path));
}

/** Renaming a folder onto one that holds a file fails everywhere, which makes it as exclusive as a link. */
function createAsFolder(temporary: string, path: string): boolean {
  const folder = `${temporary}.folder`;
  try {
    mkdirSync(folder, { mode: 0o700 });
    renameSync(temporary, join(folder, "content"));
    renameSync(folder, path);
    return true;
  } catch (error) {
    if (existsSync(path)) return false;
    throw error;
  } finally {
    rmSync(folder, { force: true, recursive: true });
  }
}

/** Creates `path` whole or not at all. False means that another writer took the name first. */
export function createFile(path: string, content: string): boolean {
  return withTemporary(path, content, (temporary) => {
    try {
      linkSync(temporary, path);
      return true;
    } catch (error) {
      const code = systemErrorCode(error) ?? "";
      if (code === "EEXIST") return false;
      if (NO_HARD_LINKS.includes(code)) return createAsFolder(temporary, path);
      throw error;
    }
  });
}

/** Each name in a folder, with the file that holds what `createFile` wrote under it. */
export function createdFiles(folder: string): { name: string; file: string }[] {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
    name: entry.name,
    file: join(folder, entry.name, entry.isDirectory() ? "content" : ""),
  }));
}
