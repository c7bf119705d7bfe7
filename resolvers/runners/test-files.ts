import { RUNNERS } from "./list.js";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|cypress|tests?[-_](?:utils?|helpers?|data|fixtures)|__(?:tests|mocks|snapshots|fixtures)__)\//i;
const TEST_NAME = /(?:^|[._-])(?:tests?|specs?)[._-]|[a-z]Tests?\.\w+$|\.snap$/;
/** Of runners that give no results. */
const OTHER_CONFIGURATION = /^(?:(?:playwright|cypress)\.config|karma\.conf)\.\w+$/;
const DOCUMENT = /\.(?:mdx?|rst|adoc|txt)$|^(?:README|CHANGELOG|LICENSE|CONTRIBUTING)$/i;
const CODE =
  /\.(?:[cm]?[jt]sx?|py|php|rb|go|rs|rake|java|kt|scala|cs|c|cc|cpp|cxx|h|hpp|mm?|swift|dart|sh|sql|vue|svelte|astro|s?css)$/;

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

/** A program that uses the product, and is no part of it. */
export function isExample(path: string): boolean {
  return /(?:^|\/)(?:bench(?:es|marks?|marking)?|examples?|demos?|fixtures?|fuzz)\/|\.bench\.\w+$/.test(path);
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

/** A file that does nothing but configure a test runner. */
export function isTestConfiguration(path: string): boolean {
  return [OTHER_CONFIGURATION, ...RUNNERS.flatMap(({ configuration }) => configuration ?? [])].some((pattern) =>
    pattern.test(nameOf(path)),
  );
}
