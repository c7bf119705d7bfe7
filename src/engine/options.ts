import { statSync } from "node:fs";
import * as z from "zod";
import { InputError } from "../../resolvers/input-error.js";
import { checked, functionSchema } from "../arguments.js";
import type { EngineOptions } from "./session.js";

/** Settings have a schema of their own, and are checked each time that they are read. */
export function checkEngineOptions(options: EngineOptions): EngineOptions {
  const name = z.string().min(1);
  const call = functionSchema();
  const steps = z.array(z.object({ id: name, before: name.optional(), after: name.optional(), run: call }));
  const brief = z.object({
    slot: z.object({ key: name, schema: z.object({ safeParse: call }) }),
    instruction: z.string(),
    template: z.array(z.string()),
    report: call.optional(),
  });
  const schema = z.object({
    cwd: z.string(),
    env: z.object({}),
    steps,
    directiveSets: z.array(z.object({ name, applies: call, brief: brief.optional(), steps: steps.optional() })),
    model: z.object({ generate: call }),
    conversation: z.string().nullable(),
    waitSeconds: z.union([z.number().min(0), z.literal(Infinity)], "expected a number of seconds"),
    logger: z.object({ debug: call, warn: call }),
    now: call,
    onWarning: call,
    onProgress: call,
  });
  const { cwd } = checked(schema.partial(), options, "the options");
  if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError("usage", `the options: cwd: there is no folder ${cwd}`);
  return options;
}

/** A bare id, as in `abandon(id)`, would otherwise count as no choice, and the call would land on another run. */
export function checkCallOptions<Options extends object>(options: Options): Options {
  const schema = z.object(
    { run: z.string(), halt: z.string(), prose: z.boolean(), faster: z.boolean() },
    "expected an object",
  );
  checked(schema.partial(), options, "the options");
  return options;
}
