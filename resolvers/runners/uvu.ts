import { type Runner, standsForOwnTests } from "./runner.js";

/**
 * uvu has no reporters, and shows a suite's tests only as it binds them to its runner, so `bind` is watched while the
 * files load. They are loaded here, as uvu would, so that one that does not load cannot hide the rest.
 */
const preload: string = String.raw`
const home = /^(.*\/uvu)\/bin\.js$/.exec(program);
if (!home) return false;
leave();
const files = chosenFiles("uvu");
if (files && files.length === 0) process.exit(0);
const load = require("module").createRequire(program);
let finder;
try {
  finder = load("./parse");
} catch {}
if (!finder || !finder.parse) return true;

const { tell } = open("uvu");
let [running, unfinished, crash] = [];
function causeOf(error) {
  const failure = failureOf(error);
  return error && typeof error.details === "string" ? { ...failure, message: failure.message + "\n" + error.details } : failure;
}
function endTest() {
  if (running) tell({ test: running });
  running = undefined;
}
function listen(context, suite, file, run) {
  const titled = (name) => ({ name: [suite, name].filter(Boolean).join(" > "), file });
  const failTest = (error) => running.status === "passed" && Object.assign(running, { status: "failed" }, causeOf(error));
  // uvu itself passes over a suite whose first hook throws, and exits with 0.
  const failSuite = (error) => tell({ test: { ...titled(), status: "failed", kind: "load", ...causeOf(error) } });
  const guarded = (action, fail) => async function (...args) {
    try {
      return await action.apply(this, args);
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  const waiting = [...(context.only.length > 0 ? context.only : context.tests)];
  let isExplained = false;
  for (const test of waiting) test.handler = guarded(test.handler, failTest);
  for (const key of ["bEach", "aEach"]) context[key] = context[key].map((hook) => guarded(hook, failTest));
  for (const key of ["before", "after"]) {
    context[key] = context[key].map((hook) => guarded(hook, (error) => { isExplained = true; failSuite(error); }));
  }
  context.bEach.unshift(() => {
    endTest();
    running = { ...titled(waiting.shift().name), status: "passed" };
  });
  context.after.unshift(endTest);
  unfinished++;
  return async () => {
    const result = await run();
    if (context.only.length > 0) for (const { name } of context.tests) tell({ test: { ...titled(name), status: "skipped" } });
    if (waiting.length === 0 || isExplained) unfinished--;
    return result;
  };
}
process.on("uncaughtExceptionMonitor", (error) => (crash = causeOf(error)));
process.on("exit", () => {
  if (running) tell({ test: { ...running, status: "failed", message: "The process ended during this test.", ...crash } });
  tell({ done: unfinished === 0 });
});

const { parse } = finder;
finder.parse = async (...args) => {
  const found = await parse(...args);
  // A file that does not use uvu may set the others up.
  const isNeeded = ({ file }) => !files || files.includes(fs.realpathSync(file)) || !/["']uvu["']/.test(fs.readFileSync(file, "utf8"));
  const [{ bind }, queue] = [Function.prototype, (globalThis.UVU_QUEUE = globalThis.UVU_QUEUE || [])];
  globalThis.UVU_DEFER = 1;
  // Loading counts as a suite, since a file may end the process.
  unfinished = 1;
  for (const { name, file } of found.suites.filter(isNeeded)) {
    const [group, before] = [[name], unfinished];
    globalThis.UVU_INDEX = queue.push(group) - 1;
    Function.prototype.bind = new Proxy(bind, {
      apply(target, action, given) {
        const [bound, [, context, suite]] = [Reflect.apply(target, action, given), given];
        const isSuite = given[0] === 0 && context && Array.isArray(context.bEach) && Array.isArray(context.only);
        return isSuite ? listen(context, suite, file, bound) : bound;
      },
    });
    try {
      if (found.requires) load(file);
      else await import(require("url").pathToFileURL(file).href);
    } catch (error) {
      failToLoad(tell, file, error);
      [group.length, unfinished] = [1, before];
    }
    Function.prototype.bind = bind;
  }
  unfinished--;
  return { ...found, suites: [] };
};
return true;
`;

export const uvu: Runner = {
  name: "uvu",
  step: /(?:^|[\s/])uvu(?:\/bin(?:\.js)?)?(?:\s|$)/,
  preload,
  standsFor: standsForOwnTests,
};
