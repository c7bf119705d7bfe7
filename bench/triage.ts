import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Call, peakMemory } from "./measure.js";
import { Project } from "./project.js";
import { atMost, type Row } from "./row.js";

const LONGEST_SHORT_PROMPT = 140;
const [FEW, MANY] = [20_000, 60_000];
const ROWS_A_SECOND = 10_000;
const MOST_GROWTH = 1.25;

/** The labelled prompts, in all their languages. */
function shortPrompts(): string[] {
  return readFileSync("data/prompts-tune.jsonl", "utf8")
    .trim()
    .split("\n")
    .map((line): string => JSON.parse(line).text)
    .filter((text) => text.length <= LONGEST_SHORT_PROMPT);
}

export function triage(scratch: string): Row[] {
  const project = new Project(join(scratch, "triage"));
  const prompts = shortPrompts();
  const measure = (rows: number): { seconds: number; memory: number } => {
    const lines = Array.from({ length: rows }, (_, id) => JSON.stringify({ id, text: prompts[id % prompts.length] }));
    const file = project.write("prompts.jsonl", lines.join("\n"));
    const call: Call = { ...project.command("triage", "--json", file), discardsOutput: true };
    const start = performance.now();
    const memory = peakMemory(call, scratch);
    return { seconds: (performance.now() - start) / 1000, memory };
  };
  const [few, many] = [measure(FEW), measure(MANY)];
  const rate = Math.round(MANY / many.seconds);
  const count = (rows: number): string => rows.toLocaleString("en");
  return [
    {
      what: `\`triage --json\`, ${count(MANY)} short prompts`,
      measured: `${count(rate)} a second`,
      target: { text: `${count(ROWS_A_SECOND)} a second`, met: rate >= ROWS_A_SECOND },
    },
    {
      what: `\`triage\`, peak memory, ${count(FEW)} to ${count(MANY)} prompts`,
      measured: `${Math.round(few.memory)} MB to ${Math.round(many.memory)} MB`,
      target: atMost(many.memory / few.memory, MOST_GROWTH, `flat (${MOST_GROWTH}×)`),
    },
  ];
}
