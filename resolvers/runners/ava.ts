import type { Runner } from "./runner.js";

/**
 * The listener joins the events that ava's own reporters read. There a title is bare, while the reporters put the file
 * before it only when several run. Whatever fails outside a test, a hook too, is one failure of its file.
 */
const preload: string = String.raw`
const home = /^(.*\/ava)\/(?:entrypoints\/cli\.m?js|cli\.js)$/.exec(program);
if (!home) return false;
leave();
const files = chosenFiles("ava");
if (files && files.length === 0) process.exit(0);

// Ava wraps what a test throws in an assertion error of its own, and keeps the stack of the thrown one.
function causeOf({ assertion, improperUsage, message, stack, formattedError, formatted, formattedDetails, values }) {
  const details = (formattedDetails || values || []).flatMap(({ label, formatted }) => [label, formatted]);
  const told = [message, formattedError, formatted, ...details].filter(Boolean).join("\n");
  if (assertion) return { kind: improperUsage ? "error" : "assertion", message: told, stack };
  const thrown = /^[\w$]*(?:Error|Exception)\b.*?: \S[\s\S]*/m.exec(String(stack).split(/\n +at /)[0]);
  return { message: thrown ? thrown[0] : told, stack };
}
function listen({ files: planned, status, failFastEnabled }) {
  if (files) planned.splice(0, Infinity, ...planned.filter((file) => files.includes(fs.realpathSync(file))));
  if (files && planned.length === 0) process.exit(0);
  const { tell } = open("ava");
  const broken = new Set();
  if (planned.length === 0) tell({ done: true });
  status.on("stateChange", (event) => {
    const { type, testFile: file, title: name, err } = event;
    const ended = (status, more) => tell({ test: { name, file, status, ...more }, stopped: status === "failed" && failFastEnabled });
    const broke = (cause) => {
      if (!file) tell({ stopped: true });
      else if (!broken.has(file)) ended("failed", { ...cause, name: "", kind: "load" });
      broken.add(file);
    };
    if (type === "end") tell({ done: true });
    // A test that is marked as failing "passes" by failing, which proves nothing.
    else if (type === "test-passed") ended(event.knownFailing ? "skipped" : "passed");
    else if (type === "test-failed") ended("failed", causeOf(err));
    else if (type === "selected-test" && (event.skip || event.todo)) ended("skipped");
    else if (err) broke(causeOf(err));
    else if (type === "process-exit") broke({ message: "It called process.exit().", stack: event.stack });
    else if (type === "missing-ava-import") broke({ message: "It does not import ava." });
    else if (type === "worker-failed") broke({ message: "It ended with " + (event.signal || "exit code " + event.nonZeroExitCode) + "." });
    else if (event.forcedExit) broke({ message: "It timed out." });
  });
}
function join({ prototype }) {
  const { run } = prototype;
  prototype.run = function (...args) {
    this.on("run", listen);
    return run.apply(this, args);
  };
}
const api = path.join(home[1], "lib", "api.js");
if (program.includes("/ava/entrypoints/")) {
  import(require("url").pathToFileURL(api).href).then((loaded) => join(loaded.default)).catch(() => {});
  return true;
}
// Before version 4 the module loads only once ava has set its colours.
const Module = require("module");
const { load } = Module.prototype;
Module.prototype.load = function (file) {
  load.call(this, file);
  if (file === api) join(this.exports);
};
return true;
`;

export const ava: Runner = {
  name: "ava",
  step: /(?:^|[\s/])ava(?:\s|$)/,
  configuration: /^ava\.config\.\w+$/,
  preload,
};
