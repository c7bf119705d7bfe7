import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { it } from "vitest";
import { CHECKOUT, type Sandbox } from "./sandbox.js";

/** Where scripts/install-runners.mjs puts them. */
const CACHE = join(homedir(), ".cache", "workgate-runners");

const PROGRAMS = {
  bun: ["bun", "--version"],
  cargo: ["cargo", "--version"],
  ctest: ["ctest", "--version"],
  go: ["go", "version"],
  gradle: ["sh", "-c", "command -v gradle && test -f /usr/share/java/junit4.jar"],
  make: ["make", "--version"],
  maven: ["sh", "-c", "command -v mvn && test -d /usr/share/maven-repo/org/apache/maven/surefire"],
  phpunit: ["phpunit", "--version"],
  pnpm: ["pnpm", "--version"],
  pytest: ["python3", "-c", "import pytest"],
  python: ["python3", "--version"],
  rspec: ["rspec", "--version"],
};
const PACKAGES = ["ava", "c8", "jasmine", "jest", "mocha", "tap", "tape", "uvu"] as const;
type Name = keyof typeof PROGRAMS | (typeof PACKAGES)[number] | "node" | "vitest";

/** What a sandbox needs in its environment to find the runners. */
export const RUNNERS_ENV = {
  PATH: [join(CACHE, "bin"), process.env.PATH].join(delimiter),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  CARGO_NET_OFFLINE: "true",
  GOCACHE: join(CACHE, "go-build"),
  GOPROXY: "off",
  npm_config_update_notifier: "false",
};

const known = new Map<Name, boolean>();

function isInstalled(name: Name) {
  if (name === "node" || name === "vitest") return true;
  if (!(name in PROGRAMS)) return existsSync(join(CACHE, "node_modules", name));
  const [program, ...args] = PROGRAMS[name];
  if (!known.has(name))
    known.set(name, spawnSync(program, args, { env: { ...process.env, ...RUNNERS_ENV } }).status === 0);
  return known.get(name);
}

/** A test that needs real runners. If one is missing it is skipped by name, but in CI it fails. */
export function itWith(names: Name[], title: string, test: () => unknown) {
  it(title, async ({ skip }) => {
    const missing = names.filter((name) => !isInstalled(name)).join(", ");
    const cause = `${missing} is not installed: run node scripts/install-runners.mjs`;
    if (missing && process.env.CI === "true") throw new Error(cause);
    if (missing) skip(cause);
    await test();
  });
}

/** Gives a project the runners. With `packages`, also a `node_modules` that holds that one. */
export function withRunners(sandbox: Sandbox, packages?: Name) {
  Object.assign(sandbox.env, RUNNERS_ENV);
  if (packages)
    symlinkSync(join(packages === "vitest" ? CHECKOUT : CACHE, "node_modules"), sandbox.path("node_modules"));
  return sandbox;
}
