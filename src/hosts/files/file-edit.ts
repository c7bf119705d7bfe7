import { InputError } from "../../../resolvers/input-error.js";

/** What workgate puts into one file, and how it takes it out again. `undefined` stands for no file. */
export interface FileEdit {
  path: string;
  /** What it adds, in a few words. */
  summary: string;
  /** Returns the text itself when all is there already. */
  add(text: string | undefined): string;
  /** Returns the text itself when nothing of ours is there. */
  remove(text: string): string | undefined;
}

/** A file that cannot be edited safely. `doctor`, which edits nothing, shows only the `problem`. */
export class UneditableFile extends InputError {
  constructor(readonly problem: string) {
    super("malformed", `${problem}; nothing was changed`);
  }
}

export function leftAlone(path: string, why: string): InputError {
  return new UneditableFile(`${path} ${why}`);
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** `lines` at the end of a text, after a blank line. */
export function withParagraph(text: string, lines: string[]): string {
  const eol = lineEnding(text);
  const gap = text === "" ? "" : eol.repeat(text.endsWith("\n") ? 1 : 2);
  return `${text}${gap}${lines.join(eol)}${eol}`;
}

export const OWN_FILE_MARK = "Written by `workgate init`, which replaces it.";

/** A file that is wholly ours, and says so with `OWN_FILE_MARK`. Somebody else's file of that name is never replaced. */
export function ownFile(path: string, summary: string, content: string): FileEdit {
  return {
    path,
    summary,
    add(text): string {
      if (text !== undefined && !text.includes(OWN_FILE_MARK)) {
        throw leftAlone(path, "is not workgate's: move or rename it first");
      }
      // git may have checked it out with other line endings.
      return text?.replaceAll("\r\n", "\n") === content ? text : content;
    },
    remove: (text) => (text.includes(OWN_FILE_MARK) ? undefined : text),
  };
}
