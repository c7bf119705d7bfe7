import type { Assessment } from "../../scoring/confidence.js";
import { clip } from "../excerpt.js";

export interface Restatement {
  goal: string;
  criteria: string[];
}

export function restate({ reading }: Assessment): Restatement {
  const asked = reading.clauses.filter(({ role }) => ["request", "question", "symptom"].includes(role));
  const criteria = reading.clauses.filter(({ role }) => role === "expectation").map(({ text }) => text);
  return { goal: clip((asked[0] ?? reading.clauses[0] ?? reading).text, 300), criteria };
}
