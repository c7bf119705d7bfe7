// Runs the build under other releases of Node, which take turns in one home folder and at one path, as in an upgrade.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const VERSIONS = ["20.12.2", "24.23.0"];
/** A cache is first loaded by the third call. */
const ROUNDS = 3;

if (process.platform !== "linux") {
  console.error("This check takes Node from npm's node-linux packages, so it runs only on Linux.");
  process.exit(2);
}

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "workgate-nodes-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const [home, node] = [join(scratch, "home"), join(scratch, "node")];
mkdirSync(home);

function run(program, args, { exit = 0, ...options } = {}) {
  const { status, signal, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", ...options });
  assert.equal(signal ?? status, exit, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return { stdout, stderr };
}

function binaryOf(version) {
  const name = `node-linux-${process.arch}`;
  const prefix = join(checkout, ".cache", "nodes", version);
  const binary = join(prefix, "node_modules", name, "bin", "node");
  if (!existsSync(binary)) {
    const flags = ["--prefix", prefix, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
    mkdirSync(prefix, { recursive: true });
    run("npm", ["install", ...flags, `${name}@${version}`], { cwd: prefix });
  }
  return binary;
}

function tryDoors() {
  const cwd = mkdtempSync(join(scratch, "project-"));
  const env = { HOME: home, PATH: process.env.PATH, WORKGATE_PROMPT_OPTIMIZER_ENABLED: "true" };
  const quietly = (args, options) => {
    const { stdout, stderr } = run(node, args, { cwd, env, ...options });
    assert.equal(stderr, "");
    return stdout;
  };
  const workgate = (args, options) => quietly([join(checkout, "dist/command/workgate"), ...args], options);
  const hook = (session_id, prompt) =>
    workgate(["hook", "claude"], {
      input: JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id, cwd, prompt }),
    });

  run("git", ["init", "-q"], { cwd, env });
  assert.equal(JSON.parse(workgate(["work", "--json", "fix it"], { exit: 4 })).status, "halted");
  assert.match(hook("first", "/work speed up the export"), /workgate/);
  assert.equal(hook("second", "Add a CHANGELOG.md that lists version 1.2.0 with the line `First release`"), "");
  assert.equal(hook("second", "now the same for 1.2.1"), "");
  const library = `import { score } from ${JSON.stringify(join(checkout, "dist/index.js"))};
    console.log(score({ raw: "fix it" }).band);`;
  assert.equal(quietly(["--input-type=module", "--eval", library]), "low\n");
}

for (const binary of [process.execPath, ...VERSIONS.map(binaryOf)]) {
  rmSync(node, { force: true });
  copyFileSync(binary, node);
  for (let round = 0; round < ROUNDS; round++) tryDoors();
  console.log(`Node ${run(node, ["--version"]).stdout.trim()}: the command, the hook and the library work.`);
}
assert.ok(readdirSync(join(home, ".cache", "workgate")).some((name) => name.endsWith(".v8")));
