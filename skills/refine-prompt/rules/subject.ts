import type { Word } from "../../../scoring/reading/reading.js";
import { substanceOf } from "../../../scoring/reading/substance.js";
import { isUnspaced } from "../../../scoring/reading/tokens.js";
import { has, is } from "../../../scoring/reading/words.js";
import { code, listed, quote, WHOLE } from "../wording.js";
import type { Statement } from "./statements.js";

const MOST_WORDS = 9;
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

/** What an order acts on. A long object is cut before a preposition, where a noun phrase may end. */
function objectOf({ words, verb }: Statement, prompt: string, isEnglish: boolean): Word[] | undefined {
  if (!verb || isUnspaced(verb.text) || !words.includes(verb)) return undefined;
  const [phrase = []] = phrasesOf(words.slice(words.indexOf(verb) + 1), prompt);
  if (is(phrase[0], "question") && is(verb, "inspect")) return phrase;
  if (is(phrase[0], "preposition", "pronoun", "joiner", "condition", "auxiliary", "speaker")) return undefined;
  if (!isEnglish && has(phrase, "question", "addressee", "speaker")) return undefined;
  const mustCut = phrase.length > MOST_WORDS || has(phrase, "joiner");
  const end = phrase.findIndex((word, at) => {
    if (substanceOf(phrase.slice(0, at)) < (isEnglish ? 1 : 2)) return false;
    const isSecondObject = is(word, "article") && !is(phrase[at - 1], "preposition", "article", "joiner", "means");
    const isTail = (is(word, "preposition", "means") && word.key !== "of") || (is(word, "joiner") && !isList(at));
    return (isEnglish && isSecondObject) || (mustCut && isTail);
  });
  function isList(at: number): boolean {
    return phrase.length - at <= 3 && !is(phrase[at + 1], "edit", "chore", "create", "change", "inspect");
  }
  const object = end < 0 ? phrase : phrase.slice(0, end);
  return object.length <= MOST_WORDS && !is(object.at(-1), "article", "preposition", "joiner") ? object : undefined;
}

/** "The login page" in "The login page shows a blank screen". */
function topicOf({ words }: Statement): Word[] | undefined {
  const isPredicate = (word: Word): boolean =>
    is(word, "auxiliary", "negation", "should") ||
    (word.inflected &&
      /s$/.test(word.text) &&
      is(word, "trouble", "plain", "edit", "grumble", "forbid") &&
      !is(word, "noun"));
  const topic = words.slice(0, Math.max(words.slice(0, 6).findIndex(isPredicate), 0));
  const isClause = has(topic, "speaker", "condition", "pronoun", "question", "grumble", "again", "asking");
  return isClause || is(topic[0], "preposition") || is(topic.at(-1), "article", "filler", "joiner", "preposition")
    ? undefined
    : topic;
}

/** The phrase that holds the verb or says most, where it can stand alone. */
function mainPhrase({ words, verb, purpose }: Statement, prompt: string): Word[] | undefined {
  const isBracketed = ([first]: Word[]): boolean => /[(（][^)）]*$/.test(prompt.slice(words[0]?.start, first?.start));
  const whole = phrasesOf(words, prompt).filter(
    (phrase) =>
      substanceOf(phrase) >= 2 &&
      !isBracketed(phrase) &&
      !is(phrase[0], "condition", "joiner", "means", "far") &&
      !is(phrase.at(-1), "article", "preposition", "joiner", "auxiliary", "speaker"),
  );
  const heaviest = whole.reduce<Word[] | undefined>(
    (best, phrase) => (best && substanceOf(best) >= substanceOf(phrase) ? best : phrase),
    undefined,
  );
  return (
    whole.find((phrase) =>
      verb ? phrase.includes(verb) : purpose === "fault" && has(phrase, "trouble", "negation"),
    ) ?? heaviest
  );
}

/** A short way to refer back to a statement: what it is about, else its names, else a whole phrase of it. */
export function subjectOf(statement: Statement, prompt: string, isEnglish: boolean): string {
  const { words, text, verb } = statement;
  const names = words.filter(({ name, text }) => name && name !== "url" && name !== "quotation" && text.length < SHORT);
  const about = verb ? objectOf(statement, prompt, isEnglish) : isEnglish ? topicOf(statement) : undefined;
  const [first] = about?.filter((word) => !is(word, "article")) ?? [];
  if (first && names.includes(first) && /[(_`./]|[a-z][A-Z]/.test(first.text)) return code(first.text);
  if (about && substanceOf(about) >= 1) return quote(textOf(about, prompt), WHOLE);
  const fromCode = [
    ...new Set(names.map(({ text }) => text).filter((name) => /^[^:]*(?:[(_`./]|^[a-z]+[A-Z])[^:]*$/.test(name))),
  ];
  if (fromCode.length > 0 && fromCode.length <= 3) return listed(fromCode.map(code));
  const phrase = text.length > (isUnspaced(text) ? SHORT / 3 : SHORT) ? mainPhrase(statement, prompt) : undefined;
  return quote(phrase ? textOf(phrase, prompt) : text, WHOLE);
}
