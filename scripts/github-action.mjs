// The step of action.yml that runs `workgate verify` on a pull request, and reports in GitHub's own ways.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";
import * as z from "zod";

const COMMAND = fileURLToPath(new URL("../dist/command/workgate", import.meta.url));
const { env } = process;

const eventSchema = z.object({
  pull_request: z.object({ body: z.string().nullish(), base: z.object({ ref: z.string() }) }).optional(),
  merge_group: z.object({ base_sha: z.string() }).optional(),
});

function annotate(level, properties, message) {
  const escaped = (text, special) => String(text).replace(special, encodeURIComponent);
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escaped(value, /[%\r\n:,]/g)}`);
  console.log(`::${level} ${list.join(",")}::${escaped(message, /[%\r\n]/g)}`);
}

function verify() {
  const { pull_request, merge_group } = eventSchema.parse(JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")));
  // The event's `base.sha` can be older than the commit that GitHub merged the pull request into.
  const base = env.INPUT_BASE || (pull_request ? `origin/${pull_request.base.ref}` : merge_group?.base_sha);
  const flags = [
    base && `--base=${base}`,
    env.INPUT_TICKET && `--ticket=${env.INPUT_TICKET}`,
    pull_request?.body && "--receipt=-",
    env.INPUT_KEEP === "true" && "--keep",
    env.INPUT_RUN_CHECKS === "true" && "--run-checks",
  ];
  return spawnSync(process.execPath, [COMMAND, "verify", "--json", ...flags.filter(Boolean)], {
    input: pull_request?.body ?? "",
    // A test runner would add to the summary at each run, even one on altered code that is meant to fail.
    env: { ...env, GITHUB_STEP_SUMMARY: devNull },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
}

const { status, stdout, stderr } = verify();
const result = status === 0 || status === 3 ? JSON.parse(stdout) : undefined;

// The log quotes tests and criteria, which must not pass for commands to the runner.
const token = randomUUID();
console.log(`::stop-commands::${token}\n${stderr}${result?.text ?? ""}\n::${token}::`);

const cause = result ? result.reasons.join("; ") : stderr.trimEnd().split("\n").at(-1);
appendFileSync(
  env.GITHUB_STEP_SUMMARY,
  `${result?.text ?? `## Verification\n\nIt could not be run:\n\n    ${cause}`}\n`,
);
for (const { path, line, change } of result?.survivors ?? []) {
  annotate("warning", { file: path, line, title: "The tests do not notice this change" }, change);
}
if (status !== 0) annotate("error", { title: "Not verified" }, cause);
process.exitCode = status ?? 1;
