import { isOwnFile } from "../../resolvers/own-files.js";
import type { Stack } from "../../resolvers/stack/stack.js";
import { type NearNames, nearNames } from "../../scoring/near-names.js";
import type { Mention, Reading } from "../../scoring/reading/reading.js";
import { missingFromRepository, type RepositoryFacts } from "../../scoring/repository-facts.js";
import { parentOf } from "../../scoring/text/paths.js";
import { listed } from "../wording.js";
import type { RepositoryLookup } from "./repository-lookup.js";
import { assumption } from "./schema.js";

/** Something that a text takes for granted and the repository does not have. */
export interface Mismatch extends NearNames {
  name: string;
  kind: "path" | "script" | "route";
}

/** Each costs a pass over every file name, and nobody reads more of them at a halt. */
const MOST = 5;

function foldersOf(files: readonly string[]): string[] {
  return [...new Set(files.map(parentOf))].filter(Boolean);
}

export function pathMismatches(reading: Reading, facts: RepositoryFacts): Mismatch[] {
  const files = facts.files ?? [];
  return missingFromRepository(reading, facts)
    .slice(0, MOST)
    .map(({ text, kind }) => {
      const offered = isOwnFile(text) ? files : files.filter((file) => !isOwnFile(file));
      return { name: text, kind: "path", ...nearNames(text, kind === "directory" ? foldersOf(offered) : offered) };
    });
}

function scriptMismatches(mentions: Mention[], scripts: string[] | undefined): Mismatch[] {
  return mentions.flatMap(({ kind, text }): Mismatch[] => {
    const name = kind === "command" && /^`?(?:npm|pnpm|yarn|composer) run(?:-script)? (\w[\w:.-]*)/.exec(text)?.[1];
    return name && scripts && !scripts.includes(name) ? [{ name, kind: "script", ...nearNames(name, scripts) }] : [];
  });
}

/** Only where routes are files can names tell which routes there are. */
const ROUTE_FILES: Record<string, RegExp> = {
  next: /(?:^|\/)(?:app((?:\/[^/]+)*)\/(?:page|route)|pages((?:\/[^/]+)+))\.(?:[jt]sx?|mdx)$/,
  sveltekit: /(?:^|\/)src\/routes((?:\/[^/]+)*)\/\+(?:page|server)\.[\w.]+$/,
  astro: /(?:^|\/)src\/pages((?:\/[^/]+)+)\.(?:astro|mdx?|[jt]s)$/,
};

function routesIn(files: readonly string[], pattern: RegExp): string[] {
  return files.flatMap((file) => {
    const match = pattern.exec(file);
    return match ? [(match[1] ?? match[2] ?? "").replace(/\/\([^/]*\)|\/index$/g, "") || "/"] : [];
  });
}

function serves(route: string, requested: string): boolean {
  const [have, want] = [route, requested.replace(/[?#].*/, "")].map((path) => path.split("/").filter(Boolean)) as [
    string[],
    string[],
  ];
  const rest = have.findIndex((part) => part.includes("..."));
  if (rest < 0 && have.length !== want.length) return false;
  return have
    .slice(0, rest < 0 ? undefined : rest)
    .every((part, index) => part.startsWith("[") || part === want[index]);
}

function routeMismatches(mentions: Mention[], stack: Stack | undefined, repository: RepositoryLookup): Mismatch[] {
  const pattern = stack && ROUTE_FILES[stack.framework];
  const named = mentions.filter(({ kind, text }) => kind === "route" && text.startsWith("/")).slice(0, MOST);
  if (!pattern || named.length === 0) return [];
  const routes = routesIn(repository.names.all() ?? [], pattern);
  return named
    .filter(({ text }) => routes.length > 0 && !routes.some((route) => serves(route, text)))
    .map(({ text }) => ({ name: text, kind: "route", ...nearNames(text, routes) }));
}

/** Do the named files, commands and routes fit the repository? Outside git nothing is compared. */
export function findMismatches(reading: Reading, facts: RepositoryFacts, repository: RepositoryLookup): Mismatch[] {
  const stack = repository.stack(reading);
  const granted = reading.mentions.filter(({ created, pasted }) => !created && !pasted);
  const others = [
    ...scriptMismatches(granted, stack?.scripts).slice(0, MOST),
    ...routeMismatches(granted, stack, repository),
  ];
  return [...pathMismatches(reading, facts), ...(others.length > 0 && repository.names.tracked() ? others : [])];
}

const ABSENCE = {
  path: "is not in the repository",
  script: "is not one of the project's scripts",
  route: "is not a route here",
};

export function mismatchAssumption({ name, kind, nearest, likely }: Mismatch): string {
  const [meant, ...others] = likely;
  const also = others.length > 0 ? ` (also near: ${others.join(", ")})` : "";
  if (meant) return assumption(`${name} ${ABSENCE[kind]}, and ${meant} is meant${also}`);
  const names = nearest.length > 0 ? ` (nearest: ${listed(nearest, "or")})` : "";
  return assumption(`${name} ${ABSENCE[kind]}${names}, so it has to be found or created`);
}
