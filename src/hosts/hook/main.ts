import { NESTED_CALL_VARIABLE } from "../../../skills/model.js";
import { conversationId } from "../../runs/conversation.js";
import { claude } from "./adapters/claude.js";
import { copilot } from "./adapters/copilot.js";
import { gemini } from "./adapters/gemini.js";
import { isIdle } from "./idle.js";
import { type Adapter, type HookCall, textIn } from "./protocol.js";
import { readPayload } from "./stdin.js";

const ADAPTERS = new Map<string, Adapter>(Object.entries({ claude, codex: claude, gemini, copilot }));

function option(args: string[], name: string): string | undefined {
  return args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
}

async function answer(host: string, adapter: Adapter, args: string[]): Promise<string | undefined> {
  const payload = await readPayload();
  if (!payload || process.env[NESTED_CALL_VARIABLE]) return undefined;
  const event = adapter.read(payload, option(args, "--event") ?? textIn(payload.hook_event_name));
  if (!event) return undefined;
  const conversation = conversationId(payload.session_id ?? payload.sessionId);
  const call: HookCall = { host, event, conversation, cwd: textIn(payload.cwd) || process.cwd() };
  if (await isIdle(call, process.env)) return undefined;

  // The build makes this a bundle of its own, which an idle call never reads.
  const { respond } = await import("./core/respond.js");
  const reply = await respond(call, { payload, from: option(args, "--from") });
  const output = reply && JSON.stringify(adapter.write(event, reply));
  return output === "{}" ? undefined : output;
}

/** `workgate hook <host>`. It fails open: whatever goes wrong, it exits 0 with one whole object or with nothing. */
export async function main([host = "", ...args]: string[]): Promise<void> {
  const adapter = ADAPTERS.get(host);
  if (!adapter) {
    process.stderr.write(`workgate: the hook's host must be one of ${[...ADAPTERS.keys()].join(", ")}\n`);
    // A host takes exit 2 for "block the prompt", so only a person at a terminal gets it.
    process.exit(process.stdin.isTTY ? 2 : 0);
  }
  const leave = (): never => process.exit(0);
  process.on("uncaughtException", leave);
  const output = await answer(host, adapter, args).catch(() => undefined);
  if (output) process.stdout.write(`${output}\n`, leave);
  else leave();
}
