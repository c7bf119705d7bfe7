// Preloaded into each call of the warm-up. It stores every bundle's compiled form as the call leaves it.
const { renameSync, writeFileSync } = require("node:fs");
const vm = require("node:vm");

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.on("exit", () => {
      writeFileSync(`${options.filename}.tmp`, this.createCachedData());
      renameSync(`${options.filename}.tmp`, `${options.filename}.cache`);
    });
  }
};
