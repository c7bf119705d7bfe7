#!/usr/bin/env node
// The `workgate` command. It loads only the bundle of the door that was asked for.

const { readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");
const { openCodeCache }: typeof import("./code-cache.cjs") = require("./code-cache.cts");

/** The build fills in a hash of each bundle. */
declare const BUNDLE_HASHES: Record<string, string>;

interface Door {
  main(args: string[]): Promise<void>;
}

const args = process.argv.slice(2);
const [subcommand = ""] = args;

/** V8 caches only the functions that were called, so each of these has its own cache. The rest are too rare for one. */
const FREQUENT = ["hook", "work", "answer", "submit", "check", "resume", "status", "report", "score", "rewrite"];

/** An idle hook, which loads no second bundle, must write nothing. */
let isIdleHook = false;

function loadBundle(name: string): unknown {
  const filename = `${__dirname}/${name}.cjs`;
  const isCached = FREQUENT.includes(subcommand);
  isIdleHook = name === "hook";
  const cache = isCached ? openCodeCache(`${name}-${subcommand}`, filename, BUNDLE_HASHES[name] ?? "") : undefined;
  // A bundle is plain ASCII, which needs no decoding.
  const script = new Script(readFileSync(filename).toString("latin1"), { filename, cachedData: cache?.data });
  if (cache) process.on("exit", () => isIdleHook || cache.update(script));
  const loaded = { exports: {}, importModule: (url: string): Promise<unknown> => import(url) };
  script.runInThisContext()(loaded, require, __dirname, loadBundle);
  return loaded.exports;
}

// Once nothing is left to do, taking the heap apart would only keep the caller waiting.
process.once("beforeExit", () => process.exit());
// Some hosts run Claude Code's hooks without their arguments, and would take a usage error for "block the prompt".
if (args.length === 0 && process.env.CLAUDE_PROJECT_DIR && !process.stdin.isTTY) process.exit(0);
// Help for every subcommand is the CLI's to print.
const door = args.includes("--help") || args.includes("-h") ? "cli" : subcommand;
const core = (): Record<"cli" | "mcp", () => Door> => loadBundle("core") as ReturnType<typeof core>;
if (door === "hook") void (loadBundle("hook") as Door).main(args.slice(1));
else if (door === "mcp") void core().mcp().main(args.slice(1));
else void core().cli().main(args);
