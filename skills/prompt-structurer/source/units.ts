import type { Span } from "../../../scoring/reading/reading.js";
import { wordCount } from "../wording.js";
import { type Block, blocksOf, LABEL_LEVEL } from "./blocks.js";
import type { Cues } from "./cues.js";
import { labelled } from "./functions.js";
import { sentencesOf } from "./sentences.js";

/** A stretch of the source that keeps its meaning when it is moved. */
export interface Unit {
  kind: Block["kind"];
  start: number;
  end: number;
  /** Where the words that decide its function end: a lead-in speaks for its list. */
  headEnd: number;
  paragraph: number;
  level?: number;
  number?: string;
}

interface Source {
  text: string;
  cues: Cues;
  terms: readonly string[];
}

/** "Rules:" and "Phase 2: Migration" head what follows them, though they are not marked as headings. */
function isLabel(sentence: Span, { text, cues }: Source): boolean {
  const before = text.slice(Math.max(0, sentence.start - 24), sentence.start);
  const ownsLine =
    /(?:^|\n)[ \t]*$/.test(before) && /^[ \t]*(?:\n|$)/.test(text.slice(sentence.end, sentence.end + 24));
  if (!ownsLine || sentence.text.length > 60) return false;
  if (cues.has(sentence.text, "phase")) return !/[.!?]$/.test(sentence.text) && wordCount(sentence.text) <= 5;
  return /[:A-Z]$/.test(sentence.text) && labelled(sentence.text, cues) !== undefined;
}

function unitsOfBlock(block: Block, paragraph: number, source: Source): Unit[] {
  const span = { text: source.text.slice(block.start, block.end), start: block.start, end: block.end };
  const isProse =
    block.kind === "paragraph" || (block.kind === "item" && source.cues.has(span.text, "phase") && !block.number);
  if (!isProse) return [{ ...block, headEnd: block.end, paragraph }];
  return sentencesOf(span, source.terms).map((sentence) => ({
    start: sentence.start,
    end: sentence.end,
    headEnd: sentence.end,
    paragraph,
    ...(isLabel(sentence, source) ? { kind: "heading", level: LABEL_LEVEL } : { kind: "paragraph" }),
  }));
}

function endsInColon(text: string, end: number): boolean {
  return /[:：]\**$/.test(text.slice(Math.max(end - 3, 0), end));
}

/** A list is what its lead-in makes it: under "never do these", an item is no order. Only numbered steps stand alone. */
function takesItem(open: Unit, item: Unit, head: string, { text, cues }: Source): boolean {
  const leadsIn = endsInColon(text, open.headEnd) || cues.has(head, "introduces");
  const isSteps =
    item.number !== undefined &&
    !cues.has(head, "negation", "condition", "output", "criterion", "obliges", "outOfScope");
  return open.kind === "paragraph" && leadsIn && !isSteps;
}

/** Whether `next` would change its meaning, or lose it, apart from `open`, whose last piece is `previous`. */
function belongsTo(open: Unit, next: Unit, previous: Unit, source: Source): boolean {
  const { text, cues } = source;
  if (next.kind === "heading") return false;
  const head = text.slice(Math.max(open.start, open.headEnd - 300), open.headEnd);
  const isInParagraph = next.kind === "paragraph" && next.paragraph === previous.paragraph;
  if (open.kind === "heading") {
    const forbids = !labelled(head, cues) && !cues.has(head, "phase") && cues.has(head, "negativeLabel", "negation");
    return forbids && (next.kind === "item" || previous === open || isInParagraph);
  }
  if (next.kind === "item") return takesItem(open, next, head, source);
  const words = text.slice(next.start, next.end);
  if (cues.has(words, "phase")) return false;
  if (endsInColon(text, previous.end)) return true;
  // "Never do the following:" goes on forbidding to the end of its paragraph.
  const isGoverned = endsInColon(text, open.headEnd) && cues.has(head, "negation", "condition");
  return isInParagraph && (isGoverned || cues.has(words, "leans"));
}

export function unitsOf(source: Source, pastes: readonly Span[]): Unit[] {
  const blocks = blocksOf(source.text, pastes, (tag) => labelled(tag, source.cues) !== undefined);
  const units: Unit[] = [];
  let previous: Unit | undefined;
  for (const piece of blocks.flatMap((block, paragraph) => unitsOfBlock(block, paragraph, source))) {
    const open = units.at(-1);
    if (open && previous && belongsTo(open, piece, previous, source)) {
      const isHead = piece.kind === "paragraph" && open.kind === "paragraph" && open.headEnd === open.end;
      if (isHead && !endsInColon(source.text, open.end)) open.headEnd = piece.end;
      open.end = piece.end;
    } else units.push(piece);
    previous = piece;
  }
  return units;
}
