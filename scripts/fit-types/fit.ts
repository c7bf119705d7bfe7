import { strengthOf } from "../../scoring/classification/leaning.js";
import { REQUEST_TYPES, totalFor } from "../../scoring/classification/request-type.js";
import { SIGN_GROUPS, type SignWeights } from "../../scoring/classification/signs.js";
import type { Example } from "./examples.js";

/** The L1 penalty keeps the table small, and the L2 penalty its weights. */
const L1 = 4;
const L2 = 6;
/** Log odds for each point of a vote. */
const SCALE = 0.75;
const ROUNDS = 200;
const STEP = 0.5;
const LEAST_WEIGHT = 0.15;

/** A sign's weight for one type, with what the descent keeps about it. */
interface Cell {
  weight: number;
  slope: number;
  squaredSlopes: number;
}

/** One type, as an answer to one example. */
interface Choice {
  isRight: boolean;
  voted: number;
  count: number;
  terms: { cell: Cell; strength: number }[];
}

/** Multinomial logistic regression on top of the votes, by proximal AdaGrad. The same examples give the same table. */
export function fit(examples: readonly Example[]): SignWeights {
  const cells = new Map<string, Cell[]>();
  const cellsOf = (key: string): Cell[] => {
    const row = cells.get(key) ?? REQUEST_TYPES.map(() => ({ weight: 0, slope: 0, squaredSlopes: 1e-3 }));
    cells.set(key, row);
    return row;
  };
  const cases = examples.flatMap(({ type, votes, signs, count }) => {
    if (!signs) return [];
    const rows = SIGN_GROUPS.flatMap((group) =>
      [...signs[group].keys()].map((sign) => ({
        row: cellsOf(`${group}:${sign}`),
        strength: strengthOf(signs, group),
      })),
    );
    return REQUEST_TYPES.map((each, at) => ({
      isRight: each === type,
      voted: totalFor(each, votes) * SCALE,
      count,
      terms: rows.map(({ row, strength }) => ({ cell: row[at] as Cell, strength })),
    }));
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (let at = 0; at < cases.length; at += REQUEST_TYPES.length)
      addSlopes(cases.slice(at, at + REQUEST_TYPES.length));
    for (const row of cells.values()) row.forEach(descend);
  }
  return tabulate(cells);
}

function addSlopes(choices: readonly Choice[]): void {
  const odds = choices.map(({ voted, terms }) =>
    Math.exp(terms.reduce((sum, { cell, strength }) => sum + cell.weight * strength, voted)),
  );
  const total = odds.reduce((sum, each) => sum + each);
  for (const [at, { isRight, count, terms }] of choices.entries()) {
    const error = (odds[at] as number) / total - Number(isRight);
    for (const { cell, strength } of terms) cell.slope += error * strength * count;
  }
}

function descend(cell: Cell): void {
  const slope = cell.slope + L2 * cell.weight;
  cell.slope = 0;
  cell.squaredSlopes += slope ** 2;
  const step = STEP / Math.sqrt(cell.squaredSlopes);
  const moved = cell.weight - step * slope;
  cell.weight = Math.sign(moved) * Math.max(0, Math.abs(moved) - step * L1);
}

/** In the units of a vote, to one decimal. */
function tabulate(cells: Map<string, Cell[]>): SignWeights {
  const table: SignWeights = { form: {}, phrase: {}, word: {} };
  for (const key of [...cells.keys()].sort()) {
    const [group, sign] = key.split(":") as [keyof SignWeights, string];
    const weights = REQUEST_TYPES.map((type, at) => [type, (cells.get(key)?.[at]?.weight ?? 0) / SCALE] as const)
      .filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT)
      .sort(([, a], [, b]) => b - a)
      .map(([type, weight]) => [type, Number(weight.toFixed(1))]);
    if (weights.length > 0) table[group][sign] = Object.fromEntries(weights);
  }
  return table;
}
