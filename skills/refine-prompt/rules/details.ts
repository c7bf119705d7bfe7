import type { Reading } from "../../../scoring/reading/reading.js";
import { code, listed, quote } from "../../wording.js";
import type { Criterion } from "../schema.js";
import type { Action, ActionKind } from "./phrasing.js";

interface Qualifier {
  /** Its first group is the words to quote. It matches only a phrase that is whole. */
  pattern: RegExp;
  /** For something asked for. */
  wanted?(words: string): string;
  /** For a fault that is reported. */
  reported?(words: string): string;
}

const END = "(?=$|[,;] | \\(| [-–—] | (?:but|so|because|and then|when|if|after) )";
const upToEnd = (opening: string): RegExp => new RegExp(`(${opening}(?:(?![,;] ).){3,100}?)${END}`, "i");
const CONDITION = "(?:only )?(?:when(?:ever)?|if|unless|cuando|quando|quand|lorsque|wenn|когда|если) ";
const NO_CASE = "(?!possible|needed|necessary|you\\b|u\\b|done|finished|any\\b|so\\b|that|it (?:is|was|works)|not\\b)";
const ITEM = "(?!(?:and|or|then|so|but|it|i|please)\\b)[\\p{L}\\d_@`\"'./()-]{2,40}";
const NO_NOUN = "(?!(?:one|time|other|that|this|them|these|those|it|right|good|work|is|are|i|we|you|of|at|in)\\b)";

function caseCovered(words: string): string {
  return `A check covers the case ${quote(words)}.`;
}

/** "When the page loads" has no opposite to try. */
function caseTried(words: string): string {
  return /^(?:if|unless|only|если) /i.test(words)
    ? `The case ${quote(words)} is tried, and so is its opposite.`
    : caseCovered(words);
}

/** Phrases that each give a check of their own, beyond the outcome that they qualify. */
function qualifiers(): Qualifier[] {
  return [
    {
      pattern: upToEnd("\\bwithout (?:\\w+ing|any|a new|new) "),
      wanted: (words) => `The work is done ${quote(words)}.`,
    },
    {
      pattern: upToEnd("\\b(?:instead of|rather than) "),
      wanted: (words) => `A check tells apart the two sides of ${quote(words)}.`,
      reported: (words) => `The result is now ${quote(words.replace(/^\w+ \w+ /, ""))}, as expected.`,
    },
    {
      pattern:
        /\b((?:at most|at least|no (?:more|longer|less|fewer) than|(?:more|less|fewer|longer|shorter|older|larger|bigger) than|up to|max(?:imum)?(?: of)?|under|over|within) \$?\d+(?:[.,]\d+)?(?: ?(?!(?:and|or|in|on|to|for|is|are|with|of|the)\b)[a-z%]+)?(?: (?:per|a) (?:second|minute|hour|day|page|user))?)/i,
      wanted: (words) => `A check holds the result against the figure in ${quote(words)}.`,
      reported: (words) => `The check uses the reported figure: ${quote(words)}.`,
    },
    {
      pattern: new RegExp(`^(${CONDITION}${NO_CASE}[^,;]{6,100}), `, "i"),
      wanted: caseTried,
      reported: (words) => `The check covers the reported case: ${quote(words)}.`,
    },
    {
      pattern: upToEnd(`(?<=[^,;] )(?<!\\b(?:tell|see|check|know|so|as|even|and|where) )${CONDITION}${NO_CASE}`),
      wanted: caseTried,
      reported: (words) => `The check covers the reported case: ${quote(words)}.`,
    },
    {
      pattern: upToEnd("(?<= )(?:after|после|después de|depois de|après|nach de[mr]) (?!that|this|all\\b)"),
      reported: (words) => `The check covers the reported case: ${quote(words)}.`,
    },
    {
      pattern: new RegExp(
        `(?<=(?::|\\b(?:the|for|with|by|to|of|in|and|covering|including|between)) )((?:(?:${ITEM} )?${ITEM}, ){1,8}(?:${ITEM} )?${ITEM},? (?:and|or) (?:${ITEM} )??${ITEM})(?=$|[,;] | (?:to|in|on|for|from|so|as) )`,
        "iu",
      ),
      wanted: (words) =>
        `Each of these is checked on its own: ${listed(words.split(/,? (?:and|or) |, /).map((item) => quote(item)))}.`,
    },
    {
      pattern:
        /\b(?:says?|saying|reads?|labell?ed|titled|named|called|prints?|shows?|message|text|banner|heading|title) ("[^"]{2,80}"|“[^”]{2,80}”|'[^']{2,80}')(?! (?:instead|(?:to|with) ["'“]))/i,
      wanted: (words) => `The text ${words} is matched letter for letter.`,
    },
    {
      pattern: upToEnd("\\bso (?:that |(?=(?:the|my|our|we|i|it|they|users?|people) ))"),
      wanted: (words) => `It serves its stated purpose: ${quote(words)}.`,
    },
    {
      pattern: new RegExp(
        `\\b((?:every|all(?: of)?(?: the)?) ${NO_NOUN}[\\w./-]{3,40}(?: [\\w./-]{3,40})??(?: (?:in|inside|under|from) (?:the )?[\\w./@-]{2,60})?)(?=$|[,;] | (?:to|with|so|that) )`,
        "i",
      ),
      wanted: (words) => `A list of ${quote(words)} shows that none was missed.`,
    },
  ];
}

