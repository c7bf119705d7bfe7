import type { Runner } from "./runner.js";

/**
 * What listeners written in JavaScript share. They are text, which works alike from any bundle.
 * `leave` takes every listener out of the environment, so that tests see none and what they spawn is not heard.
 * `chosenFor` gives the tests to narrow a runner to: `undefined` for all, and none when it need not run.
 */
export const LISTENER_BASE: string = String.raw`
const fs = require("fs");
const path = require("path");
const plan = JSON.parse(fs.readFileSync(path.join(__dirname, "plan.json"), "utf8"));
const within = (folder, file) => !/^\.\.(?:[\\/]|$)/.test(path.relative(folder, file)) && !path.isAbsolute(path.relative(folder, file));
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function leave() {
  for (const [name, { added, separator, before }] of Object.entries(plan.added)) {
    const now = process.env[name];
    if (now === undefined) continue;
    const rest = now.split(added + separator).join("").split(separator + added).join("");
    if (rest !== added) process.env[name] = rest;
    else if (before === undefined) delete process.env[name];
    else process.env[name] = before;
  }
}
function open(runner, args = []) {
  const folder = fs.mkdtempSync(path.join(__dirname, "sessions", Date.now() + "-"));
  // Opened at once, since tests replace the functions of fs.
  const [descriptor, write, stringify] = [fs.openSync(path.join(folder, "records"), "a"), fs.writeSync, JSON.stringify];
  const tell = (record) => { try { write(descriptor, stringify(record) + "\n"); } catch {} };
  tell({ runner, cwd: process.cwd(), args });
  process.on("exit", (exit) => tell({ exit: Number(exit) }));
  return { tell, file: (name) => path.join(folder, name) };
}
function chosenFor(runner) {
  return plan.chosen && plan.chosen.filter((test) => test.runner === runner);
}
function chosenFiles(runner) {
  const chosen = chosenFor(runner);
  if (!chosen || chosen.some((test) => !test.file)) return undefined;
  return [...new Set(chosen.map((test) => test.file))].filter((file) => fs.existsSync(file));
}
function failureOf(error) {
  if (error === null || typeof error !== "object") return { message: String(error) };
  return { type: [error.name, error.code].filter(Boolean).join(" "), message: String(error.message), stack: String(error.stack) };
}
// The runner never sees this error, so it would neither print it nor fail.
function failToLoad(tell, file, error) {
  console.error(error);
  tell({ test: { name: "", file, status: "failed", kind: "load", ...failureOf(error) } });
  process.on("exit", () => (process.exitCode = process.exitCode || 1));
}
`;

/** The file that lists each folder in which a Node program failed. */
export const FAILED_IN = "failed-in";

/** Runners that give no results, but whose tests may spawn one that does. */
const UNHEARD = String.raw`/\/node_modules\/(?:karma|qunit|cypress|playwright|@playwright\/test)\//`;
const LINTER = String.raw`/\/node_modules\/(?:eslint|prettier|xo|standard|stylelint|oxlint|tsd|@biomejs\/biome)\//`;

/** Loaded through `NODE_OPTIONS` before each Node program. A runner's statements return true when `program` is theirs. */
export function preloadSource(runners: Runner[]): string {
  const listeners = runners.flatMap(({ preload }) => (preload ? `() => {${preload}}` : []));
  return String.raw`${LISTENER_BASE}
let program = "";
try { program = fs.realpathSync(process.argv[1]).replace(/\\/g, "/"); } catch {}
if (!require("worker_threads").isMainThread) return;
const [folder, append] = [process.cwd(), fs.appendFileSync];
if (!within(plan.root, folder)) return leave();
process.on("exit", (exit) => { try { if (exit) append(path.join(__dirname, "${FAILED_IN}"), folder + "\n"); } catch {} });
if (${UNHEARD}.test(program)) return leave();
if (plan.chosen && (${LINTER}.test(program) || (/\/bin\/tsc$/.test(program) && (plan.testsNeedNoTsc || process.argv.includes("--noEmit"))))) process.exit(0);
[${listeners.join(",\n")}].some((listen) => listen());
`;
}
