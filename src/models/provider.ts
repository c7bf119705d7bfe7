import type { ModelFailureCode, TokenUsage } from "../../skills/model.js";

/** A request that is ready to leave: its secrets are masked and its tier is a model id. */
export interface ProviderRequest {
  model: string;
  system: string;
  user: string;
  jsonSchema: Record<string, unknown>;
  signal?: AbortSignal;
}

interface ProviderFailure {
  ok: false;
  code: ModelFailureCode;
  message: string;
  usage: TokenUsage;
}

/** `json` has not been checked against the schema yet. */
export type ProviderReply = { ok: true; json: unknown; usage: TokenUsage } | ProviderFailure;

/** Stops its work when the signal aborts. */
export type Provider = (request: ProviderRequest) => Promise<ProviderReply>;

export const NO_TOKENS: TokenUsage = Object.freeze({ input: 0, output: 0 });

export function failure(code: ModelFailureCode, message: string, usage: TokenUsage = NO_TOKENS): ProviderFailure {
  return { ok: false, code, message, usage };
}

export function codeForStatus(status: number | undefined): ModelFailureCode {
  if (status === 401 || status === 403) return "auth";
  if (status === 429) return "rate-limit";
  return status === undefined || status === 408 || status >= 500 ? "unavailable" : "rejected";
}
