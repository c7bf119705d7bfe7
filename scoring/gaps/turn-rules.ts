import type { Word } from "../reading/reading.js";
import { weightOf } from "../reading/specific-words.js";
import { has, is } from "../reading/words.js";
import type { PointerRule, Site } from "./site.js";

/** Words further away than this belong to another thought. */
const AROUND = 12;

/** Signs that a prompt is a turn in a conversation. Most are weak alone, and add up. */
export const TURN_RULES: readonly PointerRule[] = [
  { gap: "earlier-context", pull: 8, finds: (site) => tellsOfAgent(site) && !describesNoun(site) },
  { gap: "earlier-context", pull: 6, finds: ({ word }) => asksWhatAgentDid(word) },
  { gap: "earlier-context", pull: 5, finds: contradicts },
  { gap: "earlier-context", pull: 4, finds: replies },
  { gap: "earlier-context", pull: 4, finds: answersInTurn },
  { gap: "earlier-context", pull: 3, finds: speaksOfAgent },
  { gap: "earlier-context", pull: 3, finds: asksWhatHappened },
  { gap: "earlier-context", pull: 3, finds: setsRight },
  { gap: "earlier-context", pull: 3, finds: followsUp },
  { gap: "earlier-context", pull: 2, finds: unlessFileNamed(reacts) },
  { gap: "earlier-context", pull: 1, finds: unlessFileNamed(carriesOn) },
  { gap: "earlier-context", pull: 2, finds: unlessFileNamed(marksProgress) },
];

/** Manners of speech say nothing against a prompt that names its file. */
function unlessFileNamed(finds: PointerRule["finds"]): PointerRule["finds"] {
  return (site) => !site.namesFile && finds(site);
}

function opensPrompt({ first, before }: Site): boolean {
  return first && !before;
}

/** "you removed my wrapper", "you've only renamed it", but not "if you changed it". */
function tellsOfAgent({ word, at, before, after, clause }: Site): boolean {
  if (!is(word, "addressee") || is(word, "article") || is(before, "condition")) return false;
  return isPast(after) || (is(after, "filler", "auxiliary", "again", "aside") && isPast(clause.words[at + 2]));
}

/** "did you …", and Spanish verbs, which say as much by their ending: "quitaste". */
export function asksWhatAgentDid({ key, classes }: Word): boolean {
  return key === "did you" || (key.length > "paste".length && key.endsWith("aste") && classes.length > 0);
}

function isPast(word: Word | undefined): boolean {
  return is(word, "past") || (word?.inflected === true && /ed$/i.test(word.text));
}

/** "the sidebar you built" is in the repository, whoever built it. */
function describesNoun({ before }: Site): boolean {
  return before !== undefined && weightOf(before) > 0;
}

/** "no, …" and "not the icon, the text", but not "no results are shown". */
function contradicts(site: Site): boolean {
  const { word, after, head, clause, first } = site;
  if (word.key === "not") return first && word === head && is(after, "article", "near", "far");
  return opensPrompt(site) && is(word, "reply") && is(word, "negation") && clause.role === "chat";
}

/** "yes, …" and "good catch". */
function replies(site: Site): boolean {
  const { word, clause } = site;
  const isAmbiguous = is(word, "negation", "joiner", "condition", "plain") && clause.role !== "chat";
  return is(word, "reply") && !isAmbiguous && (opensPrompt(site) || (site.first && is(site.before, "chat", "filler")));
}

/** "1. yes" and "b) no" answer questions that were asked. */
function answersInTurn({ word, before, clause, first }: Site): boolean {
  const isNumbered = before ? /^\d$/.test(before.key) && before === clause.words[0] : !first || clause.start > 0;
  return is(word, "reply") && !is(word, "negation", "condition", "plain") && isNumbered;
}

/** Outside a request, "you" is about what the agent did or said, unless it is about what it could do. */
function speaksOfAgent(site: Site): boolean {
  const { word, before, after, clause } = site;
  if (!is(word, "addressee") || is(before, "condition") || /^(?:able|can|could|know)$/.test(after?.key ?? ""))
    return false;
  return clause.role !== "request" || tellsOfAgent(site);
}

/** "did the migration run?" asks about the work so far. */
function asksWhatHappened({ word, head, clause }: Site): boolean {
  return word === head && clause.role === "question" && /^(?:did|have you)\b/.test(word.key);
}

/** "we use yarn, not npm" corrects a belief, and asks for nothing. */
function setsRight({ word, at, before, after, clause }: Site): boolean {
  if (word.key !== "not" || clause.role !== "symptom" || !before || !after || after.inflected) return false;
  const contrasts = (weightOf(before) > 0 || is(before, "joiner")) && (weightOf(after) > 0 || is(after, "article"));
  return (
    contrasts &&
    !is(after, "trouble", "edit", "chore") &&
    !has(clause.words.slice(Math.max(at - AROUND, 0), at + AROUND), "trouble")
  );
}

/** "and on Windows?" */
function followsUp({ word, at, before, clause, first }: Site): boolean {
  const opens = first && (!before || (at === 1 && is(before, "chat", "reply")));
  return is(word, "joiner") && opens && clause.role === "question";
}

/** "ok", "perfect", "wait". */
function reacts(site: Site): boolean {
  return is(site.word, "chat") && !is(site.word, "greeting") && opensPrompt(site);
}

/** "also …", "now …". */
function carriesOn(site: Site): boolean {
  return is(site.word, "joiner", "aside", "since") && opensPrompt(site);
}

/** "the list is empty now". In a request or a question, such a word only says when. */
function marksProgress({ word, after, clause }: Site): boolean {
  if (!is(word, "since") || clause.role === "question") return false;
  // "before saving" and "too large" compare with nothing.
  if (is(word, "condition", "complaint")) return after === undefined;
  return clause.role !== "request" || word.key.includes(" ");
}
