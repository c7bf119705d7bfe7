import { ACTIONS, type Action, type Subject } from "../lexicons/request-types/lexicon.js";
import { type CuedClause, type Hit, has, isForbidden } from "./cues.js";
import type { RequestType, Vote } from "./request-type.js";

type Outcome = readonly [RequestType, number];

/** What a verb asks for: by the first of these subjects that its object holds, else `alone`. */
type Rule = Partial<Record<Subject, Outcome>> & { alone: Outcome };

const RULES: Record<Action, Rule> = {
  repair: { docs: ["documentation", 3], looks: ["frontend", 4], alone: ["bug-fix", 4] },
  build: {
    stage: ["pipeline", 5],
    pipeline: ["pipeline", 6],
    docs: ["documentation", 4],
    tests: ["improvement", 3],
    backend: ["feature", 4],
    looks: ["frontend", 3.5],
    trivia: ["quick-task", 3],
    quality: ["improvement", 3],
    alone: ["feature", 3.5],
  },
  improve: {
    pipeline: ["pipeline", 6],
    docs: ["documentation", 4],
    looks: ["frontend", 4],
    alone: ["improvement", 3.5],
  },
  adjust: {
    stage: ["pipeline", 5],
    pipeline: ["pipeline", 6],
    docs: ["documentation", 4],
    looks: ["frontend", 3.5],
    quality: ["improvement", 3],
    trivia: ["quick-task", 2.5],
    backend: ["feature", 2],
    widget: ["frontend", 2.5],
    alone: ["quick-task", 1.2],
  },
  operate: { alone: ["quick-task", 2.2] },
  remove: {
    stage: ["pipeline", 5],
    pipeline: ["pipeline", 5],
    looks: ["frontend", 3],
    docs: ["documentation", 2.5],
    quality: ["improvement", 3],
    widget: ["frontend", 2.5],
    alone: ["quick-task", 2.2],
  },
  document: { alone: ["documentation", 3] },
  restyle: { alone: ["frontend", 3.5] },
  inquire: { alone: ["research", 3.5] },
  inspect: { alone: ["research", 1.2] },
};

const TYPO = /typo|spel|tippfehler|errata|digita|coquille|frappe|опечат|错别字|拼写|誤字|タイポ|import|lint|indent/i;

/** One vote for each verb that gives an order. */
export function actionVotes({ clause, hits }: CuedClause, verbLast: boolean): Vote[] {
  const verbs = hits.flatMap((hit, position) => {
    const action = ACTIONS.find((known) => has(hit, known));
    const orders = hit.leads || hit.native || hit.start === clause.verb?.start;
    return action && orders && !isForbidden(hits, position) ? [{ hit, action, position }] : [];
  });
  return verbs.map(({ hit, action, position }, order) => {
    const from = verbLast ? (verbs[order - 1]?.position ?? -1) + 1 : position + 1;
    const object = hits.slice(from, verbs[order + 1]?.position);
    return voteFor(action, hit, withoutSources(object));
  });
}

function voteFor(action: Action, verb: Hit, object: Hit[]): Vote {
  const typo = action === "repair" && object.find((hit) => has(hit, "trivia") && TYPO.test(hit.text));
  if (typo) return { type: "quick-task", weight: 5, words: [verb.text, typo.text], action: true };
  const rule = RULES[action];
  for (const subject of Object.keys(rule) as (Subject | "alone")[]) {
    const noun = subject !== "alone" && object.find((hit) => hit !== verb && has(hit, subject));
    const outcome = rule[subject];
    if (noun && outcome) return { type: outcome[0], weight: outcome[1], words: [verb.text, noun.text], action: true };
  }
  return { type: rule.alone[0], weight: rule.alone[1], words: [verb.text], action: action !== "inspect" };
}

/** In "build it as described in the design doc", the document is not what gets built. */
function withoutSources(object: Hit[]): Hit[] {
  const source = object.findIndex((hit) => has(hit, "source"));
  return source < 0 ? object : object.filter((hit, position) => position < source || !has(hit, "docs"));
}
