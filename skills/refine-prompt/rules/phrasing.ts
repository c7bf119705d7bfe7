import { capitalised, quote } from "../wording.js";
import type { Action, ActionKind } from "./actions.js";

export interface Phrasing {
  /** The outcome itself, then the ways to observe it, the most telling first. */
  criteria: [string, string, string];
  /** What the action implies and people seldom say. */
  implied?: string;
}

interface Parts {
  /** The whole action, quoted. */
  said: string;
  /** Its object where that is known, else the same as `said`. */
  it: string;
  result: string;
  /** "A vitest test" */
  aTest: string;
  /** The first file or symbol that the prompt names. */
  place: string | undefined;
  isTakenApart: boolean;
}

function fault(headline: string, { it, aTest, place }: Parts): Phrasing {
  return {
    criteria: [
      headline,
      `${aTest} reproduces ${it}: it fails on the starting code and passes after the fix`,
      place
        ? `That test reaches ${place} itself, with nothing mocked in its place`
        : `A second case of ${it}, with other input, also comes out right`,
    ],
  };
}

const PHRASINGS: Record<ActionKind, (parts: Parts) => Phrasing> = {
  rename: ({ it, result }) => ({
    criteria: [
      `${it} is now called ${result}`,
      `A search for the old name, ${it}, finds no definition or use left`,
      `Whatever used ${it} gives the same results under the new name`,
    ],
    implied: `the old name, ${it}, is not kept as an alias`,
  }),
  replace: ({ it, result }) => ({
    criteria: [
      `In place of ${it} there is ${result}`,
      `A search finds nothing left of ${it}`,
      `Whatever relied on ${it} now runs on ${result}`,
    ],
    implied: `${it} is not kept beside its replacement`,
  }),
  set: ({ it, result }) => ({
    criteria: [
      `${it} is now ${result}`,
      `No other definition overrides ${it} with the old value`,
      `Tests and docs that spell out ${it} show the new value`,
    ],
  }),
  upgrade: ({ it, result }) => ({
    criteria: [
      `${it} is declared at ${result}`,
      `Any lock file, and a fresh install, resolve ${it} to ${result}`,
      `The code that uses ${it} builds and runs against ${result}`,
    ],
    implied: `nothing else changes version, unless ${it} requires it`,
  }),
  move: ({ it, result }) => ({
    criteria: [
      `The new place, ${result}, holds ${it}`,
      `No copy of ${it} is left at the old place`,
      `Every import of, or link to, ${it} leads to the new place`,
    ],
    implied: `the contents of ${it} stay as they are`,
  }),
  remove: ({ it }) => ({
    criteria: [
      `Gone: ${it}`,
      `Nothing that remains imports, calls or points to ${it}`,
      `Nothing is deleted but ${it} and what served it alone`,
    ],
  }),
  add: ({ said, it, aTest, isTakenApart }) => ({
    criteria: [
      isTakenApart ? `The project now has ${it}` : `Built as asked: ${said}`,
      `${aTest} exercises ${it}, and fails on the starting code`,
      `The running project reaches ${it}: it is wired in, not only defined`,
    ],
  }),
  test: ({ it, aTest }) => ({
    criteria: [
      `${aTest} for ${it} is in the suite, and passes`,
      `It asserts on what ${it} really gives, for an ordinary input and an edge case`,
      `Only test files change: the code behind ${it} stays as it is`,
    ],
  }),
  follow: ({ it, aTest }) => ({
    criteria: [
      `Each requirement in ${it} is met`,
      `${aTest} exercises each behaviour that ${it} describes, and fails on the starting code`,
      `No requirement in ${it} is edited to fit the code`,
    ],
    implied: `${it} decides wherever the prompt is silent`,
  }),
  fix: (parts) => fault(`Fixed: ${parts.it}`, parts),
  symptom: (parts) => fault(`This no longer happens: ${parts.said}`, parts),
  error: (parts) => fault(`The steps that gave ${parts.said} now run to their end`, parts),
  run: ({ it }) => ({
    criteria: [
      `Run, to its end: ${it}`,
      `The exit status and output of ${it} are reported as they came`,
      `No file is changed by hand to alter the result of ${it}`,
    ],
  }),
  speed: ({ it }) => ({
    criteria: [
      `On the same input, ${it} takes less time than on the starting code`,
      `One command times ${it}, and both figures are reported`,
      `The output of ${it} is identical before and after`,
    ],
    implied: `what ${it} produces stays as it is`,
  }),
  restructure: ({ said, it }) => ({
    criteria: [
      `The diff shows it done: ${said}`,
      `The tests of ${it} pass with their assertions unedited`,
      `What ${it} offers its callers keeps its names and signatures`,
    ],
    implied: `only the structure of ${it} changes, not its behaviour`,
  }),
  document: ({ said, place }) => ({
    criteria: [
      `Written as asked: ${said}`,
      `Every name, path and command that the new text${place ? ` about ${place}` : ""} cites exists in the repository`,
      `The diff for ${said} touches only documentation and comments`,
    ],
  }),
  style: ({ said, place }) => ({
    criteria: [
      `On screen: ${said}`,
      `The change is confined to ${place ?? `what ${said} names`}: no shared style moves other screens`,
      `At phone and at desktop width, ${said} leaves nothing clipped or overlapping`,
    ],
  }),
  ask: ({ said, place }) => ({
    criteria: [
      `The findings answer ${said}`,
      `Each finding${place ? ` about ${place}` : ""} cites the file and line, or the command output, behind it`,
      `No file is changed in answering ${said}`,
    ],
  }),
  expect: ({ said, aTest }) => ({
    criteria: [
      `This holds: ${said}`,
      `${aTest} asserts ${said}, and fails on the starting code`,
      `The running project shows ${said}, not only its tests`,
    ],
  }),
  change: ({ said, place }) => ({
    criteria: [
      `Done as asked: ${said}`,
      `A command shows the difference that ${said} makes: it fails on the starting code and passes after`,
      `The diff holds only what ${said} calls for${place ? `, centred on ${place}` : ""}`,
    ],
  }),
};

export interface PhrasingContext {
  testRunner: string | undefined;
  place: string | undefined;
}

function aTestWith(runner: string | undefined): string {
  if (!runner) return "A test";
  return /[ :]test$/.test(runner)
    ? `A test under \`${runner}\``
    : `${/^[aeiou]/i.test(runner) ? "An" : "A"} ${runner} test`;
}

/** A short noun phrase reads well in a sentence of ours; a longer one needs quotation marks to stay apart from it. */
function embedded(words: string): string {
  return words.split(" ").length <= 6 && !/[,;:]|\b(?:that|which|where|when|so|if)\b/.test(words)
    ? words
    : quote(words);
}

export function phrase({ kind, words, object, result = "" }: Action, { testRunner, place }: PhrasingContext): Phrasing {
  const said = quote(words);
  const it = object ? embedded(object) : said;
  const parts = {
    said,
    it,
    result: embedded(result),
    aTest: aTestWith(testRunner),
    place,
    isTakenApart: Boolean(object),
  };
  const { criteria, implied } = PHRASINGS[kind](parts);
  // A leading article takes a capital; a leading name, such as lodash, keeps its letters.
  const sentence = (text: string): string =>
    `${/^(?:the|an?|all|every|my|our) /.test(text) ? capitalised(text) : text}.`;
  return { criteria: [sentence(criteria[0]), sentence(criteria[1]), sentence(criteria[2])], implied };
}
