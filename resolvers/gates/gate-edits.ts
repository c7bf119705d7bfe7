import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import picomatch from "picomatch";
import { stringify as writeToml } from "smol-toml";
import { PERSONAL_SETTINGS_FILE, TEAM_SETTINGS_FILE } from "../project-root.js";
import type { Change, StartingTree } from "../tree/starting-tree.js";
import type { Gate } from "./gate.js";
import { onlySteersGates, type Setting, settingsIn, steersGates } from "./gate-configuration.js";
import { gatesFor } from "./gates-for.js";
import { scriptsIn } from "./node-commands.js";
import { type Table, tableAt, tableIn, textIn } from "./project-folders.js";
import { type Scripts, scriptsReached } from "./scripts.js";

interface Edit {
  /** What changed, as a sentence without its full stop. */
  what: string;
  /** `null` when it bears on several gates, or only on later runs. */
  gate: string | null;
  /** A script no longer does all that it did, or a check was switched off. */
  weakens: boolean;
  /** Where it stands in a JSON or TOML file that has other jobs too. */
  key?: string[];
}

export interface GateEdit extends Omit<Edit, "key"> {
  path: string;
  /** The file is nothing but configuration of gates. */
  whole: boolean;
  /** The present file with all its starting configuration; `null` if it should not be there. */
  restored: string | null;
  /** The starting file with all its present configuration. */
  carried: string | null;
}

