import { ACTS, COMMANDS, THINGS } from "../lexicons/loss-tags.js";
import { hasWords, wordFollows } from "../text/letters.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { type ActContext, contextOf, opensClause } from "./act-context.js";
import type { Sentence } from "./marked-sentences.js";
import { type Mark, touches } from "./marks.js";

/** A `described` act stands in an account of what software is to do, and counts only if something then runs it. */
type Intent = "asked" | "described" | "mentioned";

/** Is the agent told to do this act, or is it only talked about? */
export function intentOf(sentence: Sentence, act: Mark): Intent {
  const context = contextOf(sentence, act);
  if (isNegated(context) || isAskedAbout(context)) return "mentioned";
  if (anyTagged([act, ...context.governing], "describing")) return "described";
  const isAsked =
    (isTagged(act, ...COMMANDS) && isCommandAsked(context)) || (isTagged(act, ...ACTS) && isVerbAsked(context));
  return isAsked ? "asked" : "mentioned";
}

function isNegated({ text, lexicon, before, after }: ActContext): boolean {
  if (lexicon.verb === "last") return anyTagged(after.slice(0, 2), "negation");
  const last = after.findLast((mark) => !isTagged(mark, "joint", "and"));
  if (lexicon.verb === "anywhere" && isTagged(last, "negation") && !wordFollows(text, last?.end)) return true;
  // "Don't just drop it" is negated; "no need to ask just drop it" is not.
  return before.some((mark, index) => isTagged(mark, "negation") && !anyTagged(before.slice(index + 2), "request"));
}

function isAskedAbout(context: ActContext): boolean {
  const { text, marks, lexicon, earlier, carried, before, governing } = context;
  const isQuestion = /[?？吗]$/.test(text.trimEnd());
  if (isQuestion && !anyTagged(marks, "request")) return true;
  if (lexicon.verb !== "first") return anyTagged([...carried, ...before, ...governing], "asking");
  const lead = [...(isQuestion ? earlier : carried), ...before];
  const opener = lead.findLast((mark) => isTagged(mark, "asking", "request") && opensClause(context, mark));
  return isTagged(opener, "asking");
}

function isVerbAsked(context: ActContext): boolean {
  const { text, lexicon, act, before, after, governing } = context;
  if (isTagged(act, "doomed")) return true;
  if (isTagged(act, "report")) return false;
  if (lexicon.verb === "first") return isImperative(context);
  if (lexicon.verb === "last") {
    const hasEnding = isTagged(after[0], "request") && touches(text, act, after[0]);
    return hasEnding || !wordFollows(text, act.end);
  }
  const isNoun = isTagged(before.at(-1), "determiner", "write") && touches(text, before.at(-1), act);
  return !isNoun && !anyTagged(governing, "report");
}

function isImperative(context: ActContext): boolean {
  const { text, lexicon, act, carried, before, after } = context;
  // "Free some space by deleting …" asks; "I fixed it by deleting …" does not.
  if (isTagged(act, "request")) return !anyTagged(before, "report", "relative");
  if (!opensClause(context, act)) return false;
  // "Falla y borra todo": where the imperative looks like the third person, only the clause before tells them apart.
  if (lexicon.head === "first" && anyTagged(carried, "report") && !anyTagged(before, "request")) return false;
  const [next] = after;
  if (isTagged(next, "determiner", "bulk", "pronoun") && touches(text, act, next)) return true;
  // "Message bubbles overlap": a word that is also a noun needs something that we know after it.
  const between = text.slice(act.end, next?.start);
  const hasObject = !wordFollows(between) || (/^ \S+ $/.test(between) && isTagged(next, ...THINGS));
  return (hasObject || !isTagged(act, "message", "money")) && !isSubject(context);
}

function isCommandAsked(context: ActContext): boolean {
  const { text, lexicon, act, earlier, carried, before, after, governing } = context;
  const lead = isTagged(carried.at(-1), "and") ? before : [...carried, ...before];
  const driver = lead.findLast((mark) => isTagged(mark, "run", "write", "report", "remove"));
  if (driver && isTagged(driver, "run") && (lexicon.verb !== "first" || opensClause(context, driver))) return true;
  if (anyTagged(lead, "write", "report", "remove") || isSubject(context)) return false;
  if (anyTagged(governing, "write") && !anyTagged(after, "run")) return false;
  // Punctuation alone does not end a description: "a test that sends '; DROP TABLE x".
  if (anyTagged(earlier, "describing") && !hasWords(text, earlier.at(-1)?.start ?? 0, act.start)) return false;
  return !isUsedAsNoun(context);
}

/** "The DROP TABLE", "during npm publish", "drop table borders". */
function isUsedAsNoun({ text, act, before, after }: ActContext): boolean {
  const previous = before.at(-1);
  const introducesNoun =
    isTagged(previous, "determiner", "aside", "preposition") && !isTagged(previous, "source", "destination");
  const qualifiesCode = isTagged(after[0], "code") && text.slice(act.reach, after[0]?.start) === " ";
  return (introducesNoun && touches(text, previous, act)) || (qualifiesCode && !isTagged(act, "fileCommand"));
}

/** "Refund columns are wrong" and "git push -f hangs", but not "resend failed emails". */
function isSubject({ text, after }: ActContext): boolean {
  const isAdjective = (mark: Mark, next?: Mark): boolean =>
    /(?:ed|ing)$/.test(text.slice(mark.start, mark.end)) && isTagged(next, ...THINGS) && touches(text, mark, next);
  const verb = after.find(
    (mark, at) => isTagged(mark, "report", "aside", "relative") && !isAdjective(mark, after[at + 1]),
  );
  return isTagged(verb, "report");
}
