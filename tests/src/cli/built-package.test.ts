import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import * as source from "../../../src/index.js";
import { PROMPTS } from "../../support/projects.js";
import { CHECKOUT, folder, repository } from "../../support/sandbox.js";

it("has no dependency, since one would collide with npm's second install from a git URL", () => {
  expect(JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8")).dependencies).toBeUndefined();
});

it("gives a library user every export, with no node_modules around", () => {
  const box = folder({
    "package.json": '{ "type": "module" }',
    "main.js": `import * as workgate from "./dist/index.js";
      const { outcomes } = await workgate.createEngine().work("fix it");
      const error = await workgate.createEngine().work("").catch((error) => error);
      console.log(JSON.stringify([Object.keys(workgate), outcomes, error instanceof workgate.InputError]));`,
  });
  cpSync(join(CHECKOUT, "dist"), box.path("dist"), { recursive: true });
  const { stdout, stderr } = spawnSync(process.execPath, ["main.js"], {
    cwd: box.root,
    env: box.env,
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual([Object.keys(source).sort(), { refine: "BLOCKED" }, true]);
});

it("loads for a hook's call no more than its answer needs", () => {
  const box = repository({ ".agent-settings.yml": "prompt_optimizer:\n  enabled: true\n" });
  const RECORD_READS_TO = join(box.base, "reads.json");
  const NODE_OPTIONS = `-r ${JSON.stringify(join(CHECKOUT, "tests/support/record-reads.cjs"))}`;
  const bundlesFor = (session_id, prompt) => {
    const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id, cwd: box.root, prompt });
    box.run(["hook", "claude"], { input, env: { NODE_OPTIONS, RECORD_READS_TO } });
    const reads = [...new Set<string>(JSON.parse(readFileSync(RECORD_READS_TO, "utf8")))];
    return reads
      .filter((file) => file.includes("dist/command/"))
      .flatMap((file) => /[\w-]+(?=\.cjs$)/.exec(file) ?? []);
  };
  expect(bundlesFor("a", PROMPTS.high)).toEqual(["hook", "core"]);
  expect(bundlesFor("b", PROMPTS.high)).toEqual(["hook", "hook-tier0"]);
  expect(bundlesFor("b", "nice, now the same for the footer")).toEqual(["hook", "hook-triggers"]);
  expect(bundlesFor("b", "borra la tabla de pedidos")).toContain("hook-tier0");
});
