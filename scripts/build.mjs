// Builds `dist`: the command, the library and the plugin. docs/performance.md gives the reasons for its shape.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeDeclarations } from "./build/declarations.mjs";
import { notices } from "./build/notices.mjs";
import {
  bundlesApart,
  lossWordsOnly,
  messagesOnly,
  onFirstUse,
  VENDOR_ENTRIES,
  vendorsApart,
} from "./build/plugins.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/command", { recursive: true });

/** For work on the source. `quick` writes no types or notices, and `readable` also keeps the source's names. */
const variant = process.env.WORKGATE_BUILD;

/** One copy of the engine serves every door. A door's modules run only once it is asked for. */
const DOORS = {
  library: "src/index.ts",
  cli: "src/cli/main.ts",
  mcp: "src/mcp/main.ts",
  hook: "src/hosts/hook/core/respond.ts",
};
/** What the hook tries before it turns to the engine. */
const SHORTCUTS = {
  "hook-triggers": "scoring/losses/triggers.ts",
  "hook-tier0": "skills/prompt-optimizer/tier0.ts",
};

const shared = { bundle: true, platform: "node", target: "node20", format: "cjs", logLevel: "warning" };
const bundledFiles = new Set();
const hashes = {};

/** A script that the dispatcher compiles has no `import()` of its own. The library's URL stands for every module's. */
const PRELUDE = `"use strict";
var importModule = module.importModule ?? ((url) => import(url));
var importMeta = { get url() { return require("node:url").pathToFileURL(__dirname + "/../index.js").href; } };
`;

/**
 * The dispatcher compiles a file as it is, and calls the function that it gives: wrapping it there would copy it whole.
 * Under `require` the file calls that function itself.
 */
const asScript = (code) =>
  `((load) => (this === globalThis ? load : load(module, require, __dirname)))((function (module, require, __dirname, loadBundle) {${code}\n}));\n`;

async function bundle(name, contents, plugins) {
  const { outputFiles, metafile } = await build({
    ...shared,
    stdin: { contents, resolveDir: "." },
    loader: { ".md": "text" },
    mainFields: ["module", "main"],
    define: { "import.meta.url": "importMeta.url" },
    minify: variant !== "readable",
    legalComments: "none",
    lineLimit: 500,
    plugins,
    metafile: true,
    write: false,
  });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const code = outputFiles[0].text
    .replace(/\bawait\s+import\(/g, "await importModule(")
    .replace(/[\u0080-\uffff]/g, escaped);
  writeFileSync(`dist/command/${name}.cjs`, asScript(PRELUDE + code));
  hashes[name] = createHash("sha256").update(code).digest("hex").slice(0, 16);
  for (const [file, { bytesInOutput }] of Object.entries(Object.values(metafile.outputs)[0].inputs)) {
    if (bytesInOutput > 0) bundledFiles.add(file);
  }
}

function buildBundles() {
  const plugins = [vendorsApart, onFirstUse];
  const doors = Object.entries(DOORS).map(([door, entry]) => `export const ${door} = () => require("./${entry}");`);
  const apart = bundlesApart({
    ...Object.fromEntries(Object.entries(SHORTCUTS).map(([name, entry]) => [entry, `loadBundle("${name}")`])),
    [DOORS.hook]: 'loadBundle("core").hook()',
  });
  return Promise.all([
    bundle("core", doors.join("\n"), plugins),
    bundle("hook", 'export * from "./src/hosts/hook/main.ts";', [apart, ...plugins]),
    bundle("hook-triggers", `export * from "./${SHORTCUTS["hook-triggers"]}";`, [lossWordsOnly]),
    bundle("hook-tier0", `export * from "./${SHORTCUTS["hook-tier0"]}";`, plugins),
    ...Object.entries(VENDOR_ENTRIES).map(([name, entry]) => bundle(`vendor-${name}`, entry, [messagesOnly])),
  ]);
}

/** The library is a door of the core, with its exports under their own names. */
function writeLibrary() {
  const names = Object.keys(createRequire(import.meta.url)(resolve("dist/command/core.cjs")).library());
  writeFileSync(
    "dist/index.js",
    `import core from "./command/core.cjs";

const library = core.library();
for (const [name, value] of Object.entries(library)) {
  if (typeof value === "function") Object.defineProperty(value, "name", { value: name });
}
export const { ${names.join(", ")} } = library;
`,
  );
}

function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

await buildBundles();
writeLibrary();
runNode("scripts/run-ts.mjs", "scripts/build-plugin.ts");
if (!variant) {
  writeDeclarations("dist/types");
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices(bundledFiles));
}
writeFileSync("dist/command/package.json", '{ "type": "commonjs" }\n');
// Written last: its date tells `ensure-built` that the build is whole.
await build({
  ...shared,
  entryPoints: ["src/dispatcher.cts"],
  outfile: "dist/command/workgate",
  define: { BUNDLE_HASHES: JSON.stringify(hashes) },
});
chmodSync("dist/command/workgate", 0o755);
