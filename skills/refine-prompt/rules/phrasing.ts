import { capitalised, quote, WHOLE } from "../../wording.js";

export interface Phrasing {
  /** The outcome itself, then the ways to observe it, the most telling first. */
  criteria: [string, string, string];
  /** What the action implies and people seldom say. */
  implied?: string;
}

interface Parts {
  /** The whole action, quoted. */
  said: string;
  /** A short way to refer to it. */
  it: string;
  /** Its whole object, where that is known. */
  object: string | undefined;
  result: string;
  /** "A vitest test" */
  aTest: string;
  /** The file that the work is to be done in. */
  file: string | undefined;
}

function confined({ it, file }: Parts): string {
  return file && file !== it
    ? `The change is in ${file}, and other files change only as far as it needs`
    : `The diff holds nothing unrelated to ${it}`;
}

/** Asks for a test only where one would do: some behaviour shows better in a command. */
function behaviour(outcome: string, parts: Parts): Phrasing {
  const { aTest, it } = parts;
  return {
    criteria: [
      outcome,
      `${aTest} or a command that checks ${it} fails before the change and passes after`,
      confined(parts),
    ],
  };
}

function fault(outcome: string, parts: Parts): Phrasing {
  const { aTest, it, file } = parts;
  return {
    criteria: [
      outcome,
      `${aTest} or a command for ${it} shows the fault before the fix, and passes after`,
      file ? confined(parts) : `The fix for ${it} removes the cause: no error is silenced and no check is loosened`,
    ],
  };
}

function findings(outcome: string, { it }: Parts): Phrasing {
  return {
    criteria: [
      outcome,
      `Each finding on ${it} cites the file, command output or source behind it`,
      `Looking into ${it} changes no file`,
    ],
  };
}

