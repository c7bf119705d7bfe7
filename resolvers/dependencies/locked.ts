import { posix } from "node:path";
import { type Table, tableAt, tableIn } from "../gates/project-folders.js";
import { pythonName } from "./python.js";
import type { Versions } from "./versions.js";

export const LOCK_LIMIT: number = 64 * 1024 * 1024;

const pairs = (text: string, pattern: RegExp): Versions =>
  [...text.matchAll(pattern)].map(([, name = "", version = ""]) => [name, version]);

/** The first format of the lock nests each package's own packages. */
function nested(table: Table): Versions {
  return Object.entries(tableAt(table.dependencies)).flatMap(
    ([name, entry]): Versions => [[name, String(tableAt(entry).version)], ...nested(tableAt(entry))],
  );
}

function npm(text: string): Versions {
  const lock = tableIn(".json", text);
  if (!lock.packages) return nested(lock);
  return Object.entries(tableAt(lock.packages)).flatMap(([path, entry]): Versions => {
    const { version } = tableAt(entry);
    const name = path.split("node_modules/").at(-1) ?? "";
    return name !== path && typeof version === "string" ? [[name, version]] : [];
  });
}

/** Cargo's, uv's, Poetry's and PDM's locks. These can be megabytes long, and are too regular to need a parser. */
function packageBlocks(text: string, isOwn: (block: string) => boolean): Versions {
  const blocks = text.split(/^\[\[package\]\]/m).filter((block) => !isOwn(block));
  return blocks.flatMap((block) => pairs(block, /^name = "(.+)"\n(?:.+\n)*?version = "(.+)"/gm).slice(0, 1));
}

const python = (text: string): Versions =>
  packageBlocks(text, (block) => /^source = \{ (?:editable|virtual)/m.test(block)).map(([name, version]) => [
    pythonName(name),
    version,
  ]);

function composer(text: string): Versions {
  const lock = tableIn(".json", text);
  const entries = [lock.packages, lock["packages-dev"]].flat().map((entry) => tableAt(entry));
  return entries.filter(({ name }) => name).map(({ name, version }) => [String(name), String(version)]);
}

function pipfile(text: string): Versions {
  const lock = tableIn(".json", text);
  const entries = Object.entries({ ...tableAt(lock.develop), ...tableAt(lock.default) });
  return entries.map(([name, entry]) => [pythonName(name), String(tableAt(entry).version).replace("==", "")]);
}

const READERS = new Map<string, (text: string) => Versions>([
  ["package-lock.json", npm],
  ["npm-shrinkwrap.json", npm],
  [
    "pnpm-lock.yaml",
    (text) => pairs(text, /^ {2}['"]?\/?((?:@[\w.-]+\/)?[\w.-]+)[@/]([^\s'"(_]*[^\s'"(_:]).*:(?: \{\})?$/gm),
  ],
  [
    "yarn.lock",
    (text) =>
      pairs(text, /^"?(@?[^@\s"]+)@(?!workspace:).*:\n {2}version:? "?([^\s"]+)/gm).filter(
        ([, version]) => !version.endsWith("use.local"),
      ),
  ],
  ["bun.lock", (text) => pairs(text, /^ {4}"[^"]+": \["(@?[^@"]+)@(?!workspace:)([^"]+)"/gm)],
  ["Cargo.lock", (text) => packageBlocks(text, (block) => !/^source = /m.test(block))],
  ["uv.lock", python],
  ["poetry.lock", python],
  ["pdm.lock", python],
  ["Pipfile.lock", pipfile],
  ["composer.lock", composer],
  ["Gemfile.lock", (text) => pairs(text.replace(/^PATH\n(?: .*\n)*/gm, ""), /^ {4}([\w.-]+) \((.+)\)$/gm)],
  ["go.sum", (text) => pairs(text, /^(\S+) (v[^\s/]+) h1:/gm)],
]);

/** How to read what a lock pins, less the project's own packages. `undefined` if the path is no lock. */
export function lockReader(path: string): ((text: string) => Versions) | undefined {
  const read = READERS.get(posix.basename(path));
  return read && ((text) => read(text.replaceAll("\r\n", "\n")));
}
