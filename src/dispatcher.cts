#!/usr/bin/env node
// The `workgate` command. It loads only the bundle of the door that was asked for.

const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

interface Door {
  main(args: string[]): Promise<void>;
}

/**
 * Compiling a bundle costs more than running it, so the build stores V8's compiled form beside each.
 * V8 ignores one that another version of it made, and then compiles as usual.
 */
function loadBundle(name: string): unknown {
  const filename = `${__dirname}/${name}.js`;
  const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
  // A bundle is plain ASCII, and one function that takes what a script lacks.
  const bundle = new Script(readFileSync(filename).toString("latin1"), { filename, cachedData }).runInThisContext();
  const loaded = { exports: {} };
  bundle(loaded, require, loadBundle, (url: string): Promise<unknown> => import(url));
  return loaded.exports;
}

const args = process.argv.slice(2);
// Some hosts run Claude Code's hooks without their arguments, and would take a usage error for "block the prompt".
if (args.length === 0 && process.env.CLAUDE_PROJECT_DIR && !process.stdin.isTTY) process.exit(0);
// Help for every subcommand is the CLI's to print.
const [first] = args;
const hasOwnDoor = (first === "hook" || first === "mcp") && !args.includes("--help") && !args.includes("-h");
void (loadBundle(hasOwnDoor ? first : "cli") as Door).main(hasOwnDoor ? args.slice(1) : args);