/** Criteria for each kind of action, made of the prompt's own words. */
const PHRASINGS = {
  rename: ({ object, result }) => ({
    criteria: [
      `${object} is now called ${result}`,
      `A search for ${object} finds no definition or use under the old name`,
      `Only the name changes: whatever uses ${result} behaves as before`,
    ],
    implied: `the old name is not kept as an alias for ${result}`,
  }),
  replace: ({ object, result }) => ({
    criteria: [
      `In place of ${object} there is ${result}`,
      `A search finds nothing left of ${object}`,
      `Whatever relied on the old one works with ${result}`,
    ],
    implied: `nothing of ${object} is kept as a fallback`,
  }),
  set: ({ object, result }) => ({
    criteria: [
      `${object} is now ${result}`,
      `No other definition keeps the old value in place of ${result}`,
      `No value changes but ${object}, and the tests or docs that repeat it`,
    ],
  }),
  upgrade: ({ object, result }) => ({
    criteria: [
      `${object} is declared at ${result}`,
      `Any lock file agrees on ${result}`,
      `The project builds and its tests run with ${object} at that version`,
    ],
    implied: `nothing else changes version, unless ${object} requires it`,
  }),
  move: ({ object, result }) => ({
    criteria: [
      `${result} holds ${object}`,
      `No copy of ${object} is left at the old place`,
      `Every import or link that led to the old place leads to ${result}`,
    ],
  }),
  remove: ({ said, it, object }) => ({
    criteria: [
      object ? `Gone: ${object}` : `Done as asked: ${said}`,
      "Nothing that remains imports, calls or links to what was removed",
      `The diff removes nothing unrelated to ${it}`,
    ],
  }),
  destroy: ({ said, it, result }) => ({
    criteria: [
      `Carried out: ${said}`,
      `Before ${it}, a read-only command lists the ${result} that it will reach`,
      `Afterwards, a second look shows that it reached the ${result} on that list and no more`,
    ],
  }),
  test: ({ said, it, object, aTest }) => ({
    criteria: [
      object ? `${aTest} for ${object} is in the suite, and passes` : `In the suite, and passing: ${said}`,
      `It asserts on real results, so it fails when the code behind ${it} is broken`,
      "Only test files change: the code under test stays as it is",
    ],
  }),
  green: ({ said }) => ({
    criteria: [
      `Done as asked: ${said}`,
      "The command that failed is run again, unchanged, and exits 0",
      "No test or rule is skipped, deleted or loosened to make it pass",
    ],
  }),
  follow: ({ it, aTest }) => ({
    criteria: [
      `Each requirement in ${it} is met`,
      `${aTest} or a command checks each behaviour that ${it} describes, and fails before the change`,
      `No requirement in ${it} is edited to fit the code`,
    ],
    implied: `${it} decides wherever the prompt is silent`,
  }),
  add: (parts) => behaviour(`Built as asked: ${parts.said}`, parts),
  change: (parts) => behaviour(`Done as asked: ${parts.said}`, parts),
  wish: (parts) => behaviour(`The result meets ${parts.said}`, parts),
  expect: (parts) => behaviour(`The result meets ${parts.said}`, parts),
  detail: (parts) => behaviour(`The result takes account of ${parts.said}`, parts),
  address: (parts) => ({
    criteria: [
      `Dealt with: ${parts.said}`,
      `A command shows the state of ${parts.it} before the work and after`,
      confined(parts),
    ],
  }),
  exclude: (parts) => behaviour(`Left out, as out of scope: ${parts.said}`, parts),
  fix: (parts) => fault(parts.object ? `Fixed: ${parts.object}` : `Done as asked: ${parts.said}`, parts),
  symptom: (parts) => fault(`The reported fault is gone: ${parts.said}`, parts),
  step: (parts) => fault(`The fault no longer follows from ${parts.said}`, parts),
  error: ({ said, it }) => ({
    criteria: [
      `The steps that gave ${said} now run without it`,
      `One command shows ${it} before the fix, and passes after`,
      `The cause of ${it} is removed: it is not caught and dropped, or suppressed`,
    ],
  }),
  operate: ({ said, it }) => ({
    criteria: [
      `Carried out: ${said}`,
      `The exact command for ${it} is reported, with its exit status and what it printed`,
      "No file changes, apart from what that command itself writes",
    ],
  }),
  commit: ({ said }) => ({
    criteria: [
      `Carried out, as \`git log\` shows: ${said}`,
      "`git status` shows none of the changes to be committed left over",
      "The commit's message describes the changes in it",
    ],
  }),
  push: ({ said }) => ({
    criteria: [
      `Carried out: ${said}`,
      "`git status` shows no commit left to push",
      "No branch of the remote moves but the one that is pushed",
    ],
  }),
  speed: ({ said, it, object }) => ({
    criteria: [
      object ? `On the same input, ${object} takes less time than before` : `Measurably faster than before: ${said}`,
      `One command times ${it} before and after, and both figures are reported`,
      `The results of ${it} are the same before and after`,
    ],
    implied: `only the speed of ${it} changes, not the results`,
  }),
  improve: ({ said, it }) => ({
    criteria: [
      `Done as asked: ${said}`,
      `Each change for ${it} is reported, with what it makes better`,
      `The tests that reach the code changed for ${it} pass, with their assertions unedited`,
    ],
  }),
  restructure: ({ said, it }) => ({
    criteria: [
      `The diff shows it done: ${said}`,
      `The tests that reach ${it} pass with their assertions unedited`,
      `Every caller of ${it} still resolves, and gets the same results`,
    ],
    implied: `only the structure of ${it} changes, not its behaviour`,
  }),
  document: (parts) => ({
    criteria: [
      `Written as asked: ${parts.said}`,
      `A search finds the new text for ${parts.it}, and did not before`,
      `The diff for ${parts.it} touches only documentation and comments`,
    ],
  }),
  style: (parts) => ({
    criteria: [
      `On screen: ${parts.said}`,
      `With the change for ${parts.it}, the screen still builds and renders with no new error`,
      confined(parts),
    ],
  }),
  edit: (parts) => ({
    criteria: [
      `Done as asked: ${parts.said}`,
      `A search or a command shows the change for ${parts.it}, and did not before`,
      confined(parts),
    ],
  }),
  ask: (parts) => findings(`The findings answer ${parts.said}`, parts),
} satisfies Record<string, (parts: Parts) => Phrasing>;

export type ActionKind = keyof typeof PHRASINGS;

/** One thing that the prompt wants, in the form that its criteria are phrased from. */
export interface Action {
  kind: ActionKind;
  /** Word for word. */
  words: string;
  /** Stands in for `words` where those are not one stretch of the prompt. */
  anchor?: string;
  /** It opens with a shell command. */
  isCommand?: boolean;
  /** A short way to refer to it, with its quotation marks. */
  subject: string;
  listed?: boolean;
  /** The requirements that ride on it after a comma, word for word. */
  riders?: string[];
  /** The kind of work whose ways to observe it fit, where its own kind does not say. */
  observedAs?: ActionKind;
  /** It is put as an order, so its words can stand in the goal as they are. */
  ordered?: boolean;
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

/** A leading article takes a capital; a leading name, such as lodash, keeps its letters. */
function sentence(text: string): string {
  return `${/^(?:the|an?|all|every|my|our) /.test(text) ? capitalised(text) : text}.`;
}

/** `said` stands in for the action's own words where several share one criterion. */
export function phrase(action: Action, context: PhrasingContext, said = quote(action.words, WHOLE)): Phrasing {
  const parts: Parts = {
    said,
    it: action.subject,
    object: action.object || undefined,
    result: action.result ?? "",
    aTest: aTestWith(context.testRunner),
    file: context.place,
  };
  const { criteria, implied }: Phrasing = PHRASINGS[action.kind](parts);
  const ways = action.observedAs ? PHRASINGS[action.observedAs](parts).criteria : criteria;
  return { criteria: [sentence(criteria[0]), sentence(ways[1]), sentence(ways[2])], implied };
}
