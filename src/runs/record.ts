import * as z from "zod";
import { runSettingsSchema } from "../../directives/run-settings.js";
import { askSchema, haltSchema, outcomeSchema, runInputSchema } from "../../directives/step.js";
import { firstIssue, isRecord } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { parseJson } from "../../resolvers/text.js";

export const RUN_FORMAT = 2;
const RUN_STATUSES = ["running", "awaiting_agent", "halted", "done", "abandoned"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

const recordSchema = z
  .object({
    format: z.literal(RUN_FORMAT),
    id: z.string(),
    /** 0 until the run is first stored. */
    revision: z.int().nonnegative(),
    workflow: z.string(),
    created_at: z.string(),
    updated_at: z.string(),
    conversation: z.string().nullable(),
    /** The host whose hook started the run, and so sees what its user says. */
    host: z.string().nullable(),
    /** What the user has said in that host since the present halt began, or their word on the tests. */
    user_reply: z.string().nullable(),
    /** That host's transcript, and its length when the request came. */
    transcript: z.object({ path: z.string(), bytes: z.int().nonnegative() }).optional(),
    /** Where the work is done, when that is not the worktree that stores the run. */
    worktree: z.string().optional(),
    status: z.enum(RUN_STATUSES),
    /** `module` is set for a project's own step. */
    steps: z.array(z.object({ id: z.string(), module: z.string().optional() })),
    cursor: z.int().nonnegative(),
    settings: runSettingsSchema,
    input: runInputSchema,
    outcomes: z.record(z.string(), outcomeSchema),
    memory: z.record(z.string(), z.unknown()),
    /** `id` names the content that was shown, so that a late "yes" cannot confirm something else. */
    halt: haltSchema.extend({ id: z.string() }).nullable(),
    ask: askSchema.nullable(),
    text: z.string(),
  })
  .refine(({ cursor, steps }) => cursor < steps.length, "the cursor is past the last step")
  .refine(({ status, halt }) => (status === "halted") === (halt !== null), "the status and the halt disagree");

export type RunRecord = z.infer<typeof recordSchema>;

export function currentStepId({ steps, cursor }: RunRecord): string {
  return steps[cursor]?.id ?? "";
}

function damagedRun(id: string, file: string, cause: string): InputError {
  return new InputError("damaged-run", `run ${id} is damaged: ${file}: ${cause}`);
}

/** Format 2 differs only in what steps keep in `memory` and `input`, and each step reads its own older form. */
function migrated(value: Record<string, unknown>): Record<string, unknown> {
  return value.format === 1 ? { ...value, format: 2 } : value;
}

export function parseRecord(text: string, id: string, file: string): RunRecord {
  const value = parseJson(text.replace(/^\uFEFF/, ""));
  if (!isRecord(value)) throw damagedRun(id, file, "it is not a JSON object");
  if (typeof value.format === "number" && value.format > RUN_FORMAT) {
    const cause = `run ${id} has format ${value.format}, and this workgate reads up to ${RUN_FORMAT}`;
    throw new InputError("newer-format", `${cause}: update workgate`);
  }
  const parsed = recordSchema.safeParse(migrated(value));
  if (!parsed.success) throw damagedRun(id, file, firstIssue(parsed.error));
  return parsed.data;
}
