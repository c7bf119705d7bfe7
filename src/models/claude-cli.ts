import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { messageOf, systemErrorCode } from "../../resolvers/input-error.js";
import { parseJson } from "../../resolvers/text.js";
import { NESTED_CALL_VARIABLE } from "../../skills/model.js";
import type { Environment } from "../settings/locations.js";
import { codeForStatus, failure, type Provider, type ProviderReply, type ProviderRequest } from "./provider.js";
import { replyFrom, usageSchema } from "./reply.js";

const OUTPUT_LIMIT = 8 * 1024 * 1024;
/** Well inside every system's limit on one argument. */
const ARGUMENT_LIMIT = 30_000;

const CLIENT_VARIABLES = {
  // With attachments on, an `@file` in the prompt would be read and sent.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // It would otherwise retry even a bad key until the deadline, on every prompt.
  CLAUDE_CODE_MAX_RETRIES: "1",
  [NESTED_CALL_VARIABLE]: "1",
};

const resultSchema = z.object({
  is_error: z.boolean().optional(),
  subtype: z.string().optional(),
  api_error_status: z.number().nullish(),
  stop_reason: z.string().nullish(),
  result: z.string().catch(""),
  structured_output: z.unknown().optional(),
  usage: usageSchema,
});

interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A Windows command line cannot hold a line break. */
function systemPromptArguments(system: string, folder: string): string[] {
  if (process.platform !== "win32" && system.length < ARGUMENT_LIMIT) return ["--system-prompt", system];
  const file = join(folder, "system.md");
  writeFileSync(file, system);
  return ["--system-prompt-file", file];
}

async function runClaude(request: ProviderRequest, env: Environment, folder: string): Promise<Finished> {
  const { default: spawn } = await import("cross-spawn");
  const { $schema: _, ...schema } = request.jsonSchema;
  const args = [
    ...["-p", "--safe-mode", "--tools", "", "--disable-slash-commands", "--no-session-persistence"],
    ...["--model", request.model, "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    ...systemPromptArguments(request.system, folder),
  ];
  const child = spawn("claude", args, {
    cwd: folder,
    env: { ...env, ...CLIENT_VARIABLES },
    signal: request.signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  return new Promise((resolve, reject) => {
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (chunk: string) => {
        if (output[name].length < OUTPUT_LIMIT) output[name] += chunk;
      });
    }
    child.on("close", (status) => resolve({ status, ...output }));
    child.on("error", (error) => {
      // A process that the client started may hold the pipes open after it is gone.
      for (const stream of child.stdio) stream?.destroy();
      reject(error);
    });
    // The tags keep a text that starts with a slash from running as a command.
    child.stdin?.on("error", () => {}).end(`<input>\n${request.user}\n</input>\n`);
  });
}

function readResult({ status, stdout, stderr }: Finished): ProviderReply {
  // With `verbose` on in the user's settings, the result is the last of a list of events.
  const parsed = resultSchema.safeParse([parseJson(stdout)].flat().at(-1));
  if (!parsed.success) {
    return status === 0
      ? failure("malformed", "claude did not print a JSON result")
      : failure("unavailable", `claude exited with ${status}: ${(stderr || stdout).trim()}`);
  }
  const { is_error, subtype, api_error_status, stop_reason, result, structured_output, usage } = parsed.data;
  if (stop_reason === "refusal" || stop_reason === "schema_enforcement_failed")
    return replyFrom(stop_reason, result, usage);
  if (subtype?.includes("structured_output")) return failure("malformed", `claude: ${subtype}`, usage);
  if (is_error || status !== 0) {
    const code = /\blog(?:ged )?in\b/i.test(result) ? "auth" : codeForStatus(api_error_status ?? undefined);
    return failure(code, `claude: ${result || subtype}`, usage);
  }
  return structured_output ? { ok: true, json: structured_output, usage } : replyFrom(stop_reason, result, usage);
}

/** The user's own `claude`, with no tools. It runs in an empty folder, where no repository's files or programs count. */
export function claudeCliProvider(env: Environment): Provider {
  return async (request) => {
    const folder = mkdtempSync(join(tmpdir(), "workgate-model-"));
    try {
      return readResult(await runClaude(request, env, folder));
    } catch (error) {
      const missing = systemErrorCode(error) === "ENOENT";
      return failure("unavailable", missing ? "there is no `claude` on the PATH" : messageOf(error));
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  };
}
