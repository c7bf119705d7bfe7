import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { fromRoot } from "../project-root.js";
import { kindOfThrown } from "./failure-kinds.js";
import type { TestResult } from "./results.js";
import type { HeardTest } from "./sessions.js";
import { isTestFile } from "./test-files.js";

type Failure = NonNullable<TestResult["failure"]>;

const PLACE = /((?:[A-Za-z]:)?[^\s:()"'[\]]{1,300}\.\w{1,5})(?::|", line )(\d+)/g;
const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|vendor|\.workgate)\//;
const [MOST_LINES, LONGEST_LINE] = [12, 300];

function withoutRoot(text: string, root: string): string {
  return [`${pathToFileURL(root).href}/`, `${root}${sep}`]
    .reduce((rest, prefix) => rest.replaceAll(prefix, ""), stripVTControlCharacters(text))
    .replaceAll(root, ".");
}

function placesIn(stack: string, cwd: string, root: string): { file: string; at: string }[] {
  // The root may hold spaces, so it is replaced by one that holds none.
  const plain = [pathToFileURL(root).href, root].reduce((text, prefix) => text.replaceAll(prefix, "/\0"), stack);
  return [...plain.slice(0, 20_000).matchAll(PLACE)].flatMap(([whole, path = "", line]) => {
    const file = fromRoot(root, resolve(cwd, path.replace("/\0", root)));
    return file && !INSTALLED.test(file) && !plain.includes(`node:${whole}`) ? { file, at: `${file}:${line}` } : [];
  });
}

function failureOf(test: HeardTest, file: string | null, cwd: string, root: string): Failure {
  const { subtests, kind, type, message, stack } = test;
  const lines = withoutRoot(message ?? "", root)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/^\s+at (?:.*:\d+\)?(?: \{)?$|.*<anonymous>|.*\(index \d)/.test(line));
  const text = lines
    .slice(0, MOST_LINES)
    .map((line) => line.slice(0, LONGEST_LINE).trimEnd())
    .join("\n")
    .trim();
  const places = placesIn(stripVTControlCharacters(stack ?? message ?? ""), cwd, root);
  const [thrower] = places;
  const isSource = (place: { file: string }): boolean =>
    Boolean(file) && place.file !== file && !isTestFile(place.file);
  const isInSource = thrower !== undefined && isSource(thrower);
  // A helper that all tests assert through tells nothing of which assertion failed.
  const at = ((!isInSource && places.find((place) => place.file === file)) || thrower)?.at;
  return {
    kind:
      kind ??
      kindOfThrown(`${type ?? ""}\n${text.split("\n")[0]}`, { isInSource, isBelowSource: places.some(isSource) }),
    message: text || type || "failed",
    ...(at && { at }),
    ...(subtests && { subtests }),
  };
}

/** The results of one runner, with nothing in them that is particular to this copy. */
export function resultsOf(runner: string, tests: HeardTest[], cwd: string, root: string): TestResult[] {
  return tests.map((test) => {
    const file = test.file ? (fromRoot(root, resolve(cwd, test.file)) ?? null) : null;
    const scope = test.scope ?? file ?? test.file ?? fromRoot(root, cwd);
    const name = withoutRoot(test.name, root);
    return {
      id: [runner, scope, name].join("::"),
      name: name || file || scope || runner,
      file,
      runner,
      status: test.status,
      ...(test.status === "failed" && { failure: failureOf(test, file, cwd, root) }),
    };
  });
}

/** Tests that share a name are told apart by their order. */
export function withDistinctIds(tests: TestResult[]): TestResult[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    const count = (seen.get(test.id) ?? 0) + 1;
    seen.set(test.id, count);
    return count === 1 ? test : { ...test, id: `${test.id}::#${count}` };
  });
}
