import type { Runner } from "./runner.js";

/**
 * Node reads its reporter options before any preload, and refuses one more beside the project's own.
 * So the listener waits for the stream that every reporter reads. Under `--test`, each file's process tells of its
 * own tests, and their parent of the files that gave none.
 */
const preload: string = String.raw`
const isParent = process.execArgv.includes("--test") && !process.execArgv.some((word) => /isolation=none/.test(word));
const isChild = !isParent && process.env.NODE_TEST_CONTEXT !== undefined;
const marker = (file) => path.join(__dirname, "heard-" + require("crypto").createHash("sha1").update(fs.realpathSync(file)).digest("hex"));
if (isChild) leave();
const files = isParent && chosenFiles("node:test");
if (files && !files.some((file) => /[*?[\]{}()]/.test(path.relative(".", file)))) {
  const given = process.argv.slice(1);
  const covers = (word, file) => within(path.resolve(word.replace(/[^/]*[*?{[].*/, "")), file);
  const own = files.filter((file) => (given.length > 0 ? given : ["."]).some((word) => covers(word, file)));
  if (own.length === 0) process.exit(0);
  process.argv.splice(1, Infinity, ...own.map((file) => path.relative(".", file)));
}

function listen(stream, first) {
  if (!isParent) leave();
  if (isChild) fs.writeFileSync(marker(program), "");
  const { tell } = open("node:test");
  tell({ part: isChild });
  const isFiltered = process.execArgv.some((word) => /^--test-(?:name-pattern|only)/.test(word));
  const [names, printed] = [[], {}];
  let inner;
  function fileEnded(file, error) {
    const isHeard = fs.existsSync(marker(file));
    const message = (printed[file] || "").replace(/^[\s\S]*?\n(?=\w*Error\b)/, "") || String(error && error.message);
    const kind = !isHeard && /^AssertionError/.test(message) ? "assertion" : "load";
    // A file that never loads node:test is one test, unless it is only a helper.
    const isScript = !isHeard && !isFiltered && /\bassert\b|\bthrow\b|\btape?\b/.test(fs.readFileSync(file, "utf8"));
    if (error && error.failureType !== "subtestsFailed") tell({ test: { name: "", file, status: "failed", kind, message, stack: printed[file] } });
    else if (!error && isScript) tell({ test: { name: "", file, status: "passed" } });
  }
  function ended(data) {
    const { error, type } = data.details;
    const isFile = !isChild && data.nesting === 0 && path.resolve(data.name) === (data.file || data.name);
    if (isFile && fs.existsSync(data.name)) return fileEnded(path.resolve(data.name), error);
    const isOwn = error && error.failureType !== "subtestsFailed";
    if (isParent || (type === "suite" && !isOwn)) return;
    const status = data.skip || data.todo ? "skipped" : error ? "failed" : "passed";
    if (isOwn) inner = failureOf(error.cause === undefined ? error : error.cause);
    const name = [...names.slice(0, data.nesting), data.name].join(" > ");
    tell({ test: { name, file: isChild ? program : (data.file || program).replace(/^file:\/\//, ""), status, ...(error && inner) } });
  }
  const listeners = {
    "test:start": (data) => (names[data.nesting] = data.name),
    "test:pass": ended,
    "test:fail": ended,
    "test:stderr": (data) => {
      const file = path.resolve(data.file || "");
      printed[file] = ((printed[file] || "") + data.message.replace(/\n?$/, "\n")).slice(-20000);
    },
    "test:plan": (data) => data.nesting === 0 && tell({ done: true }),
  };
  for (const [type, listener] of Object.entries(listeners)) {
    const guarded = (data) => { try { listener(data); } catch { tell({ stopped: true }); } };
    stream.on(type, guarded);
    if (first && first.type === type) guarded(first.data);
  }
}
const { prototype } = require("stream").Readable;
const push = prototype.push;
prototype.push = function (...args) {
  if (this.constructor && this.constructor.name === "TestsStream") {
    prototype.push = push;
    listen(this, args[0]);
  }
  return push.apply(this, args);
};
`;

export const nodeTest: Runner = { name: "node:test", step: /\s--test(?:\s|$)|\bborp\b/, preload };
