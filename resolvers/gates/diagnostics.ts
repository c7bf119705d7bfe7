import { posix } from "node:path";

interface Diagnostic {
  /** From the folder that was given, with forward slashes. */
  path: string;
  /** 0 for a complaint about a whole file. */
  line: number;
  /** The same after lines move, and in a copy. The second of two alike has another. */
  key: string;
  text: string;
}

interface Found {
  path: string;
  line: number;
  message: string;
}

const FILE = String.raw`((?:[A-Za-z]:)?[^\s:()"'<>|│][^:"'<>|│]{0,300}?\.[A-Za-z]\w{0,9})`;
/** tsc's two forms, and that of mypy, ruff, flake8, go vet, gcc, biome and most others. */
const IN_ONE_LINE = new RegExp(
  String.raw`^(?:vet: )?${FILE}(?:\((\d+),\d+\)|:(\d+)(?::\d+)?(?!:?\d))(?::| -)? ?(\S.*)$`,
);
const WHOLE_FILE = new RegExp(String.raw`^${FILE}(?:: (error\b.*)| (format|organizeImports|parse) ━+)$`);
/** rustc, ruff and oxlint point at the place on the line after the message. */
const POINTER = new RegExp(String.raw`^(?:--> |[╭,][─-]\[)${FILE}:(\d+):\d+\]?$`);
/** eslint names a file, then lists its problems. */
const HEADING = new RegExp(String.raw`^${FILE}(?::\d+:\d+)?$`);
const UNDER_HEADING = /^(?:[✖⚠] +)?(\d+):\d+ {2,}(\S.*)$/;
const UNFORMATTED = new RegExp(`^(?:\\[warn\\]|[Ww]ould reformat:?) ${FILE}$`);
/** What `pnpm -r` and turbo put before each line. */
const PACKAGE_PREFIX = /^(?:[\w@./-]+ |[\w@./-]+:)(?:lint|type-?check|check)[\w:-]*: /;
const NO_FAULT = /^(?:note|help|hint|info|warning)\b/i;

function foundIn(lines: string[]): Found[] {
  let heading: string | undefined;
  return lines.flatMap((text, index): Found[] => {
    const pointer = POINTER.exec(text);
    if (pointer) return [{ path: pointer[1] ?? "", line: Number(pointer[2]), message: lines[index - 1] ?? "" }];
    const listed = UNDER_HEADING.exec(text);
    if (listed && heading) return [{ path: heading, line: Number(listed[1]), message: listed[2] ?? "" }];
    const unformatted = UNFORMATTED.exec(text)?.[1];
    if (unformatted) return [{ path: unformatted, line: 0, message: "is not formatted" }];
    const named = HEADING.exec(text)?.[1];
    heading = named ?? heading;
    if (named || /^(?:at |> ?\d|\d+ +[|│])/.test(text)) return [];
    const [, path, inBrackets, afterColon, message] = IN_ONE_LINE.exec(text) ?? [];
    // biome marks a warning two lines below its heading.
    if (text.endsWith("━") && /^[!⚠iℹ] /.test(lines[index + 2] ?? "")) return [];
    if (path && message) return [{ path, line: Number(inBrackets ?? afterColon), message }];
    const [, file, error, rule] = WHOLE_FILE.exec(text) ?? [];
    if (file) return [{ path: file, line: 0, message: error ?? rule ?? "" }];
    // An error in the settings has no file.
    return /^error TS\d+: /.test(text) ? [{ path: "", line: 0, message: text }] : [];
  });
}

/** The errors in the output of a linter, a type checker or a compiler that ran in `root`. Warnings are left out. */
export function diagnosticsOf(output: string, root: string): Diagnostic[] {
  const lines = output
    .replaceAll(`${root.replace(/[\\/]$/, "")}${root.includes("\\") ? "\\" : "/"}`, "")
    .split("\n")
    .map((line) => line.slice(0, 1000).replace(PACKAGE_PREFIX, "").trim());
  const counts = new Map<string, number>();
  return foundIn(lines).flatMap((found) => {
    const message = found.message
      .replace(/ (?: ?FIXABLE +)?━+$/, "")
      .replace(/\s+/g, " ")
      .trim();
    if (NO_FAULT.test(message)) return [];
    const path = found.path && posix.normalize(found.path.replaceAll("\\", "/"));
    const text = `${path}${found.line > 0 ? `:${found.line}` : ""}${path && ": "}${message}`;
    const alike = `${path} ${message.replace(/\b(lines?|column) \d+|(?<=\.\w{1,9}):\d+(?::\d+)?/gi, "$1")}`;
    const count = (counts.get(alike) ?? 0) + 1;
    counts.set(alike, count);
    return [{ path, line: found.line, key: `${alike} #${count}`, text }];
  });
}
