import { readDocument } from "../document.js";
import { DEPENDENCY_TABLES } from "../gates/node-packages.js";
import { cargoDependencies } from "../gates/other-packages.js";
import { stringsIn, type Table, tableAt, tableIn } from "../gates/project-folders.js";

/** Package names, each with a version, a range or a source. A name may come more than once. */
export type Versions = [name: string, version: string][];

/** Python takes `Foo_Bar` and `foo-bar` for one name. */
export const pythonName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function sourceOf(value: unknown): string {
  if (typeof value === "string") return value;
  const { version, ...rest } = tableAt(value);
  return typeof version === "string" && Object.keys(rest).length === 0 ? version : JSON.stringify(value);
}

/** The range alone, of a dependency that is given as a table. */
export function versionIn(source: string): string {
  return /"version":"([^"]+)"/.exec(source)?.[1] ?? source;
}

const entriesIn = (...tables: unknown[]): Versions =>
  tables.flatMap((table) =>
    Object.entries(tableAt(table)).map(([name, value]): Versions[number] => [name, sourceOf(value)]),
  );

function requirements(lines: string[]): Versions {
  return lines.flatMap((line): Versions => {
    const text = line.replace(/(?:^|\s)(?:#|--hash|\\$).*/, "").trim();
    if (/^(?:-e |[\w+]+:\/\/)/.test(text)) return [[/#egg=([\w.-]+)/.exec(text)?.[1] ?? text, text]];
    const [, name, range] = /^([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?(.*)$/.exec(text) ?? [];
    return name ? [[pythonName(name), range?.replace(/[\s()]/g, "") || "*"]] : [];
  });
}

function pyproject({ project, tool, ...rest }: Table): Versions {
  const groups = [
    tableAt(project, "optional-dependencies"),
    rest["dependency-groups"],
    tableAt(tool, "pdm", "dev-dependencies"),
  ];
  const lists = [
    tableAt(project).dependencies,
    tableAt(tool, "uv")["dev-dependencies"],
    ...groups.flatMap((group) => Object.values(tableAt(group))),
  ];
  const poetry = tableAt(tool, "poetry");
  const poetryGroups = Object.values(tableAt(poetry.group)).map((group) => tableAt(group).dependencies);
  const tables = entriesIn(poetry.dependencies, poetry["dev-dependencies"], ...poetryGroups).filter(
    ([name]) => name !== "python",
  );
  return [
    ...requirements(lists.flatMap(stringsIn)),
    ...tables.map(([name, range]): Versions[number] => [pythonName(name), range]),
  ];
}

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
