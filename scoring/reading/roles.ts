import { LEXICONS } from "../lexicons/index.js";
import type { WordClass } from "../lexicons/lexicon.js";
import type { ClauseRole, Language, Word } from "./reading.js";
import { is } from "./words.js";

const VERBS: WordClass[] = ["change", "repair", "create", "edit", "inspect", "chore", "improve", "overhaul"];
const LEAD_IN: WordClass[] = ["filler", "asking", "joiner", "chat", "reply"];
/** A verb is looked for this far into a clause. */
const REACH = 40;

export interface Sense {
  role: ClauseRole;
  verb?: Word;
}

export function isVerb(word: Word | undefined): boolean {
  return word !== undefined && !word.inflected && word.classes.some((name) => VERBS.includes(name));
}

export function isLeadIn(word: Word | undefined): boolean {
  return word !== undefined && !word.inflected && word.classes.some((name) => LEAD_IN.includes(name));
}

/** What a clause is for. `asks` tells whether it ends in a question mark. */
export function senseOf(words: readonly Word[], asks: boolean, language: Language): Sense {
  const start = words.findIndex((word) => !isLeadIn(word) && !(is(word, "steer") && !isVerb(word)));
  if (start < 0) return { role: "chat" };
  const body = words.slice(start);
  const polite = words.slice(0, start).some((word) => is(word, "asking"));
  const verbFirst = LEXICONS[language].verbs === "first";
  const has = (...classes: WordClass[]): boolean => words.some((word) => is(word, ...classes));

  if (verbFirst ? is(body[0], "forbid") && !body[0]?.inflected : forbids(body, language))
    return { role: "prohibition" };
  if (!polite && opensQuestion(body, asks, language)) return { role: "question" };
  const verb = verbFirst ? leadingVerb(body, polite) : anyVerb(body, has("asking"), language);
  if (verb) return is(verb, "inspect") ? { role: "question", verb } : { role: "request", verb };
  if (asks && !polite) return { role: "question" };
  if (has("should")) return { role: "expectation" };
  if (has("asking")) return { role: "request" };
  return { role: body.some((word) => is(word, "trouble", "negation")) ? "symptom" : "context" };
}

/** German and Japanese put the "don't" last, and Chinese after the topic. */
function forbids(body: readonly Word[], language: Language): boolean {
  const anywhere = language === "de" || language === "ja" || language === "zh";
  return anywhere ? body.some((word) => is(word, "forbid")) : is(body[0], "forbid");
}

function opensQuestion(body: readonly Word[], asks: boolean, language: Language): boolean {
  if (language === "zh" || language === "ja") return body.some((word) => is(word, "question"));
  const [head, next] = is(body[0], "preposition") && is(body[1], "question") ? body.slice(1) : body;
  if (is(head, "question")) return asks || !is(head, "condition") || is(next, "auxiliary");
  // "do the tests pass?" and "do the migration" differ only in the mark.
  return is(head, "auxiliary") && (asks || (!isVerb(head) && !is(head, "negation", "should")));
}

function leadingVerb(body: readonly Word[], polite: boolean): Word | undefined {
  const [head, next] = body;
  if (!head) return undefined;
  if (isVerb(head) && (polite || !isSubject(body))) return head;
  const unlisted = head.classes.length === 0 && !head.inflected && !head.name && /^[a-z]{3}/.test(head.key);
  if (unlisted && startsObject(next) && !is(next, "far")) return head;
  // A place or a condition may come first: "in the header add a link", "when it fails, retry the call".
  const fronted = head.name || is(head, "preposition", "condition");
  return body.slice(0, REACH).find((word, at) => {
    const before = body[at - 1];
    if (!before || !isVerb(word) || is(word, "auxiliary")) return false;
    if (is(before, "asking")) return true;
    const takesObject = startsObject(body[at + 1]) || before.name;
    return fronted && takesObject && !is(before, "article", "preposition", "speaker", "auxiliary", "negation");
  });
}

/** Many verbs are nouns too: "build fails", "export is empty". */
function isSubject([head, ...rest]: readonly Word[]): boolean {
  if (is(rest[0], "auxiliary")) return true;
  if (!is(head, "noun") || startsObject(rest[0]) || is(rest[0], "preposition", "question", "condition")) return false;
  const fails = (word: Word): boolean => is(word, "trouble") && !is(word, "vague") && word.inflected;
  return rest.slice(0, 2).some((word) => is(word, "auxiliary", "negation") || fails(word));
}

export function startsObject(word: Word | undefined): boolean {
  return is(word, "article", "pronoun", "near", "far") || word?.name !== undefined;
}

function anyVerb(body: readonly Word[], polite: boolean, language: Language): Word | undefined {
  const verbs = body.filter((word, at) => isVerb(word) && (at === 0 || !isNounOrDenied(body, at)));
  if (language === "ja")
    return polite || /[てでうれ]$/.test(body.at(-1)?.text.slice(-1) ?? "") ? verbs.at(-1) : undefined;
  const reports = !polite && body.some((word) => is(word, "negation", "should", "trouble"));
  if (!reports) return verbs[0];
  return verbs.find((word) => is(word, "repair") || (word === body[0] && !is(body[1], "negation", "trouble")));
}

function isNounOrDenied(body: readonly Word[], at: number): boolean {
  return is(body[at - 1], "article", "negation", "speaker");
}
