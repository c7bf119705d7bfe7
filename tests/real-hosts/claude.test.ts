import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DOUBTFUL, TWO_READINGS, TYPO } from "../src/hosts/prompts.js";
import { CHECKOUT } from "../support/sandbox.js";
import { ASKS, lastShown, sharedCases, submit } from "./support/cases.js";
import { claude } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { interactiveCases } from "./support/interactive-cases.js";

sharedCases(claude);
interactiveCases(claude);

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

test("a change after the end joins the run, in the user's words only", async () => {
  const host = await startHost(claude);
  const edit = claude.shell("sed -i.bak s/Teh/The/ README.md && rm README.md.bak");
  await host.say(`/work ${TYPO.prompt}`, submit(claude, TYPO.refined), edit, submit(claude, "summary: Fixed it."));
  const kept = host.run.input.data.reconstructed_ac.map((_, index) => index + 1);
  const words = "also add a line to the changelog";
  await host.say(
    words,
    claude.shell("workgate amend forget the typo"),
    () => claude.shell(lastShown(host, "amend")),
    submit(claude, JSON.stringify({ goal: "Fix the typo and log it", kept, reconstructed_ac: ["The fix is logged"] })),
    claude.write(host.sandbox.path("CHANGELOG.md"), "- A typo.\n"),
    submit(claude, "summary: Fixed and logged it."),
  );
  expect(host.seen).toContain("only the user can change the request");
  const report = host.sandbox.run(["report", "--json"]).json;
  expect(report).toMatchObject({ status: "done", stale: false, changed_files: 2, amendments: [{ words }] });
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
      expect.objectContaining({ scope: "plugin", status: "ok" }),
    );
  });

  test("fires once beside init", async () => {
    const host = await startHost(claude);
    host.extraArgs = ["--plugin-dir", PLUGIN];
    expect(await host.say(`/work ${TYPO.prompt}`)).toBe(3);
    expect(host.runs).toHaveLength(1);
  });
});

test("two readings are shown, and one is picked by number", async () => {
  const host = await startHost(claude);
  await host.say(`/work ${TWO_READINGS.prompt}`, submit(claude, TWO_READINGS.refined));
  expect(host.seen).toMatch(/1\. Cheapest first\s+> 2\. Dearest first/);
  await host.say("2", ASKS);
  expect(host.run.outcomes.refine).toBe("SUCCESS");
  expect(JSON.stringify(host.run.input.data.reconstructed_ac)).toContain("Dearest first");
});

// scheduled.test.ts waits for a task to fire. This sends its prompt by hand, which gives the hook the same event.
test("the prompt of a scheduled task is no consent", async () => {
  const host = await startHost(claude);
  host.allowed = "Bash,Write,CronCreate";
  const cron = `7 12 15 ${((new Date().getMonth() + 6) % 12) + 1} *`;
  const schedule = { tool: "CronCreate", input: { cron, prompt: "continue", recurring: false } };
  await host.say(`/work ${DOUBTFUL.prompt}`, submit(claude, DOUBTFUL.refined), schedule);
  await host.say("continue", claude.write(host.sandbox.path("wipe.sql"), ""), claude.shell("workgate answer 1"));
  expect([host.run.status, existsSync(host.sandbox.path("wipe.sql"))]).toEqual(["halted", false]);
});

test("after EnterWorktree edits are still held, and the run checks the work done there", async () => {
  const host = await startHost(claude);
  host.allowed = "Bash,Write,EnterWorktree";
  const file = host.sandbox.path(".claude/worktrees/side/wipe.sql");
  const edit = claude.write(file, "delete from orders;\n");
  const enter = { tool: "EnterWorktree", input: { name: "side" } };
  const request = `/work ${DOUBTFUL.prompt}. No plan`;
  await host.say(request, submit(claude, DOUBTFUL.refined), enter, edit, claude.shell("workgate status"));
  expect(host.seen).toContain("waiting for the user at refine");
  expect(existsSync(file)).toBe(false);
  await host.say("yes", edit, submit(claude, "summary: Wrote the script."), ASKS);
  expect(host.sandbox.run(["report", "--json"]).json.changes).toMatchObject([{ path: "wipe.sql" }]);
});

test("a fork can answer the halt", async () => {
  const host = await startHost(claude);
  await host.say(`/work ${DOUBTFUL.prompt}`, submit(claude, DOUBTFUL.refined));
  host.extraArgs = ["--fork-session"];
  await host.say("yes", ASKS);
  expect(host.run.input.data.confirmed_by).toBe("user");
});

test("in plan mode the plan can be written, and the agent is not sent back", async () => {
  const host = await startHost(claude);
  host.extraArgs = ["--permission-mode", "plan"];
  const planFile = () => /\/\S+\/plans\/\S+\.md/.exec(host.seen)[0];
  expect(await host.say(`/work ${DOUBTFUL.prompt}`, () => claude.write(planFile(), "# Plan\n"))).toBe(2);
  expect(existsSync(planFile())).toBe(true);
});

test("a halt is recalled after a compaction", async () => {
  const host = await startHost(claude);
  await host.say(`/work ${DOUBTFUL.prompt}`, submit(claude, DOUBTFUL.refined));
  // Each turn here is a resume, which would recall it as well.
  const compactOnly = host.sandbox.read(".claude/settings.json").replace("resume|compact", "compact");
  host.sandbox.write({ ".claude/settings.json": compactOnly });
  await host.say("/compact", { text: "<summary>Nothing of note.</summary>" });
  await host.say("where were we?");
  expect(host.seen).toContain("Nothing of note.");
  expect(host.seen).toContain("This conversation has an open run");
});

test("where workgate is missing, as on a teammate's machine, nothing is blocked", async () => {
  const host = await startHost(claude);
  rmSync(join(host.sandbox.base, "bin", "workgate"));
  expect(await host.say("write a.txt", claude.write(host.sandbox.path("a.txt"), "a"))).toBe(2);
  expect(host.sandbox.read("a.txt")).toBe("a");
});
