import { nodeTest } from "./node-test.js";
import type { TestResult } from "./results.js";
import type { Runner } from "./runner.js";

/** node:test comes last, since it listens in every Node program that is no other runner. */
export const RUNNERS: Runner[] = [nodeTest];

/** Whether `load` is the failure of a whole file, package or build that holds `test`. */
export function standsFor(load: TestResult, test: TestResult): boolean {
  if (load.failure?.kind !== "load" || load.runner !== test.runner) return false;
  const own = RUNNERS.find(({ name }) => name === load.runner)?.standsFor;
  return own ? own(load, test) : load.file === null || load.file === test.file;
}

/** For a source file that holds tests too: the starting source with the present tests. Otherwise `undefined`. */
export function withPresentTests(path: string, start: string, present: string): string | undefined {
  return RUNNERS.map((runner) => runner.withPresentTests?.(path, start, present)).find((text) => text !== undefined);
}
