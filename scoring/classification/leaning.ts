import { type Leaning, REQUEST_TYPES, type RequestType, type Vote } from "./request-type.js";
import { SIGN_WEIGHTS } from "./sign-weights.js";
import { SIGN_GROUPS, type SignGroup, type Signs, type SignWeights } from "./signs.js";

/** A lighter sign is not worth showing as a keyword. */
const LEAST_SHOWN = 0.7;

type Rows = Record<SignGroup, Map<string, number[]>>;
const laidOut = new WeakMap<SignWeights, Rows>();

export function leaningOf(signs: Signs | undefined, table: SignWeights = SIGN_WEIGHTS): Leaning {
  if (!signs) return [];
  const rows = rowsOf(table);
  const leaning = REQUEST_TYPES.map(() => 0);
  for (const group of SIGN_GROUPS) {
    const strength = strengthOf(signs, group);
    for (const sign of signs[group].keys()) {
      const row = rows[group].get(sign);
      if (!row) continue;
      for (let at = 0; at < row.length; at++) leaning[at] = (leaning[at] as number) + (row[at] as number) * strength;
    }
  }
  return leaning;
}

/** The table is written to be read. Rows of numbers are several times faster to add up. */
function rowsOf(table: SignWeights): Rows {
  const layOut = (group: SignGroup): Map<string, number[]> =>
    new Map(
      Object.entries(table[group]).map(([sign, weights]) => [sign, REQUEST_TYPES.map((type) => weights[type] ?? 0)]),
    );
  const rows = laidOut.get(table) ?? { form: layOut("form"), phrase: layOut("phrase"), word: layOut("word") };
  laidOut.set(table, rows);
  return rows;
}

export function strengthOf(signs: Signs, group: SignGroup): number {
  return group === "form" ? 1 : signs.strength;
}

/** The prompt's words that lean clearly to a type. */
export function signVotes(signs: Signs | undefined, type: RequestType): Vote[] {
  const votes: Vote[] = [];
  for (const [sign, words] of signs?.phrase ?? []) {
    const weight = SIGN_WEIGHTS.phrase[sign]?.[type] ?? 0;
    if (weight >= LEAST_SHOWN) votes.push({ type, weight, words: [words] });
  }
  return votes;
}
