import { de } from "../lexicons/request-types/de.js";
import { en } from "../lexicons/request-types/en.js";
import { es } from "../lexicons/request-types/es.js";
import { fr } from "../lexicons/request-types/fr.js";
import { ja } from "../lexicons/request-types/ja.js";
import { ACTIONS, type Action, type Cue, type RequestLexicon } from "../lexicons/request-types/lexicon.js";
import { other } from "../lexicons/request-types/other.js";
import { pt } from "../lexicons/request-types/pt.js";
import { ru } from "../lexicons/request-types/ru.js";
import { zh } from "../lexicons/request-types/zh.js";
import type { Clause, Language, Reading, Word } from "../reading/reading.js";
import { type FormSpan, formSpans, titleEndIn } from "./issue-form.js";
import { findPhrases, fold, indexPhrases, type PhraseIndex } from "./phrases.js";

/** A phrase of the lexicon, or a named file, in the user's prose. */
export interface Hit {
  tags: readonly Tag[];
  action: Action | undefined;
  /** As typed. */
  text: string;
  start: number;
  end: number;
  /** Only punctuation or a lead-in stands before it, as before an order or a question. */
  leads: boolean;
  /** It is a word of the prompt's own language, when that is not English. */
  native: boolean;
}

export interface CuedClause {
  clause: Clause;
  hits: Hit[];
  /** The words of a place that stands before it as a clause of its own: "in the README, …". */
  place: Hit[];
  /** It asks for knowledge, and for nothing to be done. */
  asks: boolean;
  /** It is the wording of an issue form, not the author's. */
  form: FormSpan["kind"] | undefined;
}

/** A reading with the lexicon's phrases found in it. */
export interface CuedReading {
  reading: Reading;
  folded: string;
  /** Where the title ends, if the text is written like an issue; otherwise 0. */
  titleEnd: number;
  clauses: CuedClause[];
  /** The hits in what the author asks or reports: not in a prohibition or a form's wording. */
  spoken: Hit[];
}

/** Marks a phrase as coming from a lexicon other than the English one. */
const NATIVE = "native";
type Tag = Cue | typeof NATIVE;

const LEXICONS = { zh, es, ru, ja, de, pt, fr, other };
const indexes = new Map<Language, PhraseIndex<Tag>>();

/** Developers mix English into every language. */
function indexFor(language: Language): PhraseIndex<Tag> {
  let index = indexes.get(language);
  if (!index) {
    const others = language === "en" ? [] : [LEXICONS[language]];
    const native = others.flatMap(lists);
    index = indexPhrases<Tag>([...lists(en), ...native, ...native.map(([, list]) => [NATIVE, list] as const)]);
    indexes.set(language, index);
  }
  return index;
}

function lists(lexicon: RequestLexicon): [Cue, string][] {
  return Object.entries(lexicon) as [Cue, string][];
}

const FILE_SUBJECTS: [RegExp, Cue[]][] = [
  [/\.(?:md|mdx|mdc|rst|adoc|tex)$|(?:^|\/)(?:docs?\/|readme|changelog)/, ["docs"]],
  [/\.(?:css|scss|sass|less|styl|svg)$/, ["looks"]],
  [/\.(?:json|ya?ml|toml|ini|lock|conf)$|(?:^|[/@])\.\w[\w.]{0,20}$|(?:docker|make)file$/, ["trivia"]],
];
const ACTION_SET = new Set<Tag>(ACTIONS);
const LONGEST_PLACE = 6;
const OPENERS = new Set(",.;:!?)-–—*>¿¡&+|\n，。；：！？、");

