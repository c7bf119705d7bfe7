// Compiling a large bundle costs more than running it, so the build stores V8's compiled form beside each.
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

export interface Bundle {
  exports: unknown;
  script: Script;
}

/** V8 ignores a cache that another version of it made, and the bundle is then compiled as usual. */
export function loadBundle(name: string): Bundle {
  const filename = `${__dirname}/${name}.cjs`;
  const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
  const source = `(function (exports, require, module) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  // A cached script has no `import()`, so the build has its bundles call this one.
  const loaded = { exports: {}, import: (url: string): Promise<unknown> => import(url) };
  script.runInThisContext()(loaded.exports, require, loaded);
  return { exports: loaded.exports, script };
}
