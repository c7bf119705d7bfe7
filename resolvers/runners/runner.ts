import type { GitEnvironment } from "../git.js";
import type { StackFolder } from "../stack/allowed-files.js";
import type { TestResult } from "./results.js";
import type { Heard, Session } from "./sessions.js";

/** The languages whose test command depends on the runner. Node, Go and Cargo packages each have one way to run theirs. */
export type Language = "python" | "php" | "ruby" | "java" | "dotnet" | "cmake";

/** All that is known of one test runner. */
export interface Runner {
  name: string;
  /** A step of a script that starts it. */
  step: RegExp;
  /** The paths of its tests, and of what only they use, beyond the conventions that all languages share. */
  testFiles?: RegExp;
  /** The names of the files that configure nothing else. */
  configuration?: RegExp;
  language?: Language;
  /** The command that runs a folder's tests, when they are this runner's. */
  detect?(folder: StackFolder, env: GitEnvironment): string[] | undefined;
  /** For a runner that is a Node program: statements that run before any such program. See `preload.ts`. */
  preload?: string;
  /** For a runner that is a Python module: statements that run before any Python program. See `python-site.ts`. */
  site?: string;
  /** For any other: the programs to stand in for, and the body of a function that adapts a call. See `wrapper.ts`. */
  wraps?: { programs: string[]; adapt: string };
  /** For a runner that needs no listener: where it always leaves JUnit XML. */
  junit?: string;
  /** Output that shows a benchmark ran, so that running no test is no fault. */
  benchmarked?: RegExp;
  /** Files that its listener needs beside it. */
  files?: Record<string, string>;
  /** Only for a listener that leaves a report or text, where others leave the tests themselves. */
  read?(session: Session, root: string): Heard;
  /** Whether a `load` result covers a test. By default it covers those of its file. */
  standsFor?(load: TestResult, test: TestResult): boolean;
  /** For tests inside source files: the starting source with the present tests. `undefined` if there are none. */
  withPresentTests?(path: string, start: string, present: string): string | undefined;
}

/** For runners in which a suite can fail as a whole: it stands for its own tests, and a file for all that it holds. */
export function standsForOwnTests({ id }: TestResult, test: TestResult): boolean {
  return test.id.startsWith(id.endsWith("::") ? id : `${id} > `);
}
