import type { ClauseFunction } from "../contract.js";
import type { Cues } from "./cues.js";
import type { Piece } from "./layout.js";

/** Where phases start: at "Phase 2", else at "First", "Then" and "Finally". */
function phaseStarts(all: Piece[], cues: Cues): number[] {
  const where = (test: (text: string) => boolean): number[] => all.flatMap(({ text }, at) => (test(text) ? [at] : []));
  const named = where((text) => cues.has(text, "phase"));
  if (named.length > 1) return named;
  const ordered = where((text) => cues.has(text, "first", "next"));
  const [first = 0, second] = ordered;
  if (second === undefined) return [];
  if (cues.has(all[first]?.text ?? "", "first")) return ordered;
  // "Do this. Then that. Finally the other." starts with the order before the first "then".
  const opening = all.findLastIndex((piece, at) => at < first && piece.function === "task");
  return opening < 0 ? ordered : [opening, ...ordered];
}

function functionInPhase({ function: own, text }: Piece, cues: Cues): ClauseFunction {
  if (own === "criterion" || (own === "autonomy" && cues.has(text, "approval"))) return "gate";
  if (["output", "gate", "none"].includes(own)) return own;
  return own === "rule" && !cues.has(text, "condition") ? "rule" : "step";
}

/** Whatever is said within a phase holds for that phase alone. All that has a step after it keeps its place among them. */
export function fillPhase(members: Piece[], phase: number, cues: Cues): void {
  for (const piece of members) Object.assign(piece, { function: functionInPhase(piece, cues), phase });
  const lastStep = members.findLastIndex((piece) => piece.function === "step");
  for (const piece of members.slice(0, Math.max(lastStep, 1))) piece.function = "step";
}

/** Gives the pieces of a text with no headings their phase, and their function within it. */
export function assignPhases(all: Piece[], cues: Cues): void {
  const starts = phaseStarts(all, cues);
  // Several lists are one sequence with the text between them.
  const isList = (piece: Piece): boolean => piece.function === "step";
  if (starts.length === 0) fillPhase(all.slice(all.findIndex(isList), all.findLastIndex(isList) + 1), 1, cues);
  for (const [index, start] of starts.entries()) {
    const isLast = index === starts.length - 1;
    const [opener, ...rest] = all.slice(start, starts[index + 1]) as [Piece, ...Piece[]];
    const isTitle = cues.has(opener.text, "phase") && opener.text.length < 40 && !/[.!?。\n]/.test(opener.text);
    // Rules that close a prompt are mostly meant for the whole job, and narrowing one would drop it for the rest.
    const members = rest.filter(({ function: own, text, paragraph }) => {
      if (["task", "step", "section", "output", "gate"].includes(own) || cues.has(text, "here")) return true;
      return isLast
        ? paragraph === opener.paragraph && cues.has(text, "retry", "condition")
        : !cues.has(text, "everywhere", "timeless");
    });
    const isNamed = isTitle && members.length > 0;
    if (isNamed) Object.assign(opener, { function: "phase", phase: index + 1 });
    fillPhase(isNamed ? members : [opener, ...members], index + 1, cues);
  }
}
