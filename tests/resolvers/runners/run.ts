import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { projectPlace } from "../../../resolvers/commands/place.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { runTests } from "../../../resolvers/runners/run-tests.js";
import type { Sandbox } from "../../support/sandbox.js";

export const PATIENT = { until: Number.POSITIVE_INFINITY, progress() {} };

export function run(project: Sandbox, line: string | string[], options: { only?: TestResult[]; junit?: string } = {}) {
  const command = {
    argv: typeof line === "string" ? line.split(" ") : line,
    cwd: "",
    seconds: 110,
    junit: options.junit,
  };
  const place = projectPlace(project.root, project.env);
  return runTests(mkdtempSync(join(project.base, "a job-")), command, place, PATIENT, options.only);
}

/** Each test as `file: name`, with its status or the kind of its failure. */
export function outcomes({ tests, output }: TestRun) {
  if (!tests) return output;
  return Object.fromEntries(
    tests.map(({ file, name, status, failure }) => [`${file}: ${name}`, failure?.kind ?? status]),
  );
}

export function named({ tests }: TestRun, name: string) {
  return (tests ?? []).filter((test) => test.name === name);
}

export function scripts(test: string, others: Record<string, string> = {}) {
  return { "package.json": JSON.stringify({ name: "shop", scripts: { test, ...others } }) };
}
