import { type Language, type Line, TEXT } from "./syntax.js";

/** A line as it would be after one small change. */
interface Edit {
  text: string;
  change: string;
  /** The lower, the more it says about the tests, and the surer it is to build. */
  rank: number;
}

interface Rule {
  /** Matched against the line's code. What it matches is replaced. */
  find: RegExp;
  to(found: string, language: Language): string | undefined;
  /** In place of "`a` to `b`". `{}` stands for what was found. */
  says?: string;
  only?: Language[];
}

const swap =
  (pairs: Record<string, string>): Rule["to"] =>
  (found) =>
    pairs[found];
const negated = (found: string, language: Language): string =>
  language === "python" ? `not (${found})` : `!(${found})`;
const NOTHING: Partial<Record<Language, string>> = { script: "undefined", python: "None", ruby: "nil", php: "null" };
/** Whole brackets, three deep, or anything else. */
const BALANCED = String.raw`(?:[^()[\]{};\r\n]|[([{](?:[^()[\]{}]|[([{](?:[^()[\]{}]|[([{][^()[\]{}]*[)\]}])*[)\]}])*[)\]}])`;
const returned = (value: string): RegExp =>
  new RegExp(String.raw`(?<=\breturn )(?=\S)${value}(?<![\s,.?:&|+=>-])(?=\s*(?:[;}]|$))`, "g");
const STRING = `["'\`](?=${TEXT}|["'\`])${TEXT}*["'\`]`;
const marked = (found: string): string => `${found.charAt(0)}XX${found.slice(1)}`;

const EMPTIED = "the function made to do nothing";

