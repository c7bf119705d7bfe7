import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DOUBTFUL, TYPO } from "../hosts/prompts.js";
import { CHECKOUT } from "../support/sandbox.js";
import { sharedCases, submit } from "./support/cases.js";
import { claude } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { openTerminal } from "./support/terminal.js";

sharedCases(claude);

test("--allow-submit lets a submission through, and not a check", async () => {
  const host = await startHost(claude, { init: ["--allow-submit"] });
  host.allowed = "Read";
  const check = () => claude.shell(`workgate check --run ${host.run.run} 1 -- touch checked`);
  await host.say(`/work ${DOUBTFUL.prompt}`, submit(claude, DOUBTFUL.refined));
  expect(host.run.status).toBe("halted");
  await host.say("1", check);
  expect(host.seen).toMatch(/Permission to use Bash has been denied/);
  expect(existsSync(host.sandbox.path("checked"))).toBe(false);
});

describe("the plugin", () => {
  const PLUGIN = join(CHECKOUT, "dist");

  test("and its marketplace pass strict validation", async () => {
    const host = await startHost(claude, { init: false });
    for (const folder of [PLUGIN, CHECKOUT])
      expect(await host.exec("plugin", "validate", folder, "--strict")).toContain("passed");
  });

  test("installs from the marketplace, and needs nothing else", async () => {
    const host = await startHost(claude, { init: false, global: false });
    await host.exec("plugin", "marketplace", "add", CHECKOUT);
    await host.exec("plugin", "install", "workgate@workgate");
    await host.say(`/workgate:work ${DOUBTFUL.prompt}`, submit(claude, DOUBTFUL.refined));
    expect(host.run.status).toBe("halted");
    expect(host.seen).toContain("`workgate submit --run");
    expect(host.seen).toContain("workgate__score");
    expect(host.sandbox.run(["doctor", "--json"]).json.hosts).toContainEqual(
      expect.objectContaining({ scope: "plugin" }),
    );
  });

  test("fires once beside init", async () => {
    const host = await startHost(claude);
    host.extraArgs = ["--plugin-dir", PLUGIN];
    expect(await host.say(`/work ${TYPO.prompt}`)).toBe(3);
    expect(host.runs).toHaveLength(1);
  });
});

describe("in the interactive client", () => {
  async function interactive() {
    const host = await startHost(claude);
    const terminal = openTerminal(host, "--permission-mode", "default", "--allowedTools", "Bash,Write");
    await terminal.shows("for shortcuts");
    return { host, terminal };
  }

  test("/work halts, and /raw passes", async () => {
    const { host, terminal } = await interactive();
    const edit = claude.write(host.sandbox.path("notes.txt"), "notes\n");
    host.play(submit(claude, DOUBTFUL.refined), edit, () => ({ text: host.run.text }));
    await terminal.enter(`/work ${DOUBTFUL.prompt}`);
    await terminal.shows(/Go ahead\?[\s\S]*Abandon/);
    await expect.poll(() => host.requests.length, { timeout: 40_000 }).toBe(3);
    expect(existsSync(host.sandbox.path("notes.txt"))).toBe(false);

    host.play(edit, { text: "The notes are written." });
    await terminal.enter("/raw write the notes");
    await terminal.shows("The notes are written.");
    expect(host.seen).toContain("write the notes");
    expect([host.sandbox.read("notes.txt"), host.runs.length]).toEqual(["notes\n", 1]);
  });

  test("a choice in AskUserQuestion answers the halt", async () => {
    const { host, terminal } = await interactive();
    const options = ["Confirm", "Abandon"].map((label) => ({ label, description: label }));
    const questions = [{ question: "Wipe the orders?", header: "workgate", multiSelect: false, options }];
    host.play(
      submit(claude, DOUBTFUL.refined),
      { tool: "AskUserQuestion", input: { questions } },
      { text: "Shall I start?" },
    );
    await terminal.enter(`/work ${DOUBTFUL.prompt}`);
    await terminal.shows(/Wipe the orders\?[\s\S]*to select/);
    await terminal.press("Enter");
    await terminal.shows("Shall I start?");
    expect(host.run.input.data.confirmed_by).toBe("user");
  });
});
