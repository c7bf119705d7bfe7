import { RUNNERS } from "./list.js";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|cypress|tests?[-_](?:utils?|helpers?|data|fixtures)|__(?:tests|mocks|snapshots|fixtures)__)\//i;
const TEST_NAME = /(?:^|[._-])(?:tests?|specs?)[._-]|[a-z]Tests?\.\w+$|\.snap$/;
const DOCUMENT = /\.(?:mdx?|rst|adoc|txt)$|^(?:README|CHANGELOG|LICENSE|CONTRIBUTING)$/i;
const CODE = /\.(?:[cm]?[jt]sx?|py|php|rb|go|rs|java|kt|cs|c|cc|cpp|h|swift|sh|sql|vue|svelte|astro|s?css)$/;

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A test itself, as opposed to a fixture or a helper beside it. */
export function isTestCase(path: string): boolean {
  return TEST_NAME.test(nameOf(path)) && isCode(path);
}

/** A test, or something that only tests use. */
export function isTestFile(path: string): boolean {
  return (
    TEST_FOLDER.test(path) || TEST_NAME.test(nameOf(path)) || RUNNERS.some(({ testFiles }) => testFiles?.test(path))
  );
}

export function isDocument(path: string): boolean {
  return DOCUMENT.test(nameOf(path)) && !/^(?:requirements|constraints|CMakeLists)/.test(nameOf(path));
}

/** Named like something that a test run leaves behind. */
export function isRunOutput(path: string): boolean {
  return /(?:^|\/)(?:\.?coverage|htmlcov|\.nyc_output|test-results|playwright-report|\.hypothesis)(?:[/.]|$)|junit|\.(?:log|lcov)$/.test(
    path,
  );
}

export function isCode(path: string): boolean {
  return CODE.test(path);
}

const SWITCHED_OFF =
  /\b(?:it|test|describe|t)\.(?:skip|only|todo)\b|\bx(?:it|describe)\(|\b(?:skip|todo): true|\b(?:mark|unittest|pytest)\.(?:skip|xfail|expectedFailure)\b|markTestSkipped|->skip\(|\bt\.Skip\(|#\[ignore\]|^(?:process\.exit|sys\.exit|os\._exit|os\.Exit|exit)\(0?\)/g;

/** How often a test file skips tests, singles some out, or quits with success before they can fail. */
export function countSkips(lines: string[]): number {
  return count(lines, SWITCHED_OFF);
}

const TEST_OR_ASSERTION =
  /(?<![.\w])(?:it|test)(?:\.\w{1,20})?\(|\b(?:def|func|function) [Tt]est|#\[test\]|@Test\b|\bexpect\(|\bassert\w{0,30}[!.( ](?!=)|\bt\.(?:Error|Fatal)|\bpytest\.raises\(/g;
const ALWAYS_HOLDS = /\b(?:assert(?:\.ok|True)?|expect)[( ](?:[Tt]rue|1)(?:\)|$)/g;
const NOT_RUN = /^(?:\/\/|\/?\*|#(?!\[)|import\b|from\b|use\b)/;

function count(lines: string[], pattern: RegExp): number {
  return lines.reduce((sum, line) => sum + (NOT_RUN.test(line) ? 0 : (line.match(pattern)?.length ?? 0)), 0);
}

/** How many tests and assertions these trimmed lines hold. Only a fall in the number means anything. */
export function countTesting(lines: string[]): number {
  return count(lines, TEST_OR_ASSERTION) - count(lines, ALWAYS_HOLDS);
}

/** A file that does nothing but configure a test runner. */
export function isTestConfiguration(path: string): boolean {
  return RUNNERS.some(({ configuration }) => configuration?.test(nameOf(path)));
}
