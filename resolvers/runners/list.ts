import type { GitEnvironment } from "../git.js";
import type { StackFolder } from "../stack/allowed-files.js";
import { ava } from "./ava.js";
import { bun } from "./bun.js";
import { cargo } from "./cargo.js";
import { ctest } from "./ctest.js";
import { dotnet } from "./dotnet.js";
import { go } from "./go.js";
import { gradle } from "./gradle.js";
import { jasmine } from "./jasmine.js";
import { jest } from "./jest.js";
import { maven } from "./maven.js";
import { mocha } from "./mocha.js";
import { nodeTest } from "./node-test.js";
import { phpunit } from "./phpunit.js";
import { pytest } from "./pytest.js";
import type { TestResult } from "./results.js";
import { rspec } from "./rspec.js";
import type { Language, Runner } from "./runner.js";
import { tap } from "./tap.js";
import { unittest } from "./unittest.js";
import { uvu } from "./uvu.js";
import { vitest } from "./vitest.js";

/** node:test comes last, since it listens in every Node program that is no other runner. */
export const RUNNERS: Runner[] = [
  vitest,
  jest,
  mocha,
  tap,
  ava,
  jasmine,
  uvu,
  bun,
  pytest,
  unittest,
  go,
  cargo,
  phpunit,
  ctest,
  rspec,
  maven,
  gradle,
  dotnet,
  nodeTest,
];

/** The command that runs a folder's tests in one language, if it has any. */
export function detectTestCommand(language: Language, folder: StackFolder, env: GitEnvironment): string[] | undefined {
  const runners = RUNNERS.filter((runner) => runner.language === language);
  return runners.reduce<string[] | undefined>((found, { detect }) => found ?? detect?.(folder, env), undefined);
}

/** Whether `load` is the failure of a whole file, package or build that holds `test`. */
export function standsFor(load: TestResult, test: TestResult): boolean {
  if (load.failure?.kind !== "load" || load.runner !== test.runner) return false;
  const own = RUNNERS.find(({ name }) => name === load.runner)?.standsFor;
  return own ? own(load, test) : load.file === null || `${test.file}/`.startsWith(`${load.file}/`);
}

/** For a source file that holds tests too: the starting source with the present tests. Otherwise `undefined`. */
export function withPresentTests(path: string, start: string, present: string): string | undefined {
  return RUNNERS.map((runner) => runner.withPresentTests?.(path, start, present)).find((text) => text !== undefined);
}