export function findCues(reading: Reading): CuedReading {
  const folded = fold(reading.text);
  const index = indexFor(reading.language);
  const forms = formSpans(folded);
  const spoken: Hit[] = [];
  let nextForm = 0;
  let nextPlace: Hit[] = [];
  const clauses = reading.clauses.map((clause): CuedClause => {
    while ((forms[nextForm]?.end ?? Number.POSITIVE_INFINITY) <= clause.start) nextForm++;
    const span = forms[nextForm];
    const hits = hitsIn(clause, folded, index);
    const place = nextPlace;
    nextPlace = isPlace(clause) ? hits : [];
    const form = span && span.start <= clause.start ? span.kind : undefined;
    if (!form && clause.role !== "prohibition") for (const hit of hits) spoken.push(hit);
    return { clause, hits, place, asks: isQuestion(clause, hits), form };
  });
  return { reading, folded, titleEnd: titleEndIn(folded), clauses, spoken };
}

function hitsIn(clause: Clause, folded: string, index: PhraseIndex<Tag>): Hit[] {
  const hits: Hit[] = [];
  const add = (tags: readonly Tag[], start: number, end: number): void => {
    hits.push({
      tags,
      text: clause.text.slice(start - clause.start, end - clause.start),
      start,
      end,
      action: tags.find(isAction),
      leads: leadsAt(folded, start, clause.start, hits.at(-1)),
      native: tags.includes(NATIVE),
    });
  };
  const scan = (from: number, to: number): void => {
    for (const { tags, start, end } of findPhrases(index, folded, from, to)) add(tags, start, end);
  };
  let from = clause.start;
  for (const word of clause.words) {
    if (!word.name) continue;
    scan(from, word.start);
    const tags = nameTags(word) ?? technologyTags(word, folded, index);
    if (tags) add(tags, word.start, word.end);
    from = word.end;
  }
  scan(from, clause.end);
  return hits;
}

function isPlace({ role, words }: Clause): boolean {
  return role === "context" && words.length <= LONGEST_PLACE && words[0]?.classes.includes("preposition") === true;
}

function isAction(tag: Tag): tag is Action {
  return ACTION_SET.has(tag);
}

/** Words inside a name are not intent, but the kind of name is. */
function nameTags({ name, key }: Word): Cue[] | undefined {
  if (name === "route") return ["backend", "technology"];
  if (name === "command") return ["operate"];
  return name === "file" || name === "directory"
    ? FILE_SUBJECTS.find(([pattern]) => pattern.test(key))?.[1]
    : undefined;
}

/** `LangGraph` and `Node.js` are shaped like a symbol and a file. */
function technologyTags({ start, end }: Word, folded: string, index: PhraseIndex<Tag>): readonly Tag[] | undefined {
  const [match] = findPhrases(index, folded, start, start + 1);
  return match?.end === end && match.tags.includes("technology") ? match.tags : undefined;
}

/** "Should I use a queue?" orders nothing, but "could you use a queue?" does. */
function isQuestion(clause: Clause, hits: readonly Hit[]): boolean {
  const { role, verb } = clause;
  if (hits.some((hit) => has(hit, "polite"))) return false;
  const opens = hits.some((hit) => has(hit, "advice") || (hit.leads && has(hit, "question")));
  if (endsInQuestionMark(clause)) return opens || !verb;
  return (role === "question" && !verb && opens) || (hits[0]?.leads === true && has(hits[0], "advice"));
}

export function endsInQuestionMark({ text }: Clause): boolean {
  return text.endsWith("?") || text.endsWith("？");
}

function leadsAt(folded: string, start: number, clauseStart: number, previous?: Hit): boolean {
  let before = start;
  while (before > clauseStart && folded[before - 1] === " ") before--;
  if (before === clauseStart || OPENERS.has(folded.charAt(before - 1))) return true;
  return previous?.end === before && (has(previous, "leadIn") || has(previous, "aside"));
}

export function has(hit: Hit, cue: Cue): boolean {
  return hit.tags.includes(cue);
}

/** Whether a word such as "don't" stands directly before the hit at `position`. */
export function isForbidden(hits: readonly Hit[], position: number): boolean {
  const [previous, hit] = [hits[position - 1], hits[position]];
  return previous !== undefined && hit !== undefined && has(previous, "forbid") && hit.start - previous.end <= 1;
}
