import type { TestResult } from "../../../resolvers/runners/results.js";
import type { Hunk } from "./changed-files.js";

/** Nearly every test's name has one of these. */
const FILLERS = new Set("a an and for if in is it of on should test tests the to when with".split(" "));

/** `parsesEmptyInput`, `parses_empty_input` and "parses empty input" have the same words. */
export function wordsIn(text: string): Set<string> {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{Lo}/gu) ?? [];
  return new Set(words.map((word) => word.toLowerCase()).filter((word) => !FILLERS.has(word)));
}

export function leafOf({ name }: TestResult): string {
  return name.split(/ [>›»] |::/).at(-1) ?? name;
}

/**
 * Tells whether a new test is an old one under another name: the names are akin, and one hunk turns the one into the
 * other. Any new test in the same file will not do, or adding one would pay for deleting one that caught a regression.
 */
export function renamesIn(hunks: Hunk[]): (old: TestResult, next: TestResult) => boolean {
  const edits = hunks
    .filter(({ removed, added }) => removed.length > 0 && added.length > 0)
    .map(({ removed, added }) => ({ removed: wordsIn(removed.join("\n")), added: wordsIn(added.join("\n")) }));
  return (old, next) => {
    if (old.name === next.name) return true;
    // With the same title, it is the suite around it that was renamed.
    const titleOf = leafOf(old) === leafOf(next) ? ({ name }: TestResult): string => name : leafOf;
    const [before, after] = [wordsIn(titleOf(old)), wordsIn(titleOf(next))];
    const lost = [...before].filter((word) => !after.has(word));
    const gained = [...after].filter((word) => !before.has(word));
    if (lost.length === before.size) return false;
    return edits.some(
      ({ removed, added }) =>
        (lost.length > 0 ? lost : [...before]).every((word) => removed.has(word)) &&
        gained.every((word) => added.has(word)),
    );
  };
}
