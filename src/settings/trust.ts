import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { sha256 } from "../../resolvers/sha256.js";
import type { Entry } from "./layers.js";
import { type Environment, userConfigFolder } from "./locations.js";
import type { StepModule } from "./schema.js";

/** A project file's entry that would load code or spend a key. */
export function needsTrust({ key, value, origin }: Entry): boolean {
  if (origin !== "team" && origin !== "personal") return false;
  return (key === "work.steps" && (value as StepModule[]).length > 0) || (key === "model.provider" && value !== "none");
}

export function modulePath(root: string, step: StepModule): string {
  return resolve(root, typeof step === "string" ? step : step.module);
}

function moduleDigest(path: string): string | null {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? sha256(readFileSync(path)) : null;
}

/** Changes when a trusted value, or a step module that it names, changes. */
function fingerprint(root: string, entries: Entry[]): string {
  const content = entries.map(({ key, value }) => {
    const modules = key === "work.steps" ? (value as StepModule[]) : [];
    return [key, value, modules.map((step) => moduleDigest(modulePath(root, step)))];
  });
  return sha256(JSON.stringify(content));
}

/** Kept with the user's own settings, where no repository can write it. */
function grantFile(root: string, env: Environment): string {
  return join(userConfigFolder(env), "trusted", sha256(root));
}

export function isTrusted(root: string, entries: Entry[], env: Environment): boolean {
  const file = grantFile(root, env);
  return existsSync(file) && readFileSync(file, "utf8").split("\n")[0] === fingerprint(root, entries);
}

export function grantTrust(root: string, entries: Entry[], env: Environment): void {
  const file = grantFile(root, env);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${fingerprint(root, entries)}\n${root}\n`);
}

export function revokeTrust(root: string, env: Environment): void {
  rmSync(grantFile(root, env), { force: true });
}
