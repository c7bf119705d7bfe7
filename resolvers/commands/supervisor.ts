/**
 * The program that watches one command, so that its time limit holds and its result is kept when the caller is killed.
 * It is text for `node -e`, which works alike from the command's bundle, the library and a user's own bundle.
 * It reads its job from stdin, rewrites `pulse` while it lives, and stops when the job's folder is removed.
 */
export const SUPERVISOR: string = String.raw`
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const job = JSON.parse(fs.readFileSync(0, "utf8") || process.exit());
const windows = process.platform === "win32";
const started = process.hrtime.bigint();
const output = { head: "", tail: "", cut: false };
const result = { exit: null, timed_out: false, seconds: 0 };
let child;

function collect(text) {
  if (output.head.length < job.keep) output.head += text;
  else output.tail += text;
  if (output.tail.length > 2 * job.keep) Object.assign(output, { tail: output.tail.slice(-job.keep), cut: true });
}
function signalGroup(signal) {
  try {
    if (windows) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-child.pid, signal);
  } catch {}
}
function leave(keepsScratch) {
  try {
    if (job.scratch && !keepsScratch) fs.rmSync(job.scratch, { recursive: true, force: true, maxRetries: 3 });
  } finally {
    process.exit();
  }
}
function cancel() {
  signalGroup("SIGKILL");
  leave(false);
}
function finish() {
  const text = output.head + (output.cut ? "\n[output cut]\n" : "") + output.tail;
  try {
    fs.writeFileSync(job.result + ".tmp", JSON.stringify({ ...result, output: text }));
    fs.renameSync(job.result + ".tmp", job.result);
  } catch {
    leave(false);
  }
  leave(job.keepsScratch);
}
function fail(error) {
  result.error = error.code || error.message;
  finish();
}

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, cancel);
try {
  const options = { ...job.options, stdio: ["ignore", "pipe", "pipe"], detached: !windows, windowsHide: true };
  child = spawn(job.command, job.args, options);
} catch (error) {
  fail(error);
}
child.on("error", fail).on("close", finish);
try {
  const stat = job.self.born && fs.readFileSync("/proc/" + child.pid + "/stat", "utf8");
  const born = stat && stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19];
  fs.writeFileSync(job.mark, JSON.stringify({ ...job.self, pid: child.pid, born }));
} catch {}
for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", collect);
const limit = setTimeout(() => {
  result.timed_out = true;
  signalGroup("SIGTERM");
  setTimeout(signalGroup, 2000, "SIGKILL");
}, job.seconds * 1000);
child.on("exit", (exit, signal) => {
  clearTimeout(limit);
  Object.assign(result, { exit, signal: signal || undefined, seconds: Number(process.hrtime.bigint() - started) / 1e9 });
  if (!windows) signalGroup("SIGKILL");
  // A daemon may hold the pipes open. What is in them is read first, however late this process wakes.
  setTimeout(setImmediate, 250, finish);
});
setInterval(() => {
  try {
    fs.writeFileSync(job.pulse, (output.tail || output.head).slice(-400));
  } catch (error) {
    if (error.code === "ENOENT") cancel();
  }
}, 250);
`;
