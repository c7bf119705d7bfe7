import type { Block } from "../../../resolvers/markdown.js";
import { withoutEndMark } from "../../wording.js";
import type { ClauseFunction } from "../contract.js";
import { functionOf, isOrder, isStepList, labelled } from "./functions.js";
import { type Layout, overlapping, type Piece } from "./layout.js";
import { sentenceRanges } from "./sentences.js";

/** A stretch of the source that keeps its meaning when it is moved. */
interface Unit {
  start: number;
  end: number;
  paragraph: number;
  /** Where the sentences that decide its function end: a lead-in speaks for its list. */
  headEnd: number;
  /** The list, code, table or quotation in it. */
  block?: Block;
}

const endsInColon = (text: string, end: number): boolean => /[:：]\**$/.test(text.slice(Math.max(end - 3, 0), end));

/** Whether `next` would change its meaning, or lose it, apart from `open`. */
function belongsTo(open: Unit, next: Unit, { text, cues, reading }: Layout): boolean {
  const words = text.slice(next.start, next.end);
  if (!next.block && cues.has(words, "phase")) return false;
  const head = text.slice(Math.max(open.start, open.headEnd - 300), open.headEnd);
  if (endsInColon(text, open.end)) return true;
  if (next.block) return open.block !== undefined || cues.has(head, "introduces");
  if (overlapping(reading.pastes, next).some((paste) => paste.start < next.start)) return true;
  // "Never do the following:" goes on forbidding to the end of its paragraph.
  const isLedIn = next.paragraph === open.paragraph && endsInColon(text, open.headEnd);
  return isLedIn || cues.has(words, "leans", "qualifies");
}

function unitsOf(blocks: readonly Block[], layout: Layout): Unit[] {
  const { text, terms } = layout;
  const units: Unit[] = [];
  for (const block of blocks) {
    const { start, end } = block;
    const own: Unit[] =
      block.kind === "paragraph"
        ? sentenceRanges(text.slice(start, end), terms).map(([from, to]) => ({
            start: start + from,
            end: start + to,
            headEnd: start + to,
            paragraph: start,
          }))
        : [{ start, end, headEnd: start, paragraph: start, block }];
    for (const next of own) {
      const open = units.at(-1);
      if (open && belongsTo(open, next, layout)) {
        if (!next.block && open.headEnd === open.end && !endsInColon(text, open.end)) open.headEnd = next.end;
        open.end = next.end;
        open.block ??= next.block;
      } else units.push(next);
    }
  }
  return units;
}

/** What a list or a paste is for, by its lead-in if it has one. `section` means that it cannot be told. */
function functionOfBlock(block: Block, head: string, own: ClauseFunction, layout: Layout): ClauseFunction {
  const { cues } = layout;
  const label = labelled(head, cues);
  const mayBeSteps = !head || label === "step" || (!label && cues.has(head, "steps") && !cues.prohibits(head));
  if (mayBeSteps && isStepList(block, layout)) return "step";
  if (label) return label === "step" ? "section" : label;
  if (own === "task" || (own === "context" && block.kind !== "list" && block.kind !== "html")) return own;
  const rules = head ? [head] : block.children.map((item) => item.children[0]?.text ?? "");
  return rules.length > 0 && rules.every((text) => cues.prohibits(text) || cues.has(text, "timeless"))
    ? "rule"
    : "section";
}

/** Cuts blocks into sentences, each with all that leans on it, and reads the function of each by its own words. */
export function piecesOf(blocks: readonly Block[], layout: Layout, hasTask: boolean): Piece[] {
  const { text, cues, reading } = layout;
  let lacksTask = !hasTask;
  return unitsOf(blocks, layout).map(({ start, end, headEnd, paragraph, block }): Piece => {
    const head = text.slice(start, headEnd);
    const position = { isOrder: isOrder(overlapping(reading.clauses, { start, end: headEnd }), cues), lacksTask };
    const label = end > headEnd ? labelled(head, cues) : undefined;
    const byWords = functionOf(head, position, cues);
    let own = block ? functionOfBlock(block, head, byWords, layout) : label === "step" ? "section" : (label ?? byWords);
    if (!label && own !== "step" && head.includes("\n\n")) own = "section";
    if (own === "section" && head && lacksTask && position.isOrder && !cues.prohibits(head)) own = "task";
    lacksTask &&= own !== "task";
    const isSaidByTag = own === label && own !== "output" && own !== "gate";
    const body = isSaidByTag ? text.slice(headEnd, end).replace(/^\s*\n| /y, "") : text.slice(start, end);
    return {
      text: body,
      topic: isSaidByTag ? withoutEndMark(head.replaceAll("*", "")) : undefined,
      function: own,
      paragraph,
      is_block: block !== undefined || isSaidByTag || undefined,
    };
  });
}
