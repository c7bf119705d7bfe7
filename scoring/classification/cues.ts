import { de } from "../lexicons/request-types/de.js";
import { en } from "../lexicons/request-types/en.js";
import { es } from "../lexicons/request-types/es.js";
import { fr } from "../lexicons/request-types/fr.js";
import { ja } from "../lexicons/request-types/ja.js";
import type { Cue, RequestLexicon } from "../lexicons/request-types/lexicon.js";
import { pt } from "../lexicons/request-types/pt.js";
import { ru } from "../lexicons/request-types/ru.js";
import { zh } from "../lexicons/request-types/zh.js";
import type { Clause, Language, Mention, Reading } from "../reading/reading.js";
import { findPhrases, fold, indexPhrases, type PhraseIndex } from "./phrases.js";

/** A phrase of the lexicon, or a named file, in the user's prose. */
export interface Hit {
  tags: readonly Cue[];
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
}

/** A reading with the lexicon's phrases found in it. */
export interface CuedReading {
  reading: Reading;
  folded: string;
  clauses: CuedClause[];
}

/** Marks a phrase as coming from a lexicon other than the English one. */
const NATIVE = "native";
type Tag = Cue | typeof NATIVE;

const LEXICONS = { zh, es, ru, ja, de, pt, fr };
const indexes = new Map<Language, PhraseIndex<Tag>>();

/** Developers mix English into every language. With no lexicon of its own, a language borrows from its neighbours. */
function indexFor(language: Language): PhraseIndex<Tag> {
  let index = indexes.get(language);
  if (!index) {
    const others = language === "en" ? [] : language === "other" ? [es, ru] : [LEXICONS[language]];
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
const OPENERS = new Set(",.;:!?()-–—*>¿¡&+/|\n，。；：！？、");

export function findCues(reading: Reading): CuedReading {
  const folded = fold(reading.text);
  const index = indexFor(reading.language);
  const mentions = reading.mentions.toSorted((a, b) => a.start - b.start);
  let next = 0;
  const clauses = reading.clauses.map((clause): CuedClause => {
    const hits: Hit[] = [];
    const add = (tags: readonly Tag[], start: number, end: number): void => {
      const leads = leadsAt(folded, start, clause.start, hits.at(-1));
      const text = reading.text.slice(start, end);
      hits.push({ tags: tags as Cue[], text, start, end, leads, native: tags.includes(NATIVE) });
    };
    const scan = (from: number, to: number): void => {
      for (const { tags, start, end } of findPhrases(index, folded, from, to)) add(tags, start, end);
    };
    let from = clause.start;
    for (let mention = mentions[next]; mention && mention.start < clause.end; mention = mentions[++next]) {
      if (mention.start < from) continue;
      scan(from, mention.start);
      const tags = mentionTags(mention, folded);
      if (tags) add(tags, mention.start, mention.end);
      from = mention.end;
    }
    scan(from, clause.end);
    return { clause, hits };
  });
  return { reading, folded, clauses };
}

/** Words inside a name are not intent, but the kind of name is. */
function mentionTags({ kind, start, end }: Mention, folded: string): Cue[] | undefined {
  if (kind === "route") return ["backend"];
  if (kind === "command") return ["operate"];
  if (kind !== "file" && kind !== "directory") return undefined;
  const name = folded.slice(start, end);
  return FILE_SUBJECTS.find(([pattern]) => pattern.test(name))?.[1];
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
