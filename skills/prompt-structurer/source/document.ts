import type { Block } from "../../../resolvers/markdown.js";
import { type ClauseFunction, TAG_OF, TAGS } from "../contract.js";
import { isStepList, labelled } from "./functions.js";
import type { Layout, Piece } from "./layout.js";
import { fillPhase } from "./phases.js";
import { piecesOf } from "./units.js";

/** A heading with all that stands under it, or the text before the first heading. */
interface Section {
  heading?: Block;
  body: Block[];
  function: ClauseFunction;
}

/** Subheadings stay in their section. */
function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  for (const block of blocks) {
    const open = sections.at(-1);
    const level = open?.heading?.level ?? Infinity;
    if (block.level !== undefined && block.level <= level)
      sections.push({ heading: block, body: [], function: "section" });
    else if (open) open.body.push(block);
    else sections.push({ body: [block], function: "section" });
  }
  // A ruler only parts two sections, as their tags will.
  for (const { body } of sections) while (body.at(-1)?.kind === "rule") body.pop();
  return sections.filter(({ heading, body }) => heading ?? body.length > 0);
}

/** Only a heading tells what its section is for. Before the first one, an order or a role is the task. */
function functionOfSection({ heading, body }: Section, layout: Layout): ClauseFunction {
  const { cues } = layout;
  const [first] = body;
  if (!first) return "section";
  if (!heading) {
    const opening = first.kind === "paragraph" ? piecesOf([first], layout, false) : [];
    return opening.some((piece) => piece.function === "task" || cues.has(piece.text, "role")) ? "task" : "section";
  }
  if (cues.has(heading.text, "phase")) return "phase";
  const label = labelled(heading.text, cues) ?? "section";
  if (label === "step") return body.some((block) => isStepList(block, layout)) ? label : "section";
  return label === "output" || label === "gate" ? "section" : label;
}

const rankOf = ({ function: own }: Section): number =>
  TAGS.indexOf(own === "step" ? "phase" : (TAG_OF[own] ?? "section"));

/** The author's order outranks that of the tags, so a section that would have to move for its tag goes without it. */
function keepOrder(sections: Section[], { text, cues }: Layout): void {
  const phases = sections.filter((section) => section.function === "phase");
  const at = sections.findIndex((section) => section.function === "phase");
  if (phases.length < 2 || phases.some((phase, count) => sections[at + count] !== phase))
    for (const phase of phases) phase.function = "section";
  const ranks = sections.filter((section) => section.function !== "phase" || section === phases[0]).map(rankOf);
  const isAllTold = new Set(ranks).size === ranks.length && !ranks.includes(TAGS.indexOf("section"));
  if (isAllTold && !cues.has(text, "pointer")) return;
  let next: Section | undefined;
  for (const section of sections.toReversed()) {
    if (section.function === "section") continue;
    const isInRow = section.function === "phase" && next?.function === "phase";
    if (!next || isInRow || rankOf(section) < rankOf(next)) next = section;
    else section.function = "section";
  }
}

function piecesIn({ heading, body, function: own }: Section, phase: number, layout: Layout): Piece[] {
  const [first, second] = body;
  const piece = { function: own, paragraph: (first ?? heading)?.start ?? 0, is_block: true };
  if (!first) return [{ ...piece, text: layout.text.slice(heading?.start, heading?.end) }];
  const text = layout.text.slice(first.start, body.at(-1)?.end);
  if (own !== "phase") return [{ ...piece, text, topic: heading?.text, phase: own === "step" ? 1 : undefined }];
  const isPlain = first.kind === "paragraph" && !second;
  const members = isPlain ? piecesOf(body, layout, true) : [{ ...piece, text }];
  fillPhase(members, phase, layout.cues);
  return [{ ...piece, text: heading?.text ?? "", phase }, ...members];
}

/** Reads a text that has headings. Each section stays whole. */
export function readSections(blocks: readonly Block[], layout: Layout): Piece[] {
  let sections = sectionsOf(blocks);
  const [{ heading: title, body = [] } = {}, second] = sections;
  const hasTitle = title?.text && !second && !labelled(title.text, layout.cues) && body.some(({ level }) => level);
  if (hasTitle) sections = sectionsOf(body);
  for (const section of sections) section.function = functionOfSection(section, layout);
  keepOrder(sections, layout);
  let phase = 0;
  const pieces = sections.flatMap((section) => piecesIn(section, section.function === "phase" ? ++phase : 0, layout));
  return hasTitle
    ? [{ function: "title", text: title.text, paragraph: title.start, is_block: true }, ...pieces]
    : pieces;
}
