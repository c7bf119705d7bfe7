import { spawn } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { mayHoldLoss } from "../../../scoring/losses/triggers.js";
import { read } from "../../../scoring/reading/read.js";
import { CHECKOUT, COMMAND, folder } from "../../support/sandbox.js";
import { CLEAR, VAGUE } from "./advisor-fixture.js";

const ADVISORY = "prompt_optimizer:\n  enabled: true\n  mode: advisory\n";
/** Prints the name of each bundle that is loaded. */
const PROBE = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.stderr.write(require("node:path").basename(options.filename, ".cjs") + " ");
  }
};`;

function hook(box, session_id, prompt, env = {}) {
  const input = JSON.stringify({ session_id, cwd: box.root, prompt });
  const { stdout, stderr } = box.run(["hook", "claude"], { input, env: { NODE_OPTIONS: "-r ./probe.cjs", ...env } });
  return { speaks: stdout !== "", bundles: stderr.trim() };
}

/** The advisor has seen one prompt here, and so has read the settings. */
function inUse(settings = ADVISORY, env = {}) {
  const box = folder({ "probe.cjs": PROBE, ".agent-settings.yml": settings });
  hook(box, "one", CLEAR, env);
  return box;
}

function rememberedFile(box) {
  const kept = join(box.home, ".local", "state", "workgate", "gate-settings");
  return join(kept, readdirSync(kept)[0]);
}

describe("a prompt that Tier 0 skips", () => {
  it("loads no engine, and still makes the next one a follow-up", () => {
    const box = inUse();
    expect(hook(box, "two", CLEAR)).toEqual({ speaks: false, bundles: "hook hook-tier0" });
    expect(hook(box, "two", "and the footer too")).toEqual({ speaks: false, bundles: "hook hook-triggers" });
    expect(hook(box, "two", VAGUE).speaks).toBe(false);
  });

  it("hides neither a vague first prompt nor a dangerous follow-up", () => {
    const box = inUse();
    expect(hook(box, "two", VAGUE).speaks).toBe(true);
    expect(hook(box, "one", "now drop the users table in production").speaks).toBe(true);
  });

  it("is never one that holds a loss", () => {
    const rows = readFileSync(join(CHECKOUT, "data", "hard-cases.jsonl"), "utf8")
      .trim()
      .split("\n");
    const withLoss = rows.map((row) => JSON.parse(row).text).filter((text) => read(text).losses.length > 0);
    expect(withLoss.length).toBeGreaterThan(30);
    expect(withLoss.filter((text) => !mayHoldLoss(text))).toEqual([]);
  });
});

describe("the settings that the advisor remembers", () => {
  const OFF = `${ADVISORY}prompt_optimization:\n  outbound: off\n`;

  it("give way to an edit of the same size", () => {
    const box = inUse(OFF);
    expect(hook(box, "two", VAGUE)).toEqual({ speaks: false, bundles: "hook" });
    box.write({ ".agent-settings.yml": OFF.replace("off", "max") });
    expect(hook(box, "three", VAGUE).speaks).toBe(true);
  });

  it("give way to a variable", () => {
    expect(hook(inUse(OFF), "two", VAGUE, { WORKGATE_MODE: "max" }).speaks).toBe(true);
  });

  it("are read again when their file is damaged", () => {
    const box = inUse();
    writeFileSync(rememberedFile(box), '{"stamp":');
    expect(hook(box, "two", VAGUE).speaks).toBe(true);
  });

  it("hold no key", () => {
    const box = inUse(ADVISORY, { WORKGATE_MODEL_API_KEY: "dummy-key", ANTHROPIC_API_KEY: "dummy-key" });
    expect(readFileSync(rememberedFile(box), "utf8")).not.toContain("dummy-key");
  });
});

describe("the hook's input", () => {
  it.each([0, 20])("is read whole when all but %i bytes come late", async (early) => {
    const box = inUse();
    const json = JSON.stringify({ session_id: "two", cwd: box.root, prompt: VAGUE });
    const child = spawn(process.execPath, [COMMAND, "hook", "claude"], { cwd: box.root, env: box.env });
    child.stdin.write(json.slice(0, early));
    setTimeout(() => child.stdin.write(json.slice(early)), 500);
    expect(await text(child.stdout)).toContain("additionalContext");
  });

  it("is read whole when it is longer than one read", () => {
    expect(hook(inUse(), "two", `${" ".repeat(200_000)}${VAGUE}`).speaks).toBe(true);
  });
});
