import type { CommandResult } from "./job.js";

type Verdict = { is: "passed" } | { is: "failed" } | { is: "could-not-run"; why: string };

export const NO_TESTS = "it ran no tests";

const START_ERRORS: Record<string, string> = { ENOENT: "was not found", EACCES: "may not be executed" };

/** What launchers print when they never reach the check itself. */
const NEVER_STARTED: [RegExp, string][] = [
  [/Missing script: |ERR_PNPM_NO_SCRIPT|error Command "[^"\n]{1,80}" not found|Script not found "/, "no such script"],
  [/could not determine executable to run|npx canceled due to missing packages/, "its program is not installed"],
  [/is not recognized as an internal or external command/, "its program was not found"],
  [/^\S{0,300}python[\d.]{0,6}(?:\.exe)?: No module named /m, "its Python module is not installed"],
  [/^ {2}requireStack: \[\]$|^\S{1,300}: can't open file |^Could not open input file: /m, "its script was not found"],
  [/ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\s{1,3}Command "/, "no such script"],
  [/^error: Module not found "/m, "its script was not found"],
  [
    /^Cannot open file "|^stat \S{1,300}: directory not found|^The following filters did not match any test/m,
    "no such test",
  ],
  [/^error: regex ".{1,300}" matched 0 tests|^error: 0 test files matching/m, NO_TESTS],
  [/^\S{0,40}sh: \d+: (?:cannot open|Can't open) /m, "its script was not found"],
  [
    /^Could not find '|^ERROR: (?:file or directory )?not found: |^Test file "[^"\n]{1,300}" not found/m,
    "no such test",
  ],
  [
    /^No tests? (?:files )?(?:found|executed)|^Error: No test files found|^NO TESTS RAN|^(?:=+ )?no tests ran/m,
    NO_TESTS,
  ],
  [/^(?:=+ )?\d+ deselected in /m, NO_TESTS],
];

/** These end with exit 0, and have tested nothing. */
const NOTHING_RAN =
  /^(?:#|ℹ) pass 0$|^Ran 0 tests in |^No tests? (?:files )?(?:found|executed)|^(?:=+ )?\d+ skipped(?:, \d+ \w+)* in |^ *Tests:? +\d+ skipped(?: \(|, \d+ total)|\[no test(?:s to run| files)\]$|^running 0 tests$|^ *0 passing\b/m;
const SOMETHING_RAN =
  /\b[1-9]\d{0,8} pass(?:ed|ing)\b|^(?:#|ℹ) pass [1-9]|^Ran [1-9]|^ok {2}\t\S+\t(?!.{0,80}\[no tests to run\])/m;

/** Whether a command passed, failed, or never came to test anything. */
export function verdictOn(result: CommandResult, [program]: readonly string[]): Verdict {
  const { exit, error, signal, timed_out, seconds, output } = result;
  const couldNot = (why: string): Verdict => ({ is: "could-not-run", why });
  if (error) return couldNot(`${program} ${START_ERRORS[error] ?? `did not start (${error})`}`);
  if (timed_out) return couldNot(`it was stopped at its time limit, after ${Math.round(seconds)} s`);
  if (signal === "SIGKILL" || signal === "SIGTERM") return couldNot(`it was ended by ${signal}`);
  const tested = SOMETHING_RAN.test(output);
  if (exit === 0) return NOTHING_RAN.test(output) && !tested ? couldNot(NO_TESTS) : { is: "passed" };
  if (exit === 126 || exit === 127) return couldNot("a program that it needs was not found");
  const why = tested ? undefined : NEVER_STARTED.find(([sign]) => sign.test(output))?.[1];
  return why ? couldNot(why) : { is: "failed" };
}

/** The head and the tail of an output, marked where it is cut. */
export function headAndTail(output: string, length: number): string {
  const text = output.trim();
  if (text.length <= length) return text;
  const [head, tail] = [text.slice(0, length * 0.4), text.slice(-length * 0.6)];
  const lines = [head.slice(0, head.lastIndexOf("\n") + 1 || undefined).trimEnd(), tail.slice(tail.indexOf("\n") + 1)];
  return lines.join("\n[output cut]\n");
}
