import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** One whole process. */
export interface Call {
  program?: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
  /** What its output must match, since a hook that fails is silent and very fast. */
  prints?: RegExp;
  /** For output too large to keep. */
  discardsOutput?: boolean;
}

/** Made afresh for each round, so that a first prompt can be the first of its conversation. */
export type Case = () => Call;

/** A halt is a verdict too. */
const VERDICT_EXITS = [0, 3, 4];

/** Runs a call, and gives its wall time in milliseconds. */
export function run(call: Call): number {
  return observe(call).elapsed;
}

export function observe(call: Call): { elapsed: number; printed: string } {
  const { program = process.execPath, args, cwd, env, input, prints, discardsOutput } = call;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    input,
    stdio: ["pipe", discardsOutput ? "ignore" : "pipe", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const elapsed = performance.now() - start;
  if (!VERDICT_EXITS.includes(status ?? -1) || (prints && !prints.test(String(stdout)))) {
    throw new Error(`${args.join(" ")} did not do its work (exit ${status}): ${stderr}${String(stdout).slice(0, 500)}`);
  }
  return { elapsed, printed: `${stdout ?? ""}${stderr}` };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median time of each case. They take turns, so that a change in the machine's load falls on all alike. */
export function medians<Name extends string>(cases: Record<Name, Case>, rounds: number): Record<Name, number> {
  const samples = Object.entries<Case>(cases).map(([name, call]) => ({ name, call, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) for (const { call, times } of samples) times.push(run(call()));
  return Object.fromEntries(samples.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** The peak resident memory of a node process, in MB, as it reports on leaving. */
export function peakMemory(call: Call, scratch: string): number {
  const [probe, report] = [join(scratch, "probe.cjs"), join(scratch, "peak")];
  writeFileSync(probe, PROBE);
  run({ ...call, args: ["--require", probe, ...call.args] });
  return Number(readFileSync(report, "utf8")) / 1024;
}

/** On Linux `maxRSS` starts from the size of the parent process, so the kernel's own mark is read there. */
const PROBE = `const fs = require("node:fs");
process.on("exit", () => {
  const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
  const kilobytes = /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
  fs.writeFileSync(__dirname + "/peak", String(kilobytes));
});`;
