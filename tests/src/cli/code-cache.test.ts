import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { COMMAND, folder } from "../../support/sandbox.js";

/** Says whether V8 was handed a cache at all, since it cannot be trusted to turn a bad one down. */
const PROBE = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.stderr.write(options.cachedData ? (this.cachedDataRejected ? "rejected" : "cached") : "compiled");
  }
};
if (process.env.OTHER_NODE) process.execPath = process.env.OTHER_NODE;
if (process.env.DISK_IS_FULL) require("node:fs").appendFileSync = () => { throw new Error("ENOSPC"); };`;

function installed() {
  const box = folder({ "probe.cjs": PROBE });
  cpSync(dirname(COMMAND), box.path("command"), { recursive: true });
  const score = (env = {}) => {
    const args = ["-r", "./probe.cjs", "command/workgate", "score", "--json", "fix it"];
    const options = { cwd: box.root, env: { ...box.env, XDG_CACHE_HOME: undefined, ...env } };
    const { stdout, stderr, status } = spawnSync(process.execPath, args, { ...options, encoding: "utf8" });
    expect([JSON.parse(stdout).band, status]).toEqual(["low", 0]);
    return stderr;
  };
  const cache = join(box.home, ".cache", "workgate");
  const files = () => readdirSync(cache).filter((name) => name !== ".gitignore");
  return { box, score, cache, files, file: () => join(cache, files()[0]) };
}

it("ships none, writes no code on the first call, and keeps what it makes private", () => {
  const { box, score, cache, file } = installed();
  const shipped = readdirSync(box.path("command"));
  expect(score()).toBe("compiled");
  expect(statSync(file()).size).toBeLessThan(2000);
  expect([score(), score()]).toEqual(["compiled", "cached"]);
  expect([cache, file()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(readdirSync(box.path("command"))).toEqual(shipped);
});

it("loads none that is damaged, that others can write, or that was made of another bundle", () => {
  const { box, score, cache, file } = installed();
  score();
  score();
  const sound = readFileSync(file());
  const flipped = Buffer.from(sound);
  flipped[sound.length >> 2] ^= 1;
  for (const damaged of [flipped, sound.subarray(0, -4096)]) {
    writeFileSync(file(), damaged);
    expect(score()).toBe("compiled");
  }
  writeFileSync(file(), sound);
  chmodSync(file(), 0o666);
  expect(score()).toBe("compiled");
  writeFileSync(file(), sound);
  chmodSync(cache, 0o777);
  expect(score()).toBe("compiled");
  chmodSync(cache, 0o700);
  expect(score()).toBe("cached");
  appendFileSync(box.path("command/core.cjs"), "\n");
  expect(score()).toBe("compiled");
});

it("loads none after Node was replaced in its place", () => {
  const { box, score } = installed();
  const env = { OTHER_NODE: box.write({ node: "one build" }).path("node") };
  expect([score(env), score(env), score(env)]).toEqual(["compiled", "compiled", "cached"]);
  box.write({ node: "another build" });
  expect(score(env)).toBe("compiled");
});

it("does without when there is nowhere to write", () => {
  const { box, score, files } = installed();
  for (const HOME of [undefined, box.path("missing"), box.path("probe.cjs")]) expect(score({ HOME })).toBe("compiled");
  expect(readdirSync(box.root).sort()).toEqual(["command", "probe.cjs"]);
  score();
  expect([score({ DISK_IS_FULL: "1" }), score({ DISK_IS_FULL: "1" })]).toEqual(["compiled", "compiled"]);
  expect(files()).toHaveLength(1);
});

it("keeps the folder to 64 files", () => {
  const { score, cache, files } = installed();
  score();
  for (let index = 0; index < 100; index++) writeFileSync(join(cache, `old-${index}.v8`), "");
  score();
  expect(files()).toHaveLength(64);
});
