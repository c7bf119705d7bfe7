import { describe, expect, it } from "vitest";
import { PROMPTS, shop } from "../../support/projects.js";
import { connect } from "./client.js";

it("offers the whole flow, and no tool that takes a command line", async () => {
  const { tools } = await (await connect(shop())).client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    "abandon",
    "amend",
    "answer",
    "classify",
    "report",
    "resume",
    "rewrite",
    "score",
    "status",
    "structure",
    "submit",
    "ticket",
    "work",
  ]);
  const fields = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {}));
  expect(fields.filter((name) => /command|argv|args|script/i.test(name))).toEqual([]);
});

it("scores what follows the bypass prefix", async () => {
  const { call } = await connect(shop());
  expect(await call("score", { prompt: "/raw fix it" })).toMatchObject({ band: "low" });
});

it("takes a run from a question to its report", async () => {
  const sandbox = shop();
  const { call } = await connect(sandbox);
  expect(await call("work", { prompt: "fix it" })).toMatchObject({ outcomes: { refine: "BLOCKED" } });
  expect(await call("abandon")).toMatchObject({ status: "abandoned" });

  const started = await call("work", { prompt: "Fix the typo in the title of docs/export-spec.md" });
  expect(started).toMatchObject({ step: "implement", next: expect.stringContaining("submit") });
  sandbox.write({ "docs/export-spec.md": "# Exports\n" });
  expect(await call("submit", { submission: { summary: "Fixed the title." } })).toMatchObject({ status: "done" });
  expect(JSON.stringify(await call("report"))).toContain("docs/export-spec.md");
});

it("names tools in `next`, and keeps `next_command` a command line", async () => {
  const { call } = await connect(shop());
  const { run, next, next_command } = await call("work", { prompt: PROMPTS.high });
  expect(next).toContain(`submit(run: "${run}")`);
  expect(next).not.toContain("submit --run");
  expect(next_command).toMatch(new RegExp(`workgate"? submit --run ${run}$`));
});

it("shows the keys of a submission, and leaves their checking to the step", async () => {
  const { client, call } = await connect(shop());
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === "submit");
  const { properties } = inputSchema.properties.submission;
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(["doubts", "settled", "type", "plan", "summary"]));
  expect(properties.evidence.items.required).toEqual(["criterion", "test"]);
  await call("work", { prompt: PROMPTS.high });
  expect((await call("submit", { submission: { summary: 7, own_key: 1 } })).error).toMatch(/the submission must be/);
});

it("relays an answer where the client has no forms, and shares its runs with the command", async () => {
  const sandbox = shop();
  const { call } = await connect(sandbox);
  const { run, halt } = await call("work", { prompt: PROMPTS.medium });
  expect(halt.options[0]).toBe("Confirm");
  expect((await call("answer", { answer: "1" })).outcomes.refine).toBe("SUCCESS");
  expect(sandbox.run(["status", "--json"]).json).toMatchObject({ run, outcomes: { refine: "SUCCESS" } });
});

it("does not let the agent confirm a halt whose user a hook has not heard", async () => {
  const sandbox = shop();
  const event = {
    hook_event_name: "UserPromptSubmit",
    session_id: "s1",
    cwd: sandbox.root,
    prompt: `/work ${PROMPTS.medium}`,
  };
  sandbox.run(["hook", "claude"], { input: JSON.stringify(event) });
  const { call } = await connect(sandbox);
  const criteria = ["The export ends sooner.", "The export has the same rows.", "The export has the same columns."];
  const submission = {
    goal: "Speed up the order export.",
    reconstructed_ac: criteria.map((text) => ({ text, anchor: "order export" })),
  };
  expect((await call("submit", { submission })).outcomes.refine).toBe("PARTIAL");
  expect((await call("answer", { answer: "1" })).error).toMatch(/user/);
  expect((await call("abandon")).error).toMatch(/user/);
  expect((await call("status")).outcomes.refine).toBe("PARTIAL");
});

describe.each([
  ["the earlier protocol", {}],
  ["the present protocol", { versionNegotiation: { mode: "auto" } }],
])("a halt as a form, in %s", (_, options) => {
  it("is answered by the user, and starts only one run", async () => {
    const sandbox = shop();
    const replies = [
      { action: "accept", content: { text: "keep the column order" } },
      { action: "accept", content: { choice: "Confirm" } },
    ];
    const { call, forms } = await connect(sandbox, { replies, options });
    expect((await call("work", { prompt: PROMPTS.medium })).outcomes.refine).toBe("SUCCESS");
    expect(forms[0].requestedSchema.properties.choice.enum).toEqual(["Confirm", "Abandon"]);
    expect(forms[1].message).toContain("the column order");
    expect(sandbox.run(["list", "--json"]).json).toHaveLength(1);
  });

  it.each([
    { action: "cancel" },
    { action: "decline" },
    { action: "accept", content: {} },
    { action: "accept", content: { text: "why?" } },
  ])("takes no consent from %j", async (reply) => {
    const { call, forms } = await connect(shop(), { replies: [reply], options });
    expect((await call("work", { prompt: PROMPTS.medium })).outcomes.refine).toBe("PARTIAL");
    expect(forms).toHaveLength(1);
  });
});

it("gives the same verdicts as the command", async () => {
  const sandbox = shop();
  const { call } = await connect(sandbox);
  for (const name of ["score", "classify", "rewrite"]) {
    expect(await call(name, { prompt: PROMPTS.high })).toEqual(sandbox.run([name, PROMPTS.high, "--json"]).json);
  }
  const { status, xml } = await call("structure", { prompt: "Audit the login code. Never edit a file." });
  expect([status, xml]).toEqual(["PASS", expect.stringContaining("Never edit a file")]);
});

it("answers bad input with one line, and goes on serving", async () => {
  const { call } = await connect(shop());
  expect(await call("work", { prompt: " " })).toEqual({ error: "the prompt is empty" });
  expect((await call("status", { run: "nope" })).error).toMatch(/no run nope/);
  expect((await call("score", { prompt: "fix it" })).band).toBe("low");
});
