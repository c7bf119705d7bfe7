export type Language = "script" | "python" | "ruby" | "go" | "rust" | "php" | "c";

const LANGUAGES: [RegExp, Language][] = [
  [/(?<!\.d)\.[cm]?[jt]sx?$/, "script"],
  [/\.py$/, "python"],
  [/\.(?:rb|rake)$/, "ruby"],
  [/\.go$/, "go"],
  [/\.rs$/, "rust"],
  [/\.php$/, "php"],
  [/\.(?:c|cc|cpp|cxx|h|hpp|m|mm|cs|java|kt|scala|swift|dart)$/, "c"],
];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(([name]) => name.test(path))?.[1];
}

/** Stands for each character of a text, between its quotes. */
export const TEXT = "\u0001";

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const quoted = (quote: string, newline = "\\n"): string =>
  String.raw`${quote}(?:[^${quote}\\${newline}]|\\[^])*${quote}`;
const [DOUBLE, SINGLE, TRIPLE] = [quoted('"'), quoted("'"), '"""[^]*?"""'];
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;
const PATTERN = String.raw`(?<=(?:[(,=:[!&|?{;~>]|\breturn)\s{0,40})/(?![/*>])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\])+/`;

/** Comments, then texts. */
const LEXICONS: Record<Language, [string, string[]]> = {
  script: [`^#!.*|${SLASHES}`, [DOUBLE, SINGLE, quoted("`", ""), PATTERN]],
  python: ["#.*", [TRIPLE, "'''[^]*?'''", DOUBLE, SINGLE]],
  ruby: [
    String.raw`#.*|=begin[^]*?\n=end`,
    [String.raw`<<[~-]['"]?(?<end>[A-Z_]+)[^]*?\n\s*\k<end>`, DOUBLE, SINGLE, PATTERN],
  ],
  go: [SLASHES, [DOUBLE, CHARACTER, "`[^`]*`"]],
  rust: [SLASHES, [String.raw`\br(?<end>#*)"[^]*?"\k<end>`, quoted('"', ""), CHARACTER]],
  php: [`#.*|${SLASHES}`, [String.raw`<<<['"]?(?<end>\w+)[^]*?\n\s*\k<end>`, quoted('"', ""), quoted("'", "")]],
  c: [SLASHES, [TRIPLE, DOUBLE, SINGLE]],
};

/** What runs nothing, from the line on which it starts to the end of its brackets: imports, types, attributes, inline tests. */
const INERT: Record<Language, RegExp> = {
  script:
    /^\s*(?:import\b(?!\s*[(.])|export\s+(?:type\s+)?[*{]|(?:export\s+)?(?:declare\s+\w|interface\s+\w|type\s+\w+\s*[<=])|(?:const|let|var)\s[^=]+=\s*require\(|if\s*\(import\.meta\.vitest)/,
  python:
    /^\s*(?:import\s|from\s+\S+\s+import\b|__all__\b|type\s+\w+.*=|\w+ = [\w.]*(?:TypeVar|NewType|Literal)\b|if\s+(?:TYPE_CHECKING|__name__)\b)/,
  ruby: /^\s*(?:require|require_relative|include|extend)\b/,
  go: /^\s*(?:import|package|type)\b/,
  rust: /^\s*(?:#!?\[|(?:pub(?:\(\w+\))?\s+)?(?:use|extern\s+crate|type|struct|mod(?=\s+\w+;))\s)/,
  php: /^\s*(?:<\?php\s*$|(?:use|namespace|interface|declare|require|require_once|include|include_once)\b)/,
  c: /^\s*(?:#\s*(?!define)|@\w+(?:\(.*)?$|(?:import|package|typedef)\s|using\s+[\w.]+(?:\s+\w+)?;)/,
};
const RUST_TEST = /^\s*#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/;

export interface Line {
  /** With its line ending. */
  text: string;
  /** As long as `text`, with comments blank and texts filled with `TEXT`. All blank where nothing runs. */
  code: string;
  /** `code` with its texts. */
  meaning: string;
}

function depthOf(code: string): number {
  return (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
}

/** The last line of the statement that starts at `first`. */
function endOfStatement(codes: string[], first: number): number {
  const isTest = RUST_TEST.test(codes[first] ?? "");
  for (let [index, depth] = [first, 0]; index < codes.length; index += 1) {
    const code = codes[index] ?? "";
    depth += depthOf(code);
    const goesOn = isTest
      ? !/[;}]\s*$/.test(code)
      : /[=\\]\s*$/.test(code) || /^\s*[|&?:]/.test(codes[index + 1] ?? "");
    if (depth <= 0 && !goesOn) return index;
  }
  return codes.length - 1;
}

const blank = (text: string, filler = " "): string => text.replace(/[^\r\n]/g, filler);
const split = (text: string): string[] => text.split(/(?<=\n)/).filter(Boolean);

/** A file's lines, with what in them is code. It knows quotes, comments and brackets, and no grammar. */
export function linesOf(source: string, language: Language | undefined): Line[] {
  if (!language) return split(source).map((text) => ({ text, code: text, meaning: text }));
  const [comments, texts] = LEXICONS[language];
  const pattern = new RegExp(`(${comments})|${texts.join("|")}`, "g");
  const masked = (mask: (text: string) => string): string[] =>
    split(
      source.replace(pattern, (text: string, comment: string | undefined, ...rest: unknown[]) => {
        const at = Number(rest.find((value) => typeof value === "number"));
        const isDocstring =
          language === "python" &&
          /^(?:"""|''')/.test(text) &&
          /(?:^|[^(,\s]\s*\n)\s*$/.test(source.slice(Math.max(0, at - 200), at).replace(/r$/, ""));
        return comment !== undefined || isDocstring ? blank(text) : mask(text);
      }),
    );
  const codes = masked((text) => text.charAt(0) + blank(text.slice(1, -1), TEXT) + text.slice(-1));
  const meanings = masked((text) => text);
  let inertUntil = -1;
  return split(source).map((text, index) => {
    const code = codes[index] ?? "";
    if (index > inertUntil && INERT[language].test(code)) inertUntil = endOfStatement(codes, index);
    return index <= inertUntil ? { text, code: "", meaning: "" } : { text, code, meaning: meanings[index] ?? "" };
  });
}
