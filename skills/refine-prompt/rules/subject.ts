import type { Word } from "../../../scoring/reading/reading.js";
import { specificWordCount } from "../../../scoring/reading/specific-words.js";
import { isUnspaced } from "../../../scoring/reading/tokens.js";
import { has, is } from "../../../scoring/reading/words.js";
import { code, listed, quote, WHOLE } from "../../wording.js";
import type { Statement } from "./statements.js";

const MOST_WORDS = 9;
const LONG_OBJECT = 6;
const SHORT = 60;
const PAUSE = /[,;:]\s|[，、；：(（]|,$|\s[-–—]+\s/;
const OPENS_CLAUSE = /^(?:that|which|who|so|so that|but|instead of|rather than|without|using|by|like)$/i;

/** With the bracket or quotation mark that its last word leaves open. */
function textOf(words: Word[], prompt: string): string {
  const end = words.at(-1)?.end ?? 0;
  return prompt.slice(words[0]?.start, end + (/^[%"”’]/.test(prompt.charAt(end)) ? 1 : 0));
}

function opensClause(word: Word, before: Word, next: Word | undefined): boolean {
  if (isUnspaced(word.text) || word.text.length < 2 || is(before, "preposition", "article", "auxiliary")) return false;
  return is(word, "condition") || (OPENS_CLAUSE.test(word.text) && !/^(?:much|many|far)$/.test(next?.key ?? ""));
}

/** The words, cut at each pause and before each subordinate clause. */
function phrasesOf(words: Word[], prompt: string): Word[][] {
  const phrases: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1];
    const isSeam =
      before && (PAUSE.test(prompt.slice(before.end, word.start)) || opensClause(word, before, words[at + 1]));
    const endsList = words
      .slice(at + 1, at + 3)
      .some((next) => /^(?:or|and|oder|und|y|o|e|ou|et|и|или)$/i.test(next.text));
    if (isSeam && !(endsList && !is(word, "joiner", "condition") && prompt.charAt(before.end) === ","))
      phrases.push([]);
    phrases.at(-1)?.push(word);
  }
  return phrases;
}

/** The second half of a verb, or a word for how much: "hook the app up", "shrink it a bit". */
function isParticle(word: Word | undefined): boolean {
  return /^(?:up|off|out|down|back|away|a bit|a little|somewhat|please|again)$/i.test(word?.text ?? "");
}

/** What an order acts on. A long object is cut before a preposition, where a noun phrase may end. */
function objectOf({ words, verb }: Statement, prompt: string, isEnglish: boolean): Word[] | undefined {
  if (!verb || isUnspaced(verb.text) || !words.includes(verb)) return undefined;
  const rest = words.slice(words.indexOf(verb) + 1);
  // "Add tests for the coupon logic" is about the coupon logic.
  const tested = rest
    .slice(0, 4)
    .findIndex((word, at) => word.key === "for" && /^(?:test|spec)s?$/i.test(rest[at - 1]?.text ?? ""));
  const after = rest.slice(tested + 1);
  const [phrase = []] = phrasesOf(isParticle(after[0]) || is(after[0], "filler") ? after.slice(1) : after, prompt);
  if (is(phrase[0], "question") && is(verb, "inspect")) return phrase;
  if (is(phrase[0], "preposition", "pronoun", "joiner", "condition", "auxiliary", "speaker")) return undefined;
  if (!isEnglish && has(phrase, "question", "addressee", "speaker")) return undefined;
  // In "make the navbar sticky" only a word that we know marks where the object ends.
  if (/^(?:make|let|keep|have)$/.test(verb.key) && !phrase[0]?.name && !is(phrase[0], "indefinite")) {
    const quality = phrase.findIndex((word) => is(word, "better", "looks") || /^(?:more|less|look)$/.test(word.key));
    return quality > 0 && quality <= LONG_OBJECT ? phrase.slice(0, quality) : undefined;
  }
  const mustCut = phrase.length > LONG_OBJECT || has(phrase, "joiner");
  const end = phrase.findIndex((word, at) => {
    if (specificWordCount(phrase.slice(0, at)) < (isEnglish ? 1 : 2)) return false;
    const isSecondObject = is(word, "article") && !is(phrase[at - 1], "preposition", "article", "joiner", "means");
    const isTail = (is(word, "preposition", "means") && word.key !== "of") || (is(word, "joiner") && !isList(at));
    const isPlace = word.key === "to" && is(verb, "create", "edit") && is(phrase[at + 1], "article");
    return (isEnglish && (isSecondObject || isPlace || isParticle(word))) || (mustCut && isTail);
  });
  function isList(at: number): boolean {
    return phrase.length - at <= 3 && !is(phrase[at + 1], "edit", "chore", "create", "change", "inspect");
  }
  const cut = end < 0 ? phrase : phrase.slice(0, end);
  const dangles = cut.length > 2 && cut.at(-1) !== words.at(-1) && /[a-z]{3}(?:ed|ing)$/.test(cut.at(-1)?.text ?? "");
  const object = dangles ? cut.slice(0, -1) : cut;
  return object.length <= MOST_WORDS && !is(object.at(-1), "article", "preposition", "joiner") ? object : undefined;
}

/** "The login page" in "The login page shows a blank screen". */
function topicOf(statement: Statement, prompt: string): Word[] | undefined {
  const [words = []] = phrasesOf(statement.words, prompt);
  const isPredicate = (word: Word): boolean =>
    is(word, "auxiliary", "negation", "should") ||
    (word.inflected &&
      /s$/.test(word.text) &&
      is(word, "trouble", "plain", "edit", "complaint", "forbid") &&
      !is(word, "noun"));
  const topic = words.slice(0, Math.max(words.slice(0, 8).findIndex(isPredicate), 0));
  const isClause = has(topic, "speaker", "condition", "pronoun", "question", "complaint", "again", "asking");
  return isClause || is(topic[0], "preposition") || is(topic.at(-1), "article", "filler", "joiner", "preposition")
    ? undefined
    : topic;
}

/** The phrase that holds the verb or says most, where it can stand alone. */
function mainPhrase({ words, verb, purpose }: Statement, prompt: string): Word[] | undefined {
  const isBracketed = ([first]: Word[]): boolean => /[(（][^)）]*$/.test(prompt.slice(words[0]?.start, first?.start));
  const whole = phrasesOf(words, prompt).filter(
    (phrase) =>
      specificWordCount(phrase) >= 2 &&
      !isBracketed(phrase) &&
      !is(phrase[0], "condition", "joiner", "means", "far") &&
      !is(phrase.at(-1), "article", "preposition", "joiner", "auxiliary", "speaker"),
  );
  const heaviest = whole.reduce<Word[] | undefined>(
    (best, phrase) => (best && specificWordCount(best) >= specificWordCount(phrase) ? best : phrase),
    undefined,
  );
  const tells = (phrase: Word[]): boolean =>
    verb ? phrase.includes(verb) : purpose === "fault" ? has(phrase, "trouble", "negation") : has(phrase, "should");
  return whole.find(tells) ?? (purpose === "wish" ? undefined : heaviest);
}

/** A short way to refer back to a statement: what it is about, else its names, else a whole phrase of it. */
export function subjectOf(statement: Statement, prompt: string, isEnglish: boolean, before?: Statement): string {
  const { words, text, verb, anchor } = statement;
  if (anchor) return /^\S*[(_./A-Z]\S*$/.test(anchor) ? code(anchor) : quote(anchor);
  const pointsBack =
    isEnglish && (words[0] === verb ? is(words[1], "pronoun") && statement.substance < 2 : is(words[0], "pronoun"));
  if (before && pointsBack && !has(before.words, "indefinite")) return subjectOf(before, prompt, isEnglish);
  const names = words.filter(({ name, text }) => name && name !== "url" && name !== "quotation" && text.length < SHORT);
  const about = verb ? objectOf(statement, prompt, isEnglish) : isEnglish ? topicOf(statement, prompt) : undefined;
  const [first] = about?.filter((word) => !is(word, "article")) ?? [];
  if (first && names.includes(first) && /[(_`./]|[a-z][A-Z]/.test(first.text)) return code(first.text);
  const isGeneric = names.length > 0 && about?.every((word) => is(word, "companion", "article"));
  if (about && !isGeneric && specificWordCount(about) >= 1)
    return quote(
      textOf(about, prompt).replace(/^(?:The|Our|My|An?) /, (article) => article.toLowerCase()),
      WHOLE,
    );
  const fromCode = [
    ...new Set(names.map(({ text }) => text).filter((name) => /^[^:]*(?:[(_`./]|^[a-z]+[A-Z])[^:]*$/.test(name))),
  ];
  if (fromCode.length > 0 && fromCode.length <= 5) return listed(fromCode.map(code));
  const phrase = text.length > (isUnspaced(text) ? SHORT / 3 : SHORT) ? mainPhrase(statement, prompt) : undefined;
  return quote(phrase ? textOf(phrase, prompt) : text, WHOLE);
}
