import type { WordClass } from "../lexicons/word-classes.js";
import type { Language, Word } from "./reading.js";
import { lexiconOf } from "./vocabulary.js";
import { has, is, isAnyOf } from "./words.js";

const VERBS: WordClass[] = ["change", "repair", "create", "edit", "inspect", "chore", "improve", "overhaul"];
/** After one of these, a verb describes; it does not command. */
const BINDS_VERB: WordClass[] = ["article", "preposition", "speaker", "addressee", "auxiliary", "negation"];
const JAPANESE_REQUEST_ENDING = /[てでうれ]$/;

export function isVerb(word: Word | undefined): boolean {
  return word !== undefined && !word.inflected && isAnyOf(word, VERBS);
}

export function startsObject(word: Word | undefined): boolean {
  return is(word, "article", "pronoun", "near", "far") || word?.name !== undefined;
}

/** No list of verbs is complete, but an unknown word before an object is one: "bounce the worker". */
export function isUnlistedVerb(word: Word | undefined, next: Word | undefined): boolean {
  return isUnlisted(word) && is(next, "article", "pronoun", "near");
}

function isUnlisted(word: Word | undefined): boolean {
  return word?.classes.length === 0 && !word.inflected && !word.name && /^[a-z]{3}/.test(word.key);
}

/** The verb that makes a clause a request. `body` is the clause less its lead-in, and `polite` says that it had a "please". */
export function drivingVerb(body: readonly Word[], polite: boolean, language: Language): Word | undefined {
  if (!lexiconOf(language).anywhere.includes("verb")) return openingVerb(body, polite) ?? delayedVerb(body);
  const verbs = body.filter((word, at) => isVerb(word) && !is(body[at - 1], "article", "negation", "speaker"));
  const asked = polite || has(body, "asking");
  if (language === "ja")
    return asked || JAPANESE_REQUEST_ENDING.test(body.at(-1)?.key ?? "") ? verbs.at(-1) : undefined;
  return asked || !has(body, "negation", "should", "trouble") ? weightiest(verbs) : verbInReport(verbs, body);
}

function openingVerb(body: readonly Word[], polite: boolean): Word | undefined {
  const [head, next] = body;
  if (isVerb(head)) return polite || !isSubject(body) ? head : undefined;
  // "would you mind renaming it", "how about adding one".
  if (polite && head && isAnyOf(head, VERBS) && head.text.endsWith("ing")) return head;
  if (isUnlistedVerb(head, next) || (next?.name && isUnlisted(head))) return head;
  // A small word may come between: "quiero que agregues", "me explica".
  const follows = is(head, "plain") && isVerb(next) && !is(next, "noun");
  return follows && (polite || is(next, "inspect", "repair", "create")) ? next : undefined;
}

/** Many verbs are nouns too: "build fails", "export button is grey". */
function isSubject([head, second, third]: readonly Word[]): boolean {
  if (is(second, "auxiliary")) return true;
  // "GET /orders returns 500" names a call.
  if (second?.name === "route" && third?.inflected && /^(?:get|put|patch|delete)$/.test(head?.key ?? "")) return true;
  if (!is(head, "noun") || startsObject(second) || is(second, "preposition", "question", "condition")) return false;
  const isPredicate = (word?: Word): boolean =>
    is(word, "auxiliary", "negation") || (is(word, "trouble") && !is(word, "vague") && /s$/i.test(word?.text ?? ""));
  return isPredicate(second) || isPredicate(third);
}

/** A place or a condition may come first: "in the header add a link", "when it fails please retry". */
function delayedVerb(body: readonly Word[]): Word | undefined {
  const isFronted = body[0]?.name !== undefined || is(body[0], "preposition", "condition");
  return body.find((word, at) => {
    const before = body[at - 1];
    if (!before || !isVerb(word)) return false;
    if (is(before, "asking")) return true;
    if (!isFronted || isAnyOf(before, BINDS_VERB)) return false;
    if (before.name) return true;
    return !is(word, "auxiliary") && (startsObject(body[at + 1]) || (is(before, "filler") && !is(word, "noun")));
  });
}

/** "have a look and fix it" is a fix. */
function weightiest(verbs: readonly Word[]): Word | undefined {
  const [first] = verbs;
  return (is(first, "inspect") ? verbs.find((verb) => is(verb, "change", "repair")) : undefined) ?? first;
}

/** A clause that reports a fault is a request only if it opens with its verb, or asks for repair. */
function verbInReport(verbs: readonly Word[], [head, next]: readonly Word[]): Word | undefined {
  return verbs.find((verb) => is(verb, "repair") || (verb === head && !is(next, "negation", "trouble")));
}
