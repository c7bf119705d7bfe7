// Installs the committed tree as a user would, from a packed file and from a git URL, and tries each door.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "workgate install ")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function run(program, args, { exit = 0, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", ...options });
  assert.equal(status, exit, `${program} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

/** The variables of the npm that runs this script would point the next one back at the checkout. */
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cache|userconfig))/.test(name)),
);

function npm(cwd, ...args) {
  return run(process.execPath, [process.env.npm_execpath, ...args, "--no-audit", "--no-fund"], { cwd, env: npmEnv });
}

function newFolder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

function tryCommand(name, source, flags) {
  const [prefix, project, home] = ["prefix", "project", "home"].map((part) => newFolder(join(name, part)));
  npm(scratch, "install", "--global", "--prefix", prefix, ...flags, source);
  const env = { HOME: home, PATH: [join(prefix, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter) };
  const workgate = (args, options) => run("workgate", args, { cwd: project, env, ...options });

  assert.match(workgate(["work", "fix it"], { exit: 4 }), /Reply with: workgate answer/);
  assert.match(workgate(["structure", "Audit the login code. Never edit a file."]), /<task>/);
  workgate(["init", "--host", "claude", "--yes"]);
  for (const skill of ["work", "raw"]) assert.ok(existsSync(join(project, ".claude", "skills", skill, "SKILL.md")));

  const { hooks } = JSON.parse(readFileSync(join(project, ".claude", "settings.json"), "utf8"));
  const [hook] = hooks.UserPromptSubmit[0].hooks;
  const event = {
    hook_event_name: "UserPromptSubmit",
    session_id: "s",
    cwd: project,
    prompt: "/work speed up the export",
  };
  const output = run(hook.command, hook.args, { cwd: project, env, input: JSON.stringify(event) });
  assert.match(JSON.parse(output).hookSpecificOutput.additionalContext, /workgate/);
  workgate(["doctor"]);
}

const CONSUMER = `
import { type Confidence, createEngine, defineStep, type Halt, score } from "workgate";

const confidence: Confidence = score({ raw: "fix it" });
// @ts-expect-error The types are real, not \`any\`.
const wrong: number = confidence.band;
// @ts-expect-error So are those that come from a schema.
const code: Halt["code"] = 1;
const note = defineStep({ id: "note", run: () => ({ outcome: "SUCCESS" }) });
const { outcomes } = await createEngine({ steps: [note] }).work("fix it");
console.log(wrong, outcomes.refine);
`;

const WITH_OWN_ZOD = `
import type { ModelRequest, Slot } from "workgate";
import * as z from "zod";

export const slot: Slot<{ count: number }> = { key: "count", schema: z.object({ count: z.number() }) };
export const schemaOf = <Value>(request: ModelRequest<Value>): z.ZodType<Value> => request.schema;
`;

function tryLibrary(name, source) {
  const project = newFolder(join(name, "library"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "main.ts"), CONSUMER);
  npm(project, "install", source);
  const tsc = join(checkout, "node_modules", "typescript", "bin", "tsc");
  const compile = (file) =>
    run(process.execPath, [tsc, "--strict", "--module", "nodenext", "--target", "es2023", file], { cwd: project });
  compile("main.ts");
  assert.equal(run(process.execPath, ["main.js"], { cwd: project, env: { HOME: project } }), "low BLOCKED\n");
  cpSync(join(checkout, "node_modules", "zod"), join(project, "node_modules", "zod"), {
    recursive: true,
    dereference: true,
  });
  writeFileSync(join(project, "own-zod.ts"), WITH_OWN_ZOD);
  compile("own-zod.ts");
}

const clone = join(scratch, "clone");
run("git", ["clone", "-q", checkout, clone]);
const [packed] = JSON.parse(npm(clone, "pack", "--json", "--pack-destination", scratch));
const tarball = join(scratch, packed.filename);
console.log(`The package is ${(packed.unpackedSize / 1e6).toFixed(2)} MB unpacked.`);
assert.ok(packed.unpackedSize < 4e6, "the package must stay under 4 MB");
assert.match(readFileSync(join(clone, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8"), /^=== .*\bxstate\b/m);

for (const [name, source, flags] of [
  ["packed file", tarball, []],
  ["git URL", `git+${pathToFileURL(checkout).href}`, ["--install-links"]],
]) {
  tryCommand(name, source, flags);
  tryLibrary(name, source);
  console.log(`From a ${name}: the command, the hook, the skills and the typed library work.`);
}
