// Makes a fresh clone usable: installs the tools when they are missing, and builds when the build is stale.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const SOURCES = ["src", "directives", "skills", "resolvers", "scoring", "scripts"];

/** Output goes to stderr, so that `npm start -s -- --json` prints the result alone. */
function runNode(args) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function isStale() {
  const built = statSync(join(root, "dist", "command", "workgate"), { throwIfNoEntry: false });
  if (!built) return true;
  return SOURCES.map((folder) => join(root, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .concat(join(root, "package.json"))
    .some((path) => statSync(path).mtimeMs > built.mtimeMs);
}

if (!existsSync(join(root, "node_modules", "esbuild"))) {
  // An install from a git URL runs `prepare` with npm's global flag set and no dev dependencies.
  const flags = ["--global=false", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  runNode([process.env.npm_execpath, "ci", ...flags]);
}
if (isStale()) runNode([join(root, "scripts", "build.mjs")]);
