import { NESTED_CALL_VARIABLE } from "../../../skills/model.js";
import { conversationId } from "../../runs/conversation.js";
import type { Host } from "../host.js";
import { HOST_NAMES, hostNamed } from "../list.js";
import { isIdle } from "./idle.js";
import { type HookCall, textIn } from "./protocol.js";
import { readPayload } from "./stdin.js";

function option(args: string[], name: string): string | undefined {
  return args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
}

async function answer(host: Host, args: string[]): Promise<string | undefined> {
  const payload = await readPayload();
  if (!payload || process.env[NESTED_CALL_VARIABLE]) return undefined;
  const event = host.read(payload, option(args, "--event") ?? textIn(payload.hook_event_name));
  if (!event) return undefined;
  const origin = host.origin(payload, process.env);
  const conversation = conversationId(origin.conversation);
  const call: HookCall = { ...origin, host: host.name, event, conversation, cwd: origin.cwd || process.cwd() };
  if (await isIdle(call, process.env)) return undefined;

  // The build makes this a bundle of its own, which an idle call never reads.
  const { respond } = await import("./core/respond.js");
  const reply = await respond(call, { payload, from: option(args, "--from") });
  const output = reply && JSON.stringify(host.write(event, reply));
  return output === "{}" ? undefined : output;
}

/** `workgate hook <host>`. It fails open: whatever goes wrong, it exits 0 with one whole object or with nothing. */
export async function main([name = "", ...args]: string[]): Promise<void> {
  const host = hostNamed(name);
  if (!host) {
    process.stderr.write(`workgate: the hook's host must be one of ${HOST_NAMES.join(", ")}\n`);
    // A host takes exit 2 for "block the prompt", so only a person at a terminal gets it.
    process.exit(process.stdin.isTTY ? 2 : 0);
  }
  const leave = (): never => process.exit(0);
  process.on("uncaughtException", leave);
  const output = await answer(host, args).catch(() => undefined);
  if (output) process.stdout.write(`${output}\n`, leave);
  else leave();
}
