import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { messageOf } from "../resolvers/input-error.js";
import type { Logger } from "../skills/logger.js";
import { mapStrings, secretMask } from "../skills/secrets.js";
import { terminalText } from "./render/terminal-text.js";
import { type Environment, userStateFolder } from "./settings/locations.js";

/** The log and the one before it each stay about this small. */
const FILE_BYTES = 256 * 1024;
const TEXT_LIMIT = 1000;
const RECENT_MS = 7 * 24 * 60 * 60 * 1000;

interface FlushableLogger extends Logger {
  /** Resolves once all that was logged is written. Only needed before `process.exit`. */
  flush(): Promise<void>;
}

export function logFile(env: Environment): string {
  return join(userStateFolder(env), "workgate.log");
}

function append(file: string, line: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > FILE_BYTES) renameSync(file, `${file}.1`);
  appendFileSync(file, line, { mode: 0o600 });
}

async function openPino(env: Environment, debugging: boolean): Promise<Logger> {
  const { default: pino } = await import("pino");
  const toStderr = { write: (line: string): void => void process.stderr.write(terminalText(line)) };
  const toFile = { write: (line: string): void => append(logFile(env), line) };
  const logger: Logger = pino(
    { level: "debug", base: null, timestamp: pino.stdTimeFunctions.isoTime },
    pino.multistream([
      ...(debugging ? [{ level: "debug" as const, stream: toStderr }] : []),
      { level: "warn", stream: toFile },
    ]),
  );
  return logger;
}

export function isDebugging(env: Environment): boolean {
  return /^(?:1|true|yes|on)$/i.test(env.WORKGATE_DEBUG ?? "");
}

/** Warnings go to the log file, and with `WORKGATE_DEBUG=1` every line goes to stderr. It never throws. */
export function createLogger(env: Environment): FlushableLogger {
  const debugging = isDebugging(env);
  let pino: Promise<Logger> | undefined;
  let written: Promise<void> = Promise.resolve();

  const write = async (level: keyof Logger, fields: object, message: string): Promise<void> => {
    const mask = secretMask([env.ANTHROPIC_API_KEY, env.ANTHROPIC_AUTH_TOKEN, env.WORKGATE_MODEL_API_KEY]);
    const clean = (text: string): string => mask.hide(text).slice(0, TEXT_LIMIT);
    const plain: object = JSON.parse(
      JSON.stringify(fields, (_, item) => (item instanceof Error ? messageOf(item) : item)),
    );
    pino ??= openPino(env, debugging);
    (await pino)[level](mapStrings(plain, clean), clean(message));
  };
  const log = (level: keyof Logger, fields: object, message: string): void => {
    // A full disk or a read-only home folder must not become the caller's problem.
    written = written.then(() => write(level, fields, message)).catch(() => {});
  };
  return {
    debug: (fields, message) => void (debugging && log("debug", fields, message)),
    warn: (fields, message) => log("warn", fields, message),
    flush: () => written,
  };
}

export interface LoggedFailure {
  /** ISO 8601, in UTC. */
  time: string;
  message: string;
  fields: Record<string, unknown>;
}

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, "utf8").split("\n");
  } catch {
    return [];
  }
}

function failureIn(line: string): LoggedFailure[] {
  try {
    const {
      time,
      msg,
      level: _,
      ...fields
    } = z.looseObject({ time: z.string(), msg: z.string() }).parse(JSON.parse(line));
    return [{ time, message: msg, fields }];
  } catch {
    return [];
  }
}

/** The last week's warnings, newest first. */
export function recentFailures(env: Environment, limit = 10): LoggedFailure[] {
  const file = logFile(env);
  return [...linesOf(`${file}.1`), ...linesOf(file)]
    .flatMap(failureIn)
    .filter(({ time }) => Date.now() - Date.parse(time) < RECENT_MS)
    .reverse()
    .slice(0, limit);
}
