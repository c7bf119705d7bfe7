import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemErrorCode } from "../../../../resolvers/input-error.js";
import { quickHash } from "../../../quick-hash.js";
import { type Environment, userStateFolder } from "../../../settings/locations.js";
import { type Payload, textIn } from "../protocol.js";
import { typedCommand } from "../typed-command.js";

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

/** Claude Code tells of one `/work` in two events, which have only the conversation and the request in common. */
function workRequest({
  command_args,
  prompt,
  session_id,
  sessionId,
  conversation_id,
  cwd,
}: Payload): string | undefined {
  const typed = typedCommand(textIn(prompt) ?? "");
  const request = textIn(command_args) ?? (typed?.name === "work" ? typed.text : undefined);
  return request === undefined
    ? undefined
    : JSON.stringify([session_id ?? sessionId ?? conversation_id, cwd, request.trim()]);
}

/** With the plugin and `init` both in place, a host calls twice for one event. The first to claim it handles it. */
export function claimFiring({ payload, from }: Firing, env: Environment): boolean {
  const request = workRequest(payload);
  if (!from && !request) return true;
  const folder = join(userStateFolder(env), "firings");
  const caller = JSON.stringify([from, payload.hook_event_name === "UserPromptExpansion"]);
  const text = request ?? JSON.stringify(payload);
  const claim = join(folder, quickHash(`${text.length}${text.slice(0, 2000)}${text.slice(-2000)}`).toString(16));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    forgetOld(folder);
    writeFileSync(claim, caller, { flag: "wx" });
    return true;
  } catch (error) {
    if (systemErrorCode(error) === "EEXIST") return readFileSync(claim, "utf8") === caller;
    // A full disk leaves an empty claim, which would swallow the next event of the kind.
    if (existsSync(claim)) rmSync(claim, { force: true });
    return true;
  }
}
