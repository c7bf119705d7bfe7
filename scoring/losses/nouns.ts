import { THINGS } from "../lexicons/loss-tags.js";
import { isTagged } from "../text/tags.js";
import type { Sentence } from "./marked-sentences.js";
import { type Mark, touches, within } from "./marks.js";

const COMPOUND_GAP = /^[\s_\-的の]{0,2}$/;
const QUALIFIER_GAP = /^ (?:de |d')?$/;
const ORDINARY_WORD = /^ [a-z]+(?<!ed|ing|ly)(?![\w./-])/;

/** The nouns that say what something is, without those that only qualify another: "*database* URL". */
export function nounsAmong(sentence: Sentence, marks: Mark[], act?: Mark): Mark[] {
  const things = marks.filter((mark) => isTagged(mark, ...THINGS));
  if (sentence.lexicon.head === "first") {
    return things.filter((thing, at) => isLeadingHead(sentence, thing, things[at - 1], things[at + 1]));
  }
  return things.filter((thing, at) => isClosingHead(sentence, thing, things.slice(at + 1, at + 3), act));
}

/** Not the second noun of "claves de API" or "usuarios de prueba", nor the "todo" of "todo el historial". */
function isLeadingHead({ text }: Sentence, thing: Mark, previous?: Mark, next?: Mark): boolean {
  if (isTagged(thing, "bulk") && isTagged(thing, "content")) return !next;
  const qualifies = isTagged(previous, "secret", "store") && QUALIFIER_GAP.test(text.slice(previous?.end, thing.start));
  return !isTagged(thing, "code") || !(qualifies || isTagged(thing, "scratch"));
}

function isClosingHead(sentence: Sentence, thing: Mark, [next, third]: Mark[], act?: Mark): boolean {
  const { text, marks } = sentence;
  const joins = (first: Mark, second: Mark): boolean => COMPOUND_GAP.test(text.slice(first.end, second.start));
  if (next && joins(thing, next)) {
    // "The Redis keys" are still Redis.
    const isPart =
      isTagged(next, "content", "resource", "table") && !isTagged(next, "code") && !(third && joins(next, third));
    return isPart && isTagged(thing, "store", "engine", "records", "work");
  }
  if (isTagged(thing, "code", "work") || text[thing.end - 1] === "s" || !qualifiesUnknown(sentence, thing)) return true;
  // A noun that we do not know follows ("the database abstraction"), though after "drop the database" it is a name.
  const unknown = text.slice(thing.end, within(marks, thing.end)[0]?.start).trim();
  return isTagged(act, "wipe") && isTagged(thing, "store", "machine", "table") && !unknown.includes(" ");
}

/** The nouns that the act is done to, as against those that say where or for whom. */
export function objectAmong({ lexicon }: Sentence, marks: Mark[], nouns: Mark[], act: Mark): Mark[] {
  const following = within(nouns, act.end);
  if (lexicon.head === "first") return (following.length > 0 ? following : nouns).slice(0, 1);
  if (lexicon.verb !== "first" || isTagged(act, "doomed")) return nouns;
  const end = within(marks, act.end).find((mark, index, rest) => {
    const isParticle = mark.end === act.reach && mark.start === act.end + 1;
    const isPartitive = isTagged(rest[index - 1], "bulk") && !isTagged(rest[index - 1], "content");
    return isTagged(mark, "preposition", "relative", "source", "aside") && !isParticle && !isPartitive;
  });
  return within(following, 0, end?.start);
}

/** Is the object a pronoun, or left out? */
export function refersBack(sentence: Sentence, act: Mark): boolean {
  const { text, lexicon, marks } = sentence;
  if (lexicon.verb !== "first" || isTagged(act, "doomed") || !/^\s*[\p{L}\d"'`]/u.test(text.slice(act.end)))
    return true;
  const [next] = within(marks, act.end);
  if (!next || !touches(text, act, next) || (isTagged(next, "determiner") && qualifiesUnknown(sentence, next)))
    return false;
  return isTagged(next, "pronoun", "request", "and") || (lexicon.head === "first" && isTagged(next, "preposition"));
}

function qualifiesUnknown({ text, lexicon, marks }: Sentence, mark: Mark): boolean {
  const isFollowed = ORDINARY_WORD.test(text.slice(mark.end, mark.end + 40));
  return lexicon.verb === "first" && isFollowed && !marks.some(({ start }) => start === mark.end + 1);
}
