/** What a host wrote on stdin. Checked by hand, since loading zod would cost more than an idle hook may. */
export type Payload = Readonly<Record<string, unknown>>;

/** What happened in a host, in words that are the same for all. */
export type HostEvent =
  /** `expanded` when the host tells of a command that it has parsed, and not of the text as typed. */
  | { type: "prompt"; prompt: string; transcript?: string; expanded?: boolean }
  /** The user answered in the host's own question dialog. */
  | { type: "dialog"; answers: string[] }
  | { type: "edit"; path?: string }
  | { type: "stop"; lastMessage?: string }
  /** The conversation was resumed or compacted. */
  | { type: "recall" };

export interface HookCall {
  host: string;
  event: HostEvent;
  conversation: string | undefined;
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

export interface Adapter {
  /** `undefined` for an event that is none of our business. `name` is the event that the registration named. */
  read(payload: Payload, name: string | undefined): HostEvent | undefined;
  write(event: HostEvent, reply: HookReply): object;
}

export function textIn(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function fieldsIn(value: unknown): Payload {
  return typeof value === "object" && value !== null ? (value as Payload) : {};
}

export function promptEvent(payload: Payload): Extract<HostEvent, { type: "prompt" }> | undefined {
  const prompt = textIn(payload.prompt) ?? textIn(payload.promptText);
  return prompt === undefined ? undefined : { type: "prompt", prompt, transcript: textIn(payload.transcript_path) };
}

export function recallEvent({ source }: Payload): HostEvent | undefined {
  return source === "resume" || source === "compact" ? { type: "recall" } : undefined;
}

/** A dialog that was left without an answer is no word from the user. */
export function dialogEvent(answers: unknown[]): HostEvent | undefined {
  const given = answers.flatMap((answer) => textIn(answer)?.trim() || []);
  return given.length > 0 ? { type: "dialog", answers: given } : undefined;
}
