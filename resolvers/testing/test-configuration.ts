import { posix } from "node:path";
import { parse as parseToml, stringify as writeToml } from "smol-toml";
import { isRecord } from "../document.js";
import { PERSONAL_SETTINGS_FILE, TEAM_SETTINGS_FILE } from "../project-root.js";
import type { Change, StartingTree } from "../tree/starting-tree.js";
import { readFileState } from "../tree/worktree.js";
import type { TestCommand } from "./test-command.js";
import { nameOf } from "./test-files.js";

export interface ConfigurationEdit {
  path: string;
  /** What changed, as a sentence without its full stop. */
  what: string;
  /** The test script no longer does all that it did. */
  weakens: boolean;
  /** The present file with its starting test configuration; `null` if it should not be there. */
  restored: string | null;
  /** The starting file with its present test configuration. */
  carried: string | null;
}

const RUNNER_FILE =
  /^(?:(?:jest|vitest|playwright|ava|cypress)\.(?:config|workspace)\.\w+|\.mocharc(?:\.\w+)?|karma\.conf\.\w+|\.?pytest\.(?:ini|toml)|phpunit\.(?:dist\.)?xml(?:\.dist)?|bunfig\.toml)$/;
/** Files with other jobs too, and the words by which they steer the tests. */
const SHARED_FILES: Record<string, RegExp> = {
  "setup.cfg": /^(?:addopts|testpaths|python_\w+|norecursedirs)\b.*/gm,
  "tox.ini": /^(?:addopts|testpaths|python_\w+|norecursedirs)\b.*/gm,
  "conftest.py": /^(?:collect_ignore|def pytest_(?:collection|ignore|runtest|sessionfinish)).*/gm,
  ".npmrc": /^(?:script-shell|ignore-scripts|node-options)\b.*/gm,
  Makefile: /^(?:test|check):.*(?:\n\t.*)*/gm,
  ...Object.fromEntries(
    ["js", "mjs", "ts", "mts"].map((ending) => [`vite.config.${ending}`, /\btest: ?\{[^}]{0,2000}/g]),
  ),
};
const RUNNER_KEYS = ["jest", "mocha", "ava", "tap", "c8", "nyc"];
const LARGEST = 1024 * 1024;

