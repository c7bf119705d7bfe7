import { createServer } from "node:http";

/** Long enough for a client that keeps only the last 20 characters of a key. */
export const DUMMY_KEY = "dummy-key-for-the-scripted-server";

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** What a script can answer with. */
export const reply = {
  blocks: (content, stop_reason = "end_turn") => ({ content, stop_reason }),
  text: (text, stopReason = "end_turn") => reply.blocks([{ type: "text", text }], stopReason),
  json: (value, stopReason = "end_turn") => reply.text(JSON.stringify(value), stopReason),
  toolUse: (name, input) => reply.blocks([{ type: "tool_use", name, input }], "tool_use"),
  error: (status, message = "scripted error", headers = {}) => ({
    status,
    headers,
    body: JSON.stringify({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),
  }),
  /** Any bytes, as from a proxy or a server that is not a Messages endpoint. */
  raw: (status, body, headers = {}) => ({ status, body, headers }),
  hang: () => ({ hang: true }),
  drop: () => ({ drop: true }),
};

const BODY_KEYS = `model max_tokens messages system stream metadata stop_sequences tools tool_choice thinking
  output_config service_tier cache_control`.split(/\s+/);
const UNSUPPORTED_KEYWORDS = ["minLength", "maxLength", "minimum", "maximum", "multipleOf", "maxItems", "oneOf"];

function schemaProblem(schema) {
  const keyword = UNSUPPORTED_KEYWORDS.find((name) => name in schema);
  if (keyword || schema.minItems > 1) return `'${keyword ?? "minItems"}' is not supported`;
  if (schema.type === "object" && schema.additionalProperties !== false) return "additionalProperties must be false";
  const children = [schema.properties, schema.$defs, schema.anyOf, schema.allOf].flatMap((group) =>
    Object.values(group ?? {}),
  );
  return [...children, ...(schema.items ? [schema.items] : [])].map(schemaProblem).find(Boolean);
}

/** Why the real API would answer 400. A beta header opens fields that we do not know. */
function bodyProblem(body, beta) {
  if (typeof body?.model !== "string") return "model: Field required";
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1) return "max_tokens: Field required";
  if (!Array.isArray(body.messages) || body.messages.length === 0) return "messages: at least one is required";
  if (body.messages.some(({ content }) => !content?.length)) return "messages: content must not be empty";
  if (body.messages.at(-1).role === "assistant") return "the conversation must end with a user message";
  if (body.messages.some(({ content }) => content.isWellFormed?.() === false)) return "invalid surrogate in string";
  if (["tool", "any"].includes(body.tool_choice?.type) && !body.model.includes("haiku")) {
    return "tool_choice: a forced tool is not supported by this model";
  }
  const extra = beta ? undefined : Object.keys(body).find((key) => !BODY_KEYS.includes(key));
  if (extra) return `${extra}: Extra inputs are not permitted`;
  const format = body.output_config?.format;
  if (!format) return undefined;
  if (format.type !== "json_schema" || format.schema?.type !== "object") return "format: an object schema is required";
  const problem = schemaProblem(format.schema);
  return problem && `format.schema: ${problem}`;
}

function rejection({ method, path, headers, body }, key) {
  if (method !== "POST" || path !== "/v1/messages") return reply.error(404, "Not found");
  const hasKey = headers["x-api-key"] === key || headers.authorization === `Bearer ${key}`;
  if (key && !hasKey) return reply.error(401, "invalid API key");
  if (!headers["anthropic-version"]) return reply.error(400, "anthropic-version: header is required");
  const problem = bodyProblem(body, headers["anthropic-beta"]);
  return problem && reply.error(400, problem);
}

function blockEvents(block, index) {
  const [empty, delta] = {
    text: [{ text: "" }, { type: "text_delta", text: block.text }],
    thinking: [{ thinking: "" }, { type: "thinking_delta", thinking: block.thinking }],
    tool_use: [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }],
  }[block.type];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function sendMessage(response, { content, stop_reason }, { body }, number) {
  const usage = { input_tokens: 120, output_tokens: 30 };
  const blocks = content.map((block, index) =>
    block.type === "tool_use" ? { id: `toolu_${number}_${index}`, ...block } : block,
  );
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model: body.model, usage };
  if (!body.stream) {
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ ...message, content: blocks, stop_reason, stop_sequence: null }));
    return;
  }
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null, stop_sequence: null } },
    ...blocks.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

async function readRequest(incoming) {
  const text = Buffer.concat(await incoming.toArray()).toString();
  const { method, headers } = incoming;
  const request = { method, headers, path: incoming.url.split("?")[0], text };
  try {
    return { ...request, body: JSON.parse(text) };
  } catch {
    return request;
  }
}

/**
 * A Messages endpoint on loopback that rejects what the API is documented to reject, and streams when asked to.
 * `script` is a list of replies, whose last one repeats, or a function `(request, index) => reply`.
 * `requests` holds each accepted `{headers, body, text}`; `rejected` holds the others, with the `error` they got.
 * With `key: null` it takes any key.
 */
export async function startMessagesServer(script, { key = DUMMY_KEY } = {}) {
  const requests = [];
  const rejected = [];
  const pick = typeof script === "function" ? script : (_, index) => script[Math.min(index, script.length - 1)];

  const answer = async (incoming, response) => {
    const request = await readRequest(incoming);
    const refused = rejection(request, key);
    if (refused) rejected.push({ ...request, error: refused.body });
    const next = refused || (await pick(request, requests.push(request) - 1));
    if (next.hang) return;
    if (next.drop) incoming.socket.destroy();
    else if (next.content) sendMessage(response, next, request, requests.length);
    else response.writeHead(next.status, { "content-type": "application/json", ...next.headers }).end(next.body);
  };
  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => response.writeHead(500).end(`the script threw: ${error}`));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    rejected,
    /** Points a client at this server. */
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key ?? DUMMY_KEY },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
