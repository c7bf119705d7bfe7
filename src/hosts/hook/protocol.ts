import type { Environment } from "../../settings/locations.js";

/** What a host wrote on stdin. Checked by hand, since loading zod would cost more than an idle hook may. */
export type Payload = Readonly<Record<string, unknown>>;

/** A prompt that the host will send by itself. */
export interface ScheduledPrompt {
  /** The whole prompt, or how a long one begins. Empty when the host writes it only as it fires. */
  text: string;
  whole: boolean;
  /** By `Date.now()`. */
  due?: number;
}

/** What happened in a host, in words that are the same for all. */
export type HostEvent =
  | {
      type: "prompt";
      prompt: string;
      /** The host tells of a command that it has parsed, and not of the text as typed. */
      expanded?: boolean;
      /** No person typed it just now. */
      automatic?: boolean;
      /** The host takes no context with a prompt, so that waits for the next `tool` event. */
      mute?: boolean;
    }
  /** The user answered in the host's own question dialog. */
  | { type: "dialog"; answers: string[] }
  | { type: "edit"; path?: string }
  /** The agent has run a tool. */
  | { type: "tool" }
  /** The agent has entered or left a worktree. */
  | { type: "move" }
  /** `waiting` for a task that runs in the background. */
  | { type: "stop"; lastMessage?: string; waiting?: boolean; scheduled?: ScheduledPrompt[] }
  /** The conversation was resumed, compacted or forked. */
  | { type: "recall"; isForkOf?(conversation: string): boolean };

/** Where an event comes from. */
export interface Origin {
  /** For a subagent, that of the agent that started it. */
  conversation: string | undefined;
  /** The subagent's own id. */
  subagent?: string;
  cwd?: string;
  transcript?: string;
  /** The host lets its agent change nothing until the user approves a plan. */
  planning?: boolean;
}

export interface HookCall extends Origin {
  host: string;
  event: HostEvent;
  cwd: string;
}

export interface HookReply {
  /** For the agent. */
  context?: string;
  /** Why the edit or the stop is refused. */
  refusal?: string;
  /** For the user alone, where the host can show it. */
  notice?: string;
}

export interface Protocol {
  /** `undefined` for an event that is none of our business. `name` is the event that the registration named. */
  read(payload: Payload, name: string | undefined): HostEvent | undefined;
  origin(payload: Payload, env: Environment): Origin;
  write(event: HostEvent, reply: HookReply): object;
}

export function textIn(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function fieldsIn(value: unknown): Payload {
  return typeof value === "object" && value !== null ? (value as Payload) : {};
}

export function itemsIn(value: unknown): Payload[] {
  return Array.isArray(value) ? value.map(fieldsIn) : [];
}

/** A message's content is a text, or parts of which some are text. Tool calls and their results have none. */
export function textsIn(content: unknown): string[] {
  return typeof content === "string" ? [content] : itemsIn(content).flatMap(({ text }) => textIn(text) ?? []);
}

/** Most hosts took these names from Claude Code. */
export function commonOrigin(payload: Payload): Origin {
  return {
    conversation: textIn(payload.session_id ?? payload.sessionId),
    subagent: textIn(payload.agent_id) || undefined,
    cwd: textIn(payload.cwd),
    transcript: textIn(payload.transcript_path),
    planning: payload.permission_mode === "plan",
  };
}

export function promptEvent(payload: Payload): Extract<HostEvent, { type: "prompt" }> | undefined {
  const prompt = textIn(payload.prompt) ?? textIn(payload.promptText);
  return prompt === undefined ? undefined : { type: "prompt", prompt };
}

export function recallEvent({ source }: Payload): HostEvent | undefined {
  return source === "resume" || source === "compact" ? { type: "recall" } : undefined;
}

/** A dialog that was left without an answer is no word from the user. */
export function dialogEvent(answers: unknown[]): HostEvent | undefined {
  const given = answers.flatMap((answer) => textIn(answer)?.trim() || []);
  return given.length > 0 ? { type: "dialog", answers: given } : undefined;
}
