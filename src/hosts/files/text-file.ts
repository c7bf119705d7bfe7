import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { systemErrorCode } from "../../../resolvers/input-error.js";
import { foldersUpward } from "../../../resolvers/project-root.js";
import { FILE_LIMIT, tooLarge, unreadable, utf16Encoding } from "../../../resolvers/text.js";
import { writing } from "../../runs/state-folder.js";
import { leftAlone } from "./file-edit.js";

/** `undefined` when no file is there, as for a folder or a link that leads nowhere. */
export function readBytes(path: string): Buffer | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    if (stats.size > FILE_LIMIT) throw tooLarge(path, FILE_LIMIT);
    return readFileSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(systemErrorCode(error) ?? "")) return undefined;
    throw unreadable(path, error);
  }
}

/** Refuses a path where something else stands in the place of the file, or of one of its folders. */
export function requireRoomFor(path: string): void {
  for (const place of foldersUpward(path).toReversed()) {
    if (!lstatSync(place, { throwIfNoEntry: false })) return;
    if (!existsSync(place)) throw leftAlone(place, "is a link that leads nowhere");
    const stats = statSync(place);
    if (place === path && !stats.isFile()) throw leftAlone(place, "is not a file");
    if (place !== path && !stats.isDirectory()) {
      throw leftAlone(place, "is not a folder: remove it, or name the other hosts with --host");
    }
  }
}

/** The same for every name of one file, as when one host's skills folder is a link to another's. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

interface Decoded {
  text: string;
  /** Gives an edited text the encoding and the byte order mark that the file had. */
  encode(text: string): Buffer;
}

/** Bytes that are not UTF-8 are read as Latin-1, which gives every one of them back unchanged. */
export function decode(bytes: Buffer, path: string): Decoded {
  const utf16 = utf16Encoding(bytes);
  if (utf16 && bytes.length % 2 === 1) throw leftAlone(path, "is not text");
  const ordered = (buffer: Buffer): Buffer => (utf16 === "utf-16be" ? Buffer.from(buffer).swap16() : buffer);
  const encoding = utf16 ? "utf16le" : Buffer.from(bytes.toString()).equals(bytes) ? "utf8" : "latin1";
  const whole = ordered(bytes).toString(encoding);
  const mark = /^\uFEFF*/.exec(whole)?.[0] ?? "";
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(mark + text, encoding);
    if (encoded.toString(encoding) !== mark + text) throw leftAlone(path, "is not in UTF-8");
    return ordered(encoded);
  };
  return { text: whole.slice(mark.length), encode };
}

/** Replaces a file whole or not at all, through any link and with its permissions. `undefined` deletes it. */
export function writeBytes(path: string, bytes: Buffer | undefined): void {
  writing(path, () => {
    if (!bytes) return rmSync(path, { force: true });
    const exists = existsSync(path);
    const target = realPath(path);
    if (exists) accessSync(target, constants.W_OK);
    const mode = exists ? statSync(target).mode : undefined;
    const temporary = `${target}.${process.pid}.tmp`;
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(temporary, bytes, { flag: "wx", mode, flush: true });
      if (mode !== undefined) chmodSync(temporary, mode);
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}
