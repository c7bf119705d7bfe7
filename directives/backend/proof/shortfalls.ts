import { holds, isLeftToTheEye } from "./reasons.js";
import type { Standing } from "./standing.js";

export interface Shortfall {
  /** Counted from 1. Absent for a problem of the whole run. */
  criterion?: number;
  /** A problem's code, or the criterion's shortcoming or status. */
  id: string;
  text: string;
  /** It keeps the run from SUCCESS. Any other only keeps it from being verified. */
  blocks: boolean;
  output?: string;
}

/** What is neither shown nor accepted. */
export function shortfallsOf({ criteria, problems }: Standing, needsEvidence: boolean): Shortfall[] {
  const unmet = criteria.flatMap((criterion, index): Shortfall[] => {
    const { text, status, shortcoming, evidence, accepted } = criterion;
    if (holds(criterion) || accepted || isLeftToTheEye(criterion)) return [];
    const why = [evidence?.command && `\`${evidence.command}\``, evidence?.note ?? "no test or check is given"];
    return [
      {
        criterion: index + 1,
        id: shortcoming ?? status,
        text: `Criterion ${index + 1}, ${status} (${why.filter(Boolean).join(": ")}): ${text}`,
        blocks: status === "unverified" ? needsEvidence : status !== "passing",
        output: status === "failed" || status === "could-not-run" ? evidence?.output : undefined,
      },
    ];
  });
  const open = problems.filter(({ accepted }) => !accepted);
  return [...open.map(({ code, text }) => ({ id: code, text, blocks: true })), ...unmet];
}
