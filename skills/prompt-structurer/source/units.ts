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
  const ownsLine = (text[sentence.start - 1] ?? "\n") === "\n" && (text[sentence.end] ?? "\n") === "\n";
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

/** Whether `next` would change its meaning, or lose it, apart from `open`. */
function belongsTo(open: Unit, next: Unit, previous: Unit, { text, cues }: Source): boolean {
  if (next.kind === "heading") return false;
  const head = text.slice(open.start, Math.min(open.headEnd, open.start + 300));
  const words = text.slice(next.start, next.end);
  if (open.kind === "heading") return cues.has(head, "negativeLabel") && next.kind === "item";
  if (cues.has(words, "phase")) return false;
  const leadsIn = /[:：]\**$/.test(text.slice(Math.max(open.headEnd - 3, 0), open.headEnd));
  if (leadsIn && next.kind === "item" && open.kind === "paragraph") {
    const isOrderedWork =
      next.number !== undefined && !cues.has(head, "negation", "condition", "output", "criterion", "obliges");
    return !isOrderedWork && (previous === open || previous.kind === "item");
  }
  if (leadsIn && previous === open && next.kind !== "item") return true;
  // "Never do the following:" goes on forbidding to the end of its paragraph.
  if (leadsIn && next.paragraph === previous.paragraph && cues.has(head, "negation", "condition")) return true;
  return next.kind === "paragraph" && next.paragraph === previous.paragraph && cues.has(words, "leans");
}

export function unitsOf(source: Source, pastes: readonly Span[]): Unit[] {
  const pieces = blocksOf(source.text, pastes).flatMap((block, paragraph) => unitsOfBlock(block, paragraph, source));
  const units: Unit[] = [];
  let previous: Unit | undefined;
  for (const piece of pieces) {
    const open = units.at(-1);
    if (open && previous && belongsTo(open, piece, previous, source)) {
      if (piece.kind === "paragraph")
        open.headEnd =
          previous.end === open.headEnd && !/[:：]/.test(source.text[open.headEnd - 1] ?? "")
            ? piece.end
            : open.headEnd;
      open.end = piece.end;
    } else units.push(piece);
    previous = piece;
  }
  return units;
}
