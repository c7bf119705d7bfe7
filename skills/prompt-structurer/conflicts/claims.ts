import type { Word } from "../../../scoring/reading/reading.js";
import { hasName, is, wordsOf } from "../../../scoring/reading/words.js";
import { fold } from "../../../scoring/text/fold.js";
import { withoutEndMark } from "../../wording.js";
import type { Clause } from "../contract.js";
import type { Cues } from "../source/cues.js";
import { namesIn, stem } from "../source/key-words.js";
import { sentencesIn, statementsOf } from "../source/sentences.js";

export interface Side {
  clause: Clause;
  quote: string;
}

/** A statement that holds without any condition. */
export interface Stance extends Side {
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
  value: string | Limit;
}

const LONGEST = 240;
const PHASE_LABEL = /^(?:phase|stage|step) \d{1,2} ?[:.)—–-] ?/i;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)]) (.+)$/;
const LAID_OUT = /^\s*(?:[-*+•#>|]|\d+[.)]) |[:：] *\n|\n\n|```/m;
const CLAIMS_NOTHING = [
  "front_matter",
  "title",
  "section",
  "context",
  "none",
  "phase",
  "anti_pattern",
  "philosophy",
  "goal",
];
const SYNONYMS: Record<string, string> = { delete: "remove", introduce: "add", reply: "respond", answer: "respond" };
const MODAL =
  /^(?:do|dont|do not|never|avoid|must|must not|mustnt|shall|always|you|you must|you should|ever|immer|vermeide|niemals|nie)$/;
const CHOICE =
  /^(?:always |only |please )?(?:respond|reply|answer|write(?: everything)?|output(?: everything)?) (?:only |always )?(?:in |as |with )?(?:(english|german|french|spanish|portuguese|italian|russian|chinese|japanese)|(json|yaml|xml|csv|markdown|plain text))(?: only)?$/i;
const ASKS_ALWAYS = /\b(?:ask|wait|check|confirm)\b.{0,40}\bbefore (?:every|each|any)\b|^always ask\b/i;

export function stancesOf(clause: Clause, task: number, cues: Cues): Stance[] {
  if (CLAIMS_NOTHING.includes(clause.function)) return [];
  // Each item of a bare list of rules stands for itself. What a lead-in or a layout says of its lines cannot be told.
  const items = clause.function === "rule" ? clause.text.split("\n").map((line) => ITEM.exec(line)?.[1]) : [];
  const isList = items.length > 0 && items.every(Boolean);
  return (isList ? items : [clause.text]).flatMap((text = "") =>
    text.length > 4 * LONGEST || LAID_OUT.test(text) ? [] : stancesIn(text, clause, task, cues),
  );
}

function stancesIn(words: string, clause: Clause, task: number, cues: Cues): Stance[] {
  const sentences = sentencesIn(words);
  if (sentences.slice(1).some((text) => cues.has(text, "exception", "contrast"))) return [];
  const isLater = cues.has(words, "next") || /\bthen\b/i.test(words);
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

const claimKey = (words: Word[]): string =>
  words
    .map(({ key }) => key)
    .sort()
    .join(" ");

/** "Never edit a.yml" also meets "edit a.yml to add the flag", so an order claims each of its openings. */
function actClaims(stance: Stance, cues: Cues): Claim[] {
  const { quote, forbids } = stance;
  const act = actOf(stance, cues);
  if (act.length === 0 || cues.has(quote, "exception") || (act.length > 1 && act.some((word) => is(word, "pronoun"))))
    return [];
  if (!forbids) {
    if (cues.has(quote, "negation")) return [];
    const openings = act.flatMap((word, at) =>
      at > 1 && at < 8 && is(word, "preposition", "joiner") ? [act.slice(0, at)] : [],
    );
    return [
      { key: `act ${claimKey(act)}`, value: "do" },
      ...openings.map((words) => ({ key: `any ${claimKey(words)}`, value: "do" })),
    ];
  }
  const isAbsolute = /\b(?:never|any|niemals)\b/i.test(quote) || hasName(act);
  return (isAbsolute ? ["act", "any"] : ["act"]).map((kind) => ({ key: `${kind} ${claimKey(act)}`, value: "forbid" }));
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

export interface Limit {
  key: string;
  isUpper: boolean;
  amount: number;
}

/** "Retry at most 3 times": one bound, one number, and the other words as the key. */
function limitOf({ quote, forbids }: Stance, cues: Cues): Limit | undefined {
  const bound = cues.find("atMost", quote) ?? cues.find("atLeast", quote);
  const [number, another] = quote.match(/\d+(?:,\d{3})*/g) ?? [];
  const rest =
    bound && number && !another ? fold(quote).replace(bound.replace(/ 0$/, ""), " ").replace(number, " ") : undefined;
  if (rest === undefined || cues.has(rest, "condition")) return undefined;
  const words = wordsOf(rest).filter(
    (word) =>
      !is(word, "article", "negation", "should", "auxiliary", "filler", "pronoun") &&
      !/^(?:keep|be|make|write|use|you|long)$/.test(word.key),
  );
  const isUpper = cues.has(quote, "atMost") || forbids;
  return {
    key: claimKey(words.map((word) => ({ ...word, key: stem(word.key) }))),
    isUpper,
    amount: Number(number?.replaceAll(",", "")),
  };
}

export function claimsOf(stance: Stance, cues: Cues): Claim[] {
  const limit = limitOf(stance, cues);
  return limit
    ? [{ key: `limit ${limit.key}`, value: limit }]
    : [...actClaims(stance, cues), ...otherClaims(stance, cues)];
}

/** It asks for something new, to which the lengths and formats after it belong. */
export function startsTask(clause: Clause): boolean {
  return clause.function === "task" || (clause.function === "output" && !CHOICE.test(withoutEndMark(clause.text)));
}
