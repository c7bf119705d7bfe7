import { closest } from "fastest-levenshtein";
import type { TestResult } from "../../../resolvers/runners/results.js";
import { nameOf } from "../../../resolvers/runners/test-files.js";
import type { TestedGate } from "./run-gates.js";
import { leafOf, wordsIn } from "./successors.js";

export interface GateTest {
  gate: TestedGate;
  test: TestResult;
}

/** Runners join suites and tests in their own ways, and a person may use any. */
function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/\s*(?:::|[>›»/#.])\s*|\s+/g, " ")
    .trim();
}

/** An optional gate adds only the tests that the others do not run. */
export function testsOf(gates: TestedGate[]): GateTest[] {
  const all = gates.flatMap((gate) => gate.now.tests?.map((test) => ({ gate, test })) ?? []);
  const usual = new Set(all.flatMap(({ gate, test }) => (gate.trial.gate.optional ? [] : test.id)));
  return all.filter(({ gate, test }) => !gate.trial.gate.optional || !usual.has(test.id));
}

/** A test that is named stands for those inside it too. */
function withSubtests(all: GateTest[], found: GateTest[]): GateTest[] {
  const ids = new Set(found.map(({ test }) => test.id));
  const isInside = ({ id, runner }: TestResult): boolean =>
    [...id.matchAll(runner === "go" ? /\//g : / > /g)].some(({ index }) => ids.has(id.slice(0, index)));
  return [...new Set([...found, ...all.filter(({ test }) => isInside(test))])];
}

/** The closest way of matching wins: the whole name, a file, its end, a part. A changed file's tests come first. */
export function findNamed(all: GateTest[], name: string, changed: ReadonlySet<string>): GateTest[] {
  const wanted = plain(name);
  const path = name.replace(/^\.\//, "").replace(/\/$/, "");
  const whole = ({ file, name }: TestResult): string => plain(`${file ?? ""} ${name}`);
  const inFile = ({ file }: TestResult): boolean => `/${file}`.endsWith(`/${path}`) || `${file}`.startsWith(`${path}/`);
  const ways: ((test: TestResult) => boolean)[] = [
    (test) => test.id === name || plain(test.name) === wanted || whole(test) === wanted,
    inFile,
    (test) => ` ${whole(test)}`.endsWith(` ${wanted}`),
    (test) => plain(test.name).includes(wanted),
    // "cart.test.js > adds" leaves out the suites between the two.
    (test) => {
      const parts = name.split(/\s*(?:::|[>›»])\s*/).map(plain);
      return parts.length > 1 && parts.every((part) => whole(test).includes(part));
    },
  ];
  for (const matches of wanted ? ways : []) {
    const alike = all.filter(({ test }) => matches(test));
    // Names may differ in nothing but their marks: `extname('..')` and `extname('./')`.
    const spelt = matches === inFile ? [] : alike.filter(({ test }) => test.name.includes(name));
    const found = spelt.length > 0 ? spelt : alike;
    const fresh = matches === inFile ? [] : found.filter(({ test }) => changed.has(test.file ?? ""));
    if (found.length > 0) return withSubtests(all, fresh.length > 0 ? fresh : found);
  }
  // Go writes the spaces in a subtest's name as `_`.
  const joined = name.replace(/(?<=\w) (?=\w)/g, "_");
  return joined === name ? [] : findNamed(all, joined, changed);
}

/** A changed file's tests are the likelier, so they win a tie and are never cut off. */
export function nearestName(all: GateTest[], name: string, changed: ReadonlySet<string>): string | undefined {
  const isFresh = ({ test }: GateTest): number => Number(changed.has(test.file ?? ""));
  const tests = all.toSorted((a, b) => isFresh(b) - isFresh(a)).slice(0, 5000);
  const names = tests.flatMap(({ test }) => [test.name, leafOf(test)]);
  return names.length > 0 ? closest(name, names) : undefined;
}

/** Of namesakes in several files, those in the file that the criterion is about, if it names one. */
export function inFileOf(criterion: string, found: GateTest[]): GateTest[] {
  if (new Set(found.map(({ test }) => test.name)).size > 1) return found;
  const words = wordsIn(criterion);
  const named = found.filter(({ test }) => {
    const stem = [...wordsIn(nameOf(test.file ?? "").replace(/\..*/, ""))];
    return stem.length > 0 && stem.every((word) => words.has(word));
  });
  return named.length > 0 ? named : found;
}
