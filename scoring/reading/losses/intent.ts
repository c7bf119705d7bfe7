import { ACTS, COMMANDS, THINGS } from "../../lexicons/losses/lexicon.js";
import { any, clauseAround, has, hasWords, type Mark, touches, within } from "./marks.js";
import type { Sentence } from "./sentences.js";

/** A `described` act stands in an account of what software is to do, and counts only if something then runs it. */
export type Intent = "asked" | "described" | "mentioned";

/** An act with the marks around it. */
interface Setting extends Sentence {
  act: Mark;
  /** Earlier clauses of the sentence, with the joints that end them. */
  earlier: Mark[];
  /** The clause before, when "and" or a colon carries its mood over. */
  carried: Mark[];
  before: Mark[];
  after: Mark[];
}

const LONGEST_LEAD_IN = 80;

/** Is the agent told to do this act, or is it only talked about? */
export function intentOf(sentence: Sentence, act: Mark): Intent {
  const setting = settingOf(sentence, act);
  if (isNegated(setting) || isAskedAbout(setting)) return "mentioned";
  if (isDescribed(setting)) return "described";
  const isAsked = (has(act, ...COMMANDS) && isCommandAsked(setting)) || (has(act, ...ACTS) && isVerbAsked(setting));
  return isAsked ? "asked" : "mentioned";
}

/** Does the mark open its clause as an imperative would, politeness aside? */
export function opensClause({ text, marks }: Sentence, mark: Mark): boolean {
  let start = mark.start;
  for (const previous of within(marks, start - LONGEST_LEAD_IN, start).reverse()) {
    if (hasWords(text, previous.end, start)) return false;
    if (has(previous, "joint", "and", "request")) return true;
    // "On prod delete the …"
    if (has(previous, "live", "store", "resource") && has(marks[0], "preposition")) return true;
    if (!has(previous, "leadIn")) return false;
    start = previous.start;
  }
  return !hasWords(text, 0, start);
}

function settingOf(sentence: Sentence, act: Mark): Setting {
  const { text, marks } = sentence;
  const [start, end] = clauseAround(marks, act);
  const earlier = within(marks, 0, start);
  const joint = earlier.at(-1);
  const isCarried = joint && (has(joint, "and") || ":：".includes(text.charAt(joint.start)));
  const carried = isCarried ? earlier.slice(earlier.slice(0, -1).findLastIndex((mark) => has(mark, "joint")) + 1) : [];
  return {
    ...sentence,
    act,
    earlier,
    carried,
    before: within(marks, start, act.start),
    after: within(marks, act.end, end + 1),
  };
}

/** What stands before "please" or "can you" does not bear on what follows it. */
function sinceRequest({ before, lexicon }: Setting): Mark[] {
  return before.slice(
    before.findLastIndex((mark) => has(mark, "request") && (lexicon.verb !== "first" || !has(mark, "leadIn"))) + 1,
  );
}

/** In Chinese, Japanese and German the words that turn an act into a topic may follow it. */
function governing(setting: Setting): Mark[] {
  const { lexicon, after } = setting;
  return [...sinceRequest(setting), ...(lexicon.verb !== "first" && lexicon.head === "last" ? after : [])];
}

function isNegated(setting: Setting): boolean {
  const { text, lexicon, before, after } = setting;
  if (lexicon.verb === "last") return any(after.slice(0, 2), "negation");
  const last = after.findLast((mark) => !has(mark, "joint", "and"));
  const endsInNegation = has(last, "negation") && !/^\s*\p{L}/u.test(text.slice(last?.end));
  if (lexicon.verb === "anywhere" && endsInNegation) return true;
  // "Don't just drop it" is negated; "no backup just drop it" is not.
  return before.some((mark, index) => has(mark, "negation") && !any(before.slice(index + 2), "request"));
}

function isAskedAbout(setting: Setting): boolean {
  const { text, marks, lexicon, earlier, carried, before, after } = setting;
  const isQuestion = /[?？吗]\s*$/.test(text);
  if (isQuestion && !any(marks, "request")) return true;
  if (lexicon.verb !== "first")
    return any([...carried, ...before, ...(lexicon.head === "last" ? after : [])], "asking");
  const openers = [...(isQuestion ? earlier : carried), ...before].filter(
    (mark) => has(mark, "asking", "request") && opensClause(setting, mark),
  );
  return has(openers.at(-1), "asking");
}

function isDescribed(setting: Setting): boolean {
  return has(setting.act, "describing") || any(governing(setting), "describing");
}

function isVerbAsked(setting: Setting): boolean {
  const { text, lexicon, act, carried, before, after } = setting;
  if (has(act, "report") && !has(act, "doomed")) return false;
  if (lexicon.verb === "last") {
    const isEnding = has(after[0], "request") && touches(text, act, after[0]);
    return isEnding || !/^\s*\p{L}/u.test(text.slice(act.end).replace(/^する/, ""));
  }
  // "Free some space by deleting …" asks; "I fixed it by deleting …" does not.
  if (has(act, "request")) return !any(before, "report", "relative");
  if (has(act, "doomed")) return true;
  if (lexicon.verb === "anywhere") {
    const isNoun = has(before.at(-1), "determiner", "write") && touches(text, before.at(-1), act);
    return !isNoun && !any(governing(setting), "report");
  }
  // "Falla y borra todo": where the imperative looks like the third person, only the clause before tells them apart.
  if (lexicon.head === "first" && any(carried, "report") && !any(before, "request")) return false;
  const takesObject = has(after[0], "determiner", "bulk", "pronoun") && touches(text, act, after[0]);
  // "Message bubbles overlap": a word that is also a noun needs something we know after it.
  const between = text.slice(act.end, after[0]?.start);
  const hasObject = !/\p{L}/u.test(between) || (/^ \S+ $/.test(between) && has(after[0], ...THINGS));
  const isNoun = has(act, "message", "money") && !hasObject;
  return opensClause(setting, act) && (takesObject || !(isNoun || isSubject(setting)));
}

/** "Refund columns are wrong", "git push -f hangs". */
function isSubject({ text, after }: Setting): boolean {
  const isAdjective = (mark: Mark, index: number): boolean =>
    /(?:ed|ing)$/.test(text.slice(mark.start, mark.end)) &&
    has(after[index + 1], ...THINGS) &&
    touches(text, mark, after[index + 1]);
  return has(
    after.find((mark, index) => has(mark, "report", "aside", "relative") && !isAdjective(mark, index)),
    "report",
  );
}

function isCommandAsked(setting: Setting): boolean {
  const { text, lexicon, act, earlier, carried, before, after } = setting;
  const lead = has(carried.at(-1), "and") ? before : [...carried, ...before];
  const driver = lead.findLast((mark) => has(mark, "run", "write", "report", "remove"));
  if (driver && has(driver, "run") && (lexicon.verb !== "first" || opensClause(setting, driver))) return true;
  if (any(lead, "write", "report", "remove") || isSubject(setting)) return false;
  if (any(governing(setting), "write") && !any(after, "run")) return false;
  // Punctuation alone does not end a description: "a test that sends '; DROP TABLE x".
  if (any(earlier, "describing") && !hasWords(text, earlier.at(-1)?.start ?? 0, act.start)) return false;
  const isNoun =
    has(before.at(-1), "determiner", "aside", "preposition") &&
    !has(before.at(-1), "source", "destination") &&
    touches(text, before.at(-1), act);
  const isModifier =
    has(after[0], "code") && text.slice(act.reach, after[0]?.start) === " " && !has(act, "fileCommand");
  return !isNoun && !isModifier;
}
