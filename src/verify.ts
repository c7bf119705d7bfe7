import { resolve } from "node:path";
import * as z from "zod";
import type { Demands } from "../directives/backend/branch/branch-claim.js";
import type { Verification } from "../directives/backend/branch/verification.js";
import { verificationText } from "../directives/backend/branch/verification-text.js";
import { verifyBranch } from "../directives/backend/branch/verify-branch.js";
import { findReceipt } from "../directives/backend/report/receipt.js";
import { findProjectRoot } from "../resolvers/project-root.js";
import { checked } from "./arguments.js";
import { checkEngineOptions } from "./engine/options.js";
import type { EngineOptions } from "./engine/session.js";
import { loadSettings } from "./settings/load-settings.js";

export interface VerifyOptions extends Pick<EngineOptions, "cwd" | "env" | "settings" | "onWarning" | "onProgress"> {
  /** A branch or commit. By default, the default branch. */
  base?: string;
  /** A ticket's text, whose criteria the branch is held to. */
  ticket?: string;
  /** A text with a receipt in it, such as a pull request's body. */
  receipt?: string;
  /** Behaviour is meant to stay. */
  keep?: boolean;
  /** Runs the receipt's commands, which its author wrote. */
  runChecks?: boolean;
  /** Files that are no part of the work, such as the ticket's. Only those that git does not track are left out. */
  notWork?: string[];
  signal?: AbortSignal;
}

export interface VerifyResult extends Verification {
  /** The rendered Markdown. */
  text: string;
}

const optionsSchema = z.object({
  base: z.string().min(1),
  ticket: z.string(),
  receipt: z.string(),
  keep: z.boolean(),
  runChecks: z.boolean(),
  notWork: z.array(z.string()),
  signal: z.instanceof(AbortSignal),
});

async function ticketIn(text: string): Promise<Demands["ticket"]> {
  return (await import("../directives/backend/branch/ticket-demands.js")).ticketDemands(text);
}

/** Proves the work of a branch against its base. It needs no run, and leaves nothing behind. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  const { base, keep = false, runChecks = false, ...given } = checked(optionsSchema.partial(), options, "the options");
  const { cwd = process.cwd(), env = process.env, settings } = options;
  const { onWarning = (): void => {}, onProgress = (): void => {} } = checkEngineOptions(options);
  const receipt = given.receipt === undefined ? undefined : findReceipt(given.receipt);
  if (given.receipt !== undefined && !receipt)
    onWarning("the text holds no receipt, so the branch is judged without one");
  const verification = await verifyBranch({
    project: findProjectRoot(cwd),
    env,
    base,
    ticket: given.ticket === undefined ? undefined : await ticketIn(given.ticket),
    receipt,
    keep,
    runChecks,
    notWork: (given.notWork ?? []).map((file) => resolve(cwd, file)),
    signal: given.signal,
    progress: onProgress,
    warn: onWarning,
    readSettings: (project) => {
      const loaded = loadSettings(project, env, settings);
      // A copy is never trusted, and what needs trust has no part in a proof.
      const ofTrust = loaded.ignored.flatMap(({ cause, warning }) => (cause === "untrusted" ? warning : []));
      return { work: loaded.settings.work, warnings: loaded.warnings.filter((warning) => !ofTrust.includes(warning)) };
    },
  });
  return { ...verification, text: verificationText(verification) };
}
