import * as z from "zod";
import { firstIssue } from "../resolvers/document.js";
import { InputError } from "../resolvers/input-error.js";

/** A caller in plain JavaScript has no compiler to tell them of a wrong argument. `what` names it in the error. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new InputError("usage", `${what}: ${firstIssue(parsed.error)}`);
  return parsed.data;
}

export function functionSchema(): z.ZodType<unknown> {
  return z.custom((value) => typeof value === "function", "expected a function");
}
