import { diffArrays } from "diff";
import { editsOf, editsOfLongHead, shownCode } from "./edits.js";
import { type Language, type Line, languageOf, linesOf } from "./syntax.js";

interface ChangedFile {
  path: string;
  /** `null` for a new file. */
  before: string | null;
  after: string;
}

export interface Mutation {
  path: string;
  /** In the present file. */
  line: number;
  /** For a reviewer: "`<` to `<=`", "`a + 1` back to `a`". */
  change: string;
  kind: "undo" | "mutation";
  /** The whole file. */
  readonly content: string;
}

/** The lines `from` up to `to` of the present file stand where `removed` stood. */
interface Hunk {
  from: number;
  to: number;
  removed: Line[];
}

/** Past these a file is generated or minified, and says nothing about anybody's tests. */
const LIMITS = { characters: 500_000, lineLength: 400, editedLines: 2000 };

function hunksOf(before: Line[], after: Line[]): Hunk[] {
  const keys = (lines: Line[]): string[] => lines.map(({ text }) => text.trimEnd());
  const parts = diffArrays(keys(before), keys(after), { maxEditLength: LIMITS.editedLines });
  if (!parts) return [{ from: 0, to: after.length, removed: before }];
  const hunks: Hunk[] = [];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of parts) {
    if ((added || removed) && hunks.at(-1)?.to !== now) hunks.push({ from: now, to: now, removed: [] });
    const hunk = hunks.at(-1);
    if (hunk && removed) hunk.removed = before.slice(old, old + count);
    if (hunk && added) hunk.to += count;
    [old, now] = [added ? old : old + count, removed ? now : now + count];
  }
  return hunks;
}

/** What is left of lines when all that a formatter decides is taken away. Python's indentation is not among that. */
function essenceOf(lines: Line[], language: Language | undefined): string {
  const running = lines.filter(({ meaning }) => meaning.trim());
  const indentation = language === "python" ? (running[0]?.meaning.search(/\S/) ?? "") : "";
  const words = running.flatMap(({ code, meaning }) =>
    meaning.split("").filter((_, index) => !/[\s;]/.test(code.charAt(index))),
  );
  return (
    indentation +
    words
      .join("")
      .replaceAll("'", '"')
      .replace(/,(?=[)\]}]|$)/g, "")
  );
}

/** One from each list in turn. */
function interleaved<Item>(lists: Item[][]): Item[] {
  return lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}

/** With the code in view, a reviewer can tell a missed type or declaration from a missed fix. */
function undoing(added: Line[], removed: Line[]): string {
  const shown = (lines: Line[]): string | undefined => {
    const [first, ...rest] = lines.filter(({ meaning }) => meaning.trim());
    return first && shownCode(first.text, rest.length > 0);
  };
  const [now, before] = [shown(added), shown(removed)];
  if (now === before) return `${now} as it was before`;
  return now && before ? `${now} back to ${before}` : now ? `${now} taken out` : `${before} put back`;
}

/** A list for each hunk that changes what runs. */
function mutationsByHunk({ path, before, after }: ChangedFile): Mutation[][] {
  if (after.length > LIMITS.characters || /\.d\.[cm]?ts$|\.pyi$/.test(path)) return [];
  const language = languageOf(path);
  const lines = linesOf(after, language);
  const textOf = (some: Line[]): string => some.map(({ text }) => text).join("");
  // Few of them are ever run, so a file's text is only put together when it is asked for.
  const replacing = (from: number, to: number, text: string, about: Omit<Mutation, "path" | "content">): Mutation => ({
    path,
    ...about,
    get content(): string {
      const rest = textOf(lines.slice(to));
      return textOf(lines.slice(0, from)) + text + (text && rest && !text.endsWith("\n") ? "\n" : "") + rest;
    },
  });

  return hunksOf(linesOf(before ?? "", language), lines).flatMap(({ from, to, removed }) => {
    const added = lines.slice(from, to);
    if (essenceOf(removed, language) === essenceOf(added, language)) return [];
    const unchanged = new Set(removed.map(({ meaning }) => meaning.trim()));
    const byLine = added.map((line, offset) => {
      const isNew = line.code.length <= LIMITS.lineLength && !unchanged.has(line.meaning.trim());
      if (!language || !isNew) return [];
      const at = from + offset;
      return [...editsOf(line, language), ...editsOfLongHead(lines, at, language)].map((edit) => ({
        length: 1,
        ...edit,
        at,
      }));
    });
    const edits = interleaved(
      byLine.filter(({ length }) => length > 0).sort(([a], [b]) => (a?.rank ?? 0) - (b?.rank ?? 0)),
    )
      .filter(({ text }) => added.length > 1 || text !== textOf(removed))
      .map(({ at, length, text, change }) =>
        replacing(at, at + length, text, { line: at + 1, change, kind: "mutation" }),
      );
    if (before === null) return [edits];
    const firstCode = added.findIndex(({ code }) => code.trim());
    const line = Math.max(1, Math.min(lines.length, from + 1 + Math.max(0, firstCode)));
    return [[replacing(from, to, textOf(removed), { line, change: undoing(added, removed), kind: "undo" }), ...edits]];
  });
}

/**
 * Each changed hunk undone on its own, and small mutations of the changed lines. Any prefix is spread over the files
 * and hunks, and begins with a file's hunk of most logic, since there may be time for no other.
 */
export function mutationsOf(files: ChangedFile[]): Mutation[] {
  return interleaved(interleaved(files.map((file) => mutationsByHunk(file).sort((a, b) => b.length - a.length))));
}
