import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import * as source from "../../../src/index.js";
import { CHECKOUT, folder } from "../../support/sandbox.js";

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
