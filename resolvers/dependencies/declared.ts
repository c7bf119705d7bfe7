import { readDocument } from "../document.js";
import { DEPENDENCY_TABLES } from "../gates/node-packages.js";
import { cargoDependencies } from "../gates/other-packages.js";
import { type Table, tableAt, tableIn } from "../gates/project-folders.js";
import { pyproject, requirements } from "./python.js";
import { entriesIn, type Versions } from "./versions.js";

function goModule(text: string): Versions {
  const lines = text.replace(/^(?:exclude|retract) *(?:\([^)]*\)|.*)/gm, "").replace(/\/\/.*/g, "");
  const found = lines.matchAll(/^[ \t]*(?:(?:require|replace) +)?([\w.~/-]+)[ \t]+((?:v\d|=>).*)/gm);
  return [...found].map(([, name = "", version = ""]) => [name, version.trim()]);
}

function pnpmWorkspace(text: string): Versions {
  try {
    const { catalog, catalogs, overrides } = tableAt(readDocument(text, "").value);
    return entriesIn(catalog, overrides, ...Object.values(tableAt(catalogs)));
  } catch {
    return [];
  }
}

const json = (text: string): Table => tableIn(".json", text);
const toml = (text: string): Table => tableIn(".toml", text);

const READERS: [RegExp, (text: string) => Versions][] = [
  [
    /(?:^|\/)package\.json$/,
    (text) => {
      const manifest = json(text);
      const tables = [...DEPENDENCY_TABLES, "overrides", "resolutions", "catalog"].map((table) => manifest[table]);
      return entriesIn(...tables, tableAt(manifest.pnpm).overrides);
    },
  ],
  [/(?:^|\/)pnpm-workspace\.yaml$/, pnpmWorkspace],
  [/(?:^|\/)composer\.json$/, (text) => entriesIn(json(text).require, json(text)["require-dev"])],
  [/(?:^|\/)pyproject\.toml$/, (text) => pyproject(toml(text))],
  [/(?:^|\/)Pipfile$/, (text) => entriesIn(toml(text).packages, toml(text)["dev-packages"])],
  [
    /(?:requirements|constraints)[\w.-]*\.(?:txt|in)$|(?:^|\/)requirements\/[\w.-]+\.(?:txt|in)$/,
    (text) => requirements(text.split(/\r?\n/)),
  ],
  [
    /(?:^|\/)setup\.py$/,
    (text) => {
      const lists =
        text.match(/\b(?:install_requires|tests_require) *= *\[(?:"[^"]*"|'[^']*'|[^\]"'])*/g)?.join() ?? "";
      return requirements(
        [...lists.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single ?? ""),
      );
    },
  ],
  [
    /(?:^|\/)setup\.cfg$/,
    (text) => requirements(/^install_requires *=(.*(?:\r?\n[ \t].*)*)/m.exec(text)?.[1]?.split(/\r?\n/) ?? []),
  ],
  [/(?:^|\/)go\.mod$/, goModule],
  [
    /(?:^|\/)Cargo\.toml$/,
    (text) => {
      const manifest = toml(text);
      const own = cargoDependencies(manifest).map(([name, source]) => ({ [name]: source }));
      return entriesIn(...own, tableAt(manifest.workspace).dependencies, ...Object.values(tableAt(manifest.patch)));
    },
  ],
];

/** How to read what a manifest asks for. `undefined` if the path is no manifest. */
export function manifestReader(path: string): ((text: string) => Versions) | undefined {
  return READERS.find(([pattern]) => pattern.test(path))?.[1];
}
