import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const shared = { bundle: true, platform: "node", target: "node20", loader: { ".md": "text" }, logLevel: "warning" };

function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** The library leaves its dependencies to npm. */
async function buildLibrary() {
  await build({
    ...shared,
    entryPoints: ["src/index.ts"],
    outfile: "dist/index.js",
    format: "esm",
    packages: "external",
  });
  runNode("node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json");
}

/** One bundle for each door, named as the dispatcher loads it. */
const DOORS = {
  cli: "src/cli/main.ts",
  mcp: "src/mcp/main.ts",
  hook: "src/hosts/hook/main.ts",
  "hook-core": "src/hosts/hook/core/respond.ts",
};

/** Heavy and seldom needed, so each is a file of its own that a door loads on first use. */
const VENDORS = { "@anthropic-ai/sdk": "anthropic", "@clack/prompts": "clack", pino: "pino" };

const vendorsApart = {
  name: "vendors-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path }) =>
      Object.hasOwn(VENDORS, path) ? { path, namespace: "vendor" } : undefined,
    );
    bundler.onResolve({ filter: /./, namespace: "vendor" }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => ({
      contents: `module.exports = require("./vendor-${VENDORS[path]}.cjs");`,
    }));
  },
};

/** An idle hook must not pay for reading the engine. */
const hookCoreApart = {
  name: "hook-core-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/core\/respond\.js$/ }, ({ path }) => ({ path, namespace: "core" }));
    bundler.onResolve({ filter: /./, namespace: "core" }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: "core" }, () => ({
      contents: 'module.exports = require("./load-bundle.cjs").loadBundle("hook-core").exports;',
    }));
  },
};

/** The cache is made after the bundle has been loaded, so that it also holds the functions which loading calls. */
function cacheCompiled(name) {
  const file = `dist/command/${name}.cjs`;
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("await import(", "await module.import("));
  const { loadBundle } = createRequire(import.meta.url)("../dist/command/load-bundle.cjs");
  writeFileSync(`${file}.cache`, loadBundle(name).script.createCachedData());
}

/** `dist/command` needs nothing outside itself. */
async function buildCommand() {
  const command = {
    ...shared,
    format: "cjs",
    outdir: "dist/command",
    outExtension: { ".js": ".cjs" },
    mainFields: ["module", "main"],
  };
  const vendors = Object.fromEntries(Object.entries(VENDORS).map(([module, name]) => [`vendor-${name}`, module]));
  await Promise.all([
    build({ ...command, entryPoints: DOORS, plugins: [vendorsApart, hookCoreApart] }),
    build({ ...command, entryPoints: { ...vendors, "load-bundle": "src/load-bundle.ts" } }),
  ]);
  for (const name of ["cli", "mcp", "hook-core"]) cacheCompiled(name);
  writeFileSync("dist/command/package.json", '{ "type": "commonjs" }\n');
  // Written last: its date tells `ensure-built` that the whole build is there.
  await build({ ...shared, format: "cjs", entryPoints: ["src/dispatcher.cts"], outfile: "dist/command/workgate" });
  chmodSync("dist/command/workgate", 0o755);
}

await buildLibrary();
runNode("scripts/run-ts.mjs", "scripts/build-plugin.ts");
await buildCommand();
