// Times the built command and prints the table of docs/performance.md. `npm run bench -- triage proof` runs some parts.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, type } from "node:os";
import { join } from "node:path";
import { largeRepository, longPrompts, storedRuns } from "./growth.js";
import { proof } from "./proof.js";
import { markdownLine, type Row } from "./row.js";
import { startUp } from "./start-up.js";
import { triage } from "./triage.js";

const PARTS: Record<string, (scratch: string) => Row[]> = {
  "start-up": startUp,
  triage,
  proof,
  "long-prompts": longPrompts,
  "stored-runs": storedRuns,
  "large-repository": largeRepository,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`there is no part "${unknown}"; the parts are ${Object.keys(PARTS).join(", ")}`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "workgate-bench-"));
try {
  console.log(`Node ${process.versions.node} on ${type()}, ${availableParallelism()} cores of ${cpus()[0]?.model}.\n`);
  console.log("| What | Measured | Target | Met |\n|---|---|---|---|");
  for (const [name, part] of Object.entries(PARTS)) {
    if (asked.length === 0 || asked.includes(name)) console.log(part(scratch).map(markdownLine).join("\n"));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
