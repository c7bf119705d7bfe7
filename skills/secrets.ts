/** Hides the secrets of one exchange behind numbered marks, and can put them back in the reply. */
interface SecretMask {
  hide(text: string): string;
  restore(text: string): string;
}

/** Keeps the search for repeats linear in the text. */
const MOST_REPEATED = 50;
const MARK = /\[SECRET_(\d{1,9})\]/g;

/** In a text that travels as JSON, a line starts after the two characters `\n`. */
const WORD_EDGE = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

/** Tokens that announce themselves. Each starts at a word's edge, so a long word is scanned once. */
const TOKEN_SHAPES = [
  String.raw`sk-(?=[\w-]{0,80}\d)[\w-]{20,}`,
  String.raw`sk-(?:ant|proj)-[\w-]{12,}`,
  String.raw`(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|sbp|sb_secret|shp(?:at|ca|pa|ss)|dop_v1|lin_api)_\w{16,}`,
  "(?:npm|hf|gsk|r8)_[A-Za-z0-9]{30,}",
  String.raw`(?:glpat|xox[a-z]|xapp|xai|GOCSPX)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`,
  String.raw`(?:AIza|pypi-AgE|ya29\.)[\w-]{30,}`,
  String.raw`A[KS]IA[A-Z0-9]{16}\b`,
  String.raw`SG\.[\w-]{16,32}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
  String.raw`\d{8,10}:AA[\w-]{30,}`,
];

const SECRET_NAME =
  "(?:pass(?:word|wd|phrase|wort)|[_.-]p(?:ass|wd)|secret(?:[_-]?key(?:[_-]?base)?)?|token|(?:api|access|account|private|signing|encryption|master|service[_-]?role|app)[ _-]?key|contraseña|senha|mot de passe|пароль|密码|密钥|パスワード)";

interface Rule {
  /** The secret is the end of the match, in the group `secret`. */
  pattern: RegExp;
  accepts?(secret: string): boolean;
}

/** Code is full of `token = getToken()` and `password: string`; those name a secret and do not hold one. */
function isLiteral(value: string): boolean {
  const isReference = /^[$%<{[*/~]|[([<]|^[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_]\w*)+!?$/.test(value);
  return !isReference && /[\d@#$%^&*+]/.test(value) && !/^\d{1,5}$/.test(value);
}

function isFilledIn(value: string): boolean {
  return !/^(?:\$[{(A-Z_]|[<{[*]|%s)/.test(value);
}

let rules: Rule[] | undefined;

function secretRules(): Rule[] {
  const rule = (source: string, flags: string, accepts?: Rule["accepts"]): Rule => ({
    pattern: new RegExp(source, flags),
    accepts,
  });
  const assigned = String.raw`${SECRET_NAME}\\?["']?[ \t]{0,8}(?:=>|:=|[:=：]|是|は| (?:is|ist|es|est|é) )[ \t]{0,8}`;
  rules ??= [
    rule(
      String.raw`(?<secret>-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----(?:[^-]{1,8000}-----END [A-Z ]{1,44}-----|(?:(?:\\n|\s){1,80}[\w+/=:,-]{8,}){0,400}))`,
      "g",
    ),
    rule(`${WORD_EDGE}(?<secret>${TOKEN_SHAPES.join("|")})`, "g"),
    rule(String.raw`://[^\s:/@]{0,80}:(?!\d{1,5}[?#])(?<secret>[^\s/]{1,200})(?=@[\w[])`, "g", isFilledIn),
    rule(String.raw`(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/(?<secret>[\w/-]{20,})`, "g"),
    rule(
      String.raw`(?:Bearer|Authorization\\?["']?: ?\\?["']?(?:Basic|Token)) (?<secret>[\w.~+/=-]{12,})`,
      "gi",
      (value) => /\d|=$|[a-z][A-Z]{2}/.test(value),
    ),
    rule(
      String.raw`${assigned}\\?["'\x60](?<secret>[^\s"'\x60\\][^\n"'\x60\\]{3,100}(?=\\?["'\x60])|[^\s"'\x60\\]{4,})`,
      "gi",
      isFilledIn,
    ),
    rule(
      String.raw`(?:[A-Z]_|PG|${WORD_EDGE})(?:PASS(?:WORD|WD)?|SECRET|TOKEN|API_?KEY)=(?<secret>[^\s"'\x60\\;&]{4,})`,
      "g",
      isFilledIn,
    ),
    rule(
      String.raw`(?:${assigned}|--(?:password|token|api-key|secret) )(?<secret>[!#-&(*+\-./0-:<-[\]-_a-{~]{6,})`,
      "gi",
      isLiteral,
    ),
    // A keyword argument, `connect(password=given)`, ends in a bracket or a comma.
    rule(
      String.raw`pass(?:word|wd)=(?<secret>[a-z]{6,64})(?=[\s&;"']|\\n|$)`,
      "gi",
      (value) => !/pass|pw/i.test(value),
    ),
    rule(String.raw`[A-Z]_KEY=(?<secret>[\w+/=-]{12,})`, "g", (value) => /\d[A-Za-z]/.test(value)),
    rule(String.raw`(?:mysql|mariadb)(?:dump)? [^\n]{0,200}?(?<= )-p(?<secret>[^\s"'\\]{3,})`, "g", isFilledIn),
    rule(String.raw`curl [^\n]{0,200}?(?:-u|--user) \\?["']?[^\s:]{1,80}:(?<secret>[^\s"'\\]{3,})`, "g", isFilledIn),
  ];
  return rules;
}

/** `known` holds secrets that have no shape to be found by, such as the key in the settings. */
export function secretMask(known: readonly (string | undefined)[] = []): SecretMask {
  const marks = new Map<string, string>();
  const secrets = new Map<string, string>();
  let last = 0;
  const markFor = (secret: string): string => {
    const mark = marks.get(secret) ?? `[SECRET_${++last}]`;
    marks.set(secret, mark);
    secrets.set(mark, restore(secret));
    return mark;
  };
  const restore = (text: string): string => text.replace(MARK, (mark) => secrets.get(mark) ?? mark);
  const apply = (text: string, { pattern, accepts }: Rule): string =>
    text.replace(pattern, (match: string, secret: string) =>
      (accepts?.(secret) ?? true) ? match.slice(0, -secret.length) + markFor(secret) : match,
    );
  const hideKnown = (text: string, secret: string | undefined): string =>
    secret && secret.length >= 8 ? text.replaceAll(secret, () => markFor(secret)) : text;
  const hide = (text: string): string => {
    // A text may have been masked once already, and its marks must not come to stand for other secrets.
    for (const [, number] of text.matchAll(MARK)) last = Math.max(last, Number(number));
    const masked = secretRules().reduce(apply, known.reduce(hideKnown, text));
    // A password is known by the words before it, and may be quoted again without them.
    return [...marks.keys()].slice(0, MOST_REPEATED).reduce(hideKnown, masked);
  };
  return { hide, restore };
}

export function isSecretMark(text: string): boolean {
  return /^\[?SECRET_\d+\]?$/.test(text);
}

export function findSecrets(text: string): string[] {
  const { hide, restore } = secretMask();
  return (hide(text).match(MARK) ?? []).map(restore);
}

/** A copy of plain data, with each string in it changed. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as Value;
}

/** Text or plain data, fit for a log or a record. */
export function maskSecrets<Value>(value: Value, known?: readonly (string | undefined)[]): Value {
  const { hide } = secretMask(known);
  // Twice, since a later string may be the one that shows an earlier one's word to be a secret.
  return typeof value === "string" ? mapStrings(value, hide) : mapStrings(mapStrings(value, hide), hide);
}
