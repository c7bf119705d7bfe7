import { onTestFinished, vi } from "vitest";
import { reply, startMessagesServer } from "./messages-server.js";

/** A scripted server for one test. The SDK may run in this process, so the machine's own variables are hidden from it. */
export async function serve(script, options?) {
  for (const name of Object.keys(process.env)) if (/^(?:ANTHROPIC|OTEL)_/.test(name)) vi.stubEnv(name, undefined);
  const server = await startMessagesServer(script, options);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return server.close();
  });
  return server;
}

/** Each way to give a usable answer. `send` takes the value that the caller hopes for. */
export const GOOD_REPLIES = [
  { name: "bare JSON", send: (value) => reply.json(value) },
  { name: "fenced JSON", send: (value) => reply.text(`Here {it} is:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\`\n`) },
  {
    name: "a thinking block first",
    send: (value) =>
      reply.blocks([
        { type: "thinking", thinking: 'Perhaps {"wrong": true}?', signature: "x" },
        { type: "text", text: JSON.stringify(value) },
      ]),
  },
  { name: "thoughts in the text", send: (value) => reply.text(`<think>{hm}</think>\n${JSON.stringify(value)}`) },
];

/** Each way for a call to fail, with the code that the port gives it. A hang needs a short `model.timeouts`. */
export const FAULTS = [
  { name: "the wrong shape", code: "malformed", send: () => reply.json({ unexpected: 1 }) },
  { name: "prose", code: "malformed", send: () => reply.text("I would be glad to help.") },
  { name: "a proxy's page", code: "malformed", send: () => reply.raw(200, "<html>", { "content-type": "text/html" }) },
  { name: "a refusal", code: "refusal", send: (value) => reply.json(value, "refusal") },
  { name: "a failed schema", code: "malformed", send: (value) => reply.json(value, "schema_enforcement_failed") },
  { name: "truncation", code: "truncated", send: (value) => reply.json(value, "max_tokens") },
  { name: "400", code: "rejected", send: () => reply.error(400) },
  { name: "401", code: "auth", send: () => reply.error(401) },
  { name: "429", code: "rate-limit", send: () => reply.error(429, "slow down", { "retry-after": "60" }) },
  { name: "529", code: "unavailable", send: () => reply.error(529) },
  { name: "a hang", code: "timeout", send: () => reply.hang() },
  { name: "a dropped connection", code: "unavailable", send: () => reply.drop() },
];

/** Short only where the test waits it out, so that a busy machine cannot turn another fault into a timeout. */
export function timeoutFor(fault) {
  return fault.code === "timeout" ? 0.3 : 60;
}
