import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readIfThere } from "../tree/worktree.js";

const heardTestSchema = z.object({
  name: z.string(),
  /** Absolute, or from the session's folder. */
  file: z.string().nullish(),
  /** What the name is unique within, where that is not the file. */
  scope: z.string().optional(),
  status: z.enum(["passed", "failed", "skipped"]),
  /** Given only where the runner knows. Otherwise the type and the message decide. */
  kind: z.enum(["assertion", "error", "missing", "load"]).nullish(),
  type: z.string().nullish(),
  message: z.string().nullish(),
  subtests: z.array(z.string()).optional(),
  /** Any text with the places of the failure, the innermost first. */
  stack: z.string().nullish(),
});
/** A test as its runner told of it, with the paths of one copy. */
export type HeardTest = z.infer<typeof heardTestSchema>;

export interface Heard {
  tests: HeardTest[];
  /** The runner came to its end, and left no test out. */
  complete: boolean;
}

const recordSchema = z.object({
  runner: z.string().optional(),
  cwd: z.string().optional(),
  args: z.array(z.string()).optional(),
  test: heardTestSchema.optional(),
  done: z.boolean().optional(),
  stopped: z.boolean().optional(),
  part: z.boolean().optional(),
  exit: z.int().nullish(),
});

/** One start of one runner. A command may hold any number. */
export interface Session extends Heard {
  runner: string;
  cwd: string;
  args: string[];
  /** One of the processes that a runner started for its files. */
  isPart?: boolean;
  exit?: number | null;
  /** What it printed, if its listener kept that. */
  text: string;
  /** The reports that it wrote at our request. */
  reports: string[];
}

export function textOf(file: string): string {
  return readIfThere(file) ?? "";
}

export function namesIn(folder: string, recursive = false): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" }).sort();
  } catch {
    return [];
  }
}

/** The lines that are JSON of this shape. A process that is killed leaves half a line. */
export function jsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [schema.parse(JSON.parse(line))] : [];
    } catch {
      return [];
    }
  });
}

/** What the listeners left in a folder, in the order in which they began. */
export function sessionsIn(folder: string): Session[] {
  return namesIn(folder).flatMap((name) => {
    const at = (file: string): string => join(folder, name, file);
    const records = jsonLines(textOf(at("records")), recordSchema);
    const { runner, cwd, args = [] } = records[0] ?? {};
    if (runner === undefined || cwd === undefined) return [];
    const reports = namesIn(at(""), true).filter((file) => /\.(?:xml|json)$/.test(file));
    return {
      runner,
      cwd,
      args,
      isPart: records.some(({ part }) => part),
      tests: records.flatMap(({ test }) => test ?? []),
      complete: records.some(({ done }) => done) && !records.some(({ stopped }) => stopped),
      exit: records.findLast(({ exit }) => exit !== undefined)?.exit,
      text: textOf(at("text")),
      reports: reports.map((file) => textOf(at(file))),
    };
  });
}
