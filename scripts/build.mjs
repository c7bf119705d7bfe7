// Builds `dist`: the library, the command and the plugin. docs/performance.md gives the reasons for its shape.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundlesApart, onFirstUse, VENDORS, vendorsApart, vendorsFromCommand } from "./build/plugins.mjs";
import { warmUp } from "./build/warm-up.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

/** For work on the source: no type declarations, and nothing that only serves speed or size. */
const isQuick = process.env.WORKGATE_BUILD === "quick";

const shared = { bundle: true, platform: "node", target: "node20", loader: { ".md": "text" }, logLevel: "warning" };

/** What the dispatcher loads by name: a bundle for each door, and three that the hook turns to when it must. */
const BUNDLES = {
  cli: "src/cli/main.ts",
  mcp: "src/mcp/main.ts",
  hook: "src/hosts/hook/main.ts",
  "hook-triggers": "scoring/losses/triggers.ts",
  "hook-tier0": "skills/prompt-optimizer/tier0.ts",
  "hook-core": "src/hosts/hook/core/respond.ts",
};

function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** The library leaves its dependencies to npm. */
async function buildLibrary() {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  await build({
    ...shared,
    entryPoints: ["src/index.ts"],
    outfile: "dist/index.js",
    format: "esm",
    external: Object.keys(dependencies),
    plugins: [vendorsFromCommand],
  });
  if (!isQuick) runNode("node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json");
}

/** The form that the dispatcher runs. A cached script has no `import()`, and ASCII needs no decoding. */
function asFunction(code) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const body = code.replace(/\bawait\s+import\(/g, "await importModule(").replace(/[\u0080-\uffff]/g, escaped);
  return `(function (module, require, loadBundle, importModule) {${body}\n})\n`;
}

/** `dist/command` needs nothing outside itself. */
async function buildCommand() {
  const command = { ...shared, format: "cjs", outdir: "dist/command", mainFields: ["module", "main"] };
  const vendors = Object.fromEntries(Object.entries(VENDORS).map(([module, name]) => [`vendor-${name}`, module]));
  await build({ ...command, entryPoints: vendors, outExtension: { ".js": ".cjs" } });
  const { outputFiles } = await build({
    ...command,
    entryPoints: BUNDLES,
    // Names are kept, for stack traces and profiles.
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [vendorsApart, bundlesApart(BUNDLES), onFirstUse],
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, asFunction(text));
  writeFileSync("dist/command/package.json", '{ "type": "commonjs" }\n');
  // Written last: its date tells `ensure-built` that the command is whole.
  await build({ ...shared, format: "cjs", entryPoints: ["src/dispatcher.cts"], outfile: "dist/command/workgate" });
  chmodSync("dist/command/workgate", 0o755);
}

await buildLibrary();
runNode("scripts/run-ts.mjs", "scripts/build-plugin.ts");
await buildCommand();
if (!isQuick) warmUp("dist/command/workgate");
