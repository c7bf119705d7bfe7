#!/usr/bin/env node
// The `workgate` command. It loads only the bundle of the door that was asked for.

interface Door {
  main(args: string[]): Promise<void>;
}

const args = process.argv.slice(2);
// Some hosts run Claude Code's hooks without their arguments, and would take a usage error for "block the prompt".
if (args.length === 0 && process.env.CLAUDE_PROJECT_DIR && !process.stdin.isTTY) process.exit(0);
// Help for every subcommand is the CLI's to print.
const hasOwnDoor = (args[0] === "hook" || args[0] === "mcp") && !args.includes("--help") && !args.includes("-h");
const door = hasOwnDoor ? args.shift() : "cli";
const load = (name: string): ReturnType<NodeJS.Require> => require(`${__dirname}/${name}.cjs`);
// The hook's bundle is too small to gain from a cache.
const bundle: Door = door === "hook" ? load(door) : load("load-bundle").loadBundle(door).exports;
void bundle.main(args);
