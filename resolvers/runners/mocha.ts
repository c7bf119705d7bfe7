import type { Runner } from "./runner.js";

/**
 * Mocha takes one reporter only, so the listener joins the run itself. Files are loaded one at a time, since one that
 * does not load would otherwise hide every other. The program may hand over to a child, which is then the one heard.
 */
const preload: string = String.raw`
const home = /^(.*\/mocha)\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.c?js)$/.exec(program);
if (!home) return false;
const files = chosenFiles("mocha");
if (files && files.length === 0) process.exit(0);
let prototype;
try {
  prototype = require(path.join(home[1], "lib", fs.existsSync(path.join(home[1], "lib/mocha.cjs")) ? "mocha.cjs" : "mocha.js")).prototype;
} catch {}
if (!prototype) return leave(), true;
const { run, loadFilesAsync } = prototype;
let session;
function begin(mocha) {
  if (session) return session;
  leave();
  // A file with no tests of its own may set the others up.
  const isNeeded = (file) => files.includes(fs.realpathSync(file)) || !/^\s*(?:describe|it|suite|test|context)\b/m.test(fs.readFileSync(file, "utf8"));
  if (files) mocha.files = mocha.files.filter(isNeeded);
  return (session = open("mocha"));
}
if (loadFilesAsync) prototype.loadFilesAsync = async function (...args) {
  const { tell } = begin(this);
  const all = this.files;
  for (const file of all) {
    this.files = [file];
    await loadFilesAsync.apply(this, args).catch((error) => failToLoad(tell, file, error));
  }
  this.files = all;
};
prototype.run = function (...args) {
  const { tell } = begin(this);
  const runner = run.apply(this, args);
  let failed = false;
  const ended = (status) => (test, error) => {
    const name = (test.titlePath ? test.titlePath() : [test.title]).join(" > ");
    // A failed hook takes the place of the tests behind it.
    const kind = test.type === "hook" ? "load" : error && error.showDiff ? "assertion" : undefined;
    failed ||= status === "failed";
    tell({ test: { name, file: test.file, status, kind, ...(status === "failed" && failureOf(error)) } });
  };
  runner.on("pass", ended("passed")).on("fail", ended("failed")).on("pending", ended("skipped"));
  runner.prependListener("end", () => tell({ done: true, stopped: failed && Boolean(this.options.bail || this.suite.bail()) }));
  return runner;
};
return true;
`;

export const mocha: Runner = {
  name: "mocha",
  step: /\b_?mocha\b/,
  configuration: /^(?:\.mocharc(?:\.\w+)?|mocha\.opts)$/,
  preload,
  // A hook stands for the tests of its own suite.
  standsFor: ({ id, file }, test) =>
    file === null || test.id.startsWith(id.replace(/"(?:before|after) (?:all|each)" hook.*/s, "")),
};
