import * as z from "zod";

/** One of the commands that a project holds its code to. */
export const gateSchema = z.object({
  /** Unique in the project: `tests`, `lint`, `tests (packages/cart)`. */
  name: z.string(),
  /** A `build` makes what the other gates of its package need, and comes before them. */
  kind: z.enum(["build", "tests", "types", "lint"]),
  argv: z.array(z.string()).min(1),
  /** From the project's root, with forward slashes. */
  cwd: z.string(),
  /** Globs for the changes that call for it. With none, every change does. */
  paths: z.array(z.string()).default([]),
  /** A glob for the changes that call for it too, if they call for no other tests. */
  fallback: z.string().optional(),
  /** Where the command leaves its results as JUnit XML, from `cwd`. */
  junit: z.string().optional(),
  /** The project may never have meant it to work, so it counts only if it passes a test now or did at the start. */
  optional: z.boolean().optional(),
});
export type Gate = z.infer<typeof gateSchema>;
