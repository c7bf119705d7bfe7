import type { Action, Cue } from "../lexicons/request-cues.js";
import type { ClauseRole } from "../reading/reading.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { type CuedClause, type CuedReading, endsInQuestionMark } from "./cues.js";
import type { Hit } from "./hits.js";
import { imperativeVote } from "./imperative-votes.js";
import { findImperatives, type Imperative } from "./imperatives.js";
import type { RequestType, Vote } from "./request-type.js";
import type { Topic } from "./topic.js";
import { SHARE, WEIGHT } from "./weights.js";

/** After one of these, trouble is still a report: "look at the crash". */
const ON_TROUBLE: readonly Action[] = ["repair", "inspect", "vague", "operate"];

const STATEMENTS: Partial<Record<ClauseRole, [RequestType, number]>> = {
  symptom: ["bug-fix", WEIGHT.symptom],
  context: ["bug-fix", WEIGHT.statement],
  expectation: ["feature", WEIGHT.expectation],
  request: ["feature", WEIGHT.request],
};

const SUBJECT_TYPES: [Cue, RequestType][] = [
  ["advice", "research"],
  ["looks", "frontend"],
  ["docs", "documentation"],
  ["quality", "improvement"],
  ["stage", "pipeline"],
  ["pipeline", "pipeline"],
];

/** What one clause says about the type. */
export function clauseVotes(cued: CuedClause, whole: CuedReading, topic: Topic): Vote[] {
  const votes: Vote[] = [];
  const hint = (cue: Cue, type: RequestType, weight: number): void => {
    const hit = cued.hits.find((found) => isTagged(found, cue));
    if (hit) votes.push({ type, weight, words: [hit.text] });
  };
  if (cued.form === "comment") return votes;
  hint("report", "bug-fix", WEIGHT.report);
  hint("proposal", "feature", WEIGHT.proposal);
  if (cued.form) return votes;
  hint("help", "research", whole.titleEnd > 0 ? WEIGHT.helpInIssue : WEIGHT.help);
  hint("discuss", "research", WEIGHT.discuss);
  const wished = subjectType(cued.hits);
  hint("wish", wished ?? "feature", wished === "documentation" ? WEIGHT.wishForDocs : WEIGHT.wish);
  hint("looks", "frontend", WEIGHT.looks);
  hint("shape", "frontend", WEIGHT.shape);
  hint("quality", "improvement", WEIGHT.quality);
  hint("docs", "documentation", WEIGHT.docs);
  hint("pipeline", "pipeline", WEIGHT.pipeline);
  hint("stage", "pipeline", WEIGHT.pipeline);
  hint("code", "improvement", WEIGHT.code);
  hint("widget", "frontend", WEIGHT.widget);
  const orders = findImperatives(cued, whole);
  for (const order of orders) votes.push(imperativeVote(order, topic));
  const inIssue = whole.titleEnd > 0;
  const trouble = troubleVote(cued, orders);
  const plea = !inIssue && (trouble || topic.trouble) ? pleaVote(cued) : undefined;
  const question = plea ?? questionVote(cued, orders);
  if (question && !plea) question.weight *= questionShare(cued, whole, topic.trouble && !inIssue);
  for (const vote of [trouble, question, statementVote(cued, orders)]) if (vote) votes.push(vote);
  return votes;
}

function troubleVote({ hits, asks }: CuedClause, orders: Imperative[]): Vote | undefined {
  const fault = hits.find((hit) => isTagged(hit, "fault"));
  const sign = fault ?? hits.find((hit) => isTagged(hit, "amiss"));
  if (!sign) return undefined;
  const why = hits.find((hit) => isTagged(hit, "why"));
  if (why) return { type: "bug-fix", weight: WEIGHT.why, words: [why.text, sign.text] };
  const inOrder = orders.some(
    ({ action, certain, start }) => certain && start < sign.start && !ON_TROUBLE.includes(action),
  );
  const inQuestion = asks && !hits.some((hit) => hit.start > sign.start && hit.leads && isTagged(hit, "remedy"));
  const weight = (fault ? WEIGHT.fault : WEIGHT.amiss) * (inOrder || inQuestion ? SHARE.unreportedTrouble : 1);
  return { type: "bug-fix", weight, words: [sign.text] };
}

/** Put to an agent about something broken, "why?" and "what now?" ask for the fix. */
function pleaVote({ hits }: CuedClause): Vote | undefined {
  const plea = hits.find((hit) => isTagged(hit, "why", "remedy"));
  return plea && { type: "bug-fix", weight: WEIGHT.remedy, words: [plea.text] };
}

function questionVote({ clause, hits, asks }: CuedClause, orders: Imperative[]): Vote | undefined {
  if (orders.some(({ action, certain }) => certain && action !== "inspect")) return undefined;
  if (anyTagged(hits, "tagQuestion")) return undefined;
  const opener = hits.find((hit) => isTagged(hit, "advice") || (hit.leads && isTagged(hit, "question")));
  const vote = (weight: number): Vote => ({ type: "research", weight, words: opener ? [opener.text] : [] });
  if (asks) return vote(opener ? WEIGHT.question : WEIGHT.bareQuestion);
  if (opener && isTagged(opener, "advice")) return vote(WEIGHT.advice);
  const seemsToAsk = clause.role === "question" || endsInQuestionMark(clause);
  return seemsToAsk && orders.length === 0 ? vote(WEIGHT.bareQuestion) : undefined;
}

function questionShare({ clause }: CuedClause, { folded }: CuedReading, besideTrouble: boolean): number {
  // "…, which is odd" has a question word and is no question.
  const inPassing = folded[clause.start - 2] === "," && !endsInQuestionMark(clause);
  return (besideTrouble ? SHARE.questionBesideTrouble : 1) * (inPassing ? SHARE.questionInPassing : 1);
}

/** People seldom describe to an agent what works, so a bare statement is most likely a symptom. */
function statementVote({ clause, hits, asks }: CuedClause, orders: Imperative[]): Vote | undefined {
  const statement = STATEMENTS[clause.role];
  if (!statement || asks || orders.some((order) => order.certain)) return undefined;
  const says = (cue: Cue): boolean => anyTagged(hits, cue);
  const [type, weight] = statement;
  if (says("fault")) return { type, weight, words: [] };
  // "Managers can approve a refund" tells what is to become possible.
  if (!says("amiss") && clause.words.some(({ key }) => key === "can")) return { type: "feature", weight, words: [] };
  return { type: subjectType(hits) ?? (says("amiss") ? "bug-fix" : type), weight, words: [] };
}

/** The type that a clause's subject points to, for a wish or a statement with no verb to go by. */
function subjectType(hits: readonly Hit[]): RequestType | undefined {
  for (const hit of hits) {
    if (isTagged(hit, "source", "detail") || hit.action === "behave") break;
    const found = SUBJECT_TYPES.find(([cue]) => isTagged(hit, cue));
    if (found) return found[1];
  }
  return undefined;
}
