import { stackName } from "../../resolvers/stack/stack.js";
import type { Clause, ClauseRole, Reading } from "../../scoring/reading/reading.js";
import type { Refinement } from "../refine-prompt/refine.js";
import type { RefineMode } from "../refine-prompt/schema.js";
import { oneLine } from "../wording.js";
import { metadataByRules } from "./metadata.js";
import { openPointsOf } from "./open-points.js";
import type { Rewrite } from "./rewrite.js";
import { expectedCheck } from "./summary.js";

const MOST_OPEN = 3;
const MOST_REPEATED = 10;
const SORTED: ClauseRole[] = ["prohibition", "expectation"];

function section(label: string, items: string[]): string[] {
  if (items.length < 2) return items.map((item) => `${label}: ${item}`);
  return [`${label}:`, ...items.map((item) => `- ${item}`)];
}

/** Where the closing run of rules and expectations starts. Each is a sentence to itself, so it can move under its label. */
function endOfGoal({ text, clauses }: Reading): number {
  let end = text.length;
  for (const { role, start, end: clauseEnd } of clauses.slice(1).slice(-MOST_REPEATED).reverse()) {
    const standsAlone = /[.!?;。！？；] ?$/.test(text.slice(Math.max(start - 2, 0), start));
    const isLast = /^[\s.!;。！；]*$/.test(text.slice(clauseEnd, end));
    if (!SORTED.includes(role) || !standsAlone || !isLast) break;
    end = start;
  }
  return end;
}

/** The result takes the prompt's place, so the goal is the user's own text: rules sort and add, and never reword. */
export function rewriteByRules(refinement: Refinement, mode: RefineMode): Rewrite {
  const { reading, stack } = refinement;
  const metadata = metadataByRules(refinement);
  if (reading.kind === "chat") return { rewritten: reading.text, metadata, nothing_to_add: true };

  const end = endOfGoal(reading);
  const goal = reading.text.slice(0, end).replace(/\r\n?/g, "\n").trimEnd();
  const inRole = (wanted: ClauseRole): Clause[] => reading.clauses.filter(({ role }) => role === wanted);
  const rules = inRole("prohibition").slice(-MOST_REPEATED);
  const expected = inRole("expectation").filter(({ start }) => start >= end);

  const infers = mode === "max";
  const isCode = infers && metadata.domain === "coding";
  const check = isCode ? expectedCheck(refinement) : undefined;
  const open = infers ? openPointsOf(refinement).slice(0, MOST_OPEN) : [];
  const sections = [
    ...section(
      "Constraints",
      rules.map(({ text }) => oneLine(text).replace(/^(?:but|and) /i, "")),
    ),
    ...section("Expected output", [...expected.map(({ text }) => text), ...(check ? [check] : [])]),
    ...section("Stack", isCode && stack ? [stackName(stack)] : []),
    ...section(
      "Open",
      open.map(({ why, missing }) => `${why}. Missing: ${missing}.`),
    ),
  ];
  const lines = goal.includes("\n") ? ["Goal:", goal, ""] : [`Goal: ${goal.trimStart()}`];
  const rewritten = [...lines, ...sections].join("\n").trimEnd();
  const adds = check || (isCode && stack) || open.length > 0;
  return { rewritten, metadata, ...(!adds && { nothing_to_add: true }) };
}
