const ASSERTION = /Assertion|ERR_ASSERTION|Expectation|ComparisonFailure|^(?:Error: )?expect[.(]|^Failed asserting /m;
const UNKNOWN_NAME =
  /is not (?:a function|a constructor|defined)|NameError|NoMethodError|has no attribute|Call to undefined/;
const UNKNOWN_FILE = /ENOENT|No such file or directory|FileNotFoundError/;
const MISSING = new RegExp(
  [
    UNKNOWN_NAME.source,
    "MODULE_NOT_FOUND|Cannot find (?:module|package)|does not provide an export|(?:Named export|Export named) '",
    UNKNOWN_FILE.source,
    "ModuleNotFoundError|ImportError",
    'Class "\\S+" not found|: undefined: |cannot find (?:function|value|type|symbol)|unresolved import',
  ].join("|"),
);
/** No work adds a name to these, so the code gave a wrong value, most often none. */
const WRONG_VALUE = /'(?:NoneType|bool|int|float|str|bytes|list|tuple|dict|set)' object has no attribute| for nil\b/;
const SYNTAX_ERROR =
  /^(?:#|E)? *(?:SyntaxError|IndentationError|TabError|(?:PHP )?Parse error):|^\S{1,300}: (?:-c: )?(?:line )?\d+: [Ss]yntax error|^(?:PHP )?Fatal error: +Uncaught ParseError|^\S{1,300}\.go:\d+:\d+: (?:syntax error|expected .{1,40}, found )|^error: (?:Unexpected \S{1,3}|Expected "\S{1,3}" but found .{1,80})$/;
/** A missing export and bad JSON are named syntax errors too, but are what a sound check finds. */
const FOUND_AT_RUN_TIME = /does not provide an export|Named export|Export named|JSON/;
/** Node alone tells a package from a file by its name. A Python module may as well be the project's own. */
const MISSING_PACKAGE = /Cannot find (?:module|package) ['"](?![./#~]|@\/|\w:)/;

/**
 * The kind of a thrown value, from its type and the first line of its message. An unknown name that the source itself
 * trips over is a fault in it, and so is a missing file that it asks for, even of a test's fake: the test did reach the code.
 */
export function kindOfThrown(
  text: string,
  { isInSource = false, isBelowSource = false } = {},
): "assertion" | "missing" | "error" {
  if (ASSERTION.test(text)) return "assertion";
  const isFault =
    WRONG_VALUE.test(text) || (isInSource && UNKNOWN_NAME.test(text)) || (isBelowSource && UNKNOWN_FILE.test(text));
  return MISSING.test(text) && !isFault ? "missing" : "error";
}

/** How a command failed, when its output is all that there is. */
export function failureKindOf(output: string): "assertion" | "error" | "missing" | "syntax" | "missing-package" {
  if (ASSERTION.test(output)) return "assertion";
  const lines = output.split("\n").map((line) => line.slice(0, 400));
  if (lines.some((line) => SYNTAX_ERROR.test(line) && !FOUND_AT_RUN_TIME.test(line))) return "syntax";
  return MISSING_PACKAGE.test(output) ? "missing-package" : kindOfThrown(output);
}
