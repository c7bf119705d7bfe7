import type { Command } from "commander";
import { counted } from "../../skills/wording.js";
import type { Stats } from "../engine/stats.js";
import type { PruneOptions, PruneResult } from "../runs/prune.js";
import { cliEngine } from "./cli-session.js";
import { type JsonFlag, printResult } from "./output.js";

/** The parts that are not zero, as "2 open, 1 abandoned". */
function parts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${count} ${label}`)
    .join(", ");
}

function line(head: string, counts: Record<string, number>): string {
  return [head, parts(counts)].filter(Boolean).join(": ");
}

function statsText({
  runs,
  silent,
  halts,
  sent_back,
  verified,
  unverified,
  abandoned,
  open,
  unreadable,
}: Stats): string {
  if (runs + unreadable === 0) return "There are no runs here.";
  const { total, changed_request, ...otherEnds } = halts;
  const reasons = Object.fromEntries(Object.entries(sent_back.reasons).sort(([, a], [, b]) => b - a));
  return [
    line(counted(runs, "run"), { Verified: verified, "finished unverified": unverified, abandoned, open }),
    `${silent} passed the gate in silence`,
    line(`${counted(total, "halt")} at the gate`, { "changed the request": changed_request, ...otherEnds }),
    line(`"Done" was sent back ${counted(sent_back.total, "time")} in ${counted(sent_back.runs, "run")}`, reasons),
    ...(unreadable > 0 ? [`${unreadable} more could not be read; \`workgate list\` says why`] : []),
  ].join("\n");
}

function pruneText({ dry_run, removed, kept }: PruneResult): string {
  const head = `${dry_run ? "Would remove" : "Removed"} ${counted(removed.length, "run")}.`;
  return [...(dry_run ? removed : []), parts(kept) ? `${head} Kept: ${parts(kept)}.` : head].join("\n");
}

export function addStoreCommands(program: Command): void {
  program
    .command("stats")
    .description("count what the runs of this worktree came to")
    .option("--json", "print the counts as JSON")
    .action(async (flags: JsonFlag) => {
      const stats = await cliEngine().stats();
      printResult(flags, stats, statsText(stats));
    });

  program
    .command("prune")
    .description("remove old runs that have ended; an open run is never taken")
    .option("--older-than <age>", "the time since a run ended, such as 12h, 30d or 8w", "30d")
    .option("--dry-run", "list what would be removed, and change nothing")
    .option("--json", "print the result as JSON")
    .action(async ({ json, ...options }: JsonFlag & PruneOptions) => {
      const result = await cliEngine().prune(options);
      printResult({ json }, result, pruneText(result));
    });
}
