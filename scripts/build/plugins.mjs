// esbuild plugins that keep out of a start-up whatever it may not need.
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** Heavy and seldom needed, so each is a file of its own. The source reaches them through `import()`. */
export const VENDORS = { "@anthropic-ai/sdk": "anthropic", "@clack/prompts": "clack", pino: "pino" };

/** Imported by code that always loads, for calls that few runs make. */
const ON_FIRST_USE = /^(?:yaml|node:(?:child_process|crypto|os|timers\/promises|util))$/;

/** Puts a generated module in place of each import that `nameFor` gives a name. */
function standIns(namespace, nameFor, contentsFor) {
  return {
    name: namespace,
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: "file" }, (request) => {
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
  ({ path }) => Object.hasOwn(VENDORS, path) && VENDORS[path],
  (name) => `module.exports = require("./vendor-${name}.cjs");`,
);

/** An `import()` of another bundle's entry loads that bundle, and takes no copy of it. */
export function bundlesApart(bundles) {
  const names = new Map(Object.entries(bundles).map(([name, entry]) => [resolve(entry), name]));
  return standIns(
    "bundle",
    ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && names.get(resolve(resolveDir, path.replace(/\.js$/, ".ts"))),
    (name) => `module.exports = loadBundle("${name}");`,
  );
}

/** Each export becomes a getter that loads the module. esbuild reads an import where it is used, not before. */
export const onFirstUse = standIns(
  "on-first-use",
  ({ kind, path }) => kind === "import-statement" && ON_FIRST_USE.test(path) && path,
  (path) => `let loaded;
    for (const name of ${JSON.stringify(Object.keys(createRequire(import.meta.url)(path)))}) {
      Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= require("${path}"))[name] });
    }`,
);

/** The library borrows the command's copy of the SDK, which spares every install the whole package. */
export const vendorsFromCommand = {
  name: "vendors-from-command",
  setup(bundler) {
    bundler.onResolve({ filter: /^@anthropic-ai\/sdk$/ }, ({ path }) => ({
      path: `./command/vendor-${VENDORS[path]}.cjs`,
      external: true,
    }));
  },
};
