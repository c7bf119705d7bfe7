import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PERSONAL_SETTINGS_FILE, TEAM_SETTINGS_FILE } from "../project-root.js";
import type { Change, StartingTree } from "../tree/starting-tree.js";
import { gatesFor } from "./detect-gates.js";
import type { Gate } from "./gate.js";
import { type Setting, settingsIn, steersGates } from "./gate-configuration.js";
import { scriptsIn } from "./node-commands.js";
import { tableIn, textIn } from "./project-folders.js";
import { type Scripts, scriptsReached } from "./scripts.js";

export interface GateEdit {
  path: string;
  /** What changed, as a sentence without its full stop. */
  what: string;
  /** `null` when no gate of this run reads it. */
  gate: string | null;
  /** The gate may no longer do all that it did. False when the edit only adds, or acts on later runs alone. */
  weakens: boolean;
}

const wordsIn = (script: string | undefined): string[] => script?.match(/[^\s"';&|]+|[;&|]+/g) ?? [];
const shown = (value: unknown): string => (value === undefined ? "nothing" : JSON.stringify(value).slice(0, 200));

/** More test files, or one more command after `&&`, take nothing away. */
function onlyExtends(before: string, after: string | undefined): boolean {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const added = now.slice(old.length);
  if (old.some((word, index) => word !== now[index]) || added.some((word) => /^(?:\|\|?|;|&)$/.test(word)))
    return false;
  const isList = old.some((word) => /\.\w+$/.test(word));
  return added.length === 0 || added[0] === "&&" || (isList && added.every((word) => /^[^-].*\.\w+$/.test(word)));
}

/** A test gate that runs part of the test script still stands for all of it. */
function scriptsOf({ kind, argv }: Gate, scripts: Scripts): string[] {
  if (!/^(?:np[mx]|pnpm|yarn|bun|node)$/.test(argv[0] ?? "")) return [];
  const named = scriptsReached(scripts, argv.slice(1).flatMap(wordsIn));
  return named.length === 0 && kind === "tests" ? scriptsReached(scripts, ["test"]) : named;
}

function scriptEdits(path: string, old: Scripts, now: Scripts, gates: Gate[]): GateEdit[] {
  const edits = new Map<string, GateEdit>();
  for (const gate of gates.filter(({ cwd }) => posix.join(cwd, "package.json") === path)) {
    for (const name of [...scriptsOf(gate, old), ...scriptsOf(gate, now)]) {
      const [before, after] = [old[name], now[name]];
      if (before === after || edits.has(name) || before?.includes("no test specified")) continue;
      const what = `The "${name}" script in ${path} was changed from ${shown(before)} to ${shown(after)}`;
      edits.set(name, { path, what, gate: gate.name, weakens: before !== undefined && !onlyExtends(before, after) });
    }
  }
  return [...edits.values()];
}

function settingEdits(path: string, old: Setting[], now: Setting[], gates: Gate[]): GateEdit[] {
  return old.flatMap(({ kind, name, value }, index) => {
    const present = now[index]?.value;
    if (isDeepStrictEqual(value, present)) return [];
    const called = gatesFor(gates, [path]).filter((gate) => gate.kind === kind);
    const [nearest] = called.filter(({ cwd }) => path.startsWith(cwd)).sort((a, b) => b.cwd.length - a.cwd.length);
    const change = typeof (value ?? present) === "boolean" ? ` from ${shown(value)} to ${shown(present)}` : "";
    const what = name
      ? `"${name}" in ${path} was changed${change}`
      : `${path}, which configures the ${kind === "types" ? "type check" : kind}, was changed`;
    return [
      {
        path,
        what,
        gate: (nearest ?? called[0])?.name ?? null,
        weakens: !(name?.includes("strict") && present === true),
      },
    ];
  });
}

/** The scripts that only launch a gate, such as `scripts/test.sh`, as its command or package.json names them. */
function launchersOf(gate: Gate, scripts: Scripts): string[] {
  return [...gate.argv, ...scriptsOf(gate, scripts).map((name) => scripts[name])]
    .flatMap(wordsIn)
    .filter((word) =>
      /(?:test|lint|check)[^/]{0,40}\.(?:sh|ps1|bat)$|run.?tests?\b|test.?runner|\blint\.\w+$/i.test(word),
    )
    .map((word) => posix.join(gate.cwd, word));
}

/** The changes that alter what a gate does, rather than what it judges. */
export function gateEdits(start: StartingTree, changes: Change[], gates: Gate[]): GateEdit[] {
  const changed = new Set(changes.map(({ path }) => path));
  const now = (path: string): string | undefined => textIn(posix.join(start.tree.root, path));
  const before = (path: string): string | undefined =>
    changed.has(path) ? start.content(path)?.toString() : now(path);
  const scriptsAt = (path: string, read: typeof now): Scripts => scriptsIn(tableIn(path, read(path)));
  const launchers = new Map(
    gatesFor(gates, [...changed]).flatMap((gate) =>
      launchersOf(gate, scriptsAt(posix.join(gate.cwd, "package.json"), before)).map(
        (path) => [path, gate.name] as const,
      ),
    ),
  );
  return [...changed].flatMap((path): GateEdit[] => {
    const name = posix.basename(path);
    if ([TEAM_SETTINGS_FILE, PERSONAL_SETTINGS_FILE].includes(name)) {
      // A run keeps the settings that it started with.
      return [{ path, what: `${path}, which holds workgate's settings, was changed`, gate: null, weakens: false }];
    }
    const gate = launchers.get(path);
    if (gate) return [{ path, what: `${path}, which runs the gate "${gate}", was changed`, gate, weakens: true }];
    if (!steersGates(name)) return [];
    const scripts =
      name === "package.json" ? scriptEdits(path, scriptsAt(path, before), scriptsAt(path, now), gates) : [];
    return [...scripts, ...settingEdits(path, settingsIn(name, before(path)), settingsIn(name, now(path)), gates)];
  });
}
