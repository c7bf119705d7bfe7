import type { Word } from "../../scoring/reading/reading.js";
import { is, wordsOf } from "../../scoring/reading/words.js";
import { type Clause, isFromSuite } from "./contract.js";
import type { Question } from "./question.js";
import type { Cues } from "./source/cues.js";
import { namesIn, stem } from "./source/key-words.js";
import { sentencesIn, statementsOf } from "./source/sentences.js";
import { quoted, withoutEndMark } from "./wording.js";

export interface Side {
  clause: Clause;
  quote: string;
}
export type Conflict = [Side, Side];

/** A statement that holds without any condition. */
interface Stance extends Side {
  forbids: boolean;
  words: Word[];
  /** It opens with "then", and so may undo what held before. */
  isLater: boolean;
  /** How many tasks were stated before it. */
  task: number;
}

/** Two statements conflict when they take different values under one key. */
interface Claim {
  key: string;
  value: string;
}

const LONGEST = 240;
const PHASE_LABEL = /^(?:phase|stage|step) \d{1,2} ?[:.)—–-] ?/i;
const MUTE = ["context", "none", "phase", "anti_pattern", "philosophy", "goal"];
const SYNONYMS: Record<string, string> = { delete: "remove", introduce: "add", reply: "respond", answer: "respond" };
const MODAL =
  /^(?:do|dont|do not|never|avoid|must|must not|mustnt|shall|always|you|you must|you should|ever|immer|vermeide|niemals|nie)$/;
const CHOICE =
  /^(?:always |only |please )?(?:respond|reply|answer|write(?: everything)?|output(?: everything)?) (?:only |always )?(?:in |as |with )?(?:(english|german|french|spanish|portuguese|italian|russian|chinese|japanese)|(json|yaml|xml|csv|markdown|plain text))(?: only)?$/i;
const ASKS_ALWAYS = /\b(?:ask|wait|check|confirm)\b.{0,40}\bbefore (?:every|each|any)\b|^always ask\b/i;

function stancesOf(clause: Clause, task: number, cues: Cues): Stance[] {
  if (
    MUTE.includes(clause.function) ||
    clause.text.length > 4 * LONGEST ||
    /\n\s*(?:[-*+•]|\d+[.)]) |[:：] *\n/.test(clause.text)
  )
    return [];
  const sentences = sentencesIn(clause.text);
  if (sentences.slice(1).some((text) => cues.has(text, "exception", "contrast"))) return [];
  const isLater = cues.has(clause.text, "next") || /\bthen\b/i.test(clause.text);
  return sentences
    .filter((text) => !/\b(?:unless|except|außer)\b/i.test(text))
    .flatMap((text) => statementsOf(text.replace(PHASE_LABEL, ""), cues))
    .filter((quote) => quote.length <= LONGEST)
    .map((quote) => ({ clause, quote, task, isLater, forbids: cues.prohibits(quote), words: wordsOf(quote) }));
}

/** The act and its object, without the words that only say whether it is wanted. */
function actOf({ words }: Stance, cues: Cues): Word[] {
  const isAside = (word: Word): boolean =>
    MODAL.test(word.key) ||
    is(word, "article", "asking", "negation", "should", "auxiliary") ||
    (is(word, "filler") && word.key !== "only");
  return words
    .filter((word) => !isAside(word))
    .map((word) => ({
      ...word,
      key: cues.has(word.text, "changes") || word.key === "update" ? "change" : stem(SYNONYMS[word.key] ?? word.key),
    }));
}

const keyOf = (words: Word[]): string =>
  words
    .map(({ key }) => key)
    .sort()
    .join(" ");

