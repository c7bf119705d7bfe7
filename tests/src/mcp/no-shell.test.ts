import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BUG, FIXED, NEW_TEST, SHOP, WRONG } from "../../directives/delivery/support.js";
import { repository } from "../../support/sandbox.js";
import { connect } from "./client.js";

const READING = {
  goal: "total() counts the quantity of each item.",
  type: "bug-fix",
  doubts: [],
  reconstructed_ac: [{ text: "Three items at 2 cost 6.", anchor: "ignores the quantity", kind: "change" }],
  plan: [{ step: "Multiply by the quantity", criteria: [1] }],
};
const DELIVERY = { summary: "It multiplies.", evidence: [{ criterion: 1, test: "quantity counts" }] };

async function atWork(files = {}) {
  const sandbox = repository({ ...SHOP, ".agent-settings.yml": "work:\n  probe_seconds: 0\n", ...files });
  // However busy the machine, a call waits for its tests.
  sandbox.env.WORKGATE_WAIT_SECONDS = "600";
  const { client, call } = await connect(sandbox);
  await call("work", { prompt: BUG, refiner: "agent" });
  const view = await call("submit", { submission: READING });
  expect(view.step).toBe("implement");
  return { sandbox, client, call, view };
}

it("reaches Verified through named tests, and counts the way there", async () => {
  const { sandbox, call, view } = await atWork();
  sandbox.write({ "src/cart.js": WRONG, ...NEW_TEST });
  const sentBack = await call("submit", { submission: DELIVERY });
  expect(sentBack.status).toBe("awaiting_agent");
  for (const { next } of [view, sentBack]) expect(next).not.toMatch(/(?:submit|resume) --run|\bpipe\b/);

  sandbox.write({ "src/cart.js": FIXED });
  expect(await call("submit", { submission: DELIVERY })).toMatchObject({ status: "done" });
  expect(await call("report")).toMatchObject({ verified: true, criteria: [{ status: "proven" }] });
  expect(sandbox.run(["list", "--json"]).json).toMatchObject([{ verified: true }]);
  const stats = sandbox.run(["stats", "--json"]).json;
  expect(stats).toMatchObject({ runs: 1, silent: 1, verified: 1, sent_back: { total: 1, runs: 1 } });
  expect(Object.values(stats.sent_back.reasons)).toContain(1);
});

it("sends progress, stops waiting when cancelled, and collects the tests later", async () => {
  const { sandbox, client, call } = await atWork({
    "test/held.test.js": `const go = process.env.HOME + "/go";
      require("node:test")("held", async () => {
        for (let tries = 0; tries < 2000 && !require("node:fs").existsSync(go); tries++) {
          await new Promise((done) => setTimeout(done, 50));
        }
      });`,
  });
  sandbox.write({ "src/cart.js": FIXED, ...NEW_TEST });
  const cancel = new AbortController();
  const messages = [];
  const onprogress = ({ message }) => {
    messages.push(message);
    cancel.abort();
  };
  const options = { signal: cancel.signal, onprogress, timeout: 120_000 };
  await expect(client.callTool({ name: "submit", arguments: { submission: DELIVERY } }, options)).rejects.toThrow();
  expect(messages[0]).toMatch(/test/);
  const waiting = { status: "awaiting_agent", next: expect.stringContaining("resume(run:") };
  await expect.poll(() => call("status"), { timeout: 60_000, interval: 200 }).toMatchObject(waiting);

  writeFileSync(join(sandbox.home, "go"), "");
  expect(await call("resume")).toMatchObject({ status: "done" });
});
