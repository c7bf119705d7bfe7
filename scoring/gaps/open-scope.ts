import type { Clause, Word } from "../reading/reading.js";
import { specificWordCount, specificWordCountIn } from "../reading/specific-words.js";
import { isWish } from "../reading/statements.js";
import { has, hasName, is } from "../reading/words.js";
import { isUnspaced } from "../text/letters.js";
import type { Gap } from "./gap.js";
import { undecided } from "./undecided.js";

/** A prompt with this many specific words has spelt its scope out. */
const SPELT_OUT = 25;
/** "a module that parses cron lines" says what the thing does. */
const PURPOSE = 3;
/** A request with no more specific words than this has room for no particulars. */
const TERSE = 3;
/** "user authentication" only names the feature. */
const NAME_ONLY = 2;

/** A request to build or replace something large, or one that leaves the scope to the agent. */
export function openScope(clauses: readonly Clause[], specificCount: number): Gap | undefined {
  const asked = clauses.filter(isWish);
  if (asked.length === 0) return undefined;
  const open =
    asked.find(replacesMuch) ??
    clauses.find(({ words }) => has(words, "latitude")) ??
    (specificCount < SPELT_OUT ? (asked.find(buildsMuch) ?? undecided(clauses)) : undefined) ??
    (specificCount <= TERSE ? (asked.find(setsNoBounds) ?? mendsWhatTurnsUp(clauses)) : undefined);
  return open && { kind: "open-scope", quotes: [open.text] };
}

/** "rewrite the backend", "convert the whole project to TypeScript", "the service has to be ported". */
function replacesMuch({ verb, words }: Clause): boolean {
  if (!verb) {
    const overhauls = words.some((word) => is(word, "overhaul") && (word.inflected || !is(word, "noun")));
    return overhauls && has(words, "large", "whole", "totality", "surface") && !hasName(words);
  }
  const { object, rest } = objectOf(verb, words);
  if (is(verb, "chore") || hasName(object)) return false;
  const isLarge = is(object.at(-1), "large", "whole");
  if (is(verb, "overhaul")) return isLarge || has(words, "totality");
  if (!is(verb, "edit", "change", "improve") || !is(rest[0], "means")) return false;
  if (has(object, "totality") && has(object, "large", "whole")) return true;
  return is(verb, "convert") && isLarge && is(rest[1], "product", "large");
}

/** "build the admin area", "we need a complete dealer portal", "add notifications". */
function buildsMuch(clause: Clause): boolean {
  const { words } = clause;
  const verb = is(clause.verb, "create", "undertake") ? clause.verb : wordOfWanting(clause);
  if (!verb || has(words, "modest") || words.some(({ name }) => name && name !== "url")) return false;
  const { object, rest } = objectOf(verb, words);
  const head = object.findLast((word) => !is(word, "totality") && !isGenericHead(word));
  if (!is(verb, "create") && is(verb, "undertake") && !is(object[0], "indefinite"))
    return is(head, "large") && specificWordCount(object) <= NAME_ONLY && !has(rest, "condition");
  if (has(object, "large") && has(words, "totality")) return true;
  // "build the app" compiles it, and "create a React app" runs a generator.
  if (is(head, "whole") && (is(verb, "chore") || (has(object, "product") && rest.length === 0))) return false;
  if (has(object, "totality")) return head !== undefined && !is(head, "vague", "companion");
  if (is(head, "capability"))
    return specificWordCount([...object, ...rest]) <= NAME_ONLY && specificWordCount(rest) < 1;
  const hasPurpose = !has(rest, "joiner") && specificWordCount(rest) >= (opensPurpose(rest) ? 1 : PURPOSE);
  // One purpose describes a module. It does not describe a product.
  if (is(head, "whole")) return !hasPurpose || !is(object[0], "article") || has(object, "indefinite");
  const isLarge = is(head, "large") || (is(verb, "construct") && head !== undefined && !is(head, "part", "vague"));
  return isLarge && !hasPurpose;
}

/** "for sending mail", "called mailer". */
function opensPurpose([first, second]: readonly Word[]): boolean {
  return is(first, "output") || /ing$/i.test(second?.inflected ? second.text : "");
}

/** In a few words: "make the site responsive", "add more levels", "fix all the bugs". */
function setsNoBounds({ verb, words }: Clause): boolean {
  if (!verb || hasName(words) || has(words, "measure")) return false;
  if (is(verb, "create", "upgrade") && words.some(({ key }) => /^every(?:thing|where)$/.test(key))) return true;
  if (has(words, "companion")) return false;
  const [next, second] = words.slice(words.indexOf(verb) + 1);
  if (is(verb, "repair"))
    return /^(?:all|any|every)$/.test(next?.key ?? "") && namesNoFault(words) && !has(words, "means");
  if (is(verb, "create")) return /^(?:some|more)$/.test(next?.key ?? "") && !has(words, "part", "preposition");
  const changesWhole = is(verb, "change") && !is(verb, "convert") && is(second, "whole");
  return changesWhole && specificWordCount(words) <= 1 && !has(words, "chore");
}

/** "errors" and "warnings" can be listed by a tool. "Bugs" cannot. */
function namesNoFault(words: readonly Word[]): boolean {
  return words.some(({ key }, at) => /^(?:bug|issue|problem)$/.test(key) && is(words[at - 1], "article"));
}

/** "go through the codebase and fix any issues". */
function mendsWhatTurnsUp([survey, repair, ...more]: readonly Clause[]): Clause | undefined {
  if (!survey || !repair || more.length > 0 || !is(survey.verb, "inspect") || !has(survey.words, "whole"))
    return undefined;
  return is(repair.verb, "repair") && specificWordCountIn(repair) === 0 && specificWordCountIn(survey) < 2
    ? repair
    : undefined;
}

/** In "billing support" or "通知功能", the word before says what is meant. */
function isGenericHead(word: Word): boolean {
  return isUnspaced(word.key) ? is(word, "vague") : /^(?:support|feature|functionality|integration)$/.test(word.key);
}

/** In "we need a portal", the wanting stands in for the verb. */
function wordOfWanting({ verb, words }: Clause): Word | undefined {
  if (verb && !is(verb, "change")) return undefined;
  const opensWish = (next: Word | undefined): boolean => is(next, "indefinite", "totality", "large", "capability");
  return words.find((word, at) => (is(word, "asking") || word === verb) && opensWish(words[at + 1]));
}

/** The words from the verb to the first preposition, and the rest. Where the verb comes last, its object is before it. */
function objectOf(verb: Word, words: readonly Word[]): { object: Word[]; rest: Word[] } {
  const telling = (word: Word): boolean => !is(word, "plain", "filler", "asking", "again");
  const at = words.indexOf(verb);
  const after = words.slice(at + 1);
  if (isUnspaced(verb.text) && !after.some(telling)) return { object: words.slice(0, at).filter(telling), rest: [] };
  const end = after.findIndex(
    (word, index) =>
      index > 0 && is(word, "preposition", "destination", "means", "condition", "far", "joiner", "question"),
  );
  const cut = end < 0 ? after.length : end;
  return { object: after.slice(0, cut).filter(telling), rest: after.slice(cut) };
}
