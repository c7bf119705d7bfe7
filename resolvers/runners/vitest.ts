import { type Runner, standsForOwnTests } from "./runner.js";

const preload: string = String.raw`
if (!/\/vitest\/(?:vitest\.mjs|dist\/cli(?:-wrapper)?\.js)$/.test(program)) return false;
leave();
let args = process.argv.slice(2);
if (args.some((word) => /^(?:list|bench|init|--version|--help)$/.test(word))) return true;
const added = ["--reporter=" + path.join(__dirname, "vitest-reporter.mjs")];
if (!args.some((word) => word.startsWith("--reporter"))) added.push("--reporter=default");
const files = chosenFiles("vitest");
if (files) {
  const own = args.some((word) => /^(?:--root|-r|--config|-c|--dir)\b/.test(word)) ? files : files.filter((file) => within(".", file));
  if (own.length === 0) process.exit(0);
  args = args.filter((word) => !/^--(?:coverage(?:\.enabled)?|passWithNoTests)$/.test(word));
  added.push(...own, "--passWithNoTests", "--coverage.enabled=false");
}
const end = args.includes("--") ? args.indexOf("--") : args.length;
process.argv.splice(2, Infinity, ...args.slice(0, end), ...added, ...args.slice(end));

const { tell } = open("vitest");
function walk(task, file, names) {
  const { state, errors: [error] = [] } = task.result || {};
  const test = { name: [file.projectName, ...names].filter(Boolean).join(" > "), file: file.filepath, ...(error && failureOf(error)) };
  if (task.tasks) {
    if (error) tell({ test: { ...test, status: "failed", kind: "load" } });
    for (const inner of task.tasks) walk(inner, file, [...names, inner.name]);
  } else tell({ test: { ...test, status: { pass: "passed", fail: "failed" }[state] || "skipped" } });
}
let isTold = false;
globalThis[Symbol.for("workgate.vitest")] = (files, errors, bail) => {
  if (isTold) return;
  isTold = true;
  for (const file of files) walk(file, file, []);
  for (const error of errors) {
    tell({ test: { name: "Unhandled error", file: error.VITEST_TEST_PATH, status: "failed", ...failureOf(error) } });
  }
  const failed = files.some((file) => file.result && file.result.state === "fail");
  tell({ done: true, stopped: bail > 0 && failed });
};
return true;
`;

/** Vitest 3 renamed the last hook. The JSON and JUnit reporters leave out errors that no test caught. */
const reporter: string = `
const tell = globalThis[Symbol.for("workgate.vitest")];
export default class {
  onInit(vitest) { this.bail = vitest.config.bail; }
  onFinished(files = [], errors = []) { tell(files, errors, this.bail); }
  onTestRunEnd(modules, errors) { tell(modules.map((module) => module.task), errors, this.bail); }
}
`;

export const vitest: Runner = {
  name: "vitest",
  step: /\bvitest\b/,
  testFiles: /(?:^|\/)vitest[.-]setup\.\w+$|\.test-d\.ts$/,
  configuration: /^vitest\.(?:[\w-]+\.)?(?:config|workspace)\.\w+$/,
  preload,
  standsFor: standsForOwnTests,
  files: { "vitest-reporter.mjs": reporter },
};