/** A Go function's head, followed by a return of its results' zero values. */
function withZeroReturn(head: string): string | undefined {
  const results = /^func (?:\([^()]*\) )?\w+(?:\[.*?\])?\((?:[^()]|\([^()]*\))*\) (.*?) ?\{$/.exec(head)?.[1];
  if (results === undefined) return undefined;
  const types = results
    .replace(/^\((.*)\)$/, "$1")
    .split(", ")
    .filter(Boolean);
  const isNamed = types.some((type) => /^(?!chan )\w+ /.test(type));
  return `${head} if true { return ${isNamed ? "" : types.map((type) => `*new(${type})`).join(", ")} };`;
}

/** A Rust function's head, followed by a return of its type's default. A `Result` has none of its own. */
function withDefaultReturn(head: string): string {
  const isResult = /^ -> [\w:]*Result\b/.test(head.replace(/^[^(]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/, ""));
  return `${head} if true { return ${isResult ? "Ok(Default::default())" : "Default::default()"}; }`;
}

/** A spaced `<` is a comparison, and an unspaced one a type's. Formatters make that nearly always true. */
const RULES: Rule[] = [
  { find: /(?<![=!<>])[=!]==?(?![=>])/g, to: swap({ "==": "!=", "!=": "==", "===": "!==", "!==": "===" }) },
  { find: /(?<= )[<>]=?(?= )|(?<=\w)[<>]=(?=\w)/g, to: swap({ "<": "<=", "<=": "<", ">": ">=", ">=": ">" }) },
  {
    find: /(?<=[\w)\]] )(?:[-+/%]|[-+*]=|\*(?! (?:const|as)\b))(?= )|(?<=[\w)\]])(?<!\de)[-+](?=[\w(])/g,
    to: swap({ "+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "+=": "-=", "-=": "+=", "*=": "/=" }),
  },
  {
    find: new RegExp(String.raw`(?<=\bif \()${BALANCED}+(?=\))`, "g"),
    to: negated,
    says: "the condition {} negated",
    only: ["script", "php", "c"],
  },
  { find: /(?<=^\s*(?:el)?if ).+(?=:\s*$)/g, to: negated, says: "the condition {} negated", only: ["python"] },
  {
    find: /(?<=\bif (?:[^;]+; )?)(?!let )[^;{]+(?= \{(?:\s*$| ))/g,
    to: negated,
    says: "the condition {} negated",
    only: ["go", "rust"],
  },
  { find: /\b(?:if|unless)\b/g, to: swap({ if: "unless", unless: "if" }), only: ["ruby"] },
  { find: /(?<=[\w)\]"'] |^\s+)(?:&&|\|\|)(?=\s)/g, to: swap({ "&&": "||", "||": "&&" }) },
  {
    find: /\b(?:and|or|is not|not in)\b/g,
    to: swap({ and: "or", or: "and", "is not": "is", "not in": "in" }),
    only: ["python", "ruby"],
  },
  {
    find: /(?<![\w.$])(?:true|false|True|False)\b/g,
    to: swap({ true: "false", false: "true", True: "False", False: "True" }),
  },
  {
    find: /\b(?:min|max|floor|ceil|some|every|any|all)(?=\()/g,
    to: swap({
      min: "max",
      max: "min",
      floor: "ceil",
      ceil: "floor",
      some: "every",
      every: "some",
      any: "all",
      all: "any",
    }),
  },
  {
    find: /(?<![\w$]|[^.]\.|\de[-+]|; )\d{1,15}(?![\w]|\.[a-z])/g,
    to: (found) => (/^0\d/.test(found) ? undefined : String(Number(found) + 1)),
  },
  {
    find: new RegExp(
      String.raw`(?<=(?:\breturn |=> |^\s*(?:Ok\(|Some\()?)(?:f|format!\(|fmt\.Sprintf\(|String::from\()?)${STRING}(?!\s*:)`,
      "g",
    ),
    to: marked,
    says: "the text {} changed",
  },
  {
    find: returned(`${BALANCED}+`),
    to: (found, language) => (/^(?:null|undefined|None|nil)$/.test(found) ? "1" : NOTHING[language]),
    says: "the returned {} replaced",
    only: ["script", "python", "ruby", "php"],
  },
  { find: /(?<=\b(?:if|while|return) \(?|[&|=] )(?:!(?=[\w($])|not )/g, to: () => "", says: "the negation removed" },
  {
    find: new RegExp(
      String.raw`(?<=^\s+)(?!return\b|super\b|if\b|while\b|for\b)(?:await )?[\w$.>:-]+\(${BALANCED}*\);(?=\s*$)`,
      "g",
    ),
    to: () => ";",
    says: "the call {} removed",
  },
  {
    find: new RegExp(String.raw`(?<=^\s+)(?:await )?[\w.]+\(${BALANCED}*\)(?=\s*$)`, "g"),
    to: (_, language) => NOTHING[language] ?? "",
    says: "the call {} removed",
    only: ["python", "ruby", "go"],
  },
  {
    find: new RegExp(String.raw`(?<=(?:= |\w\(|, |: ))(?<!\b(?:require|import)\()${STRING}(?!\s*:)`, "g"),
    to: marked,
    says: "the text {} changed",
  },
  // What is left is for code that only passes values on, where nothing above is found.
  {
    find: new RegExp(String.raw`(?<=\) => |\w => )(?!\{|void\b)${BALANCED}+(?<![\s,])(?=;|\s*$)`, "g"),
    to: () => "undefined",
    says: "the returned {} replaced",
    only: ["script"],
  },
  {
    find: /(?<=^\s*|\{ )return(?= [^\r\n]*[([{]\s*$)/g,
    to: (_, language) => (language === "script" ? "return undefined &&" : `return ${NOTHING[language]} and`),
    says: "the returned value replaced",
    only: ["script", "python", "ruby", "php"],
  },
  {
    find: /(?<=^\s*def )[^=;\r\n]*[\w)?!](?=\s*$)/g,
    to: (found) => `${found}; return nil`,
    says: EMPTIED,
    only: ["ruby"],
  },
  { find: /(?<==> |\breturn |^\s*)None(?=[,;]?\s*$)/g, to: () => "Some(Default::default())", only: ["rust"] },
  { find: /(?<!const )\bfn \w.*?\{(?=\s)/gs, to: withDefaultReturn, says: EMPTIED, only: ["rust"] },
  { find: /^func .*? \{(?=\s)/g, to: withZeroReturn, says: EMPTIED, only: ["go"] },
  { find: returned(`${BALANCED}+`), to: (found) => `!(${found})`, says: "the returned {} negated", only: ["c"] },
  {
    find: returned(`${BALANCED}+`),
    to: (found) => `(${found}) + 1`,
    says: "1 added to the returned {}",
    only: ["c"],
  },
  { find: returned(`${BALANCED}+`), to: () => "null", says: "the returned {} replaced", only: ["c"] },
];

const LONGEST_SHOWN = 60;

/** The start of some code, as a span. `goesOn` says that more lines follow. */
export function shownCode(code: string, goesOn = false): string {
  const text = code.trim().replaceAll("`", "'");
  return `\`${text.slice(0, LONGEST_SHOWN)}${goesOn || text.length > LONGEST_SHOWN ? " …" : ""}\``;
}

export function editsOf({ text, code }: Line, language: Language): Edit[] {
  return RULES.flatMap(({ find, to, says, only }, rank) => {
    if (only && !only.includes(language)) return [];
    return [...code.matchAll(find)].flatMap(({ 0: { length }, index }) => {
      const found = text.slice(index, index + length);
      const put = to(found, language);
      if (put === undefined || put === found) return [];
      return [
        {
          text: text.slice(0, index) + put + text.slice(index + length),
          change: says?.replace("{}", () => shownCode(found)) ?? `\`${found}\` to \`${put}\``,
          rank,
        },
      ];
    });
  });
}

const LONGEST_HEAD = 20;

/** For a Rust function whose head runs on from the first of these lines: the edit of the whole head, and its length. */
export function editsOfLongHead(lines: Line[], from: number, language: Language): (Edit & { length: number })[] {
  if (language !== "rust" || !/\bfn \w[^{;]*$/.test(lines[from]?.code ?? "")) return [];
  const next = lines.slice(from, from + LONGEST_HEAD);
  const head = next.slice(0, next.findIndex(({ code }) => /[{;]\s*$/.test(code)) + 1);
  const joined = (part: keyof Line): string => head.map((line) => line[part]).join("");
  return editsOf({ text: joined("text"), code: joined("code"), meaning: joined("meaning") }, language)
    .filter(({ change }) => change === EMPTIED)
    .map((edit) => ({ ...edit, length: head.length }));
}
