import { stringsIn, type Table, tableAt } from "../gates/project-folders.js";
import { entriesIn, type Versions } from "./versions.js";

/** Python takes `Foo_Bar` and `foo-bar` for one name. */
export const pythonName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export function requirements(lines: string[]): Versions {
  return lines.flatMap((line): Versions => {
    const text = line.replace(/(?:^|\s)(?:#|--hash|\\$).*/, "").trim();
    if (/^(?:-e |[\w+]+:\/\/)/.test(text)) return [[/#egg=([\w.-]+)/.exec(text)?.[1] ?? text, text]];
    const [, name, range] = /^([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?(.*)$/.exec(text) ?? [];
    return name ? [[pythonName(name), range?.replace(/[\s()]/g, "") || "*"]] : [];
  });
}

export function pyproject({ project, tool, ...rest }: Table): Versions {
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
