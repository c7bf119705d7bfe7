import * as z from "zod";
import { INPUT_LIMIT, tooLarge } from "../resolvers/text.js";
import {
  type Classification,
  type ClassifyOptions,
  classify as classifyText,
} from "../scoring/classification/classify.js";
import { type Confidence, type ScoreInput, score as scoreInput } from "../scoring/confidence.js";
import { DOUBT_KINDS } from "../scoring/doubts.js";
import type { RepositoryFacts } from "../scoring/repository-facts.js";
import { checked } from "./arguments.js";

const texts = z.array(z.string());
const criterion = z.union(
  [z.string(), z.object({ text: z.string(), anchor: z.string().optional() })],
  "expected text, or {text, anchor}",
);
const inputSchema = z.object({
  raw: z.string(),
  ac: z.array(criterion).nullish(),
  assumptions: texts.nullish(),
  answers: texts.nullish(),
  doubts: z.array(z.object({ kind: z.enum(DOUBT_KINDS), quote: z.string().optional() })).optional(),
  settled: z.array(z.object({ lead: z.string(), by: z.string() })).optional(),
  earlier: texts.optional(),
});
const factsSchema = z.object({ files: texts.optional(), stack: z.string().optional() }).optional();
const wordLists = z.record(z.string(), texts.optional()).optional();
const classifyOptionsSchema = z.object({ keywords: wordLists, domain_signals: wordLists }).optional();

function withinLimit(prompt: string): string {
  if (Buffer.byteLength(prompt) > INPUT_LIMIT) throw tooLarge("the prompt", INPUT_LIMIT);
  return prompt;
}

/** `prompts.map(classify)` passes each index as the second argument. */
function unlessIndex<Value>(value: Value): Value | undefined {
  return typeof value === "number" ? undefined : value;
}

/** How sure the gate can be of what a prompt wants. Pure: no model, I/O or clock. */
export function score(input: ScoreInput, facts?: RepositoryFacts): Confidence {
  const { raw, ac, assumptions, answers, ...read } = checked(inputSchema, input, "score takes {raw, ac, assumptions}");
  return scoreInput(
    { raw: withinLimit(raw), ac: ac ?? [], assumptions: assumptions ?? [], answers: answers ?? [], ...read },
    checked(factsSchema, unlessIndex(facts), "the repository's facts"),
  );
}

/** What kind of work a prompt asks for, how much of it, and whether to plan first. Pure: no model, I/O or clock. */
export function classify(prompt: string, options?: ClassifyOptions): Classification {
  // The caller's own object goes on, not zod's copy: a project's words are compiled once for each object.
  const given = unlessIndex(options);
  checked(classifyOptionsSchema, given, "the options");
  return classifyText(withinLimit(checked(z.string(), prompt, "the prompt")), given);
}
