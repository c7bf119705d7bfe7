#!/usr/bin/env node
// The `workgate` command. It loads only the bundle of the door that was asked for.

const fs: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

interface Door {
  main(args: string[]): Promise<void>;
}

/** V8 takes a cache only from its own version, under the same flags. */
const RUNTIME = [process.version, process.arch, ...process.execArgv, process.env.NODE_OPTIONS].join(" ").trim();

/** Where the folder cannot be written to, every call compiles afresh. */
function saveCache(script: InstanceType<typeof Script>, file: string): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    fs.accessSync(__dirname, fs.constants.W_OK);
    fs.writeFileSync(temporary, script.createCachedData());
    fs.renameSync(temporary, file);
  } catch {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/**
 * Compiling a bundle costs more than running it, so the build stores V8's compiled form beside each.
 * A Node that rejects it compiles as usual, and leaves one of its own there.
 */
function loadBundle(name: string): unknown {
  const filename = `${__dirname}/${name}.js`;
  const ownCache = `${filename}.${RUNTIME.replace(/[^\w.]+/g, "-").slice(0, 100)}.cache`;
  const cache = [ownCache, `${filename}.cache`].find((file) => fs.existsSync(file));
  // A bundle is plain ASCII, and one function that takes what a script lacks.
  const source = fs.readFileSync(filename).toString("latin1");
  const script = new Script(source, { filename, cachedData: cache ? fs.readFileSync(cache) : undefined });
  if (script.cachedDataRejected) process.on("exit", () => saveCache(script, ownCache));
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, require, loadBundle, (url: string): Promise<unknown> => import(url));
  return loaded.exports;
}

const args = process.argv.slice(2);
// Some hosts run Claude Code's hooks without their arguments, and would take a usage error for "block the prompt".
if (args.length === 0 && process.env.CLAUDE_PROJECT_DIR && !process.stdin.isTTY) process.exit(0);
// Help for every subcommand is the CLI's to print.
const [first] = args;
const hasOwnDoor = (first === "hook" || first === "mcp") && !args.includes("--help") && !args.includes("-h");
void (loadBundle(hasOwnDoor ? first : "cli") as Door).main(hasOwnDoor ? args.slice(1) : args);
