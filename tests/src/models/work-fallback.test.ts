import { describe, expect, it } from "vitest";
import { FAULTS, GOOD_REPLIES, serve, timeoutFor } from "../../support/model-faults.js";
import { folder } from "../../support/sandbox.js";

const PROMPT = "Make parseDuration reject negative values";
const DRAFT = {
  goal: "Have parseDuration throw for a negative duration.",
  constraints: ["parseDuration"],
  reconstructed_ac: [
    { text: 'parseDuration("-5s") throws an error that names the value.', anchor: "reject negative values" },
    { text: 'parseDuration("0s") still returns 0.', anchor: "parseDuration" },
    { text: "A test gives parseDuration a negative value, and fails on the starting code.", anchor: "parseDuration" },
  ],
  assumptions: [],
};

async function work(answer, seconds = 60, prompt = PROMPT) {
  const server = await serve([answer]);
  const box = folder().writeUserSettings(`model:\n  provider: anthropic\n  timeouts:\n    refine: ${seconds}\n`);
  return { server, ...(await box.start(["work", "--json", prompt], { env: server.env }).finished) };
}

describe("work, with a model behind the real SDK", () => {
  it.each(GOOD_REPLIES)("takes its reconstruction from $name", async ({ send }) => {
    const { json, status, server } = await work(send(DRAFT));
    expect([status, json.input.data.goal]).toEqual([0, DRAFT.goal]);
    expect(server.requests.map(({ body }) => body.tools)).toEqual([undefined]);
  });

  it.each(FAULTS)("falls back to rules after $name, and says so", async (fault) => {
    const { json, status, stderr } = await work(fault.send(DRAFT), timeoutFor(fault));
    expect([status, json.input.data.goal]).toEqual([0, `${PROMPT}.`]);
    expect(stderr).toContain(fault.code);
    expect(stderr).toContain("rules");
  });

  it("sends no secret", async () => {
    const { server } = await work(GOOD_REPLIES[0].send(DRAFT), 60, `${PROMPT}\nPASSWORD=letmein\n`);
    expect(server.requests[0].text).toContain("PASSWORD=[SECRET_");
    expect(server.requests[0].text).not.toContain("letmein");
  });
});
