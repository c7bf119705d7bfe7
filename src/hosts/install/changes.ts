import { existsSync, lstatSync, readdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { foldersUpward } from "../../../resolvers/project-root.js";
import { sha256 } from "../../../resolvers/sha256.js";
import { type FileEdit, leftAlone } from "../files/file-edit.js";
import { decode, readBytes, requireRoomFor, writeBytes } from "../files/text-file.js";
import type { Receipt, Receipts } from "./receipts.js";

/** One file, as it is and as it will be. `undefined` is no file. */
export interface Change {
  path: string;
  summary: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** What to remember of the file afterwards. */
  receipt: Receipt | undefined;
  /** Removed afterwards, if they are empty then. */
  spareFolders: string[];
}

export function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

function byFile(edits: FileEdit[]): [string, FileEdit[]][] {
  const paths = [...new Set(edits.map(({ path }) => path))];
  return paths.map((path) => [path, edits.filter((edit) => edit.path === path)]);
}

function summaryOf(edits: FileEdit[]): string {
  return [...new Set(edits.map(({ summary }) => summary))].join(", ");
}

function withOurs(bytes: Buffer | undefined, path: string, edits: FileEdit[]): Buffer {
  const { text, encode } = decode(bytes ?? Buffer.alloc(0), path);
  return encode(edits.reduce((edited, edit) => edit.add(edited), bytes && text) ?? "");
}

/** The receipt's bytes while nobody else has changed the file, and else the file with our entries cut out. */
function withoutOurs(bytes: Buffer, path: string, edits: FileEdit[], receipt: Receipt | undefined): Buffer | undefined {
  if (receipt?.installed === sha256(bytes)) {
    return receipt.original === null ? undefined : Buffer.from(receipt.original, "base64");
  }
  const { text, encode } = decode(bytes, path);
  const left = edits.reduce<string | undefined>((rest, edit) => (rest === undefined ? rest : edit.remove(rest)), text);
  if (left !== undefined) return encode(left);
  // A link is somebody's arrangement, and deleting it would leave our entries in the file behind it.
  return lstatSync(path).isSymbolicLink() && path.endsWith(".json") ? encode("{}\n") : undefined;
}

/** `known` is every edit that could have put something into these files, wanted now or not. */
export function additions(edits: FileEdit[], known: FileEdit[], receipts: Receipts): Change[] {
  return byFile(edits).map(([path, own]) => {
    const before = readBytes(path);
    requireRoomFor(path);
    const after = withOurs(before, path, own);
    const earlier = receipts.find(path);
    const knownHere = known.filter((edit) => edit.path === path);
    const original = before && withoutOurs(before, path, knownHere, earlier);
    const missing = foldersUpward(dirname(path)).filter((folder) => !existsSync(folder));
    const folders = [...new Set([...missing, ...(earlier?.folders ?? [])])];
    const receipt = { original: original?.toString("base64") ?? null, installed: sha256(after), folders };
    return { path, summary: summaryOf(own), before, after, receipt, spareFolders: [] };
  });
}

export function removals(edits: FileEdit[], receipts: Receipts): Change[] {
  return byFile(edits).map(([path, own]) => {
    const before = readBytes(path);
    const receipt = receipts.find(path);
    const after = before && withoutOurs(before, path, own, receipt);
    const spareFolders = receipt?.folders ?? (after ? [] : [dirname(path)]);
    return { path, summary: summaryOf(own), before, after, receipt: undefined, spareFolders };
  });
}

export function holdsOurs(edit: FileEdit): boolean {
  const bytes = readBytes(edit.path);
  const text = bytes && decode(bytes, edit.path).text;
  return text !== undefined && edit.remove(text) !== text;
}

function removeEmpty(folders: string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** Makes every change or none. */
export function applyChanges(changes: Change[], receipts: Receipts): void {
  const made: Change[] = [];
  try {
    for (const change of changes) {
      // Two of the paths may be one file, where a user has linked one host's folder to another's.
      const present = readBytes(change.path);
      if (isSame(present, change.after)) continue;
      if (!isSame(present, change.before)) throw leftAlone(change.path, "was changed meanwhile: run the command again");
      writeBytes(change.path, change.after);
      made.push(change);
    }
  } catch (error) {
    for (const { path, before } of made) writeBytes(path, before);
    removeEmpty(made.flatMap(({ receipt }) => receipt?.folders ?? []));
    throw error;
  }
  for (const { path, receipt } of changes) receipts.keep(path, receipt);
  removeEmpty(changes.flatMap(({ spareFolders }) => spareFolders));
}
