import { InputError } from "../../resolvers/input-error.js";
import { conflictQuestion } from "../../skills/prompt-structurer/conflicts/resolve.js";
import type { Job } from "../../skills/prompt-structurer/job.js";
import type { Reply } from "../../skills/prompt-structurer/passes.js";
import { type Decision, type Question, typedDecision } from "../../skills/prompt-structurer/question.js";
import { oneLine } from "../../skills/wording.js";
import { parseReply } from "../reply.js";
import type { Halt } from "../step.js";

const MOST_OPTIONS = 4;

/** The question behind a model's or the agent's BLOCKED or FAIL. */
export function questionIn({ status, question = "", options = [], conflict = [] }: Reply, { clauses }: Job): Question {
  const [a, b] = conflict
    .flatMap((id) => clauses.filter((clause) => clause.id === id))
    .map((clause) => ({ clause, quote: clause.text }));
  if (status === "FAIL" && a && b) return conflictQuestion([a, b]);
  const topic = oneLine(question) || "Two rules contradict each other. Which holds?";
  const offered = options.slice(0, MOST_OPTIONS).map(oneLine);
  return {
    status: status === "FAIL" ? "FAIL" : "BLOCKED",
    code: status === "FAIL" ? "contradiction" : "missing-choice",
    question: topic,
    options: [
      ...offered.map((text) => ({ label: text, decision: { type: "add" as const, text, topic } })),
      { label: "Type an answer" },
    ],
    typed: "add",
    topic,
  };
}

export function haltOf({ code, question, options }: Question): Halt {
  const needs_text = options.flatMap(({ decision }, at) => (decision ? [] : [at + 1]));
  return { code, question, options: [...options.map(({ label }) => label), "Abandon"], needs_text };
}

/** A bare "yes" chooses nothing here, unless the refiner's own question can be answered so. */
export function decisionIn(text: string, question: Question): Decision | "abandon" {
  const { options } = haltOf(question);
  const reply = parseReply(text, options);
  if (reply.kind === "abandon" || (reply.kind === "option" && reply.number === options.length)) return "abandon";
  if (reply.kind === "text" || (reply.kind !== "option" && question.topic)) return typedDecision(question, text);
  const option = reply.kind === "option" ? question.options[reply.number - 1] : undefined;
  if (option?.decision) return option.decision;
  throw new InputError(
    "usage",
    option
      ? `that option needs your words: ${option.label}`
      : `reply with a number from 1 to ${options.length}, or with text`,
  );
}
