// Preloaded into a process, to list every file that it opens for reading.
const fs = require("node:fs");

const opened = [];
for (const [owner, names] of [
  [fs, ["open", "openSync", "readFile", "readFileSync", "createReadStream"]],
  [fs.promises, ["open", "readFile"]],
]) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = (path, ...rest) => {
      if (typeof path !== "number") opened.push(String(path));
      return original(path, ...rest);
    };
  }
}
process.on("exit", () => fs.writeFileSync(process.env.RECORD_READS_TO, JSON.stringify(opened)));
