import { rmSync } from "node:fs";
import { verify } from "../../../src/verify.js";
import { type Files, folder, repository, type Sandbox } from "../../support/sandbox.js";
import { BROKEN, FIXED, NEW_TEST, SHOP } from "../delivery/support.js";

export const FIX = { "src/cart.js": FIXED, ...NEW_TEST };
export const TIDIED = { "src/cart.js": BROKEN.replaceAll("sum", "soFar") };
/** Spares each run of the tests the start of npm. */
export const DIRECT = { ".agent-project-settings.yml": "work: {test_command: node --test}" };

export type Edits = Record<string, string | null>;

/** `null` deletes. */
export function commit(project: Sandbox, edits: Edits) {
  for (const [path, content] of Object.entries(edits)) {
    if (content === null) rmSync(project.path(path));
    else project.write({ [path]: content });
  }
  return project.commit();
}

/** The shop, with these edits committed on a branch. */
export function branch(edits: Edits, files: Files = {}) {
  const project = repository({ ...SHOP, ...files }).writeUserSettings("work: {probe_seconds: 0}");
  project.git("checkout", "-q", "-b", "work");
  return commit(project, edits);
}

export function cloneOf(origin: Sandbox, ...flags: string[]) {
  const clone = folder().writeUserSettings("work: {probe_seconds: 0}");
  clone.git("clone", "-q", ...flags, `file://${origin.root}`, ".");
  return clone;
}

export function verified(project: Sandbox, options = {}) {
  return verify({ cwd: project.root, env: project.env, ...options });
}
