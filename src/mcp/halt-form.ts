import {
  acceptedContent,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { RunView } from "../engine/run-view.js";

const FORM = "halt";
const formSchema = z.object({ choice: z.string().optional(), text: z.string().optional() });

/** Asks the user directly, so that the answer is theirs and not their agent's. */
export function haltForm({ run, text }: RunView, halt: NonNullable<RunView["halt"]>): InputRequiredResult {
  const choices = halt.options.filter((_, index) => !halt.needs_text.includes(index + 1));
  const properties = {
    ...(choices.length > 0 && { choice: { type: "string", title: "Choose", enum: choices } as const }),
    text: { type: "string", title: "Or answer in your own words" } as const,
  };
  return inputRequired({
    inputRequests: { [FORM]: inputRequired.elicit({ message: text, requestedSchema: { type: "object", properties } }) },
    requestState: `${run} ${halt.id}`,
  });
}

interface FormReply {
  run: string;
  halt: string;
  /** Absent when the form was declined, cancelled or left empty, none of which is consent. */
  answer: string | undefined;
}

/** The client calls the same tool again once the user has dealt with the form. */
export function formReply({ mcpReq }: ServerContext): FormReply | undefined {
  const state = mcpReq.requestState();
  const [run, halt] = typeof state === "string" ? state.split(" ") : [];
  if (!run || !halt) return undefined;
  const content = acceptedContent(mcpReq.inputResponses, FORM, formSchema);
  return { run, halt, answer: content?.text?.trim() || content?.choice || undefined };
}
