import type { Gap, GapKind } from "../../gaps.js";
import type { Clause, Reading, Word } from "../reading.js";
import { isLeadIn } from "../roles.js";
import { isWork } from "../statements.js";
import { weightOf } from "../substance.js";
import { is } from "../words.js";

/** Words that lean on something which the prompt does not hold. */
export interface Pointer extends Gap {
  /** How many specific words the prompt needs in order to stand on its own all the same. */
  pull: number;
}

/** A word in its place. */
interface Site {
  word: Word;
  before?: Word;
  after?: Word;
  /** The first word after it that is not a mere adjective. */
  noun?: Word;
  clause: Clause;
  /** It stands in the prompt's first clause. */
  first: boolean;
  /** Something specific has been said, for a pronoun to stand for. */
  antecedent: boolean;
  /** A paste, or text after a colon, is at hand to be pointed at. */
  shown: boolean;
  namesFile: boolean;
}

interface Rule {
  gap: GapKind;
  pull: number;
  finds(site: Site): boolean;
  /** The quote takes in the next word. */
  pair?: boolean;
}

/** The first rule that fits a word counts, and each rule counts once. */
const RULES: Rule[] = [
  { gap: "earlier-context", pull: 8, finds: (site) => is(site.word, "earlier") && !governsObject(site) },
  {
    gap: "missing-attachment",
    pull: 7,
    finds: (site) => is(site.word, "attachment") && !site.shown && !governsObject(site),
  },
  { gap: "earlier-context", pull: 7, finds: picksFromList, pair: true },
  { gap: "earlier-context", pull: 5, finds: answersOrSteers },
  { gap: "no-target", pull: 8, finds: (site) => dangles(site) && isWork(site.clause) },
  { gap: "no-target", pull: 7, finds: pointsAtUnnamed, pair: true },
  { gap: "no-target", pull: 4, finds: pointsBack },
  { gap: "no-target", pull: 3, finds: dangles },
  { gap: "earlier-context", pull: 3, finds: ({ word }) => is(word, "again") },
  { gap: "earlier-context", pull: 2, finds: ({ word, clause }) => is(word, "addressee") && clause.role !== "request" },
];

/** The prompt stops where its content should start: "add these:". */
const CUT_OFF_PULL = 12;
const LOOK_AHEAD = 12;

export function findPointers({ text, clauses, pastes, mentions }: Reading): Pointer[] {
  const found = new Map<Rule, Pointer>();
  const namesFile = mentions.some(({ kind }) => kind === "file");
  let antecedent = false;
  for (const clause of clauses) {
    const { words } = clause;
    const shown = pastes.length > 0 || /[:：]\s+\S/.test(text.slice(clause.start, clause.end + LOOK_AHEAD));
    for (const [at, word] of words.entries()) {
      const after = words[at + 1];
      if (word.classes.length > 0) {
        const noun = is(after, "plain", "totality") && words[at + 2] ? words[at + 2] : after;
        const first = clause === clauses[0];
        const site = { word, before: words[at - 1], after, noun, clause, first, antecedent, shown, namesFile };
        const rule = RULES.find(({ finds }) => finds(site));
        const end = rule?.pair && after ? after.end : word.end;
        if (rule && !found.has(rule))
          found.set(rule, { kind: rule.gap, pull: rule.pull, quotes: [text.slice(word.start, end)] });
      }
      antecedent ||= weightOf(word) >= 1 && (word !== clause.verb || is(word, "topic"));
    }
  }
  const pointers = [...found.values()];
  const last = clauses.at(-1);
  const cutOff = last && /^\s?[:：]\s*$/.test(text.slice(last.end));
  return cutOff ? [{ kind: "missing-attachment", pull: CUT_OFF_PULL, quotes: [last.text] }, ...pointers] : pointers;
}

/** "the list above" points out of the prompt; "above the list" does not. */
function governsObject({ word, after }: Site): boolean {
  return is(word, "preposition") && after !== undefined && (is(after, "article", "pronoun") || weightOf(after) > 0);
}

/** "option 2" or "the second one", with no file that could hold the list. */
function picksFromList({ word, before, after, namesFile }: Site): boolean {
  if (!after || namesFile || is(before, "indefinite")) return false;
  if (is(word, "ordinal")) return is(after, "label") || after.key === "one";
  return is(word, "label") && /^(?:\d\d?|[a-dабв])$/.test(after.key);
}

/** "yes, …" and "continue with …", but not "no results are shown" or "continue button is disabled". */
function answersOrSteers({ word, before, after, clause, first }: Site): boolean {
  const opens = first && !before;
  if (is(word, "reply")) return opens && (clause.role === "chat" || !is(word, "negation", "joiner", "condition"));
  if (!is(word, "steer") || word.inflected) return false;
  if (!after) return !is(before, "article", "preposition", "negation", "should");
  const governs = weightOf(after) > 0 && !after.inflected && !word.key.includes(" ");
  return (opens || word === clause.verb || isLeadIn(before)) && !governs && !is(after, "trouble");
}

/** "it", "that" or "this error", before anything that it could stand for. */
function dangles(site: Site): boolean {
  const { word, after, noun, antecedent, shown } = site;
  if (antecedent || shown || !is(word, "pronoun", "near", "far") || isConjunction(site)) return false;
  if (is(word, "pronoun")) return true;
  return (
    !is(after, "whole") &&
    !is(noun, "whole") &&
    !after?.name &&
    (!noun || weightOf(noun) === 0 || is(after, "auxiliary"))
  );
}

/** "those buttons", as the first thing named. "this button" may well be in plain view. */
function pointsAtUnnamed(site: Site): boolean {
  const { word, after, antecedent, shown } = site;
  return is(word, "far") && !antecedent && !shown && !isConjunction(site) && !after?.name && !is(after, "whole");
}

/** A bare "that" in the first clause stands for something before the prompt, whatever the clause has named. */
function pointsBack(site: Site): boolean {
  const { word, before, noun, first, shown } = site;
  const relative = word.key === "that" && before !== undefined && weightOf(before) > 0 && before !== site.clause.verb;
  return (
    is(word, "far") &&
    first &&
    !shown &&
    !relative &&
    !isConjunction(site) &&
    (!noun || weightOf(noun) === 0 || word.key === "thats")
  );
}

/** English "that" also opens clauses: "a function that sorts", "I see that the list is empty". */
function isConjunction({ word, before, after }: Site): boolean {
  if (word.key !== "that") return false;
  return is(before, "vague", "whole") && !is(before, "repair", "change")
    ? true
    : is(after, "speaker") || after?.key === "the";
}
