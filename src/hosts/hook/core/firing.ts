import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemErrorCode } from "../../../../resolvers/input-error.js";
import { digest } from "../../../gate/conversation-memory.js";
import { userStateFolder } from "../../../log.js";
import type { Environment } from "../../../settings/locations.js";
import type { Payload } from "../protocol.js";

/** Longer than any hook may run, for a host that calls its hooks one after another. */
const KEPT_MS = 2 * 60 * 1000;

export interface Firing {
  payload: Payload;
  /** The registration that fired: `project`, `user` or `plugin`. */
  from: string | undefined;
}

function forgetOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const written = lstatSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (written !== undefined && Date.now() - written > KEPT_MS) rmSync(file, { force: true });
  }
}

/** With the plugin and `init` both in place, a host calls twice for one event. The first to claim it handles it. */
export function claimFiring({ payload, from }: Firing, env: Environment): boolean {
  if (!from) return true;
  const folder = join(userStateFolder(env), "firings");
  const text = JSON.stringify(payload);
  const claim = join(folder, digest(`${text.length}${text.slice(0, 2000)}${text.slice(-2000)}`).toString(16));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    forgetOld(folder);
    writeFileSync(claim, from, { flag: "wx" });
    return true;
  } catch (error) {
    return systemErrorCode(error) !== "EEXIST" || readFileSync(claim, "utf8") === from;
  }
}
