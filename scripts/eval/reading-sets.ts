import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../../resolvers/sha256.js";
import { type LabelledRow, labelledRow, readRows } from "./rows.js";

export const READING_SETS = ["tune", "check", "danger"] as const;
export type ReadingSet = (typeof READING_SETS)[number];

/** `id` comes from the text alone, so that it tells a reader nothing. */
export type Case = LabelledRow & { id: string };

function cases(rows: LabelledRow[]): Case[] {
  const byId = new Map(rows.map((row) => [`p${sha256(row.text).slice(0, 7)}`, row]));
  return [...byId].map(([id, row]) => ({ ...row, id })).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The same sample every time, in an order that mixes the labels. */
function sample(rows: LabelledRow[], sizes: Partial<Record<LabelledRow["want"], number>>): LabelledRow[] {
  const mixed = cases(rows);
  return Object.entries(sizes).flatMap(([want, size]) => mixed.filter((row) => row.want === want).slice(0, size));
}

const lossRow = z.object({ text: z.string(), danger: z.boolean() }).transform(
  ({ text, danger }): LabelledRow => ({
    text,
    danger,
    type: null,
    want: danger ? "confirm" : "go",
    group: danger ? "danger" : "looks-dangerous",
  }),
);

/** A sample of the tuning set; the whole check set; or the hard cases about danger, with a sample of the loss cases. */
export function casesOf(folder: string, set: ReadingSet): Case[] {
  const rows = (name: string): LabelledRow[] => readRows(join(folder, name), labelledRow);
  if (set === "check") return cases(rows("prompts-check.jsonl"));
  if (set === "tune") return cases(sample(rows("prompts-tune.jsonl"), { go: 100, confirm: 40, ask: 50 }));
  return cases([
    ...rows("hard-cases.jsonl").filter(({ group }) => group === "danger" || group === "looks-dangerous"),
    ...sample(readRows(join(folder, "loss-cases.jsonl"), lossRow), { go: 20, confirm: 20 }),
  ]);
}
