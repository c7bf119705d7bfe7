import * as z from "zod";

const testResultSchema = z.object({
  /** The same test has the same id in any copy of the project. No two tests of one run share one. */
  id: z.string(),
  /** As a person would name it, with its suites. */
  name: z.string(),
  /** From the project's root. `null` when the runner does not tell. */
  file: z.string().nullable(),
  runner: z.string(),
  status: z.enum(["passed", "failed", "skipped"]),
  failure: z
    .object({
      /**
       * `missing`: an import, symbol or file was not there. `error`: anything else that was thrown.
       * `load`: this stands for a whole file or package that did not load, build or start, and is no single test.
       */
      kind: z.enum(["assertion", "error", "missing", "load"]),
      /** A few lines, with no path that is particular to one copy. */
      message: z.string(),
      /** `path:line` in the project, where the runner tells. */
      at: z.string().optional(),
      /** Those that failed, where a runner counts them as one test. */
      subtests: z.array(z.string()).optional(),
    })
    .optional(),
});
export type TestResult = z.infer<typeof testResultSchema>;

export const testRunSchema = z.object({
  exit: z.int().nullable(),
  /** Why the command never came to a verdict: a missing program, the time limit, no test to run. */
  could_not_run: z.string().optional(),
  timed_out: z.boolean().optional(),
  /** `null` when there is only the exit code. */
  tests: z.array(testResultSchema).nullable(),
  /** The command failed for a cause that `tests` does not show, or stopped before some of the tests. */
  incomplete: z.boolean(),
  /** A runner ended early, by a crash or a bail, so a test with no result may only not have been reached. */
  cut_short: z.boolean().optional(),
  seconds: z.number(),
  /** Its head and tail. */
  output: z.string(),
});
export type TestRun = z.infer<typeof testRunSchema>;
