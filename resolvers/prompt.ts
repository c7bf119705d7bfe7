import { InputError } from "./input-error.js";
import { INPUT_LIMIT, notText, tooLarge, withoutNuls } from "./text.js";

export const DEFAULT_BYPASS_PREFIX = "/raw";

export class PromptResolverError extends InputError {
  override name = "PromptResolverError";
}

export interface ResolvedPrompt {
  kind: "prompt";
  data: {
    /** As typed, but for a stray NUL. */
    raw: string;
    /** What the engine works on: `raw` less the bypass prefix. */
    prompt: string;
    bypass: boolean;
  };
}

export interface ResolvePromptOptions {
  bypassPrefix?: string;
}

/** What follows the prefix and its one separator, or `undefined` when the text is not a bypass. */
export function afterBypassPrefix(text: string, prefix: string): string | undefined {
  const body = text.trimStart();
  if (!body.startsWith(prefix)) return undefined;
  const separator = /^(?:\r\n|\s|$)/.exec(body.slice(prefix.length, prefix.length + 2));
  return separator ? body.slice(prefix.length + separator[0].length) : undefined;
}

function refusal({ code, message }: InputError): PromptResolverError {
  return new PromptResolverError(code, message);
}

/** Refuses what cannot be a prompt. `what` names the text in the error. */
export function requireText(input: unknown, what = "the prompt"): string {
  if (input === undefined || input === null) throw new PromptResolverError("empty", `${what} is missing`);
  if (typeof input !== "string") throw new PromptResolverError("not-text", `${what} must be a string`);
  if (Buffer.byteLength(input) > INPUT_LIMIT) throw refusal(tooLarge(what, INPUT_LIMIT));
  const text = withoutNuls(input);
  if (text === undefined) throw refusal(notText(what));
  if (!/[^\s\u200B-\u200D\u2060]/.test(input)) throw new PromptResolverError("empty", `${what} is empty`);
  return text;
}

export function resolvePrompt(input: unknown, options: ResolvePromptOptions = {}): ResolvedPrompt {
  const raw = requireText(input);
  const prefix = options.bypassPrefix ?? DEFAULT_BYPASS_PREFIX;
  const rest = afterBypassPrefix(raw, prefix);
  const prompt = rest === undefined ? raw : requireText(rest, `the prompt after ${prefix}`);
  return { kind: "prompt", data: { raw, prompt, bypass: rest !== undefined } };
}
