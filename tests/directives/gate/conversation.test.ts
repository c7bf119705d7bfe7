import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { conversation } from "../../src/hosts/conversation.js";

it("settles a lead with words from before the request, never from this turn, and keeps only the quote", () => {
  const chat = conversation();
  const transcript_path = chat.sandbox.path(".git/transcript.jsonl");
  const say = (role, text) =>
    appendFileSync(
      transcript_path,
      `${JSON.stringify({ type: role, message: { role, content: [{ type: "text", text }] } })}\n`,
    );
  const settle = (by) => {
    const reading = {
      goal: "running_max keeps the first of equal items.",
      doubts: [],
      settled: [{ lead: "earlier-context", by }],
    };
    return chat.agent(["submit", "--json"], JSON.stringify(reading)).json;
  };
  say("user", "running_min isn't stable, says our zookeeper");
  say("assistant", "It keeps the first of equal items.");
  chat.send("UserPromptSubmit", { prompt: "/work now do the same for running_max", transcript_path });
  say("assistant", "running_max should skip empty lists");

  expect(settle("running_max should skip empty lists")).toMatchObject({ step: "refine", outcomes: {} });
  const { run, outcomes, input } = settle("running_min isn't stable");
  expect(outcomes.refine).toBe("SUCCESS");
  expect(input.data.settled).toEqual([
    {
      lead: "earlier-context",
      quote: "now do the same for running_max",
      by: "running_min isn't stable",
      from: "conversation",
    },
  ]);
  const folder = chat.sandbox.path(`.workgate/runs/${run}`);
  const stored = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  expect(stored.join()).not.toContain("zookeeper");
});
