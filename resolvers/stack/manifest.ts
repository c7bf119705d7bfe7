import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";

/** A table of names. One of another shape is as good as none, and must not hide the rest of its file. */
export const nameTable: z.ZodType<Record<string, string>> = z.record(z.string(), z.string().catch("")).catch({});

/** JSON as people keep it, with comments and trailing commas. */
export function parseManifest<Value>(text: string, schema: z.ZodType<Value>): Value {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(`line ${line} is not valid JSON (${printParseErrorCode(error.error)})`);
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error("it is not a JSON object");
  return parsed.data;
}
