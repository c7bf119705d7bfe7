import * as z from "zod";
import { parseJson } from "../../resolvers/text.js";
import type { TokenUsage } from "../../skills/model.js";
import { failure, NO_TOKENS, type ProviderReply } from "./provider.js";

const count = z.number().nonnegative().catch(0);

/** Both providers report tokens in the Messages API's form. A local server may report none. */
export const usageSchema: z.ZodType<TokenUsage> = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
  })
  .transform((usage) => ({
    input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
    output: usage.output_tokens,
  }))
  .catch(NO_TOKENS);

/** A server without structured output sends the object bare, in a fence, or after some words or its thoughts. */
function jsonIn(text: string): unknown {
  const answer = text.trimStart().startsWith("<think>") ? text.slice(text.indexOf("</think>") + 1) : text;
  const fenced = answer.slice(Math.max(answer.indexOf("```"), 0), answer.lastIndexOf("```"));
  const object = (part: string): unknown => parseJson(part.slice(part.indexOf("{"), part.lastIndexOf("}") + 1));
  return object(answer) ?? object(fenced);
}

/** The stop reason is looked at first, since a cut or refused reply can still hold valid JSON. */
export function replyFrom(stopReason: string | null | undefined, text: string, usage: TokenUsage): ProviderReply {
  if (stopReason === "refusal") return failure("refusal", "the model declined to answer", usage);
  if (stopReason === "max_tokens" || stopReason === "model_context_window_exceeded") {
    return failure("truncated", `the reply was cut short (${stopReason})`, usage);
  }
  if (stopReason === "schema_enforcement_failed") {
    return failure("malformed", "the endpoint could not hold the reply to its schema", usage);
  }
  const json = jsonIn(text);
  return json === undefined ? failure("malformed", "the reply holds no JSON object", usage) : { ok: true, json, usage };
}
