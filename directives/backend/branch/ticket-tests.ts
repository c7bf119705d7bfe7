import type { TestResult } from "../../../resolvers/runners/results.js";
import type { StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { identifiersIn, presentText } from "../proof/changed-files.js";
import { sourceOfTest } from "../proof/subjects.js";
import { leafOf } from "../proof/successors.js";

/** What is written as code: a call, a word in backticks, camelCase or snake_case. */
const CODE_NAME = /[\w$]+(?=\((?!e?s\)))|(?<=`)[\w$]+(?=`)|\b[a-z]+[A-Z]\w*|\b[A-Za-z]+_\w+/g;
const SHORTEST_TITLE = 3;

/** `test_empty_cart`, `TestEmptyCart` and "Empty cart." are the same words. */
function wordsOf(text: string): string[] {
  const words = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase()).filter((word, index) => index > 0 || word !== "test");
}

function holdsPhrase(whole: string[], part: string[]): boolean {
  return part.length >= SHORTEST_TITLE && ` ${whole.join(" ")} `.includes(` ${part.join(" ")} `);
}

/**
 * For each criterion, the tests that can be told to be its own: all of them if it is the only one, else those named in
 * its words, else those that use a name from the code which no other criterion has.
 */
export function testsByCriterion(criteria: string[], tests: TestResult[], start: StartingTree): TestResult[][] {
  if (criteria.length === 1) return [tests];
  const known = tests.map((test) => ({
    test,
    title: wordsOf(leafOf(test)),
    names: identifiersIn(`${test.name}\n${test.file ? sourceOfTest(presentText(start, test.file), test) : ""}`),
  }));
  return criteria.map((text, index) => {
    const others = criteria.filter((_, at) => at !== index);
    const isTitled = (criterion: string, title: string[]): boolean =>
      holdsPhrase(wordsOf(criterion), title) || holdsPhrase(title, wordsOf(criterion));
    const titled = known.filter(({ title }) => isTitled(text, title) && !others.some((one) => isTitled(one, title)));
    const shared = identifiersIn(others.join("\n"));
    const own = (text.match(CODE_NAME) ?? []).filter((name) => !shared.has(name));
    const found = titled.length > 0 ? titled : known.filter(({ names }) => own.some((name) => names.has(name)));
    return found.map(({ test }) => test);
  });
}
