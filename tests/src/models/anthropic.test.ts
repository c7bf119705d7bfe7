import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as z from "zod";
import { createModel } from "../../../src/models/create-model.js";
import { settingsSchema } from "../../../src/settings/schema.js";
import { DUMMY_KEY, reply } from "../../support/messages-server.js";
import { FAULTS, GOOD_REPLIES, serve, timeoutFor } from "../../support/model-faults.js";
import { recordingLogger } from "../../support/scripted-model.js";

const schema = z.object({ answer: z.string().min(2).max(200), steps: z.array(z.number().int().min(1)).max(3) });
const VALUE = { answer: "yes", steps: [1] };
const REQUEST = { call: "rewrite", tier: "fast", system: "Be brief.", user: "Well?", schema, timeoutSeconds: 60 };

function modelAt(server, settings = {}, logger = recordingLogger()) {
  const model = { provider: "anthropic", base_url: server.url, api_key: DUMMY_KEY, ...settings };
  return createModel(settingsSchema.parse({ model }), {}, logger);
}

describe("the anthropic provider", () => {
  it.each(GOOD_REPLIES)("reads $name", async ({ send }) => {
    const result = await modelAt(await serve([send(VALUE)])).generate(REQUEST);
    expect(result).toEqual({ ok: true, value: VALUE, usage: { input: 120, output: 30 } });
  });

  it.each(FAULTS)("turns $name into the failure $code", async (fault) => {
    const model = modelAt(await serve([fault.send(VALUE)]), { timeouts: { rewrite: timeoutFor(fault) } });
    expect(await model.generate(REQUEST)).toMatchObject({ ok: false, code: fault.code, message: expect.any(String) });
  });

  it("asks for structured output, with no tools and no sampling settings", async () => {
    const server = await serve([reply.json(VALUE)]);
    await modelAt(server).generate(REQUEST);
    const [{ body }] = server.requests;
    expect(Object.keys(body).sort()).toEqual(["max_tokens", "messages", "model", "output_config", "system"]);
    expect(body.output_config.format.schema.required).toEqual(["answer", "steps"]);
  });

  it("checks the limits that the API does not", async () => {
    const result = await modelAt(await serve([reply.json({ ...VALUE, steps: [1, 2, 3, 4] })])).generate(REQUEST);
    expect(result).toMatchObject({
      code: "malformed",
      message: expect.stringContaining("steps"),
      usage: { input: 120 },
    });
  });

  it("resolves each tier, and lets the settings choose another model", async () => {
    const server = await serve([reply.json(VALUE)]);
    const model = modelAt(server, { tiers: { top: "my-local-model" } });
    for (const tier of ["fast", "balanced", "top"]) await model.generate({ ...REQUEST, tier });
    expect(server.requests.map(({ body }) => body.model)).toEqual([
      "claude-haiku-5-5",
      "claude-sonnet-5-6",
      "my-local-model",
    ]);
  });

  it.each([
    ["a passing overload", 2, reply.error(529)],
    ["a dropped connection", 2, reply.drop()],
    ["a long rate limit", 1, reply.error(429, "later", { "retry-after": "30" })],
    ["a bad key", 1, reply.error(401)],
  ])("after %s, makes %i attempts in all", async (_, attempts, first) => {
    const server = await serve([first, reply.json(VALUE)]);
    expect((await modelAt(server).generate(REQUEST)).ok).toBe(attempts === 2);
    expect(server.requests).toHaveLength(attempts);
  });

  it("serves a local endpoint that has no key and no structured output", async () => {
    const script = ({ body }) =>
      body.output_config ? reply.error(400, "unknown field output_config") : reply.json(VALUE);
    const server = await serve(script, { key: null });
    const result = await modelAt(server, { api_key: undefined, base_url: `${server.url}/v1/` }).generate(REQUEST);
    expect(result.value).toEqual(VALUE);
    expect(server.requests[1].body.system).toContain('"steps"');
  });

  it("does not follow a redirect, which would carry the key elsewhere", async () => {
    const elsewhere = await serve([reply.json(VALUE)]);
    const server = await serve([reply.raw(307, "", { location: `${elsewhere.url}/v1/messages` })]);
    expect((await modelAt(server).generate(REQUEST)).ok).toBe(false);
    expect(elsewhere.requests).toEqual([]);
  });

  it.each([
    [{}, "ANTHROPIC_API_KEY"],
    [{ base_url: "localhost:11434" }, "base_url"],
  ])("sends nothing with the settings %j, and names what to set", async (settings, named) => {
    const fetch = vi.fn(() => Promise.reject(new Error("no request may leave")));
    vi.stubGlobal("fetch", fetch);
    onTestFinished(() => void vi.unstubAllGlobals());
    const model = createModel(
      settingsSchema.parse({ model: { provider: "anthropic", ...settings } }),
      {},
      recordingLogger(),
    );
    expect((await model.generate(REQUEST)).message).toContain(named);
    expect(fetch).not.toHaveBeenCalled();
  });

  it("stops when an outer deadline does", async () => {
    const outer = new AbortController();
    const server = await serve(() => {
      outer.abort();
      return reply.hang();
    });
    expect(await modelAt(server).generate({ ...REQUEST, signal: outer.signal })).toMatchObject({ code: "timeout" });
  });

  it("sends marks in place of secrets, and puts the secret back where the reply quotes one", async () => {
    const server = await serve([reply.json({ ...VALUE, answer: "use [SECRET_1]" })]);
    const result = await modelAt(server).generate({ ...REQUEST, user: "log in with DB_PASSWORD=tr0ub4dor" });
    expect(server.requests[0].body.messages[0].content).toBe("log in with DB_PASSWORD=[SECRET_1]");
    expect(result.value.answer).toBe("use tr0ub4dor");
  });

  it("keeps the key out of a failure that echoes it", async () => {
    const result = await modelAt(await serve([reply.error(401, `bad ${DUMMY_KEY}`)])).generate(REQUEST);
    expect(result.message).toBe("HTTP 401: bad [SECRET_1]");
  });

  it("sends a gateway's token in place of a key, and keeps it out of a failure", async () => {
    const server = await serve([reply.error(401, `bad ${DUMMY_KEY}`)]);
    const settings = settingsSchema.parse({ model: { provider: "anthropic", base_url: server.url } });
    const model = createModel(settings, { ANTHROPIC_AUTH_TOKEN: DUMMY_KEY }, recordingLogger());
    expect((await model.generate(REQUEST)).message).toBe("HTTP 401: bad [SECRET_1]");
    const { authorization, "x-api-key": key } = server.requests[0].headers;
    expect([authorization, key]).toEqual([`Bearer ${DUMMY_KEY}`, undefined]);
  });

  it("traces the tokens of each call", async () => {
    const logger = recordingLogger();
    await modelAt(await serve([reply.json(VALUE)]), {}, logger).generate(REQUEST);
    expect(logger.traces).toMatchObject([{ call: "rewrite", usage: { input: 120, output: 30 } }]);
  });
});

it("makes no model from a key alone", () => {
  expect(createModel(settingsSchema.parse({ model: { api_key: DUMMY_KEY } }), {}, recordingLogger())).toBeUndefined();
});

describe("the scripted server", () => {
  const body = { model: "claude-sonnet-5-6", max_tokens: 9, messages: [{ role: "user", content: "hi" }] };
  const format = (schema) => ({ output_config: { format: { type: "json_schema", schema } } });

  it.each([
    [{}, 200],
    [{ temperature: 0 }, 400],
    [{ tool_choice: { type: "tool", name: "emit" } }, 400],
    [{ max_tokens: undefined }, 400],
    [format({ type: "object" }), 400],
    [format({ type: "object", additionalProperties: false, properties: { a: { type: "string", maxLength: 2 } } }), 400],
  ])("answers %j with %i", async (change, status) => {
    const server = await serve([reply.text("hello")]);
    const headers = { "x-api-key": DUMMY_KEY, "anthropic-version": "2023-06-01" };
    const response = await fetch(`${server.url}/v1/messages`, {
      method: "POST",
      headers,
      body: JSON.stringify({ ...body, ...change }),
    });
    expect(response.status).toBe(status);
  });
});
