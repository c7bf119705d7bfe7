import { capitalised, quote } from "../wording.js";

export interface Phrasing {
  /** The outcome itself, then the ways to observe it, the most telling first. */
  criteria: [string, string, string];
  /** What the action implies and people seldom say. */
  implied?: string;
}

interface Parts {
  /** The whole action, quoted. */
  said: string;
  /** Its whole object, where that is known. */
  object: string | undefined;
  /** A short way to refer to it. */
  it: string;
  result: string;
  /** "A vitest test" */
  aTest: string;
  /** The first file that the prompt names. */
  file: string | undefined;
}

function fault(headline: string, { it, aTest, file }: Parts): Phrasing {
  return {
    criteria: [
      headline,
      `${aTest} reproduces ${it}: it fails on the starting code and passes after the fix`,
      file
        ? `That test runs the real ${file}, with nothing mocked in its place`
        : `A second case of ${it}, with other input, also comes out right`,
    ],
  };
}

function confined({ it, file }: Parts): string {
  return file
    ? `The diff holds ${file}, and no file that ${it} does not need`
    : `The diff holds no change but to ${it}`;
}

/** Criteria for each kind of action, made of the prompt's own words. */
const PHRASINGS = {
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
  set: ({ it, object = it, result }) => ({
    criteria: [
      `${object} is now ${result}`,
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
  move: ({ it, object = it, result }) => ({
    criteria: [
      `The new place, ${result}, holds ${object}`,
      `No copy of ${it} is left at the old place`,
      `Every import of, or link to, ${it} leads to the new place`,
    ],
    implied: `the contents of ${it} stay as they are`,
  }),
  remove: ({ it, object = it }) => ({
    criteria: [
      `Gone: ${object}`,
      `Nothing that remains imports, calls or points to ${it}`,
      `Nothing is deleted but ${it} and what served it alone`,
    ],
  }),
  add: ({ said, object, it, aTest }) => ({
    criteria: [
      object ? `The project now has ${object}` : `Built as asked: ${said}`,
      `${aTest} exercises ${it}, and fails on the starting code`,
      `The running project reaches ${it}: it is wired in, not only defined`,
    ],
  }),
  test: ({ it, object = it, aTest }) => ({
    criteria: [
      `${aTest} for ${object} is in the suite, and passes`,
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
  fix: (parts) => fault(`Fixed: ${parts.object ?? parts.said}`, parts),
  symptom: (parts) => fault(`This no longer happens: ${parts.said}`, parts),
  error: (parts) => fault(`The steps that gave ${parts.said} now run to their end`, parts),
  operate: ({ said }) => ({
    criteria: [
      `Carried out: ${said}`,
      `The command behind ${said} is reported with its exit status and output`,
      `No source file is edited by hand for ${said}`,
    ],
  }),
  commit: ({ said }) => ({
    criteria: [
      `\`git log\` shows the new commit for ${said}`,
      "`git status` shows none of its changes left over",
      "Its message describes the changes in it, and earlier commits keep their hashes",
    ],
  }),
  push: ({ said }) => ({
    criteria: [
      `After ${said}, the remote branch is at the local HEAD`,
      "`git status` shows no commit left to push",
      "No other branch of the remote moves",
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
  document: ({ said, it }) => ({
    criteria: [
      `Written as asked: ${said}`,
      `Every name, path and command in the text for ${it} exists in the repository`,
      `The diff for ${it} touches only documentation and comments`,
    ],
  }),
  style: ({ said, it }) => ({
    criteria: [
      `On screen: ${said}`,
      `At phone and at desktop width, nothing around ${it} is clipped or overlaps`,
      `The styles changed for ${it} move nothing on other screens`,
    ],
  }),
  ask: ({ said, it }) => ({
    criteria: [
      `The findings answer ${said}`,
      `Each finding on ${it} cites the file and line, or the command output, behind it`,
      `Looking into ${it} changes no file`,
    ],
  }),
  expect: ({ said, it, aTest }) => ({
    criteria: [
      `This holds: ${said}`,
      `${aTest} asserts on ${it}, and fails on the starting code`,
      `The running project shows it for ${it}, not only the tests`,
    ],
  }),
  edit: (parts) => ({
    criteria: [
      `Done as asked: ${parts.said}`,
      `A search of ${parts.file ?? "the repository"} shows the new state of ${parts.it}, which the starting code lacks`,
      confined(parts),
    ],
  }),
  change: (parts) => ({
    criteria: [
      `Done as asked: ${parts.said}`,
      `${parts.aTest} shows the new behaviour of ${parts.it}, and fails on the starting code`,
      confined(parts),
    ],
  }),
} satisfies Record<string, (parts: Parts) => Phrasing>;

export type ActionKind = keyof typeof PHRASINGS;

/** One thing that the prompt wants, in the form that its criteria are phrased from. */
export interface Action {
  kind: ActionKind;
  /** Word for word. */
  words: string;
  /** The most telling of those words. */
  subject: string;
  /** Only English is taken apart; other languages are quoted. */
  object?: string;
  result?: string;
}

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

/** The noun phrase without what qualifies it, as one would refer back to it: "a seeder that …" is "the seeder". */
function referBack(object: string): string {
  const [noun = object] = object.split(
    /[,;:(]| (?:that|which|where|when|so|if|because|using|with|like|and|but|named|called) /i,
    1,
  );
  return noun.trim().replace(/^(?:an?|some) /i, "the ") || object;
}

/** A short noun phrase reads well in a sentence of ours; a longer one needs quotation marks to stay apart from it. */
function embedded(words: string): string {
  return words.split(" ").length <= 7 && !/[,;:]|\b(?:that|which|where|when|so|if)\b/.test(words)
    ? words
    : quote(words);
}

/** A leading article takes a capital; a leading name, such as lodash, keeps its letters. */
function sentence(text: string): string {
  return `${/^(?:the|an?|all|every|my|our) /.test(text) ? capitalised(text) : text}.`;
}

export function phrase(
  { kind, words, subject, object, result = "" }: Action,
  { testRunner, place: file }: PhrasingContext,
): Phrasing {
  const it = object ? embedded(referBack(object)) : quote(subject, 80);
  const parts = {
    said: quote(words),
    object: object && embedded(object),
    it,
    result: embedded(result),
    aTest: aTestWith(testRunner),
    file,
  };
  const { criteria, implied }: Phrasing = PHRASINGS[kind](parts);
  return { criteria: [sentence(criteria[0]), sentence(criteria[1]), sentence(criteria[2])], implied };
}
