import type { Block } from "../../../resolvers/markdown.js";
import { grouped } from "../grouped.js";
import type { Cues } from "./cues.js";
import type { Layout, Piece } from "./layout.js";
import { assignPhases } from "./phases.js";
import { piecesOf } from "./units.js";

/** With no order in the text, the nearest thing to one is the task: a goal, a wish, a fault report or a role. */
function promoteTask(pieces: Piece[], cues: Cues): void {
  if (pieces.some((piece) => piece.function === "task" || piece.function === "step")) return;
  const free = pieces.filter(
    ({ text, topic, is_block }) =>
      !topic && !is_block && !cues.prohibits(text) && !cues.has(text, "absolute", "condition"),
  );
  const candidates = ["goal", "in_scope", "output", "rule", "context"];
  const [task] = candidates.flatMap((wanted) => free.find((piece) => piece.function === wanted) ?? []);
  if (task) task.function = "task";
}

/** What stands between two orders may hold at that point alone, and an "it" needs the sentence before it. */
function keepSequence(pieces: Piece[], cues: Cues): void {
  const first = pieces.findIndex((piece) => piece.function === "task");
  const last = pieces.findLastIndex((piece) => piece.function === "task");
  for (const [at, piece] of pieces.slice(0, Math.max(last, 0)).entries()) {
    const { text, function: own, phase, topic } = piece;
    const next = pieces[at + 1];
    if (phase !== undefined || topic || own === "none" || cues.has(text, "role")) continue;
    const leadsToTask = next?.function === "task" && next.paragraph === piece.paragraph;
    const isSubject = own === "context" && leadsToTask && cues.has(next.text.slice(0, 32), "pronoun");
    const isInSequence = ["context", "gate", "output"].includes(own) || cues.has(text, "condition");
    if (isSubject || (at > first ? isInSequence : leadsToTask && cues.has(text, "condition"))) piece.function = "task";
  }
}

/** Past the task's own paragraph, one is taken apart only if each of its sentences has a sure place. */
function keepParagraphs(pieces: Piece[]): void {
  const task = pieces.find((piece) => piece.function === "task");
  for (const [paragraph, all] of grouped(pieces, (piece) => piece.paragraph)) {
    const own = all.filter((piece) => piece.function !== "none" && piece.phase === undefined);
    const isUnsure = own.some((piece) => ["task", "context", "section"].includes(piece.function));
    const isMixed = own.some((piece) => piece.function !== own[0]?.function);
    if (isUnsure && isMixed && paragraph !== task?.paragraph) for (const piece of own) piece.function = "section";
  }
}

/** Sorts a text that has no headings. What has no sure place stays with the task, or after the steps that it follows. */
export function readProse(blocks: readonly Block[], layout: Layout, hasTask: boolean): Piece[] {
  const { text, cues } = layout;
  const pieces = piecesOf(blocks, layout, hasTask);
  assignPhases(pieces, cues);
  if (hasTask) return pieces;
  promoteTask(pieces, cues);
  keepSequence(pieces, cues);
  keepParagraphs(pieces);
  // A text that points at its own parts, or has parts that cannot be told, is in an order that matters.
  if (!cues.has(text, "pointer") && !pieces.some((piece) => piece.function === "section")) {
    const firstStep = pieces.findIndex(({ phase }) => phase !== undefined);
    for (const piece of firstStep < 0 ? [] : pieces.slice(firstStep))
      if (piece.function === "task") piece.function = "section";
    return pieces;
  }
  const end = pieces.findIndex(({ phase, topic }) => phase !== undefined || topic);
  const opening = pieces.slice(0, end < 0 ? undefined : end);
  const isTask = opening.some((piece) => piece.function === "task" || cues.has(piece.text, "role"));
  for (const [at, piece] of pieces.entries())
    if (piece.function !== "none" && piece.phase === undefined)
      piece.function = isTask && at < opening.length ? "task" : "section";
  return pieces;
}
