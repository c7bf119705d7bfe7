import type { Reading } from "../reading/reading.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { clauseVotes } from "./clause-votes.js";
import type { CuedReading } from "./cues.js";
import { declaredType } from "./issue-form.js";
import type { Vote } from "./request-type.js";
import { topicOf } from "./topic.js";
import { SHARE, WEIGHT } from "./weights.js";

/** The end of a name such as `TypeError`, even in a quotation. */
const THROWN = /[a-z](?:Error|Exception)\b/;

const PASTED = { error: WEIGHT.pastedError, log: WEIGHT.pastedLog, code: WEIGHT.pastedCode };
/** A lighter order is too doubtful to push a question aside. */
const LEAST_CHANGE = 2;
const CLEAR_CHANGE = 3;

/** Every piece of evidence for a type, weighed by where it stands. */
export function collectVotes(cued: CuedReading): Vote[] {
  const { reading, folded, titleEnd } = cued;
  const clauses = cued.clauses.filter(
    ({ clause, hits }) => clause.role !== "prohibition" || anyTagged(hits, "discuss"),
  );
  const topic = topicOf(cued);
  const pivot = clauses.findLastIndex(({ hits }) => anyTagged(hits, "pivot"));
  const votes: Vote[] = [];
  let inAside = false;
  for (const [position, current] of clauses.entries()) {
    const aside = current.hits.find((hit) => isTagged(hit, "aside"));
    let share = current.clause.start < titleEnd ? SHARE.title : 1;
    if ((inAside || aside) && votes.length > 0) share *= SHARE.aside;
    if (position < pivot) share *= SHARE.withdrawn;
    for (const vote of clauseVotes(current, cued, topic)) {
      vote.weight *= titleEnd > 0 && isSideQuestion(vote) ? share * SHARE.questionInIssue : share;
      votes.push(vote);
    }
    inAside = aside !== undefined && aside.end >= current.clause.end - 1;
  }
  countWriteUpAsResearch(votes);
  if (titleEnd === 0) {
    const toldToGoAhead = cued.spoken.some((hit) => hit.leads && isTagged(hit, "goAhead"));
    putLastChangeFirst(votes);
    putChangesFirst(votes, toldToGoAhead);
  }
  return [...declaredType(folded), ...votes, ...readingVotes(reading)];
}

/** In "find out why, and write it down", the writing is part of the research. */
function countWriteUpAsResearch(votes: Vote[]): void {
  const inquiry = votes.findIndex(({ action }) => action === "inquire");
  if (inquiry < 0) return;
  for (const vote of votes.slice(inquiry)) if (vote.action === "document") vote.type = "research";
}

/** "See how the importer works, then build an exporter": the study is preamble to the change that follows it. */
function putLastChangeFirst(votes: Vote[]): void {
  const last = votes.findLast(({ action }) => action);
  if (!last || last.type === "research" || last.type === "documentation" || last.weight < CLEAR_CHANGE) return;
  for (const vote of votes) if (vote.action === "inquire") vote.weight *= SHARE.preamble;
}

/** Research changes nothing, so what is asked on the way to a change does not make the request research. */
function putChangesFirst(votes: Vote[], toldToGoAhead: boolean): void {
  const changes = votes.some(({ action, type, weight }) => action && type !== "research" && weight >= LEAST_CHANGE);
  const share = toldToGoAhead ? SHARE.withdrawn : changes ? SHARE.questionBesideChange : 1;
  for (const vote of votes) if (isSideQuestion(vote)) vote.weight *= share;
}

function isSideQuestion({ type, action }: Vote): boolean {
  return type === "research" && action !== "inquire";
}

function readingVotes({ pastes, losses, text }: Reading): Vote[] {
  const pasted = (["error", "log", "code"] as const).find((kind) => pastes.some((paste) => paste.kind === kind));
  const votes: Vote[] = pasted ? [{ type: "bug-fix", weight: PASTED[pasted], words: [] }] : [];
  const thrown = pasted === "error" ? null : THROWN.exec(text);
  if (thrown) votes.push({ type: "bug-fix", weight: WEIGHT.thrownName, words: [thrown[0].slice(1)] });
  // A loss, such as dropping a table, is a one-off operation.
  if (losses.length > 0) votes.push({ type: "quick-task", weight: WEIGHT.loss, words: [] });
  return votes;
}
