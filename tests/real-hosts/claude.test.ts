import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DOUBTFUL, TYPO } from "../src/hosts/prompts.js";
import { CHECKOUT } from "../support/sandbox.js";
import { sharedCases, submit } from "./support/cases.js";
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
