import type { Reading } from "../../scoring/reading/reading.js";
import { type Model, tagged } from "../model.js";
import type { RefineMode } from "../refine-prompt/schema.js";
import { findSecrets, maskSecrets } from "../secrets.js";
import { bothEnds } from "../wording.js";
import { explicitConstraints, lostConstraints } from "./constraints.js";
import { withPastes } from "./pastes.js";
import { type Rewrite, rewriteSchema } from "./rewrite.js";

const TIMEOUT_SECONDS = 30;
/** A longer text cannot be written out again within the deadline, only summed up. */
const PROMPT_LIMIT = 12_000;
const PASTE_LIMIT = 2000;

interface ModelRewrite {
  model: Model;
  system: string;
  mode: RefineMode;
  stack?: string;
  signal?: AbortSignal;
}

/** One call. Throws the cause when the original should be used instead. */
export async function rewriteByModel(
  reading: Reading,
  { model, system, mode, stack, signal }: ModelRewrite,
): Promise<Rewrite> {
  const shown = withPastes(reading, (paste) =>
    paste.length > PASTE_LIMIT ? bothEnds(maskSecrets(paste), PASTE_LIMIT) : paste,
  );
  if (shown.length > PROMPT_LIMIT)
    throw new Error(`the prompt is too long to rewrite (over ${PROMPT_LIMIT} characters)`);

  const keep = explicitConstraints(reading);
  const user = [
    `<mode>${mode}</mode>`,
    ...(stack && mode === "max" ? [tagged("facts", `The project's stack is ${stack}.`)] : []),
    tagged("prompt", shown),
    ...(keep.length > 0 ? [tagged("keep", keep.join("\n"))] : []),
  ].join("\n\n");
  const request = { system, user, schema: rewriteSchema, timeoutSeconds: TIMEOUT_SECONDS, signal };
  const result = await model.generate({ call: "rewrite", tier: "fast", ...request });
  if (!result.ok) throw new Error(`the rewrite call failed (${result.code}): ${result.message}`);

  const { rewritten, metadata } = result.value;
  const [lost] = lostConstraints(reading, rewritten);
  if (lost) throw new Error(`the rewrite lost the constraint "${lost}"`);
  const credentials = findSecrets(withPastes(reading, () => "\n"));
  if (!credentials.every((secret) => rewritten.includes(secret))) throw new Error("the rewrite lost a credential");
  const pastes = reading.pastes.map(({ text }) => text).filter((text) => !rewritten.includes(text.trim()));
  return { rewritten: [rewritten, ...pastes].join("\n\n"), metadata };
}
