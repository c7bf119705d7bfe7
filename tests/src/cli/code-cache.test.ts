import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { COMMAND, folder } from "../../support/sandbox.js";

/** Says whether V8 turned the bundle's cache down. */
const PROBE = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.stderr.write(this.cachedDataRejected ? "compiled" : "cached");
  }
};`;

function installed() {
  const box = folder({ "probe.cjs": PROBE });
  cpSync(dirname(COMMAND), box.path("command"), { recursive: true });
  const score = (...flags) => {
    const args = [...flags, "-r", "./probe.cjs", "command/workgate", "score", "--json", "fix it"];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: box.root, env: box.env, encoding: "utf8" });
    return [JSON.parse(stdout).band, stderr];
  };
  return { box, score };
}

it("makes a cache of its own under other V8 flags", () => {
  const { box, score } = installed();
  const before = readdirSync(box.path("command")).length;
  expect(score("--no-opt")).toEqual(["low", "compiled"]);
  expect(score("--no-opt")).toEqual(["low", "cached"]);
  expect(readdirSync(box.path("command"))).toHaveLength(before + 1);
});

it("works with a damaged cache", () => {
  const { box, score } = installed();
  writeFileSync(box.path("command/cli.js.cache"), "not a cache");
  expect(score()).toEqual(["low", "compiled"]);
  expect(score()).toEqual(["low", "cached"]);
});
