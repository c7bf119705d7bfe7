import { ACTIONS, type Action, type Cue } from "../lexicons/request-cues.js";
import { isPath } from "../reading/name-kinds.js";
import type { Clause, Language, Word } from "../reading/reading.js";
import type { PhraseMatcher } from "../text/phrases.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { indexFor, NATIVE, type Tag } from "./lexicon-index.js";

/** A phrase of the lexicon, a name or a number, in the user's prose. */
export interface Hit {
  tags: readonly Tag[];
  action: Action | undefined;
  /** As typed. */
  text: string;
  start: number;
  end: number;
  /** Only punctuation or a lead-in stands before it, as before an order or a question. */
  leads: boolean;
  /** It is a document, after "in" or "into". */
  inside: boolean;
  /** It is a word of the prompt's own language, when that is not English. */
  native: boolean;
}

const FILE_SUBJECTS: [RegExp, Cue[]][] = [
  [/\.(?:md|mdx|mdc|rst|adoc|tex)$|(?:^|\/)(?:docs?\/|readme|changelog)/, ["docs"]],
  [/\.(?:css|scss|sass|less|styl|svg)$/, ["looks"]],
  [/\.(?:json|ya?ml|toml|ini|lock|conf|txt)$|(?:^|[/@])\.\w[\w.]{0,20}$|(?:docker|make)file$/, ["trivia"]],
];
/** Turkish puts "does not", "should be able to" and the question mark into a word's ending. */
const ENDINGS: [RegExp, Cue[]][] = [
  [/..m[iu]yor(?:um|uz|lar|du)?$/, ["fault"]],
  [/[ae]bil(?:sin|meli)(?:ler)?$/, ["wish"]],
  [/^m[iu](?:y[iu][mz]|d[iu]r)?$/, ["advice"]],
];
const ACTION_SET = new Set<Tag>(ACTIONS);
const FAILING_STATUS = /^[45]\d\d$/;
const INSIDE = / in(?:to)? (?:the |an? )?$/;
const SHAPE_REACH = 2;
const OPENERS = new Set(",.;:!?)-–—*>¿¡&+|\n，。；：！？、");

export function hitsIn(clause: Clause, folded: string, language: Language): Hit[] {
  const index = indexFor(language);
  const hits: Hit[] = [];
  // Files attached in front of a sentence are not its first words.
  let opening = clause.start;
  const add = (tags: readonly Tag[], start: number, end: number): void => {
    hits.push({
      tags,
      text: clause.text.slice(start - clause.start, end - clause.start),
      start,
      end,
      action: tags.find(isAction),
      leads: (start === opening && folded[clause.start] === "@") || leadsAt(folded, start, clause.start, hits.at(-1)),
      inside: tags.includes("docs") && INSIDE.test(folded.slice(Math.max(0, start - 10), start)),
      native: tags.includes(NATIVE),
    });
  };
  const scan = (from: number, to: number): void => {
    for (const { tags, start, end } of index.find(folded, from, to)) add(tags, start, end);
  };
  let from = clause.start;
  for (const word of clause.words) {
    const isNumber = word.key.charAt(0) <= "9" && /^\d+$/.test(word.key) && !FAILING_STATUS.test(word.key);
    const ending = language === "other" && !word.name ? endingTags(folded.slice(word.start, word.end)) : undefined;
    if (!word.name && !isNumber && !ending) continue;
    scan(from, word.start);
    const tags = isNumber ? (["value"] as const) : (ending ?? nameTags(word) ?? technologyTags(word, folded, index));
    if (tags) add(tags, word.start, word.end);
    from = word.end;
    if (word.name === "file" && word.start === opening) opening = word.end + 1;
  }
  scan(from, clause.end);
  readShapesAsLooks(hits, folded);
  return hits;
}

/** "Too big" is about looks when a button is, and not when a function is. In "a small form" or "big inputs" it is no wish. */
function readShapesAsLooks(hits: readonly Hit[], folded: string): void {
  for (const [position, hit] of hits.entries()) {
    if (!isTagged(hit, "shape") || /\ban? $/.test(folded.slice(Math.max(0, hit.start - 4), hit.start))) continue;
    if (/^(?:big|small|large|huge|tiny) $/.test(folded.slice(hit.start, hits[position + 1]?.start))) continue;
    const near = hits.slice(Math.max(0, position - SHAPE_REACH), position + SHAPE_REACH + 1);
    if (anyTagged(near, "widget")) hit.tags = [...hit.tags, "looks"];
  }
}

function endingTags(word: string): Cue[] | undefined {
  // "mi" alone is Italian for "me".
  return word === "mi" ? undefined : ENDINGS.find(([pattern]) => pattern.test(word))?.[1];
}

function isAction(tag: Tag): tag is Action {
  return ACTION_SET.has(tag);
}

/** Words inside a name are not intent, but the kind of name is. */
function nameTags({ name, key }: Word): Cue[] | undefined {
  if (name === "route") return ["backend", "technology"];
  if (name === "quotation") return ["value"];
  if (name === "command") return ["operate"];
  return isPath(name) ? FILE_SUBJECTS.find(([pattern]) => pattern.test(key))?.[1] : undefined;
}

/** `LangGraph` and `Node.js` are shaped like a symbol and a file. */
function technologyTags({ start, end }: Word, folded: string, index: PhraseMatcher<Tag>): readonly Tag[] | undefined {
  const match = index.at(folded, start);
  return match?.end === end && match.tags.includes("technology") ? match.tags : undefined;
}

function leadsAt(folded: string, start: number, clauseStart: number, previous?: Hit): boolean {
  let before = start;
  while (before > clauseStart && folded[before - 1] === " ") before--;
  if (before === clauseStart || OPENERS.has(folded.charAt(before - 1))) return true;
  return previous?.end === before && isTagged(previous, "leadIn", "aside");
}

/** Whether a word such as "don't" stands directly before the hit at `position`. */
export function isForbidden(hits: readonly Hit[], position: number): boolean {
  const [previous, hit] = [hits[position - 1], hits[position]];
  return previous !== undefined && hit !== undefined && isTagged(previous, "forbid") && hit.start - previous.end <= 1;
}
