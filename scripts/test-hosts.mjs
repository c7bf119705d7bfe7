// Installs the real clients under .cache, and drives them against a scripted model on loopback.
// Usage: npm run test:hosts [-- claude codex gemini copilot] [vitest options]
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLIENTS = {
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  codex: ["@openai/codex", "0.177.3"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  copilot: ["@github/copilot", "1.0.102"],
};

const root = fileURLToPath(new URL("..", import.meta.url));
const cache = join(root, ".cache", "hosts");
const args = process.argv.slice(2);
const firstOption = args.findIndex((arg) => arg.startsWith("-"));
const named = args.splice(0, firstOption < 0 ? args.length : firstOption);
const hosts = named.length > 0 ? named : Object.keys(CLIENTS);

function run([command, ...rest], options = {}) {
  const { status, error } = spawnSync(command, rest, { cwd: root, stdio: "inherit", ...options });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled([name, version]) {
  const manifest = join(cache, "node_modules", name, "package.json");
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
}

function installClients() {
  const missing = hosts.map((host) => CLIENTS[host]).filter((client) => !isInstalled(client));
  if (missing.length === 0) return;
  mkdirSync(cache, { recursive: true });
  if (!existsSync(join(cache, "package.json"))) writeFileSync(join(cache, "package.json"), '{ "private": true }\n');
  const flags = ["--prefix", cache, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"];
  run(["npm", "install", ...flags, ...missing.map((client) => client.join("@"))], { cwd: cache });
}

/** A network of the tests' own, with loopback alone, where the system allows one. */
function isolation() {
  const loopbackUp = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const found = ["-n", "-rn"]
    .map((flags) => ["unshare", flags, ...loopbackUp])
    .find(([command, ...rest]) => spawnSync(command, [...rest, "true"]).status === 0);
  if (!found)
    console.warn("No network namespace is allowed here, so only their settings keep the clients on loopback.");
  return found ?? [];
}

const unknown = hosts.find((host) => !Object.hasOwn(CLIENTS, host));
if (unknown) {
  console.error(`There is no host "${unknown}": choose from ${Object.keys(CLIENTS).join(", ")}.`);
  process.exit(2);
}
run([process.execPath, "scripts/ensure-built.mjs"]);
installClients();
const vitest = [
  process.execPath,
  "node_modules/vitest/vitest.mjs",
  "run",
  "--config",
  "tests/real-hosts/vitest.config.mjs",
];
run([...isolation(), ...vitest, ...named.map((host) => `real-hosts/${host}`), ...args]);