/** "Never edit a.yml" also meets "edit a.yml to add the flag", so an order claims each of its openings. */
function actClaims(stance: Stance, cues: Cues): Claim[] {
  const { quote, forbids } = stance;
  const act = actOf(stance, cues);
  if (
    act.length === 0 ||
    cues.has(quote, "exception", "reminds") ||
    (act.length > 1 && act.some((word) => is(word, "pronoun")))
  )
    return [];
  if (!forbids) {
    if (cues.has(quote, "negation")) return [];
    const openings = act.flatMap((word, at) =>
      at > 1 && at < 8 && is(word, "preposition", "joiner") ? [act.slice(0, at)] : [],
    );
    return [
      { key: `act ${keyOf(act)}`, value: "do" },
      ...openings.map((words) => ({ key: `any ${keyOf(words)}`, value: "do" })),
    ];
  }
  const isAbsolute = /\b(?:never|any|niemals)\b/i.test(quote) || act.some(({ name }) => name);
  return (isAbsolute ? ["act", "any"] : ["act"]).map((kind) => ({ key: `${kind} ${keyOf(act)}`, value: "forbid" }));
}

function editsFiles({ words, quote, forbids }: Stance, codeOnly: boolean): boolean {
  const verb = words.find((word) => !is(word, "filler", "asking", "joiner"));
  if (forbids || !verb || verb.inflected) return false;
  const files = namesIn(quote, "file", "directory");
  const isProse =
    files.some((file) => /\.(?:md|txt|rst)$|README|docs/i.test(file)) ||
    /\b(?:typos?|grammar|spelling|docs?|report|text)\b/i.test(quote);
  const namesCode = files.length > 0 || /\b(?:files?|code)\b/i.test(quote);
  if (isProse && (codeOnly || files.length === 0)) return false;
  return (
    /^(?:fix|repair|patch|refactor|implement|beheb\w*)$/.test(verb.key) ||
    (/^(?:edit|modify|rewrite|rename|delete|update)$/.test(verb.key) && namesCode && !isProse)
  );
}

function otherClaims(stance: Stance, cues: Cues): Claim[] {
  const { quote } = stance;
  if (cues.has(quote, "neverAsks")) return [{ key: "asking", value: "forbid" }];
  if (
    ASKS_ALWAYS.test(quote) &&
    !stance.forbids &&
    !/ (?:that|which) |destructive|irreversible|risky|delet/i.test(quote)
  )
    return [{ key: "asking", value: "do" }];
  if (cues.has(quote, "exception")) return [];
  const readOnly = cues.find("readOnly", quote);
  // "In production, make no changes" leaves the rest free.
  if (readOnly)
    return is(stance.words[0], "preposition")
      ? []
      : [{ key: /code/i.test(readOnly) ? "code" : "files", value: "forbid" }];
  const [, language, format] = CHOICE.exec(withoutEndMark(quote)) ?? [];
  if (language ?? format)
    return [{ key: language ? "language" : "format", value: (language ?? format ?? "").toLowerCase() }];
  return ["files", "code"].filter((key) => editsFiles(stance, key === "code")).map((key) => ({ key, value: "do" }));
}

interface Limit {
  key: string;
  isUpper: boolean;
  amount: number;
}

/** "Retry at most 3 times": one bound, one number, and the other words as the key. */
function limitOf({ quote, forbids }: Stance, cues: Cues): Limit | undefined {
  const bound = cues.find("atMost", quote) ?? cues.find("atLeast", quote);
  const [number, another] = quote.match(/\d+(?:,\d{3})*/g) ?? [];
  const rest = bound && number && !another ? quote.replace(bound, " ").replace(number, " ") : undefined;
  if (rest === undefined || cues.has(rest, "condition")) return undefined;
  const words = wordsOf(rest).filter(
    (word) =>
      !is(word, "article", "negation", "should", "auxiliary", "filler", "pronoun") &&
      !/^(?:keep|be|make|write|use|you|long)$/.test(word.key),
  );
  const isUpper = cues.has(quote, "atMost") || forbids;
  return {
    key: keyOf(words.map((word) => ({ ...word, key: stem(word.key) }))),
    isUpper,
    amount: Number(number?.replaceAll(",", "")),
  };
}

function limitsClash(a: Limit, b: Limit, isSuite: boolean): boolean {
  // A prompt may be stricter than its suite.
  if (a.isUpper === b.isUpper && isSuite) return a.isUpper ? a.amount > b.amount : a.amount < b.amount;
  if (a.isUpper === b.isUpper) return a.amount !== b.amount;
  return a.isUpper ? b.amount > a.amount : a.amount > b.amount;
}

