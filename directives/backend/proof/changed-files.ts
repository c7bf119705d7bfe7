import { structuredPatch } from "diff";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { readFileState } from "../../../resolvers/tree/worktree.js";

const LARGEST = 1024 * 1024;
const MOST_EDITS = 2000;

function textOf(content: Buffer | undefined): string {
  return content && content.length < LARGEST && !content.includes(0) ? content.toString() : "";
}

/** Empty for a file that is not there, is not text, or is very large. */
export function presentText({ tree }: Pick<StartingTree, "tree">, path: string): string {
  return textOf(readFileState(tree, path, LARGEST).content);
}

export function startingText(start: StartingTree, path: string): string {
  return textOf(start.content(path));
}

export interface Hunk {
  removed: string[];
  added: string[];
}

export interface LineChanges extends Hunk {
  /** The lines that open the blocks in which the changes lie, such as a function's head. */
  enclosing: string[];
  hunks: Hunk[];
}

export const indentOf = (line: string): number => line.length - line.trimStart().length;

function enclosingLines(lines: string[], index: number): string[] {
  const found: string[] = [];
  let depth = Math.max(indentOf(lines[index] ?? ""), indentOf(lines[index - 1] ?? ""));
  for (let at = index - 1; at >= 0 && depth > 0; at -= 1) {
    const line = lines[at] ?? "";
    // A head that runs over several lines closes with a bracket, at its own depth.
    if (!/^\s*[^\s)\]{}]/.test(line) || indentOf(line) >= depth) continue;
    found.push(line);
    depth = indentOf(line);
  }
  return found;
}

export function lineChanges(start: StartingTree, path: string): LineChanges {
  const [before, after] = [startingText(start, path), presentText(start, path)];
  const lines = after.split("\n");
  const options = { context: 0, maxEditLength: MOST_EDITS, stripTrailingCr: true };
  const patch = structuredPatch(path, path, before, after, "", "", options)?.hunks;
  if (!patch) return { removed: before.split("\n"), added: lines, enclosing: [], hunks: [] };
  const marked = (lines: string[], mark: string): string[] =>
    lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1));
  const hunks = patch.map(({ lines }) => ({ removed: marked(lines, "-"), added: marked(lines, "+") }));
  return {
    removed: hunks.flatMap(({ removed }) => removed),
    added: hunks.flatMap(({ added }) => added),
    enclosing: patch.flatMap(({ newStart }) => enclosingLines(lines, newStart - 1)),
    hunks,
  };
}

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}

/** The block that opens on the first line that `opens` picks, by its indentation. */
export function blockOf(text: string, opens: (line: string) => boolean): string | undefined {
  const lines = text.split("\n");
  const first = lines.findIndex(opens);
  if (first < 0) return undefined;
  const depth = indentOf(lines[first] ?? "");
  const isOutside = (line: string, index: number): boolean =>
    index > first && /^\s*[^\s)\]{}]/.test(line) && indentOf(line) <= depth;
  const end = lines.findIndex(isOutside);
  return lines.slice(first, end < 0 ? undefined : end).join("\n");
}

export function withStatus({ path, before, after }: Change): {
  path: string;
  status: "added" | "modified" | "deleted";
} {
  return { path, status: before === null ? "added" : after === null ? "deleted" : "modified" };
}