const REPORTS: ActionKind[] = ["symptom", "fix"];
const WANTS: ActionKind[] = [
  "add",
  "change",
  "wish",
  "expect",
  "edit",
  "style",
  "remove",
  "speed",
  "restructure",
  "test",
];

/** Of a sentence that could be a fault or a wish, only its condition can be used safely. */
function frameFor(kind: ActionKind, { wanted, reported }: Qualifier): Qualifier["wanted"] {
  if (kind === "address") return wanted === caseTried ? caseCovered : undefined;
  if (REPORTS.includes(kind)) return reported;
  return WANTS.includes(kind) ? wanted : undefined;
}

function qualifierCriteria(actions: Action[]): Criterion[] {
  return qualifiers().flatMap((qualifier) => {
    for (const { kind, words } of actions) {
      const criterion = frameFor(kind, qualifier);
      const anchor = criterion && qualifier.pattern.exec(words)?.[1];
      if (criterion && anchor) return [{ text: criterion(anchor), anchor }];
    }
    return [];
  });
}

/** A name with a slash in front may as well be a folder or a chat command. */
const SERVED = /\b(?:route|endpoint|page|url|get|post|put|patch|request|returns?|[45]\d\d)\b/i;

/** A route or a command gives a check only in the sentence that wants something of it. */
function mentionCriteria({ mentions }: Reading, actions: Action[]): Criterion[] {
  const standsIn = (name: string, kinds: ActionKind[]): boolean =>
    actions.some(({ kind, words }) => kinds.includes(kind) && words.includes(name));
  const speaksOfRoutes = actions.some(({ words }) => SERVED.test(words));
  const route = mentions.find(
    ({ kind, text }) =>
      kind === "route" &&
      (text.startsWith("/api/") || speaksOfRoutes) &&
      standsIn(text, [...REPORTS, "add", "change", "wish", "expect"]),
  );
  const command = mentions.find(({ kind, text }) => kind === "command" && standsIn(text, REPORTS));
  return [
    ...(route ? [{ text: `A request to ${code(route.text)} shows the new behaviour.`, anchor: route.text }] : []),
    ...(command ? [{ text: `${code(command.text)} runs without that fault.`, anchor: command.text }] : []),
  ];
}

/** What git can show of the steps that follow the first: "commit and push", "push it and open a PR". */
const GIT_STEPS: [step: RegExp, shown: string, own?: ActionKind][] = [
  [/(?<=\b(?:and|then) )commit\b/i, "`git log` shows the new commit.", "commit"],
  [/(?<=(?:\b(?:and|then)|[,&]) )push\b/i, "The remote branch is at the local HEAD.", "push"],
  [
    /(?<=\b(?:an?|the) )(?:pr|mr|(?:pull|merge) request)$/i,
    "The pull or merge request is open, and its link is reported.",
  ],
];

function gitCriteria(actions: Action[]): Criterion[] {
  const steps = actions.filter(({ kind }) => kind === "commit" || kind === "push");
  return GIT_STEPS.flatMap(([step, text, own]) => {
    const anchor = steps.find(({ kind, words }) => kind !== own && step.test(words))?.words;
    return anchor ? [{ text, anchor }] : [];
  });
}

/** The checks that the prompt's limits, conditions, lists, routes and commands give. */
export function detailCriteria(reading: Reading, actions: Action[]): Criterion[] {
  if (reading.kind === "question") return [];
  const qualifying = qualifierCriteria(actions);
  const riders = actions
    .flatMap(({ kind, riders = [] }) => (WANTS.includes(kind) ? riders : []))
    .filter((words) => !qualifying.some(({ anchor }) => words.includes(anchor) || anchor.includes(words)))
    .map((words) => ({ text: `A check covers ${quote(words)}.`, anchor: words }));
  return [...qualifying, ...riders, ...mentionCriteria(reading, actions), ...gitCriteria(actions)];
}
