import type { Cue } from "../lexicons/request-cues.js";
import { countWords } from "../text/letters.js";
import { isTagged } from "../text/tags.js";
import type { CuedReading } from "./cues.js";
import type { Hit } from "./hits.js";
import type { RequestType } from "./request-type.js";

export interface Complexity {
  /** 1 to 10. */
  score: number;
  level: "simple" | "medium" | "complex";
  reasoning: string;
}

interface ComplexityFacts {
  type: RequestType;
  /** How many things the prompt asks to have done. */
  actions: number;
  namedFiles: number;
}

type Term = readonly [points: number, why: string];

const BASE: Record<RequestType, number> = {
  pipeline: 2,
  "bug-fix": 1,
  feature: 2,
  improvement: 1,
  research: 2,
  frontend: 1,
  documentation: 0,
  "quick-task": 0,
};

const MOST_AMPLIFIERS = 2;
/** The most characters between "all" and "files" in "all of the test files". */
const SWEEP_REACH = 16;

export function measureComplexity(cued: CuedReading, { type, actions, namedFiles }: ComplexityFacts): Complexity {
  const hits = cued.spoken;
  const find = (cue: Cue): Hit | undefined => hits.find((hit) => isTagged(hit, cue));
  const everywhere = find("everywhere") ?? hits.find((hit, position) => sweepsCode(hit, hits, position));
  const bothEnds = Boolean(find("backend") && (find("widget") ?? find("looks")));
  const layers = (["widget", "backend", "pipeline", "tests", "docs"] as const).filter(find).length;
  const terms: Term[] = [
    [BASE[type], `base for ${type}`],
    lengthTerm(cued),
    everywhere ? [3, "many files implied"] : filesTerm(namedFiles, layers),
    // One mechanical action is no broader for being repeated in many files.
    breadthTerm(actions, type !== "quick-task" && (bothEnds || everywhere !== undefined)),
    ...amplifiers(hits, bothEnds).slice(0, MOST_AMPLIFIERS),
  ];
  const sum = terms.reduce((total, [points]) => total + points, 0);
  const score = Math.min(10, Math.max(1, sum));
  const counted = terms.filter(([points], position) => points > 0 || position === 0);
  const working = counted.map(([points, why]) => `${points} (${why})`).join(" + ");
  return {
    score,
    level: score >= 7 ? "complex" : score >= 4 ? "medium" : "simple",
    reasoning: sum === score ? `${working} = ${score}` : `${working}, held to ${score}`,
  };
}

function sweepsCode(hit: Hit, hits: readonly Hit[], position: number): boolean {
  if (!isTagged(hit, "sweep")) return false;
  return hits
    .slice(position + 1, position + 4)
    .some((next) => isTagged(next, "unit") && next.start - hit.end <= SWEEP_REACH);
}

/** A pasted log makes a prompt long, not the work. */
function lengthTerm({ folded, clauses }: CuedReading): Term {
  const words = Math.ceil(clauses.reduce((sum, { clause }) => sum + countWords(folded, clause.start, clause.end), 0));
  return [words > 80 ? 3 : words >= 25 ? 1 : 0, `${words} words`];
}

/** Each layer that the prompt speaks of implies a file. */
function filesTerm(named: number, layers: number): Term {
  const files = Math.max(named, layers);
  return [files > 4 ? 3 : files >= 2 ? 1 : 0, `${files} files ${named >= layers ? "named" : "implied"}`];
}

function breadthTerm(actions: number, crossCutting: boolean): Term {
  return crossCutting ? [2, "cross-cutting"] : [actions > 1 ? 1 : 0, "several actions"];
}

function amplifiers(hits: readonly Hit[], bothEnds: boolean): Term[] {
  const sweep = hits.find((hit) => isTagged(hit, "sweep", "everywhere"));
  const technologies = new Set(hits.filter((hit) => isTagged(hit, "technology")).map((hit) => hit.text.toLowerCase()));
  const terms: Term[] = [];
  if (sweep) terms.push([1, `"${sweep.text}"`]);
  if (bothEnds) terms.push([1, "back end and front end"]);
  if (technologies.size >= 3) terms.push([1, `${technologies.size} technologies`]);
  return terms;
}
