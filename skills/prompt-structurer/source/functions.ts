import type { Block } from "../../../resolvers/markdown.js";
import type { Clause as ReadClause } from "../../../scoring/reading/reading.js";
import { isLeadIn } from "../../../scoring/reading/roles.js";
import { is } from "../../../scoring/reading/words.js";
import { hasWords } from "../../../scoring/text/letters.js";
import { withoutEndMark } from "../../wording.js";
import type { ClauseFunction } from "../contract.js";
import type { CueName, Cues } from "./cues.js";
import { type Layout, overlapping } from "./layout.js";
import { sentencesIn, statementsOf } from "./sentences.js";

type CueRow = readonly [ClauseFunction, ...CueName[]];

const LABELS: CueRow[] = [
  ["task", "taskLabel"],
  ["goal", "goalLabel"],
  ["context", "contextLabel"],
  ["in_scope", "inScopeLabel"],
  ["out_of_scope", "outOfScopeLabel"],
  ["philosophy", "philosophyLabel"],
  ["step", "stepsLabel"],
  ["output", "outputLabel"],
  ["gate", "gateLabel"],
  ["rule", "rulesLabel"],
  ["anti_pattern", "antiPatternsLabel"],
  ["criterion", "criteriaLabel"],
];

/** These outrank a prohibition, as their tags say more than `constraints` would. */
const SITUATIONS: CueRow[] = [
  ["ambiguity", "ambiguity"],
  ["new_finding", "newFinding"],
  ["gate", "gate"],
  ["criterion", "criterion"],
  ["autonomy", "approval", "neverAsks"],
  ["out_of_scope", "outOfScope", "excluded"],
];

const KINDS: CueRow[] = [
  ["in_scope", "inScope", "scoped"],
  ["goal", "goal"],
  ["autonomy", "unattended"],
  ["rule", "readOnly", "obliges", "absolute"],
  ["philosophy", "philosophy", "values"],
  ["output", "output"],
];

function firstMatch(rows: CueRow[], text: string, cues: Cues): ClauseFunction | undefined {
  return rows.find(([, ...names]) => cues.has(text, ...names))?.[0];
}

/** The function that a heading such as "Out of scope" gives to what follows it. */
export function labelled(heading: string, cues: Cues): ClauseFunction | undefined {
  return heading.length > 40 ? undefined : firstMatch(LABELS, heading, cues);
}

/**
 * The reader knows a few hundred verbs, so a sentence that shows no subject is taken for an order too.
 * Background in the task does no harm, and an order in the background may be ignored.
 */
function lacksSubject({ words }: ReadClause, cues: Cues): boolean {
  const start = words.findIndex((word) => !isLeadIn(word));
  const [head, ...rest] = words.slice(Math.max(0, start));
  if (!head || head.name || head.inflected || /^(?:\d|you|there|here)/.test(head.key) || rest.length === 0)
    return false;
  if (is(head, "article", "speaker", "pronoun", "near", "far", "preposition", "condition", "product", "negation"))
    return false;
  const isPast = cues.language === "en" && rest[0]?.inflected && rest[0].text.endsWith("ed");
  return !isPast && !rest.slice(0, 3).some((word) => is(word, "auxiliary", "should"));
}

/** Whether these clauses of the reader tell the agent to do something. */
export function isOrder(read: readonly ReadClause[], cues: Cues): boolean {
  const asks = read.some(({ role }) => role === "request" || role === "question" || role === "prohibition");
  return asks || (read[0] !== undefined && lacksSubject(read[0], cues));
}

export interface Position {
  isOrder: boolean;
  /** No clause before it has said what to do. */
  lacksTask: boolean;
}

function opensAsTask(text: string, cues: Cues): boolean {
  const [opening = ""] = statementsOf(text, cues);
  const frames: CueName[] = [
    "condition",
    "absolute",
    "manner",
    "inScope",
    "outOfScope",
    "philosophy",
    "goal",
    "criterion",
  ];
  const steers = cues.has(opening.slice(0, 32), "unattended", "neverAsks", "readOnly", "approval", "failedBefore");
  return !cues.prohibits(opening) && !cues.has(opening, ...frames) && !(steers && opening.length < 48);
}

/** What a clause is for, by its own words. */
export function functionOf(text: string, { isOrder, lacksTask }: Position, cues: Cues): ClauseFunction {
  if (cues.has(text, "courtesyLabel")) return "none";
  const inline = labelled(/^[*\s]{0,4}([^:\n*]{2,30})[*]{0,2}:/.exec(text)?.[1] ?? "", cues);
  if (inline === "context" && !cues.has(text, "forbidden", "obliges")) return inline;
  if (inline && inline !== "step" && inline !== "context") return inline;
  if (!hasWords(text)) return "context";
  if (cues.has(text, "role") && cues.has(text, "charged")) return "task";
  const isBareRole = cues.has(text, "role") && (!isOrder || text.length < 48) && !cues.has(text, "obliges", "limits");
  if (isBareRole) return "context";
  if (isOrder && lacksTask && opensAsTask(text, cues)) return "task";
  // A sentence that draws both sides of the scope fits neither tag.
  if (cues.has(text, "scoped") && cues.has(text, "excluded")) return "rule";
  const situation = firstMatch(SITUATIONS, text, cues);
  // "Don't add a dependency without asking" is a constraint before it is a guardrail.
  if (situation === "autonomy" && cues.has(text, "forbids") && !cues.has(text, "neverAsks")) return "rule";
  if (situation) return situation;
  if (cues.prohibits(text)) return "rule";
  if (cues.has(text, "failedBefore") && !cues.has(text, "obliges", "absolute")) return "anti_pattern";
  const kind = firstMatch(KINDS, text, cues);
  if (kind) return kind;
  if (cues.has(text, "condition", "should", "manner")) return "rule";
  if (cues.has(text, "retry", "atMost", "atLeast") && isOrder) return "rule";
  if (isOrder) return "task";
  return cues.has(text, "limits") ? "rule" : "context";
}

/** A numbered list in which most items are things to do. Numbered rules hold all the time, and are no steps. */
export function isStepList({ ordered, children }: Block, { cues, reading }: Layout): boolean {
  const isStep = (item: Block): boolean => {
    const position = { isOrder: isOrder(overlapping(reading.clauses, item), cues), lacksTask: false };
    const [opening = ""] = sentencesIn(item.children[0]?.text.slice(0, 400) ?? "");
    return ["task", "output"].includes(functionOf(opening, position, cues));
  };
  return ordered === true && children.length > 1 && children.filter(isStep).length * 2 > children.length;
}

/** A prohibition that rides on a sentence with another job, if it can be understood on its own. */
export function secondRule(text: string, cues: Cues): string | undefined {
  if (cues.has(text, "condition")) return undefined;
  const last = sentencesIn(text).at(-1) ?? "";
  const rule = statementsOf(last, cues).find(
    (statement, at) => at > 0 && (cues.has(statement, "forbids") || cues.has(statement, "keeps")),
  );
  const rest = rule && last.slice(last.lastIndexOf(rule));
  // In "say members, never the users" the verb is in the other half.
  const lacksVerb = /^never (?:["“`']|(?:an?|the|in|on|to|from|with|by|as) |\S+$)/i.test(rest ?? "");
  return rest && !lacksVerb && !cues.has(rest, "pronoun") ? withoutEndMark(rest) : undefined;
}
