import { afterBypassPrefix } from "../../resolvers/prompt.js";
import { type Assessment, assess } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { is } from "../../scoring/reading/words.js";
import { type Domain, findDomains } from "./domains.js";
import { isGeneralKnowledge } from "./general-knowledge.js";
import { isMachineMessage } from "./machine-messages.js";

export const FIRE_ON = ["loss", "unclear", "nontrivial"] as const;
export type FireOn = (typeof FIRE_ON)[number];

export type Route = "skip" | "rewrite" | "dispatch_plan";

export interface Tier0Input {
  prompt: string;
  /** The conversation has earlier turns, which the agent can see. */
  followUp: boolean;
  fireOn: FireOn;
  bypassPrefix: string;
  /** The prompt's assessment, when the caller has made it already. */
  assessment?: Assessment;
}

export type SkipReason =
  | "empty"
  | "bypass"
  | "slash-command"
  | "machine-message"
  | "already-gated"
  | "follow-up"
  | "no-loss"
  | "acknowledgement"
  | "general-knowledge"
  | "clear";

export type FireReason = "danger" | "unclear" | "several-domains" | "nontrivial";

export type Tier0Decision =
  | { gate: "skip"; why: SkipReason; assessment?: Assessment; domains?: Domain[] }
  | { gate: "rewrite" | "dispatch_plan"; why: FireReason; assessment: Assessment; domains: Domain[] };

const LONGEST_ASSENT = 5;
const OUR_BLOCK = /<\/workgate[\w-]{0,40}>/;

/** The advisor's free first step: whether to say anything about a prompt, and what kind of thing. The cheapest tests come first. */
export function tier0({ prompt, followUp, fireOn, bypassPrefix, assessment: known }: Tier0Input): Tier0Decision {
  const notAPrompt = whyNotAPrompt(prompt, bypassPrefix);
  if (notAPrompt) return { gate: "skip", why: notAPrompt };

  const reading = known?.reading ?? read(prompt);
  const dangerous = reading.losses.some((loss) => !loss.safeguard);
  if (!dangerous && followUp) return { gate: "skip", why: "follow-up" };
  if (!dangerous && fireOn === "loss") return { gate: "skip", why: "no-loss" };

  const domains = findDomains(reading);
  if (!dangerous && domains.length < 2 && isAcknowledgement(reading)) return { gate: "skip", why: "acknowledgement" };
  if (!dangerous && isGeneralKnowledge(reading, domains)) return { gate: "skip", why: "general-knowledge" };

  const assessment = known ?? assess({ raw: prompt }, {}, reading);
  const gate = domains.length > 1 ? "dispatch_plan" : "rewrite";
  const fire = (why: FireReason): Tier0Decision => ({ gate, why, assessment, domains });
  if (dangerous) return fire("danger");
  if (assessment.confidence.band !== "high") return fire("unclear");
  if (domains.length > 1) return fire("several-domains");
  return fireOn === "nontrivial" ? fire("nontrivial") : { gate: "skip", why: "clear", assessment, domains };
}

/** Of a clear prompt, rules could only hand its parts back. They do so only for a user who wants every note. */
export function needsModel({ why }: Pick<Tier0Decision, "why">, fireOn: FireOn): boolean {
  return why === "several-domains" && fireOn !== "nontrivial";
}

/** Small talk, or a yes with nothing specific after it: "ok, do it". */
function isAcknowledgement({ kind, clauses }: Reading): boolean {
  if (kind === "chat") return true;
  if (!is(clauses[0]?.words[0], "reply", "steer") || clauses.length > LONGEST_ASSENT) return false;
  const words = clauses.flatMap((clause) => clause.words);
  return words.length <= LONGEST_ASSENT && words.every((word) => word.classes.length > 0);
}

/** `/plan` and `/other:plan`, as typed or as a host wraps them. A path has a second slash or an extension. */
export function isSlashCommand(prompt: string): boolean {
  const text = prompt.trimStart();
  if (text.startsWith("/")) return /^\/[\p{L}\p{N}_][\p{L}\p{N}_:-]{0,120}(?:\s|$)/u.test(text);
  return text.startsWith("<command-name>") || text.startsWith("<command-message>");
}

function whyNotAPrompt(prompt: string, bypassPrefix: string): SkipReason | undefined {
  if (!prompt.trim()) return "empty";
  if (afterBypassPrefix(prompt, bypassPrefix) !== undefined) return "bypass";
  if (isSlashCommand(prompt)) return "slash-command";
  if (isMachineMessage(prompt)) return "machine-message";
  return OUR_BLOCK.test(prompt) ? "already-gated" : undefined;
}
