import type { Cue } from "../lexicons/request-types/lexicon.js";
import { actionVotes } from "./action-votes.js";
import { type CuedClause, type CuedReading, has } from "./cues.js";
import type { RequestType, Vote } from "./request-type.js";

/** What a word says by itself, wherever it stands. */
const HINTS: [Cue, RequestType, number][] = [
  ["fault", "bug-fix", 2.8],
  ["report", "bug-fix", 2.5],
  ["amiss", "bug-fix", 1.3],
  ["advice", "research", 2.2],
  ["wish", "feature", 1.8],
  ["looks", "frontend", 1.6],
  ["quality", "improvement", 1.1],
  ["docs", "documentation", 0.8],
  ["pipeline", "pipeline", 0.8],
  ["widget", "frontend", 0.6],
];

const TITLE_LIMIT = 160;

export function collectVotes(cued: CuedReading): Vote[] {
  const { reading } = cued;
  const verbLast = ["ja", "zh", "de"].includes(reading.language);
  const titleEnd = reading.text.slice(0, TITLE_LIMIT).search(/\n\r?\n/);
  const votes: Vote[] = [];
  for (const clause of cued.clauses) {
    if (clause.clause.role === "prohibition") continue;
    const emphasis = clause.clause.start < titleEnd ? 1.6 : 1;
    for (const vote of clauseVotes(clause, verbLast)) votes.push({ ...vote, weight: vote.weight * emphasis });
  }
  for (const { kind } of reading.pastes) {
    votes.push({ type: "bug-fix", weight: kind === "error" ? 4 : kind === "log" ? 2 : 0.5, words: [] });
  }
  return votes;
}

function clauseVotes(cued: CuedClause, verbLast: boolean): Vote[] {
  const { clause, hits } = cued;
  const votes = actionVotes(cued, verbLast);
  for (const [cue, type, weight] of HINTS) {
    const hit = hits.find((found) => has(found, cue));
    if (hit) votes.push({ type, weight, words: [hit.text] });
  }
  const opener = hits.find((hit) => hit.leads && has(hit, "question"));
  if (clause.role === "question" || opener)
    votes.push({ type: "research", weight: 2.6, words: opener ? [opener.text] : [] });
  if (clause.role === "symptom") votes.push({ type: "bug-fix", weight: 1.5, words: [] });
  return votes;
}
