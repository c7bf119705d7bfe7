// The library's types: those that its entry reaches, with a copy of zod's, since an install has no dependencies.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

function tsc(...args) {
  const options = { encoding: "utf8" };
  try {
    return execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...args], options);
  } catch (error) {
    throw new Error(`tsc failed:\n${error.stdout}`);
  }
}

export function writeDeclarations(folder) {
  const emitted = resolve(`${folder}-all`);
  const zod = realpathSync("node_modules/zod");
  // TypeScript takes two packages of one name and version for the same, so a user's own schemas fit these types.
  const zodCopy = join(folder, "node_modules/zod");
  tsc("-p", "tsconfig.build.json", "--outDir", emitted);
  const reached = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", join(emitted, "src/index.d.ts"));
  for (const file of reached
    .trim()
    .split(/\r?\n/)
    .map((line) => resolve(line))) {
    const isOwn = file.startsWith(emitted);
    if (!isOwn && !file.startsWith(zod)) continue;
    const copy = isOwn ? join(folder, relative(emitted, file)) : join(zodCopy, relative(zod, file));
    mkdirSync(dirname(copy), { recursive: true });
    // Node's types are the user's to install. Without them the few that are named here are `any`, and no error.
    writeFileSync(copy, `// @ts-nocheck\n${readFileSync(file, "utf8")}`);
  }
  const { name, version } = JSON.parse(readFileSync(join(zod, "package.json"), "utf8"));
  writeFileSync(join(zodCopy, "package.json"), JSON.stringify({ name, version, types: "index.d.cts" }));
  rmSync(emitted, { recursive: true });
}
