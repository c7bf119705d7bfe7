import { isUnspaced } from "../text/letters.js";
import { isTagged } from "../text/tags.js";
import type { CuedReading } from "./cues.js";
import { isForbidden } from "./hits.js";
import type { RequestType } from "./request-type.js";

export type PlanType = "full" | "debug" | "refactor" | "research";
export type PlanOverride = "on" | "off";

const PLAN_TYPES: Partial<Record<RequestType, PlanType>> = {
  "bug-fix": "debug",
  improvement: "refactor",
  research: "research",
};
const PLANNED_ONLY_WHEN_COMPLEX: readonly RequestType[] = ["frontend", "documentation", "quick-task"];
const GOES_ON = /^ *[\p{L}\p{N}-]/u;

/** The kind of plan that the request needs, if any. The user's own words come first. */
export function choosePlan(type: RequestType, complex: boolean, override: PlanOverride | null): PlanType | null {
  const plans = override ? override === "on" : complex || !PLANNED_ONLY_WHEN_COMPLEX.includes(type);
  return plans ? (PLAN_TYPES[type] ?? "full") : null;
}

/** The user's last word on planning. It must open or close a clause: "accounts on no plan are free" says nothing. */
export function findOverride({ folded, clauses }: CuedReading): PlanOverride | null {
  let override: PlanOverride | null = null;
  for (const { hits } of clauses) {
    for (const [position, hit] of hits.entries()) {
      if (!isTagged(hit, "noPlan", "planFirst") || isForbidden(hits, position)) continue;
      const closes = !GOES_ON.test(folded.slice(hit.end, hit.end + 3));
      if (hit.leads || closes || isUnspaced(folded, hit.start)) override = isTagged(hit, "noPlan") ? "off" : "on";
    }
  }
  return override;
}
