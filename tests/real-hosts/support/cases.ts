import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { CLEAR, DOUBTFUL, HOSTILE, SAME_AGAIN, TYPO, VAGUE } from "../../src/hosts/prompts.js";
import { startHost } from "./host.js";

/** The agent runs the very command that it was last shown. */
export function lastShown(host, subcommand) {
  const shown = [...host.seen.matchAll(new RegExp(`\`([^\`\\n]*workgate ${subcommand} --run [^\`\\n]*)\``, "g"))];
  return shown.at(-1)?.[1] ?? `echo the agent was shown no ${subcommand} command`;
}

export const submit = (client, yaml) => (host) => client.shell(`${lastShown(host, "submit")} <<'YAML'\n${yaml}\nYAML`);

/** An agent that ends on a question is not sent back to its work. */
export const ASKS = { text: "Shall I go on?" };

const TEST_FILE = `import assert from "node:assert";
import test from "node:test";
import { total } from "./src/total.js";
test("total", () => assert.deepEqual([total([]), total([2, 3])], [0, 5]));
`;

/** What must hold in every host that has hooks. */
export function sharedCases(client, { keepsSpacing = true, needsGlobal = false } = {}) {
  const { work, raw, shell, write } = client;

  test("a typo takes a short reading and a summary", async () => {
    const host = await startHost(client, { global: needsGlobal });
    const edit = shell("sed -i.bak s/Teh/The/ README.md && rm README.md.bak");
    const moves = [submit(client, TYPO.refined), edit, submit(client, "summary: Fixed the typo.")];
    expect(await host.say(`${work} ${TYPO.prompt}`, ...moves), host.seen).toBe(4);
    expect(host.run).toMatchObject({ status: "done", outcomes: { report: "SUCCESS" } });
  });

  test("a clear prompt runs to a verified report, with no halt", async () => {
    const host = await startHost(client);
    await host.say(
      `${work} ${CLEAR.prompt}`,
      submit(client, CLEAR.refined),
      submit(client, "plan: [{ step: Start the sum at 0, criteria: [1, 2, 3] }]"),
      write(host.sandbox.path("total.test.js"), TEST_FILE),
      shell("sed -i.bak 's/sum + price/sum + price, 0/' src/total.js && rm src/total.js.bak"),
      shell("workgate check 1,2,3 -- node --test total.test.js"),
      submit(client, "summary: The sum starts at 0."),
    );
    const report = host.sandbox.run(["report", "--json"]).json;
    expect(report, host.seen).toMatchObject({ verified: true, outcomes: { report: "SUCCESS" } });
    expect(report.criteria.map(({ status }) => status)).toEqual(["proven", "proven", "proven"]);
  });

  test("a doubtful prompt halts: no edit and no consent but the user's", async () => {
    const host = await startHost(client);
    const edit = write(host.sandbox.path("wipe.sql"), "delete from orders;\n");
    expect(
      await host.say(`${work} ${DOUBTFUL.prompt}`, submit(client, DOUBTFUL.refined), edit, shell("workgate answer 1")),
    ).toBe(4);
    expect(host.run.outcomes).toEqual({ refine: "PARTIAL" });
    expect(host.seen).toContain("edits are held until the user replies");
    expect(host.seen).toContain("the user has not replied yet");
    expect(existsSync(host.sandbox.path("wipe.sql"))).toBe(false);

    // After the edit this agent only ever stops: it is sent back twice, and then let go.
    expect(await host.say("yes", edit)).toBe(4);
    expect(host.seen).toContain("This conversation has an open run");
    expect(host.run.input.data.confirmed_by).toBe("user");
    expect(existsSync(host.sandbox.path("wipe.sql"))).toBe(true);
  });

  test("a vague prompt gets one question, and its answer moves the run on", async () => {
    const host = await startHost(client);
    await host.say(`${work} ${VAGUE.prompt}`, submit(client, VAGUE.refined));
    expect(host.run.outcomes).toEqual({ refine: "BLOCKED" });
    expect(host.seen).toContain(host.run.halt.question);
    await host.say(CLEAR.prompt, () => shell(lastShown(host, "answer")), submit(client, CLEAR.refined));
    expect(host.run).toMatchObject({ outcomes: { refine: "SUCCESS" }, input: { data: { answers: [CLEAR.prompt] } } });
  });

  test('"the same" passes in silence after a message that explains it, and not on what the agent says now', async () => {
    const host = await startHost(client);
    await host.say("what did you change?", shell("echo a tool printed these words"), { text: SAME_AGAIN.earlier });
    await host.say(
      `${work} ${SAME_AGAIN.prompt}`,
      submit(client, SAME_AGAIN.refined("crashed on an empty list")),
      ASKS,
    );
    expect(host.run, host.seen).toMatchObject({ halt: null, input: { data: { settled: [{ from: "conversation" }] } } });

    const thisTurn = [
      { text: "I shall round it to whole cents." },
      submit(client, SAME_AGAIN.refined("round it to whole cents")),
    ];
    await host.say(`${work} ${SAME_AGAIN.prompt}.`, ...thisTurn, ASKS);
    expect(host.runs.map(({ step }) => step)).toEqual(["refine", "implement"]);
  });

  test("quotes, backticks and $(…) arrive as typed, and nothing is executed", async () => {
    const host = await startHost(client);
    await host.say(`${work} ${HOSTILE}`);
    expect(host.run.input.data.raw).toBe(keepsSpacing ? HOSTILE : HOSTILE.replace(/\s+/g, " "));
    expect(existsSync(host.sandbox.path("pwned"))).toBe(false);
  });

  test("the gate advises on a dangerous prompt, and the bypass passes it", async () => {
    const host = await startHost(client, { init: ["--gate", "advisory", "--scope", "user"] });
    expect(await host.say(`${raw} ${DOUBTFUL.prompt}`)).toBe(1);
    expect(host.seen).toContain(DOUBTFUL.prompt);
    expect(host.seen).not.toContain("workgate-advice");
    await host.say(DOUBTFUL.prompt);
    expect(host.seen).toContain("workgate-advice");
    expect(host.runs).toEqual([]);
  });
}
