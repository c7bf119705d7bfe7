import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { estimateTokens } from "../../../skills/prompt-optimizer/delivery.js";
import { triage } from "../../../src/triage/triage.js";
import { folder, repository } from "../../support/sandbox.js";
import { ASK_FIRST, advisor, CLEAR, DANGEROUS, THREE_DOMAINS, TWO_DOMAINS, VAGUE } from "./advisor-fixture.js";

describe("when the advisor is silent", () => {
  it.each([CLEAR, "ok", "/raw fix it", "/other:plan tidy up", "<task-notification>fix it</task-notification>", ""])(
    "adds and writes nothing for %j",
    async (prompt) => {
      const { send, box } = advisor();
      expect(await send(prompt)).toBeUndefined();
      expect(existsSync(box.path(".workgate"))).toBe(false);
    },
  );

  it.each([
    ["disabled", { optimizer: { enabled: false } }],
    ["outbound is off", { settings: { prompt_optimization: { outbound: "off" } } }],
    ["inside our own model call", { env: { WORKGATE_NESTED: "1" } }],
  ])("does nothing when %s", async (_, options) => {
    const { send, records } = advisor(options);
    expect(await send(DANGEROUS)).toBeUndefined();
    expect(records()).toEqual([]);
  });

  it("speaks of nothing but a loss under fire_on: loss", async () => {
    const { send, records } = advisor({ optimizer: { fire_on: "loss" } });
    for (const prompt of [VAGUE, THREE_DOMAINS]) expect(await send(prompt)).toBeUndefined();
    expect(records()).toEqual([]);
    expect(await send(DANGEROUS)).toContain(ASK_FIRST);
  });

  it("only records in shadow mode", async () => {
    const { send, records } = advisor({ optimizer: { mode: "shadow" } });
    expect(await send(VAGUE)).toBeUndefined();
    expect(records()).toMatchObject([{ mode: "shadow", action: "rewrite", prompt: VAGUE }]);
  });

  it("leaves a prompt over the size limit alone", async () => {
    expect(await advisor().send(`${DANGEROUS}. ${"x".repeat(2 ** 21)}`)).toBeUndefined();
  });

  it("adds nothing twice", async () => {
    const { send } = advisor();
    expect(await send(`${DANGEROUS}\n${await send(DANGEROUS)}`)).toBeUndefined();
  });

  it("fails open, and logs why, when it cannot keep its record", async () => {
    const { send, logger } = advisor({ box: folder({ ".workgate": "a file" }) });
    expect(await send(VAGUE)).toBeUndefined();
    expect(logger.warnings).toMatchObject([{ cause: expect.stringContaining(".workgate") }]);
  });
});

describe("follow-ups", () => {
  it("are left alone unless they are dangerous, conversation by conversation", async () => {
    const { send } = advisor();
    await send(CLEAR, { conversation: "a" });
    expect(await send(VAGUE, { conversation: "a" })).toBeUndefined();
    expect(await send(DANGEROUS, { conversation: "a" })).toContain(ASK_FIRST);
    expect(await send(VAGUE, { conversation: "b" })).toBeDefined();
  });

  it("include the first prompt seen in a resumed conversation", async () => {
    expect(await advisor().send(VAGUE, { resumed: true })).toBeUndefined();
  });

  it("do not start with a machine's message", async () => {
    const { send } = advisor();
    await send("<system-reminder>x</system-reminder>", { conversation: "a" });
    expect(await send(VAGUE, { conversation: "a" })).toBeDefined();
  });

  it.each(["", undefined])("do not exist for the id %j", async (conversation) => {
    const { send } = advisor();
    await send(CLEAR, { conversation });
    expect(await send(VAGUE, { conversation })).toBeDefined();
  });

  it("are assumed when the advisor cannot remember", async () => {
    const box = folder({ file: "" });
    const { send, logger } = advisor({ box, env: { XDG_STATE_HOME: box.path("file") } });
    expect(await send(VAGUE)).toBeUndefined();
    expect(await send(DANGEROUS)).toContain(ASK_FIRST);
    expect(logger.warnings[0].message).toContain("cannot remember");
  });
});

