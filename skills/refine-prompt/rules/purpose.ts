import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Clause, ClauseRole, Word } from "../../../scoring/reading/reading.js";
import { specificWordCount, specificWords } from "../../../scoring/reading/specific-words.js";
import { isWork } from "../../../scoring/reading/statements.js";
import { has, is } from "../../../scoring/reading/words.js";
import type { Sentence } from "./sentences.js";

export type Purpose =
  | "request"
  | "question"
  | "fault"
  /** Says how things should be. */
  | "wish"
  /** Wants something, and could be a fault or a wish. */
  | "unsure"
  /** Follows a request, and could be a requirement or a fact to work with. */
  | "detail"
  /** A step that reproduces a fault. */
  | "step"
  | "excluded"
  | "background"
  /** A program's output, or words that only lead into what follows. */
  | "framing";

export function substanceIn(clauses: Clause[]): number {
  return specificWordCount(clauses.flatMap(specificWords));
}

const SECTION_PURPOSES = {
  steps: "step",
  expected: "wish",
  actual: "fault",
  background: "background",
  excluded: "excluded",
} as const;

const LATER = /^(?:eventually|later(?: on)?|some ?day|one day|in (?:the )?future|down the (?:line|road))\b/i;

/** "Background, it's a game", "Push failed" and "GET /x returns 500" open with no order, though they seem to. */
function isOrder({ role, verb, words }: Clause, type: RequestType): boolean {
  if (role !== "request" || !verb) return false;
  const next = words[words.indexOf(verb) + 1];
  const following = words[words.indexOf(verb) + 2];
  const endsOnIt = !following || !next || following.start > next.end + 1 || is(following, "preposition", "again");
  if (is(verb, "noun", "chore") && is(next, "trouble") && /ed$/.test(next?.text ?? "") && endsOnIt) return false;
  const isMethod = /^(?:GET|POST|PUT|PATCH|DELETE)$/.test(verb.text) && next?.name !== undefined;
  return !(isMethod && type === "bug-fix") && !(verb.classes.length === 0 && next && next.start > verb.end + 1);
}

/** A verb that the reader passed over: "for every file add a helper". */
function hidesOrder(words: Word[]): boolean {
  return words.some(
    (word, at) =>
      is(word, "create", "repair", "edit", "change") &&
      !word.inflected &&
      !is(word, "noun") &&
      !has(words.slice(Math.max(at - 2, 0), at), "speaker", "article", "auxiliary", "preposition", "negation"),
  );
}

/** A fault is named one only on two signs: a word for trouble or a denial, and a prompt that is about a fault. */
export function purposeOf(
  clauses: Clause[],
  { section, listed, introduces, printed }: Sentence,
  type: RequestType,
): Purpose {
  if (section) return SECTION_PURPOSES[section];
  const words = clauses.flatMap((clause) => clause.words);
  const holds = (role: ClauseRole): boolean => clauses.some((clause) => clause.role === role);
  // "a.ts:12 remove the import" is the user's own.
  const annotates = words.some(
    (word, at) => words[at - 1]?.name && is(word, "edit", "repair", "create") && !word.inflected,
  );
  if (printed && !annotates && !has(words, "should", "asking", "speaker"))
    return printed === "failure" ? "fault" : "framing";
  if (LATER.test(clauses[0]?.text ?? "")) return "background";
  if (clauses.some((clause) => isOrder(clause, type))) return "request";
  const asks = /[?？]$/.test(clauses.at(-1)?.text ?? "");
  const opening = clauses.find(({ role }) => role === "question");
  const isAside = opening !== clauses[0] && !opening?.verb && !asks && type !== "research";
  if (opening && (asks || !(listed || isAside))) return "question";
  if (introduces && (substanceIn(clauses) <= 2 || !(holds("request") || holds("expectation")))) return "framing";
  // "It lands in slot 3, and it shouldn't" says what is, so no result could meet it.
  const should = words.findIndex((word) => is(word, "should"));
  if (should > 4 && has(words.slice(should - 1, should + 2), "negation")) return "unsure";
  if (should >= 0 || has(words.slice(0, 3), "asking")) return "wish";
  const isTrouble = has(words, "trouble") || (holds("symptom") && has(words, "negation"));
  if (isTrouble && type === "bug-fix") return "fault";
  const isRule = /^(?:if|when|whenever)$/.test(words[0]?.key ?? "") && !is(words[1], "addressee");
  if ((isRule || listed) && type !== "bug-fix" && !isTrouble) return "wish";
  if (clauses.some(isWork) || isTrouble || listed || hidesOrder(words)) return "unsure";
  return has(words, "speaker", "addressee", "success") ? "background" : "detail";
}
