import type { Clause, ClauseFunction } from "../contract.js";
import { wordCount } from "../wording.js";
import { LABEL_LEVEL } from "./blocks.js";
import type { Cues } from "./cues.js";
import type { Unit } from "./units.js";

/** A clause that still knows its place in the layout. */
export interface Placed {
  clause: Clause;
  unit: Unit;
  /** The function that a heading above it gives. */
  label: ClauseFunction | undefined;
}

interface Place {
  isLast: boolean;
  /** It shares its paragraph with the phase before. */
  isRunOn: boolean;
  /** It opens with "Phase 2", and not with "Then". */
  isNamed: boolean;
}

const PHASE_LABELS: readonly Placed["label"][] = ["step", "output", "gate"];
const WORK: readonly ClauseFunction[] = ["task", "step", "output"];
const OF_A_PHASE: readonly ClauseFunction[] = ["phase", "step", "output", "gate", "rule", "none"];

/** Where phases start: at "Phase 2", else at "First", "Then" and "Finally". */
function phaseStarts(all: Placed[], cues: Cues): number[] {
  const where = (test: (placed: Placed) => boolean): number[] =>
    all.flatMap((placed, at) => (test(placed) ? [at] : []));
  const isNamed = ({ clause, unit }: Placed): boolean => {
    const label = unit.kind !== "verbatim" && cues.find("phase", clause.text);
    // "Phase 2 must not start before…" speaks of a phase, and starts none.
    return (
      !!label &&
      (unit.kind === "heading" ||
        /^in /i.test(label) ||
        /^[*\s]{0,3}(?:[:：.,，)(—–-]|is\b)/.test(clause.text.slice(clause.text.indexOf(label) + label.length)))
    );
  };
  const named = where(isNamed);
  if (named.length > 1) return named;
  const ordered = where(({ clause, unit }) => unit.kind === "paragraph" && cues.has(clause.text, "first", "next"));
  const first = all[ordered[0] ?? -1];
  if (!first || ordered.length < 2) return [];
  if (cues.has(first.clause.text, "first")) return ordered;
  // "Do this. Then that. Finally the other." starts with the order before the first "then".
  const opening = all.findLastIndex(({ clause }, at) => at < (ordered[0] ?? 0) && clause.function === "task");
  return opening < 0 ? ordered : [opening, ...ordered];
}

/** A phase runs to the next one. Under a heading it ends at the next like heading, and the last one with its paragraph. */
function membersOf(following: Placed[], isLast: boolean, isRunOn: boolean): Placed[] {
  const { unit: opener } = following[0] as Placed;
  const isMarked = (opener.level ?? LABEL_LEVEL) < LABEL_LEVEL;
  const end = following.findIndex(({ unit }, at) => {
    const before = following[at - 1]?.unit;
    if (!before) return false;
    if (unit.kind === "heading" && unit.level !== LABEL_LEVEL)
      return !isMarked || (unit.level ?? 0) <= (opener.level ?? 0);
    if (!isLast || isMarked || unit.paragraph === before.paragraph) return false;
    if (unit.kind === "heading") return !PHASE_LABELS.includes(following[at + 1]?.label);
    return unit.kind === "paragraph" && (isRunOn || before.kind !== "heading");
  });
  return end < 0 ? following : following.slice(0, end);
}

/** Rules that close a prompt are mostly meant for the whole job, and narrowing one would drop it for the rest. */
function holdsEverywhere({ function: own, text }: Clause, place: Place, cues: Cues): boolean {
  if (WORK.includes(own) || own === "gate" || cues.has(text, "here")) return false;
  if (cues.has(text, "everywhere")) return true;
  if (place.isLast && place.isRunOn) return !cues.has(text, "retry", "onFailure");
  return (place.isLast || !place.isNamed) && cues.has(text, "timeless");
}

function functionInPhase({ clause, unit }: Placed, cues: Cues): ClauseFunction {
  if (unit.number !== undefined) return "step";
  if (cues.has(clause.text, "approval") && clause.function === "autonomy") return "gate";
  if (OF_A_PHASE.includes(clause.function)) return clause.function;
  // Whatever else is said within a phase holds for that phase alone.
  if (clause.function === "criterion") return "gate";
  return ["task", "context", "goal"].includes(clause.function) ? "step" : "rule";
}

function fillPhase([opener, ...members]: Placed[], phase: number, place: Place, cues: Cues): void {
  const own = members.filter(({ clause, unit }) => unit.number !== undefined || !holdsEverywhere(clause, place, cues));
  for (const placed of own) Object.assign(placed.clause, { function: functionInPhase(placed, cues), phase });
  const { clause, unit } = opener as Placed;
  const isTitle = unit.kind === "heading" || (wordCount(clause.text) <= 3 && place.isNamed);
  const hasSteps = own.some((placed) => placed.clause.function === "step");
  Object.assign(clause, { function: isTitle && hasSteps ? "phase" : "step", phase });
  // A gate or an output with steps after it must keep its place among them.
  const lastStep = own.findLastIndex(({ clause }) => clause.function === "step");
  for (const { clause } of own.slice(0, Math.max(lastStep, 0))) {
    if (clause.function === "output" || clause.function === "gate") clause.function = "step";
  }
}

/** A numbered list of orders is one phase. Its items stay in their order, whatever each says. */
function fillNumberedSteps(all: Placed[]): void {
  const lists: Placed[][] = [];
  for (const [at, placed] of all.entries()) {
    const isStep = placed.label === "step" && placed.unit.kind === "item";
    const isNumbered = placed.unit.number !== undefined && (placed.label ?? "task") === "task";
    if (!isStep && !isNumbered) continue;
    const list = lists.at(-1);
    const goesOn = list?.at(-1) === all[at - 1] || Number.parseInt(placed.unit.number ?? "", 10) > 1;
    if (list && goesOn) list.push(placed);
    else lists.push([placed]);
  }
  const isWork = (list: Placed[]): boolean =>
    list[0]?.label === "step" || list.filter(({ clause }) => WORK.includes(clause.function)).length * 2 >= list.length;
  for (const [index, list] of lists.filter((list) => list.length > 1 && isWork(list)).entries()) {
    for (const { clause } of list) Object.assign(clause, { function: "step", phase: index + 1 });
  }
}

/** Gives the clauses that belong to a phase its number, and their function within it. */
export function assignPhases(all: Placed[], cues: Cues): void {
  const starts = phaseStarts(all, cues);
  if (starts.length === 0) fillNumberedSteps(all);
  for (const [index, start] of starts.entries()) {
    const { clause, unit } = all[start] as Placed;
    const isLast = index === starts.length - 1;
    const isRunOn = all[start - 1]?.unit.paragraph === unit.paragraph;
    const place = { isLast, isRunOn, isNamed: cues.has(clause.text, "phase") };
    fillPhase(membersOf(all.slice(start, starts[index + 1]), isLast, isRunOn), index + 1, place, cues);
  }
}
