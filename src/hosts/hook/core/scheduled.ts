import * as z from "zod";
import { parseJson } from "../../../../resolvers/text.js";
import type { ScheduledPrompt } from "../protocol.js";
import type { Conversation } from "./conversation.js";

const scheduleSchema = z
  .array(z.object({ text: z.string(), whole: z.boolean(), due: z.number().optional() }))
  .catch([]);

/** A scheduled prompt arrives like a typed one. The host lists them only as a turn ends, so that list is kept. */
export function keepSchedule(conversation: Conversation, scheduled: ScheduledPrompt[] = []): void {
  const text = JSON.stringify(scheduled);
  if (text !== (conversation.read("schedule") ?? "[]")) conversation.save("schedule", text);
}

export function isScheduled(conversation: Conversation, prompt: string): boolean {
  const sent = prompt.trim();
  return scheduleSchema.parse(parseJson(conversation.read("schedule") ?? "[]")).some(({ text, whole, due }) => {
    if (text === "") return due !== undefined && due <= conversation.session.now().getTime();
    return whole ? sent === text : sent.startsWith(text);
  });
}
