/** How test runners name a test that failed. */
const NAMED = [
  /^not ok (?:\d+ )?(?:- )?(?!.*# (?:TODO|SKIP))(.+)/, // TAP
  /^✖ (?!failing tests:|\d+ problems?)(.+)/, // node:test
  /^FAIL {2}(.+)/, // vitest
  /^● (?!Console)(.+)/, // jest
  /^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - .*)?$/, // pytest
  /^(?:FAIL|ERROR): (\w+ \(.+)/, // unittest
  /^\d+\) (.+)/, // PHPUnit, mocha, RSpec
  /^FAILED {2}(.+?)(?: {3}.*)?$/, // Pest
  /^\(fail\) (.+)/, // bun
  /^[#⎯]+ (Unhandled (?:error between tests|Rejection)|Uncaught Exception)/, // bun and vitest, outside any test
  /^--- FAIL: (\S+)/, // go
  /^FAIL\t(\S+ \[.+)/, // a go package that does not build
  /^test (\S+) \.\.\. FAILED/, // cargo
];
/** Jest names the file on a line of its own, above the failures in it. */
const FILE_HEADING = /^FAIL (\S.*)/;
const TELLING = /error|fail|assert|exception|panic|expected/i;
/** The package manager's own lines, and stack frames. */
const NOISE = /^(?:npm (?:ERR!|error)|at |> |File ")|^ELIFECYCLE/;
const LONGEST_LINE = 400;

/** Less what differs between two runs of the same failure: the folder and the time taken. */
function steady(line: string, roots: string[]): string {
  return roots
    .reduce((text, root) => text.replaceAll(`${root}/`, "").replaceAll(root, "."), line)
    .slice(0, LONGEST_LINE)
    .replace(/ ?[([]?\b\d{1,9}(?:\.\d{1,9})? ?m?s\b[)\]]?/g, "")
    .trim();
}

function namesIn(lines: string[]): string[] {
  const numbers = new Set<string>();
  let file = "";
  return lines.flatMap((line) => {
    file = FILE_HEADING.exec(line)?.[1] ?? file;
    // Mocha numbers a failure twice, and the second time gives only its suite.
    const number = line.includes("::") ? undefined : /^\d+(?=\) )/.exec(line)?.[0];
    if (number && numbers.size === numbers.add(number).size) return [];
    const name = NAMED.map((form) => form.exec(line)?.[1]).find(Boolean);
    if (!name) return [];
    return [file && line.startsWith("●") ? `${file} › ${name}` : name];
  });
}

/** The failing tests by name or, from a runner that we do not know, the lines that tell of a failure. */
export function failuresIn(output: string, roots: string[]): string[] {
  const lines = output.split("\n").map((line) => steady(line.trim(), roots));
  const named = namesIn(lines);
  if (named.length > 0) return named;
  const own = lines.filter((line) => line && !NOISE.test(line)).map((line) => line.replace(/:\d+(?::\d+)?\b/g, ""));
  const telling = own.filter((line) => TELLING.test(line));
  return telling.length > 0 ? telling : [own.at(-1) ?? "(no output)"];
}

/** Two tests may share a name, so a name that fails more often than before is new too. */
export function splitFailures(now: string[], before: string[]): { fresh: string[]; known: string[] } {
  const left = new Map<string, number>();
  for (const name of before) left.set(name, (left.get(name) ?? 0) + 1);
  const fresh = new Set<string>();
  for (const name of now) {
    const count = left.get(name) ?? 0;
    if (count === 0) fresh.add(name);
    else left.set(name, count - 1);
  }
  return { fresh: [...fresh], known: [...new Set(now)].filter((name) => !fresh.has(name)) };
}
