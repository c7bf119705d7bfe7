import { LISTENER_BASE } from "./preload.js";
import type { Runner } from "./runner.js";

/**
 * The program that stands in for a runner which no variable reaches: `wrapper RUNNER PROGRAM ARGS...`.
 * `adapt` sees `program`, `args`, `chosen` and `session()`. For a call that runs no tests it returns nothing.
 * Otherwise it returns the `args` to run with, and may `show` each line of output in another form, or `skip` the call.
 */
export function wrapperSource(runners: Runner[]): string {
  const adapters = runners.flatMap(({ name, wraps }) =>
    wraps ? `${JSON.stringify(name)}: (program, args, chosen, session) => {${wraps.adapt}}` : [],
  );
  return String.raw`${LISTENER_BASE}
const [runner, program, ...args] = process.argv.slice(2);
const adapters = {${adapters.join(",\n")}};
let opened;
const session = () => (opened ??= open(runner, args));
const call = within(plan.root, process.cwd()) && adapters[runner](program, args, chosenFor(runner), session);
if (call && call.skip) process.exit(0);
if (call) leave();
// A version manager behind us would otherwise find its own stand-in on the PATH, without end.
else process.env.PATH = process.env.PATH.split(path.delimiter).filter((folder) => folder !== path.join(__dirname, "bin")).join(path.delimiter);

// Both streams go to one file, which alone keeps their order.
const text = call && fs.openSync(session().file("text"), "a+");
const child = require("child_process").spawn(program, call ? call.args : args, { stdio: call ? ["inherit", text, text] : "inherit" });
const decoder = new (require("string_decoder").StringDecoder)("utf8");
const buffer = Buffer.alloc(65536);
let [position, pending] = [0, ""];
function relay(isLast) {
  for (let size; call && (size = fs.readSync(text, buffer, 0, buffer.length, position)) > 0; position += size) {
    pending += decoder.write(buffer.subarray(0, size));
  }
  const end = isLast ? pending.length : pending.lastIndexOf("\n") + 1;
  const lines = pending.slice(0, end).split(/(?<=\n)/);
  pending = pending.slice(end);
  const shown = (line) => { try { return call.show && line.startsWith("{") ? call.show(JSON.parse(line)) : line; } catch { return line; } };
  if (end > 0) process.stdout.write(lines.map(shown).join(""));
}
process.stdout.on("error", () => {});
const timer = setInterval(relay, 200);
child.on("error", (error) => console.error(program + ": " + error.message));
child.on("close", (exit) => {
  clearInterval(timer);
  relay(true);
  if (call && exit !== null) session().tell({ done: true });
  process.exitCode = exit === null ? 1 : exit < 0 ? 127 : exit;
});
`;
}
