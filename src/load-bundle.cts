// Compiling a bundle costs more than running it, so the build stores V8's compiled form beside each.

import fs = require("node:fs");
import vm = require("node:vm");

interface Bundle {
  exports: unknown;
  script: vm.Script;
}

/** V8 ignores a cache that another version of it made, and the bundle is then compiled as usual. */
function loadBundle(name: string): Bundle {
  const filename = `${__dirname}/${name}.cjs`;
  const cachedData = fs.existsSync(`${filename}.cache`) ? fs.readFileSync(`${filename}.cache`) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded.exports, require, loaded, filename, __dirname);
  return { exports: loaded.exports, script };
}

export = loadBundle;
