import { tableAt } from "../gates/project-folders.js";

/** Package names, each with a version, a range or a source. A name may come more than once. */
export type Versions = [name: string, version: string][];

function sourceOf(value: unknown): string {
  if (typeof value === "string") return value;
  const { version, ...rest } = tableAt(value);
  return typeof version === "string" && Object.keys(rest).length === 0 ? version : JSON.stringify(value);
}

/** The range alone, of a dependency that is given as a table. */
export function versionIn(source: string): string {
  return /"version":"([^"]+)"/.exec(source)?.[1] ?? source;
}

export const entriesIn = (...tables: unknown[]): Versions =>
  tables.flatMap((table) =>
    Object.entries(tableAt(table)).map(([name, value]): Versions[number] => [name, sourceOf(value)]),
  );
