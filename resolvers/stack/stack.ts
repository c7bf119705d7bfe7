export interface Stack {
  /** The framework or, without one, the language. */
  framework: string;
  version?: string;
  /** Next.js only. */
  router?: "App" | "Pages";
  package_manager?: string;
  test_runner?: string;
  /** Import prefixes and the folders that they stand for, such as `@/` for `src/`. */
  aliases?: Record<string, string>;
  /** The names of the manifest's scripts. */
  scripts?: string[];
}

/** A package's name, with the name that people know it by when that differs. Earlier entries win. */
export type KnownPackages = readonly (string | readonly [name: string, knownAs: string])[];

/** The part of a version range that tells releases apart: `^11.9` is 11, `>=0.110.2` is 0.110. */
export function releaseOf(range: string | undefined, parts = 1): string | undefined {
  const numbers = /\d{1,9}(?:\.\d{1,9})?/.exec(range ?? "")?.[0].split(".");
  return numbers?.slice(0, numbers[0] === "0" ? 2 : parts).join(".");
}

export function firstKnown(
  known: KnownPackages,
  dependencies: Readonly<Record<string, string>>,
): Pick<Stack, "framework" | "version"> | undefined {
  const found = known
    .map((entry) => (typeof entry === "string" ? ([entry, entry] as const) : entry))
    .find(([name]) => Object.hasOwn(dependencies, name));
  return found && { framework: found[1], version: releaseOf(dependencies[found[0]]) };
}

export function stackName({ framework, version, router }: Stack): string {
  return `${framework}${version ? `@${version}` : ""}${router ? ` (${router} router)` : ""}`;
}
