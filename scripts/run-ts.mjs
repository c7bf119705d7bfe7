// Runs one of the project's TypeScript scripts. Node 20 cannot load TypeScript or Markdown by itself.
import { rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const [script] = process.argv.splice(2, 1);
const outfile = fileURLToPath(new URL(`../.cache/${basename(script)}.${process.pid}.mjs`, import.meta.url));
process.on("exit", () => rmSync(outfile, { force: true }));

await build({
  entryPoints: [resolve(script)],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  sourcemap: "inline",
  loader: { ".md": "text" },
});
process.setSourceMapsEnabled(true);
await import(pathToFileURL(outfile).href);
