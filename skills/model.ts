import type * as z from "zod";

export type Tier = "fast" | "balanced" | "top";

/** Each kind of call has its own deadline under `model.timeouts`. */
export type ModelCall = "refine" | "rewrite" | "classify" | "optimize" | "dispatch" | "structure";

export interface ModelRequest<Value> {
  call: ModelCall;
  tier: Tier;
  system: string;
  user: string;
  schema: z.ZodType<Value>;
  /** The call's own deadline, unless the settings give another. */
  timeoutSeconds: number;
  /** An outer deadline that several calls share. */
  signal?: AbortSignal;
}

export interface TokenUsage {
  input: number;
  output: number;
}

export type ModelFailureCode =
  "timeout" | "auth" | "rate-limit" | "unavailable" | "rejected" | "refusal" | "truncated" | "malformed";

export type ModelResult<Value> =
  | { ok: true; value: Value; usage: TokenUsage }
  | { ok: false; code: ModelFailureCode; message: string; usage: TokenUsage };

/** One structured call with no tools. It never throws: a failure is a value. */
export interface Model {
  generate<Value>(request: ModelRequest<Value>): Promise<ModelResult<Value>>;
}

/** Set for a model's own process, so that a hook which it fires leaves at once. */
export const NESTED_CALL_VARIABLE = "WORKGATE_NESTED";

/** Sets a text apart in a request. It cannot close its own tag, and is otherwise unchanged. */
export function tagged(name: string, text: string): string {
  return `<${name}>\n${text.replace(new RegExp(`<(?=\\s{0,8}/\\s{0,8}${name}\\b)`, "gi"), "&lt;")}\n</${name}>`;
}