const wordsIn = (script: string | undefined): string[] => script?.match(/[^\s"';&|]+|[;&|]+/g) ?? [];
const shown = (value: unknown): string => (value === undefined ? "nothing" : JSON.stringify(value).slice(0, 200));

const onlyOne = (gates: Gate[]): string | null => (gates.length === 1 && gates[0]?.name) || null;

/** Whether a glob of stars finds all that `before` did, at any depth. */
function covers(glob: string, before: string): boolean {
  if (!/^[\w./*][\w./*-]*$/.test(glob) || !glob.includes("*")) return false;
  const depths = ["", "*/*/*/"].map((folders) => before.replace(/\*\*\//g, folders).replace(/\*\*/g, "*/*/*"));
  return depths.every((path) => picomatch.isMatch(path, glob));
}

/** More test files, a wider glob of them, or one more command after `&&`, take nothing away. */
function onlyExtends(before: string, after: string | undefined): boolean {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const added = now.slice(old.length);
  // After a flag, a wider glob may leave more out.
  const isListed = (index: number): boolean =>
    !old[index - 1]?.startsWith("-") &&
    !old.slice(0, index).some((word) => /^-(?:[ix]$|.*(?:ignor|exclu|skip))/i.test(word));
  const isKept = (word: string, index: number): boolean =>
    word === now[index] || (isListed(index) && covers(now[index] ?? "", word));
  if (!old.every(isKept) || added.some((word) => /^(?:\|\|?|;|&)$/.test(word))) return false;
  const isList = old.some((word) => /\.\w+$/.test(word));
  return added.length === 0 || added[0] === "&&" || (isList && added.every((word) => /^[^-].*\.\w+$/.test(word)));
}

/** A test gate that runs part of the test script still stands for all of it. */
function scriptsOf({ kind, argv }: Gate, scripts: Scripts): string[] {
  if (!/^(?:np[mx]|pnpm|yarn|bun|node)$/.test(argv[0] ?? "")) return [];
  const named = scriptsReached(scripts, argv.slice(1).flatMap(wordsIn));
  return named.length === 0 && kind === "tests" ? scriptsReached(scripts, ["test"]) : named;
}

function scriptEdits(path: string, old: Scripts, now: Scripts, gates: Gate[]): Edit[] {
  const own = gates.filter(({ cwd, kind }) => posix.join(cwd, "package.json") === path && kind !== "build");
  const reach = own.map((gate) => ({ gate, names: [...scriptsOf(gate, old), ...scriptsOf(gate, now)] }));
  return [...new Set(reach.flatMap(({ names }) => names))].flatMap((name): Edit[] => {
    const [before, after] = [old[name], now[name]];
    if (before === after || before?.includes("no test specified")) return [];
    const what = `The "${name}" script in ${path} was changed from ${shown(before)} to ${shown(after)}`;
    const gate = onlyOne(reach.filter(({ names }) => names.includes(name)).map(({ gate }) => gate));
    return [{ what, gate, weakens: before !== undefined && !onlyExtends(before, after), key: ["scripts", name] }];
  });
}

function settingEdits(path: string, old: Setting[], now: Setting[], gates: Gate[]): Edit[] {
  return old.flatMap(({ kind, name, value }, index): Edit[] => {
    const present = now[index]?.value;
    if (isDeepStrictEqual(value, present)) return [];
    const readers = gatesFor(gates, [path]).filter((gate) => gate.kind === kind);
    // A check that an agent binds may run tests that no gate does.
    if (readers.length === 0 && kind !== "tests") return [];
    if (/akefile$/.test(path) && readers.every(({ argv }) => /^(?:go|cargo|\S*python3?)$/.test(argv[0] ?? "")))
      return [];
    const isFlag = typeof (value ?? present) === "boolean";
    const what = name
      ? `"${name}" in ${path} was changed${isFlag ? ` from ${shown(value)} to ${shown(present)}` : ""}`
      : `${path}, which configures the ${kind === "types" ? "type check" : kind}, was changed`;
    const weakens =
      isFlag &&
      (/noCheck|skipLib/.test(name ?? "") ? present === true : present === false || (value === true && !present));
    return [{ what, gate: onlyOne(readers), weakens, key: name?.split(".") }];
  });
}

/** The scripts that only launch a gate, such as `scripts/test.sh`, as its command or package.json names them. */
function launchersOf(gate: Gate, scripts: Scripts): string[] {
  return [...gate.argv, ...scriptsOf(gate, scripts).map((name) => scripts[name])]
    .flatMap(wordsIn)
    .filter((word) =>
      /(?:test|lint|check)[^/]{0,40}\.(?:sh|ps1|bat)$|run.?tests?\b|test.?runner|^(?:\S*\/)?lint\.\w+$/i.test(word),
    )
    .map((word) => posix.join(gate.cwd, word));
}

function withKey(base: Table, from: Table, [key = "", ...rest]: string[]): Table {
  const value = rest.length > 0 ? withKey(tableAt(base, key), tableAt(from, key), rest) : from[key];
  return Object.fromEntries(Object.entries({ ...base, [key]: value }).filter(([, kept]) => kept !== undefined));
}

/** `base` with the edited settings of `from`. A file that has no keys to take apart goes over as a whole. */
function merged(path: string, base: string | undefined, from: string | undefined, edits: Edit[]): string | null {
  if (edits.some(({ key }) => !key) || base === undefined) return from ?? null;
  const table = edits.reduce((sum, { key = [] }) => withKey(sum, tableIn(path, from), key), tableIn(path, base));
  return path.endsWith(".toml") ? writeToml(table) : JSON.stringify(table);
}

/** The changes that alter what a gate does, rather than what it judges. A file may have several. */
export function gateEdits(start: StartingTree, changes: Change[], gates: Gate[]): GateEdit[] {
  const changed = new Set(changes.map(({ path }) => path));
  const present = (path: string): string | undefined => textIn(posix.join(start.tree.root, path));
  const starting = (path: string): string | undefined =>
    changed.has(path) ? start.content(path)?.toString() : present(path);
  const launching = gatesFor(gates, [...changed]).map((gate) => {
    const manifest = posix.join(gate.cwd, "package.json");
    return { gate, paths: launchersOf(gate, scriptsIn(tableIn(manifest, starting(manifest)))) };
  });
  return [...changed].flatMap((path): GateEdit[] => {
    const name = posix.basename(path);
    const launched = launching.filter(({ paths }) => paths.includes(path)).map(({ gate }) => gate);
    const isOwn = [TEAM_SETTINGS_FILE, PERSONAL_SETTINGS_FILE].includes(name);
    if (!isOwn && launched.length === 0 && !steersGates(name)) return [];
    const [before, after] = [starting(path), present(path)];
    if (isOwn || launched.length > 0) {
      const what = `${path}, which ${isOwn ? "holds workgate's settings" : "runs a gate"}, was changed`;
      const texts = { restored: before ?? null, carried: after ?? null };
      return [{ path, what, gate: onlyOne(launched), weakens: false, whole: true, ...texts }];
    }
    const edits = [
      ...scriptEdits(path, scriptsIn(tableIn(name, before)), scriptsIn(tableIn(name, after)), gates),
      ...settingEdits(path, settingsIn(name, before), settingsIn(name, after), gates),
    ];
    const texts = { restored: merged(path, after, before, edits), carried: merged(path, before, after, edits) };
    return edits.map(({ key: _, ...edit }) => ({ path, ...edit, whole: onlySteersGates(name), ...texts }));
  });
}
