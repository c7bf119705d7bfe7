import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import * as z from "zod";

export const processSchema = z.object({
  pid: z.int().min(1),
  /** Where the id means this process: a sandbox or a container counts its own. */
  space: z.string(),
  /** Tells it from a later process with its id, on systems that say when one began. */
  born: z.string().optional(),
});
export type ProcessMark = z.infer<typeof processSchema>;

function orNothing(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function ownSpace(): string {
  const boot = orNothing(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim());
  return [boot ?? hostname(), orNothing(() => readlinkSync("/proc/self/ns/pid"))].join(" ");
}

function statusOf(pid: number): { hasEnded: boolean; born?: string } {
  // A sandbox may show the /proc of the machine around it.
  const isOurs = orNothing(() => readlinkSync("/proc/self")) === String(process.pid);
  const stat = isOurs ? orNothing(() => readFileSync(`/proc/${pid}/stat`, "utf8")) : undefined;
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { hasEnded: fields?.[0] === "Z", born: fields?.[19] };
}

export function markOf(pid: number): ProcessMark {
  return { pid, space: ownSpace(), born: statusOf(pid).born };
}

/** `probably` when some process has its id, and `out-of-sight` when it belongs to another sandbox or machine. */
export function livenessOf({ pid, space, born }: ProcessMark): "alive" | "ended" | "probably" | "out-of-sight" {
  if (space !== ownSpace()) return "out-of-sight";
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return "ended";
  }
  const now = statusOf(pid);
  if (now.hasEnded) return "ended";
  if (born === undefined || now.born === undefined) return "probably";
  return now.born === born ? "alive" : "ended";
}
