import { setTimeout as sleep } from "node:timers/promises";
import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import { messageOf } from "../../resolvers/input-error.js";
import type { Environment } from "../settings/locations.js";
import type { Settings } from "../settings/schema.js";
import { codeForStatus, failure, type Provider, type ProviderReply, type ProviderRequest } from "./provider.js";
import { replyFrom, usageSchema } from "./reply.js";

const PUBLIC_ENDPOINT = "https://api.anthropic.com";
/** Thinking counts against it too. The SDK insists on streaming from about 21,000. */
const MAX_TOKENS = 16_000;
const RETRY_PAUSE_MS = 250;
/** Someone is waiting at a prompt, so a server that asks for a longer pause is given up on. */
const LONGEST_PAUSE_MS = 2000;

type Body = Anthropic.MessageCreateParamsNonStreaming;

const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: usageSchema,
});

function readMessage(body: unknown): ProviderReply {
  const message = messageSchema.safeParse(body);
  if (!message.success) return failure("malformed", "the endpoint did not answer with a Messages API message");
  const { content, stop_reason, usage } = message.data;
  return replyFrom(stop_reason, content.map(({ type, text }) => (type === "text" ? text : "")).join(""), usage);
}

async function requestBody({ model, system, user, jsonSchema }: ProviderRequest, ownEndpoint: boolean): Promise<Body> {
  const { jsonSchemaOutputFormat } = await import("@anthropic-ai/sdk/helpers/json-schema");
  const { type, schema } = jsonSchemaOutputFormat({ ...jsonSchema, type: "object" });
  // A local server may ignore `output_config`, and then the system text is all that its model sees.
  const shape = ownEndpoint ? `\n\nReply with one JSON object of this schema:\n${JSON.stringify(schema)}` : "";
  return {
    model,
    max_tokens: MAX_TOKENS,
    system: system + shape,
    messages: [{ role: "user", content: user }],
    output_config: { format: { type, schema } },
  };
}

const errorSchema = z.object({
  status: z.number().optional().catch(undefined),
  headers: z.instanceof(Headers).optional().catch(undefined),
  error: z
    .object({ error: z.object({ message: z.string() }) })
    .optional()
    .catch(undefined),
});

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

function readError(thrown: unknown): { reply: ProviderReply; pauseMs: number; message: string } {
  const { status, headers, error } = errorSchema.catch({}).parse(thrown);
  const message = error ? `HTTP ${status}: ${error.error.message}` : messageOf(rootCause(thrown));
  const code = codeForStatus(status);
  const passing = (code === "rate-limit" || code === "unavailable") && headers?.get("x-should-retry") !== "false";
  const pauseMs = passing ? Number(headers?.get("retry-after") ?? 0) * 1000 || RETRY_PAUSE_MS : Infinity;
  return { reply: failure(code, message), pauseMs, message };
}

async function send(client: Anthropic, body: Body, signal?: AbortSignal, mayRetry = true): Promise<ProviderReply> {
  try {
    return readMessage(await client.messages.create(body, { signal }));
  } catch (error) {
    const { reply, pauseMs, message } = readError(error);
    if (!mayRetry || signal?.aborted) return reply;
    const { output_config: _, ...plain } = body;
    if (client.baseURL !== PUBLIC_ENDPOINT && message.includes("output_config")) {
      return send(client, plain, signal, false);
    }
    if (pauseMs > LONGEST_PAUSE_MS) return reply;
    await sleep(pauseMs, undefined, { signal });
    return send(client, body, signal, false);
  }
}

/** Any Messages endpoint. Key and address are always passed, so the SDK looks for neither on its own. */
export function anthropicProvider({ api_key, base_url }: Settings["model"], env: Environment): Provider {
  // Gateways take a bearer token. A key in the settings is a choice against whatever the environment holds.
  const authToken =
    (!api_key || api_key === env.ANTHROPIC_API_KEY?.trim() ? env.ANTHROPIC_AUTH_TOKEN?.trim() : "") || null;
  const baseURL = base_url?.replace(/\/(?:v1\/?)?$/, "") ?? PUBLIC_ENDPOINT;
  const ownEndpoint = baseURL !== PUBLIC_ENDPOINT;
  return async (request) => {
    if (!api_key && !authToken && !ownEndpoint) {
      return failure("auth", "there is no key: set ANTHROPIC_API_KEY, or model.api_key in your own settings file");
    }
    if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
      return failure("rejected", "model.base_url (or ANTHROPIC_BASE_URL) is not an http or https address");
    }
    const { Anthropic: Client } = await import("@anthropic-ai/sdk");
    const client = new Client({
      apiKey: api_key ?? (authToken ? null : "none"),
      authToken,
      baseURL,
      maxRetries: 0,
      // Its log would go to stdout, and a redirect would carry the key to another host.
      logLevel: "off",
      fetchOptions: { redirect: "error" },
    });
    return send(client, await requestBody(request, ownEndpoint), request.signal);
  };
}
