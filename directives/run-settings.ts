import * as z from "zod";
import { gateSchema } from "../resolvers/gates/gate.js";
import { MODES, REFINERS } from "../skills/mode.js";

const wordLists = z.record(z.string(), z.array(z.string()));

/** The settings that a run fixes at its start, so that a later edit cannot change its rules. */
export const runSettingsSchema = z.object({
  mode: z.enum(MODES),
  refiner: z.enum(REFINERS),
  test_command: z.union([z.string(), z.array(z.string())]).optional(),
  gates: z
    .array(
      z.object({
        name: z.string(),
        run: z.union([z.string(), z.array(z.string())]),
        kind: gateSchema.shape.kind.optional(),
        paths: z.array(z.string()).optional(),
        junit: z.string().optional(),
      }),
    )
    .optional(),
  probe_seconds: z.number().optional(),
  test_timeout: z.number(),
  check_timeout: z.number(),
  enforce: z.boolean(),
  classifier: z.object({ keywords: wordLists, domain_signals: wordLists }),
});

export type RunSettings = z.infer<typeof runSettingsSchema>;
