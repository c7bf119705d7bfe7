import * as z from "zod";

/** What the user settled at a halt. The job is planned afresh from the request and all of these. */
export const decisionSchema = z.discriminatedUnion("type", [
  /** More words for the prompt. `settles` names the conflict that they resolve. */
  z.object({ type: z.literal("add"), text: z.string(), topic: z.string().optional(), settles: z.string().optional() }),
  z.object({ type: z.literal("drop"), clause: z.string(), quote: z.string(), kept: z.string() }),
  z.object({ type: z.literal("allow"), settles: z.string() }),
  /** Starts over with another prompt or another change. An empty change is none. */
  z.object({ type: z.literal("restate"), prompt: z.string().optional(), change: z.string().optional() }),
]);
export type Decision = z.infer<typeof decisionSchema>;

export const questionSchema = z.object({
  status: z.enum(["BLOCKED", "FAIL"]),
  code: z.string(),
  question: z.string(),
  /** An option with no decision invites a typed answer. */
  options: z.array(z.object({ label: z.string(), decision: decisionSchema.optional() })),
  /** What a typed answer is. */
  typed: z.enum(["add", "prompt", "change"]),
  topic: z.string().optional(),
  settles: z.string().optional(),
});
export type Question = z.infer<typeof questionSchema>;

export function typedDecision({ typed, topic, settles }: Question, text: string): Decision {
  return typed === "add" ? { type: "add", text, topic, settles } : { type: "restate", [typed]: text };
}

export function blocked(
  code: string,
  question: string,
  typed: Question["typed"],
  options: Question["options"],
): Question {
  return { status: "BLOCKED", code, question, options, typed };
}
