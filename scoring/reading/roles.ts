import { LEXICONS } from "../lexicons/index.js";
import type { WordClass } from "../lexicons/lexicon.js";
import type { ClauseRole, Language, Word } from "./reading.js";
import { has, is } from "./words.js";

const VERBS: WordClass[] = ["change", "repair", "create", "edit", "inspect", "chore", "improve", "overhaul"];
const LEAD_IN: WordClass[] = ["filler", "asking", "joiner", "aside", "chat", "reply"];
/** A verb is looked for this far into a clause. */
const REACH = 40;

export interface Sense {
  role: ClauseRole;
  verb?: Word;
}

export function isVerb(word: Word | undefined): boolean {
  return is(word, ...VERBS) && !word?.inflected;
}

export function isLeadIn(word: Word | undefined): boolean {
  return is(word, ...LEAD_IN) && !word?.inflected;
}

export function startsObject(word: Word | undefined): boolean {
  return is(word, "article", "pronoun", "near", "far") || word?.name !== undefined;
}

/** What a clause is for. `asks` tells whether it ends in a question mark. */
export function senseOf(words: readonly Word[], asks: boolean, language: Language): Sense {
  const start = words.findIndex((word, at) => !isLeadIn(word) && !onlySteers(word, words[at + 1]));
  if (start < 0) return { role: "chat" };
  const body = words.slice(start);
  const polite = has(words.slice(0, start), "asking");

  if (forbids(body, language)) return { role: "prohibition" };
  if (!polite && opensQuestion(body, asks, language)) return { role: "question" };
  const verb =
    LEXICONS[language].verbs === "first" ? leadingVerb(body, polite) : anyVerb(body, has(words, "asking"), language);
  if (verb) return { role: is(verb, "inspect") ? "question" : "request", verb };
  if (asks && !polite) return { role: "question" };
  if (has(body, "should")) return { role: "expectation" };
  if (
    has(words, "asking") ||
    (body[0]?.name === "command" && !has(body, "success", "trouble", "negation", "auxiliary"))
  )
    return { role: "request" };
  return {
    role: has(words, "trouble") || has(words.slice(Math.max(start - 1, 0)), "negation") ? "symptom" : "context",
  };
}

/** "retry" steers; "retry failed uploads" asks for something. */
function onlySteers(word: Word, next: Word | undefined): boolean {
  return is(word, "steer") && !word.inflected && (!isVerb(word) || !next || isLeadIn(next));
}

/** German and Japanese put the "don't" last, and Chinese after the topic. */
function forbids(body: readonly Word[], language: Language): boolean {
  if (language === "de" || language === "ja" || language === "zh") return has(body, "forbid");
  // "never finished" and "keep getting" report; they do not forbid.
  const [head, next] = body;
  const reports =
    head?.inflected ||
    (/^(?:never|keep)$/.test(head?.key ?? "") && /(?:[^e]ed|ing)$/i.test(next?.text ?? "") && next?.inflected);
  return is(head, "forbid") && !reports;
}

function opensQuestion(body: readonly Word[], asks: boolean, language: Language): boolean {
  if (language === "zh" || language === "ja") return has(body, "question");
  const [head, next] = is(body[0], "preposition") && is(body[1], "question") ? body.slice(1) : body;
  // "when I save" and "what I need" open no question; "when does" and "what is" do.
  if (is(head, "question"))
    return (
      asks ||
      is(next, "auxiliary") ||
      !(is(head, "condition") || (language === "en" && is(next, "speaker") && head?.key === "what"))
    );
  // "do the tests pass?" and "do the migration" differ only in the mark.
  return is(head, "auxiliary") && (asks || (!isVerb(head) && !is(head, "negation", "should", "speaker")));
}

function leadingVerb(body: readonly Word[], polite: boolean): Word | undefined {
  const [head, next] = body;
  if (!head) return undefined;
  if (isVerb(head) && (polite || !isSubject(body))) return head;
  const unlisted = head.classes.length === 0 && !head.inflected && !head.name && /^[a-z]{3}/.test(head.key);
  if (unlisted && startsObject(next) && !is(next, "far")) return head;
  // A small word may come between: "quiero que agregues", "me explica".
  if (is(head, "plain") && isVerb(next) && (polite || is(next, "inspect", "repair", "create")) && !is(next, "noun"))
    return next;
  // So may a place or a condition: "in the header add a link", "when it fails retry the call".
  const fronted = head.name !== undefined || is(head, "preposition", "condition");
  return body.slice(0, REACH).find((word, at) => {
    const before = body[at - 1];
    if (!before || !isVerb(word) || (is(word, "auxiliary") && !before.name)) return false;
    if (is(before, "asking")) return true;
    const takesObject = startsObject(body[at + 1]) || before.name || (is(before, "filler") && !is(word, "noun"));
    return (
      fronted && takesObject && !is(before, "article", "preposition", "speaker", "addressee", "auxiliary", "negation")
    );
  });
}

/** Many verbs are nouns too: "build fails", "export button is grey". */
function isSubject([head, ...rest]: readonly Word[]): boolean {
  if (is(rest[0], "auxiliary")) return true;
  if (!is(head, "noun") || startsObject(rest[0]) || is(rest[0], "preposition", "question", "condition")) return false;
  const fails = (word: Word): boolean => is(word, "trouble") && !is(word, "vague") && /s$/i.test(word.text);
  return rest.slice(0, 2).some((word) => is(word, "auxiliary", "negation") || fails(word));
}

/** Where word order is free, a clause that reports a fault has a driving verb only at its head, or if it asks for repair. */
function anyVerb(body: readonly Word[], polite: boolean, language: Language): Word | undefined {
  const verbs = body.filter((word, at) => isVerb(word) && !is(body[at - 1], "article", "negation", "speaker"));
  if (language === "ja")
    return polite || /[てでうれ]$/.test(body.at(-1)?.text.slice(-1) ?? "") ? verbs.at(-1) : undefined;
  // "have a look and fix it" is a fix.
  if (polite || !has(body, "negation", "should", "trouble"))
    return (
      verbs.find((verb) => !is(verb, "inspect") && is(verb, "change", "repair") && is(verbs[0], "inspect")) ?? verbs[0]
    );
  return verbs.find((word) => is(word, "repair") || (word === body[0] && !is(body[1], "negation", "trouble")));
}