/** A rule of one phase or topic leaves the others free. Only a ban on the whole job reaches into a phase. */
function shareScope(a: Stance, b: Stance, cues: Cues): boolean {
  if (a.clause.topic !== b.clause.topic && !isFromSuite(a.clause) && !isFromSuite(b.clause)) return false;
  const reaches = (ban: Stance): boolean => ban.forbids && ban.clause.phase === undefined;
  if (a.clause.phase !== b.clause.phase) return reaches(a) || reaches(b);
  if (a.forbids && b.isLater && !cues.has(a.quote, "timeless")) return false;
  // Steps follow one another: "don't commit", and later "commit".
  return !(a.clause.function === "step" && b.clause.function === "step" && a.clause !== b.clause);
}

export function conflictKey([a, b]: Conflict): string {
  return `${a.clause.id} ${b.clause.id}`;
}

/** Enough earlier statements under one key for any real prompt, and a bound on the work for any other. */
const COMPARED = 20;

type Held = { stance: Stance; value: string | Limit };

function differ(a: Held, b: Held): boolean {
  const isSuite = isFromSuite(b.stance.clause);
  // A length, a language or a format belongs to the task before it.
  const isOfOneTask = isSuite || a.stance.task === b.stance.task;
  if (typeof a.value === "object" && typeof b.value === "object")
    return isOfOneTask && limitsClash(a.value, b.value, isSuite);
  return a.value !== b.value && (isOfOneTask || [a.value, b.value].includes("forbid"));
}

/** The first two statements that cannot both be followed. In doubt there is none: a false one is a needless halt. */
export function findConflict(
  clauses: readonly Clause[],
  cues: Cues,
  counts: (conflict: Conflict) => boolean,
): Conflict | undefined {
  const seen = new Map<string, Held[]>();
  let task = 0;
  for (const clause of clauses) {
    if (clause.function === "task" || (clause.function === "output" && !CHOICE.test(withoutEndMark(clause.text))))
      task += 1;
    for (const stance of stancesOf(clause, task, cues)) {
      const limit = limitOf(stance, cues);
      const claims = limit
        ? [{ key: `limit ${limit.key}`, value: limit }]
        : [...actClaims(stance, cues), ...otherClaims(stance, cues)];
      for (const { key, value } of claims) {
        const earlier = seen.get(key) ?? [];
        const rival = earlier.find(
          (other) =>
            differ(other, { stance, value }) &&
            shareScope(other.stance, stance, cues) &&
            counts([other.stance, stance]),
        );
        if (rival) return [rival.stance, stance];
        if (earlier.length < COMPARED) seen.set(key, [...earlier, { stance, value }]);
      }
    }
  }
  return undefined;
}

export function conflictQuestion(conflict: Conflict): Question {
  const [a, b] = conflict;
  const named = ({ clause, quote }: Side): string => `${isFromSuite(clause) ? "the suite's " : ""}${quoted(quote)}`;
  const keep = (kept: Side, dropped: Side): Question["options"][number] => ({
    label: `Keep ${named(kept)}`,
    decision: { type: "drop", clause: dropped.clause.id, quote: dropped.quote, kept: kept.quote },
  });
  const settles = conflictKey(conflict);
  return {
    status: "FAIL",
    code: conflict.some(({ clause }) => isFromSuite(clause)) ? "suite-conflict" : "contradiction",
    question: `Which holds: ${named(a)} or ${named(b)}?`,
    options: [
      keep(a, b),
      keep(b, a),
      { label: "Keep both as written (or type when each applies)", decision: { type: "allow", settles } },
    ],
    typed: "add",
    settles,
  };
}

/** The text without one of its statements, and without the "and" or "but" that tied it in. */
export function withoutStatement(text: string, quote: string): string {
  const words = withoutEndMark(quote);
  const at = text.toLowerCase().lastIndexOf(words.toLowerCase());
  if (at < 0) return text;
  const before = withoutEndMark(
    text
      .slice(0, at)
      .trimEnd()
      .replace(/(?:\b(?:and|but|then|und|aber)|[—–-])$/i, ""),
  );
  const after = text.slice(at + words.length);
  return before ? before + after : after.replace(/^[\s.,;!]+(?:(?:and|but|und|aber) )?/i, "");
}
