import { statSync } from "node:fs";
import { resolve } from "node:path";
import { filesAt } from "./report-files.js";
import type { Runner } from "./runner.js";
import { type Heard, type HeardTest, type Session, textOf } from "./sessions.js";

/** The output is kept at its source, since a script often pipes it into a formatter. */
const preload: string = String.raw`
const isTape = /\/tape\/bin\/tape$/.test(program);
if (!isTape && !/\/tap\/(?:bin\/run\.js|dist\/esm\/run\.mjs)$/.test(program)) return false;
leave();
const files = chosenFiles("tap");
if (files && files.length === 0) process.exit(0);
const isOther = (word) => /\.[cm]?[jt]s$/.test(word) && fs.existsSync(word) && !files.includes(fs.realpathSync(word));
const given = process.argv.slice(2);
if (files && !given.some((word) => word.startsWith("-")) && !given.every(isOther)) {
  process.argv.splice(2, Infinity, ...given.filter((word) => !isOther(word)));
}
const [text, keep, write] = [fs.openSync(open("tap", process.argv.slice(2)).file("text"), "a"), fs.writeSync, process.stdout.write];
let isInTest = false;
process.stdout.write = function (...args) {
  keep(text, args[0]);
  if (/^(?:TAP version|1\.\.)/m.test(args[0])) isInTest = !/^1\.\./m.test(args[0]);
  return write.apply(this, args);
};
// Tape dies of a throw without a word on the test that threw.
if (isTape) process.on("uncaughtExceptionMonitor", (error) => {
  const { type = "", message, stack = "" } = failureOf(error);
  const title = (type + ": " + message).split("\n")[0];
  if (isInTest) keep(text, ["not ok " + title, "  ---", "  operator: error", "  stack:", stack.replace(/^/gm, "    "), "  ...", ""].join("\n"));
});
return true;
`;

const POINT = /^( *)(not )?ok\b(?: \d+)?(?: -)? ?(.*?)(?: +# *(skip|todo|time=).*)?$/i;
const PLAN = /^1\.\.(\d+)/m;

interface Point {
  depth: number;
  title: string;
  status: HeardTest["status"];
  /** The YAML block under it. */
  details: string[];
  /** Tape names a test in a comment above its assertions. */
  heading?: string;
  inner: Point[];
}

function pointsIn(text: string): Point[] {
  const open: Point[] = [];
  let heading: string | undefined;
  let blockEnd: string | undefined;
  for (const line of text.split("\n")) {
    const [found, indent = "", not, title = "", directive = ""] = POINT.exec(line.slice(0, 1000)) ?? [];
    if (blockEnd !== undefined) {
      if (line === blockEnd) blockEnd = undefined;
      else open.at(-1)?.details.push(line.slice(blockEnd.length - 3));
    } else if (/^ +---$/.test(line)) blockEnd = line.replace("---", "...");
    else if (found) {
      // A subtest's points come before its own.
      const inner = open.splice(open.findLastIndex(({ depth }) => depth <= indent.length) + 1);
      const status = /skip|todo/i.test(directive) ? "skipped" : not ? "failed" : "passed";
      open.push({ depth: indent.length, title, status, details: [], heading, inner });
    } else if (line.startsWith("# ")) heading = line.startsWith("# Subtest") ? undefined : line.slice(2);
  }
  return open;
}

function outcomeOf(points: Point[]): Pick<HeardTest, "status" | "kind" | "message" | "stack"> {
  const failed = points.filter(({ status }) => status === "failed");
  const [first] = failed;
  if (!first) return { status: points.some(({ status }) => status === "passed") ? "passed" : "skipped" };
  if (first.inner.some(({ status }) => status === "failed")) return outcomeOf(first.inner);
  const stack = first.details.join("\n");
  const facts = stack.replace(/^(?:at|stack|source|duration_ms|location):.*(?:\n .*|\n$)*/gm, "");
  const isThrown = /^(?:operator: error|tapCaught:|type: \w*Error)/m.test(stack);
  const message = [first.title, facts, ...failed.slice(1, 5).map(({ title }) => title)].join("\n");
  return { status: "failed", ...(!isThrown && { kind: "assertion" }), message, stack };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function testsUnder(point: Point, names: string[], file: string | undefined): HeardTest[] {
  const subtests = point.inner.filter(({ inner }) => inner.length > 0);
  const own = point.inner.filter(({ inner }) => inner.length === 0);
  const tests = subtests.flatMap((inner) => testsUnder(inner, [...names, inner.title], file));
  const isExplained = point.status !== "failed" || point.inner.some(({ status }) => status === "failed");
  if (own.length === 0 && tests.length > 0 && isExplained) return tests;
  const outcome = outcomeOf(isExplained && own.length > 0 ? own : [point]);
  return [
    ...tests,
    { name: names.join(" > "), file, ...outcome, ...(!isExplained && names.length === 0 && { kind: "load" }) },
  ];
}

function read({ text, cwd, args }: Pick<Session, "text" | "cwd" | "args">): Heard {
  const points = pointsIn(text);
  const headed = new Map<string, Point[]>();
  const tests = points.flatMap((point) => {
    if (point.heading === undefined || point.inner.length > 0) {
      return isFile(resolve(cwd, point.title))
        ? testsUnder(point, [], point.title)
        : testsUnder(point, [point.title], undefined);
    }
    if (!headed.has(point.heading)) headed.set(point.heading, []);
    headed.get(point.heading)?.push(point);
    return [];
  });
  // Tape expands the globs that the shell did not.
  const given = args.filter((word) => word.includes("*") || isFile(resolve(cwd, word)));
  const sources = [...new Set(filesAt(cwd, given, /\.[cm]?[jt]sx?$/))].map((file) => ({ file, text: textOf(file) }));
  for (const [name, assertions] of headed) {
    const holders = sources.filter(({ text }) => ["'", '"', "`"].some((mark) => text.includes(mark + name + mark)));
    tests.push({ name, scope: "", file: holders.length === 1 ? holders[0]?.file : null, ...outcomeOf(assertions) });
  }
  const planned = [...text.matchAll(new RegExp(PLAN, "gm"))].reduce((sum, [, count]) => sum + Number(count), 0);
  return { tests, complete: PLAN.test(text) && planned === points.length && !/^ *Bail out!/m.test(text) };
}

/** Whether a command in which no runner was heard speaks TAP itself, as bats does, or tape under plain `node`. */
export function isTap(output: string): boolean {
  return /^TAP version \d+$/m.test(output) || (PLAN.test(output) && /^(?:not )?ok \d/m.test(output));
}

export const tap: Runner = {
  name: "tap",
  step: /(?:^|[\s/])tape?(?:\s|$)/,
  testFiles: /(?:^|\/)tap-snapshots\/|\.bats$|(?:^|\/)t\/.+\.t$/,
  configuration: /^\.taprc$/,
  preload,
  read,
};