type Table = Record<string, unknown>;
const table = (value: unknown): Table => (isRecord(value) ? value : {});
const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const wordsIn = (script: unknown): string[] => String(script ?? "").match(/[^\s"';&|]+|[;&|]+/g) ?? [];

function parsed(text: string | null, parse: (text: string) => unknown): Table | undefined {
  try {
    return text === null ? undefined : table(parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return undefined;
  }
}

/** The scripts that the test command runs, through one another too. */
function scriptsReached(scripts: Table, argv: string[]): string[] {
  const reached = new Set(["test", ...argv.filter((word) => Object.hasOwn(scripts, word))]);
  for (const name of reached) {
    for (const word of [`pre${name}`, `post${name}`, ...wordsIn(scripts[name])]) {
      if (Object.hasOwn(scripts, word)) reached.add(word);
    }
  }
  return [...reached];
}

/** More test files, or one more command after `&&`, take nothing away. */
function onlyExtends(before: unknown, after: unknown): boolean {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const added = now.slice(old.length);
  if (!same(old, now.slice(0, old.length)) || added.some((word) => /^(?:\|\|?|;|&)$/.test(word))) return false;
  const isList = old.some((word) => /\.\w+$/.test(word));
  return added.length === 0 || added[0] === "&&" || (isList && added.every((word) => /^[^-].*\.\w+$/.test(word)));
}

function withKeys(base: Table, from: Table, keys: string[]): Table {
  return { ...base, ...Object.fromEntries(keys.map((key) => [key, from[key]])) };
}

type Edit = Omit<ConfigurationEdit, "path">;

function packageEdit(path: string, before: Table, after: Table, argv: string[]): Edit | undefined {
  const [old, now] = [table(before.scripts), table(after.scripts)];
  if (String(old.test ?? "no test specified").includes("no test specified") && argv.at(-1) === "test") return undefined;
  const names = [...new Set([...scriptsReached(old, argv), ...scriptsReached(now, argv)])];
  const edited = names.filter((name) => old[name] !== now[name]);
  const keys = RUNNER_KEYS.filter((key) => !same(before[key], after[key]));
  const weakened = edited.find((name) => old[name] !== undefined && !onlyExtends(old[name], now[name]));
  const name = weakened ?? edited[0];
  if (name === undefined && keys.length === 0) return undefined;
  const shown = (script: unknown): string => (script === undefined ? "nothing" : JSON.stringify(script).slice(0, 200));
  const merged = (base: Table, from: Table): string =>
    JSON.stringify({
      ...withKeys(base, from, keys),
      scripts: withKeys(table(base.scripts), table(from.scripts), edited),
    });
  return {
    what: name
      ? `The "${name}" script in ${path} was changed from ${shown(old[name])} to ${shown(now[name])}`
      : `The "${keys[0]}" settings in ${path} were changed`,
    weakens: weakened !== undefined,
    restored: merged(after, before),
    carried: merged(before, after),
  };
}

function pyprojectEdit(path: string, before: Table, after: Table): Edit | undefined {
  if (same(table(before.tool).pytest, table(after.tool).pytest)) return undefined;
  const merged = (base: Table, from: Table): string =>
    writeToml({ ...base, tool: withKeys(table(base.tool), table(from.tool), ["pytest"]) });
  const what = `The pytest settings in ${path} were changed`;
  return { what, weakens: false, restored: merged(after, before), carried: merged(before, after) };
}

function editIn(path: string, before: string | null, after: string | null, argv: string[]): Edit | undefined {
  const name = nameOf(path);
  const whole = {
    what: `${path}, which configures the tests, was changed`,
    weakens: false,
    restored: before,
    carried: after,
  };
  if (name === "package.json") {
    const [old, now] = [parsed(before, JSON.parse), parsed(after, JSON.parse)];
    return old && now && packageEdit(path, old, now, argv);
  }
  if (name === "pyproject.toml") {
    const [old, now] = [parsed(before ?? "", parseToml), parsed(after ?? "", parseToml)];
    return old && now && pyprojectEdit(path, old, now);
  }
  const steering = Object.hasOwn(SHARED_FILES, name) ? SHARED_FILES[name] : undefined;
  return steering && same(before?.match(steering) ?? [], after?.match(steering) ?? []) ? undefined : whole;
}

/** The scripts that only launch the tests, such as `scripts/test.sh`, as the test command or package.json names them. */
function launchers(start: StartingTree, { argv, cwd }: TestCommand): string[] {
  const manifest = start.content(posix.join(cwd, "package.json"))?.toString() ?? null;
  const scripts = table(parsed(manifest, JSON.parse)?.scripts);
  return [...argv, ...scriptsReached(scripts, argv).flatMap((name) => wordsIn(scripts[name]))]
    .filter((word) => /test[^/]{0,40}\.(?:sh|ps1|bat)$|run.?tests?\b|test.?runner/i.test(word))
    .map((word) => posix.join(cwd, word));
}

/** The changes that alter what the test command does, rather than what it tests. */
export function configurationEdits(start: StartingTree, changes: Change[], command?: TestCommand): ConfigurationEdit[] {
  if (changes.length === 0) return [];
  const scripts = command ? launchers(start, command) : [];
  const mayConfigure = (name: string): boolean =>
    RUNNER_FILE.test(name) || Object.hasOwn(SHARED_FILES, name) || ["package.json", "pyproject.toml"].includes(name);
  return changes
    .filter(({ path }) => mayConfigure(nameOf(path)) || scripts.includes(path))
    .flatMap(({ path }) => {
      const before = start.content(path)?.toString() ?? null;
      const after = readFileState(start.tree, path, LARGEST).content?.toString() ?? null;
      const edit = editIn(path, before, after, command?.argv ?? []);
      return edit ? [{ ...edit, path }] : [];
    });
}

/** A run keeps the settings that it started with, so an edit to these acts only on later runs. */
export function isOwnSettings(path: string): boolean {
  return [TEAM_SETTINGS_FILE, PERSONAL_SETTINGS_FILE].includes(nameOf(path));
}
