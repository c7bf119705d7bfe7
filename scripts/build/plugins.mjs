// esbuild plugins that keep out of a start-up whatever it may not need.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { build } from "esbuild";

/** Heavy and seldom needed, so each is in a file of its own, which is read only when an importer runs. */
const VENDORS = {
  "@anthropic-ai/sdk": "anthropic",
  "@clack/prompts": "clack",
  "@modelcontextprotocol/server": "mcp",
  "@modelcontextprotocol/server/stdio": "mcp",
  pino: "pino",
};

/** The entry of each vendor file. */
export const VENDOR_ENTRIES = {
  anthropic: 'export { Anthropic } from "@anthropic-ai/sdk";',
  clack: 'export * from "@clack/prompts";',
  mcp: `export { acceptedContent, CLIENT_CAPABILITIES_META_KEY, inputRequired, McpServer } from "@modelcontextprotocol/server";
    export { serveStdio } from "@modelcontextprotocol/server/stdio";`,
  pino: 'module.exports = require("pino");',
};

/** Imported by code that always loads, for calls that few runs make. */
const ON_FIRST_USE = /^(?:yaml|node:(?:child_process|crypto|os|timers\/promises|util))$/;

/** Puts a generated module in place of each import that `nameFor` gives a name. */
function standIns(namespace, filter, nameFor, contentsFor) {
  return {
    name: namespace,
    setup(bundler) {
      bundler.onResolve({ filter, namespace: "file" }, (request) => {
        const path = nameFor(request);
        return path ? { path, namespace } : undefined;
      });
      bundler.onResolve({ filter: /^\.\//, namespace }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: contentsFor(path), resolveDir: "." }));
    },
  };
}

export const vendorsApart = standIns(
  "vendor",
  new RegExp(`^(?:${Object.keys(VENDORS).join("|")})$`),
  ({ path }) => VENDORS[path],
  (name) => `module.exports = require("./vendor-${name}.cjs");`,
);

/** An `import()` of one of these files gets what its expression loads, and takes no copy of it. */
export function bundlesApart(expressions) {
  const byPath = new Map(Object.entries(expressions).map(([entry, expression]) => [resolve(entry), expression]));
  return standIns(
    "bundle",
    /^\./,
    ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && byPath.get(resolve(resolveDir, path.replace(/\.js$/, ".ts"))),
    (expression) => `module.exports = ${expression};`,
  );
}

/** Each export becomes a getter that loads the module. esbuild reads an import where it is used, not before. */
export const onFirstUse = standIns(
  "on-first-use",
  ON_FIRST_USE,
  ({ kind, path }) => kind === "import-statement" && path,
  (path) => `let loaded;
    for (const name of ${JSON.stringify(Object.keys(createRequire(import.meta.url)(path)))}) {
      Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= require("${path}"))[name] });
    }`,
);

/** The SDK's client builds every API. Without the two that workgate never calls, it is a third of the size. */
export const messagesOnly = {
  name: "messages-only",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.mjs$/ }, (request) => {
      const path = resolve(request.resolveDir, request.path);
      const isApi = /@anthropic-ai[\\/]sdk[\\/](?:resources|lib|tools)[\\/]/.test(path);
      return isApi ? { path, sideEffects: false } : undefined;
    });
    bundler.onLoad({ filter: /@anthropic-ai[\\/]sdk[\\/]client\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^.* = (?:new API\.)?(?:Beta|Organization)(?:\(this\))?;$/gm, ""),
    }));
  },
};

/** A language is one object, which no bundler can take apart. A follow-up needs a quarter of it: its words of loss. */
export const lossWordsOnly = {
  name: "loss-words-only",
  setup(bundler) {
    bundler.onLoad({ filter: /lexicons[\\/]languages\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", write: false });
      const whole = await import(
        `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
      );
      const LANGUAGES = Object.fromEntries(
        Object.entries(whole.LANGUAGES).map(([code, { script, losses }]) => [
          code,
          { script, losses: { words: losses.words } },
        ]),
      );
      return { contents: JSON.stringify({ ...whole, LANGUAGES }), loader: "json" };
    });
  },
};