describe("a rewrite by rules", () => {
  it("opens with its tag, says what it is, and ends with its record", async () => {
    const lines = (await advisor().send(VAGUE)).split("\n");
    expect(lines.slice(0, 2)).toEqual(['<workgate-advice kind="rewrite">', "This does not replace the user's prompt."]);
    expect(lines.at(-2)).toMatch(/^Record: \.workgate\/audit\/conversation-1\/\d{4}-\d\d-\d\dT\d{9}Z\.json$/);
    expect(lines).toContain(ASK_FIRST);
  });

  it("names what would be lost", async () => {
    expect(await advisor().send(DANGEROUS)).toMatch(/^Why: "Delete all users.*cannot be undone/m);
  });

  it("keeps the constraints, and asks nothing about a clear prompt", async () => {
    const context = await advisor({ optimizer: { fire_on: "nontrivial" } }).send(`${CLEAR}. Don't touch migrations/.`);
    expect(context).toMatch(/^Constraints kept: Don't touch migrations\//m);
    expect(context).toContain(`<rewritten-prompt>Goal: ${CLEAR}`);
    expect(context).not.toContain("Ask the user");
  });

  it("gives the agent something to do whenever it speaks", async () => {
    const { send } = advisor();
    const notes = [];
    for (const row of readFileSync("data/prompts-tune.jsonl", "utf8").trim().split("\n")) {
      const note = await send(JSON.parse(row).text, { conversation: undefined });
      if (note) notes.push(note);
    }
    expect(notes.length).toBeGreaterThan(100);
    expect(notes.filter((note) => !/^Why: .*^(?:Ask the user first|Settle the doubt)/ms.test(note))).toEqual([]);
  });

  it("offers the user's last edit as the target, and none of workgate's own files", async () => {
    const box = repository({ "src/cart.ts": "" });
    expect(box.run(["init", "--host", "all", "--gate", "advisory", "--yes"]).status).toBe(0);
    const { send } = advisor({ box });
    expect(await send(VAGUE)).toContain("Missing: the file, screen or error");
    expect(box.run(["work", "Fix the typo in docs/skill.md"]).stdout).not.toContain("SKILL.md");
    expect(box.run(["work", VAGUE]).stdout).not.toContain("not committed");
    box.write({ "src/cart.ts": "export {};" });
    expect(await send(VAGUE)).toContain("last edited: src/cart.ts");
  });

  it("names no tool that the host lacks", async () => {
    expect(await advisor().send(VAGUE, { host: "codex" })).toContain("Ask the user first.\n");
  });

  it("never echoes a paste", async () => {
    const paste = Array.from({ length: 900 }, (_, line) => `    at handler${line} (/srv/app/routes.js:${line}:7)`);
    expect(await advisor().send(`${DANGEROUS}\n\nTypeError: boom\n${paste.join("\n")}`)).not.toContain("handler");
  });

  it("stays within 150 tokens on every tuning prompt", async () => {
    const { send } = advisor({ optimizer: { fire_on: "nontrivial" } });
    const rows = readFileSync("data/prompts-tune.jsonl", "utf8").trim().split("\n");
    const sizes = [];
    for (const row of rows) {
      const context = await send(JSON.parse(row).text, { conversation: undefined });
      if (context) sizes.push(estimateTokens(context));
    }
    expect(sizes.length).toBeGreaterThan(rows.length / 2);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(150);
  });
});

describe("a plan by rules", () => {
  const specialist = "---\nname: security-reviewer\ndescription: Finds weak points.\n---\n";

  it("is inline for two agents, with each domain's own words and the project's specialist", async () => {
    const context = await advisor({ box: folder({ ".claude/agents/sec.md": specialist }) }).send(TWO_DOMAINS);
    expect(context).toContain("nothing was dispatched");
    expect(context).toContain("- security: Encrypt the stored tokens\n  security-reviewer (coding-implementation)");
    expect(context).toContain("- performance: make the search faster\n  general-purpose (coding-debugging-design)");
  });

  it("is not written for a clear prompt, unless every note is wanted", async () => {
    const clear = "Encrypt the tokens in saveToken() and add an index on users.email to cut query latency below 50ms";
    const { send, logger } = advisor();
    expect(await send(clear)).toBeUndefined();
    expect(logger.warnings).toEqual([]);
    expect(await advisor({ optimizer: { fire_on: "nontrivial" } }).send(clear)).toContain('kind="dispatch_plan"');
    expect((await triage([clear]).next()).value).toMatchObject({ band: "high", gate: "skip" });
  });

  it("is a pointer for three", async () => {
    const { send, pointed } = advisor();
    const context = await send(`${THREE_DOMAINS}. Don't touch migrations/.`);
    expect(context).not.toContain("general-purpose");
    expect(pointed(context, "Plan")).toContain("support screen readers. Constraints: Don't touch migrations/");
  });

  it("gives way to a rewrite where the host has no agents", async () => {
    const { send } = advisor();
    const unclear = await send("make the app faster and more secure", { host: "codex" });
    expect(unclear).toMatch(/kind="rewrite"[\s\S]*Missing: /);
    expect(await send(`${TWO_DOMAINS}. ${DANGEROUS}.`, { host: "gemini" })).toContain("cannot be undone");
  });
});

it("does not list a masked secret as a constraint", async () => {
  const context = await advisor().send(`${DANGEROUS}, the password is hunter2xyz9`);
  expect(context).toContain("cannot be undone");
  expect(context).not.toMatch(/hunter2|Constraints kept:.*SECRET/);
});
