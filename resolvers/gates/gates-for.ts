import picomatch from "picomatch";
import { type Gate, gateSchema } from "./gate.js";

/** Builds, tests, types, lint. */
export function inOrder(gates: Gate[]): Gate[] {
  const kinds = gateSchema.shape.kind.options;
  return gates.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
}

/** A glob that starts with `!` takes paths away, and a folder's name stands for all that is in it. */
function among(paths: string[], globs: string[]): string[] {
  const those = (negated: boolean): string[] =>
    globs
      .filter((glob) => glob.startsWith("!") === negated)
      .map((glob) => glob.replace(/^!?(?:\.?\/)?|\/$/g, "").replace(/^\.?$/, "**"))
      .flatMap((glob) => [glob, `${glob}/**`]);
  const wanted = those(false);
  const matches = picomatch(wanted.length > 0 ? wanted : "**", { dot: true, ignore: those(true) });
  return paths.filter((path) => matches(path));
}

/** The gates that these changes call for, with the builds first. */
export function gatesFor(gates: Gate[], changedPaths: string[]): Gate[] {
  const calls = gates.map((gate) => ({ gate, by: among(changedPaths, gate.paths) }));
  const tested = new Set(calls.flatMap(({ gate, by }) => (gate.kind === "tests" ? by : [])));
  // Nothing says who uses such a file, so any package may.
  const unclaimed = changedPaths.filter((path) => !tested.has(path));
  const called = calls.filter(
    ({ gate, by }) => by.length > 0 || (gate.fallback && among(unclaimed, [gate.fallback]).length > 0),
  );
  return inOrder(called.map(({ gate }) => gate));
}

/** The gates of the start. A package that had none of a kind may have one now. */
export function withNewGates(fixed: Gate[], present: Gate[]): Gate[] {
  const isNew = (gate: Gate): boolean =>
    !fixed.some(({ name, cwd, kind }) => name === gate.name || (cwd === gate.cwd && kind === gate.kind));
  return [...fixed, ...present.filter(isNew)];
}
