import { isTestConfiguration } from "../runners/test-files.js";
import type { Gate } from "./gate.js";
import { tableAt, tableIn } from "./project-folders.js";

type Kind = Gate["kind"];

/** Something in a file that steers one kind of gate. With no name, it is the whole file. */
export interface Setting {
  kind: Kind;
  name?: string;
  value: unknown;
}

const WHOLE_FILES: [Kind, Pick<RegExp, "test">][] = [
  ["tests", { test: isTestConfiguration }],
  ["types", /^(?:\.?mypy\.ini|pyrightconfig\.json|phpstan[\w.-]*\.neon(?:\.dist)?|\.flowconfig)$/],
  [
    "lint",
    /^(?:(?:eslint|xo|stylelint)\.config\.\w+|\.(?:eslint|oxlint|stylelint|jshint)rc(?:\.\w+)?|\.(?:eslint|prettier|stylelint)ignore|biome\.jsonc?|\.?(?:ruff|clippy)\.toml|\.flake8|\.golangci\.\w+|\.rubocop\.yml)$/,
  ],
];

const STRICTNESS = [
  ...["strict", "strictNullChecks", "strictFunctionTypes", "strictPropertyInitialization", "noImplicitAny"],
  ...["noImplicitReturns", "noUncheckedIndexedAccess", "noUnusedLocals", "noUnusedParameters", "noCheck", "checkJs"],
  ...["exactOptionalPropertyTypes", "useUnknownInCatchVariables", "skipLibCheck"],
];

/** Files with other jobs too, and the dotted keys by which they steer a gate. */
const KEYS: [RegExp, Partial<Record<Kind, string[]>>][] = [
  [
    /^package\.json$/,
    { tests: ["jest", "mocha", "ava", "tap", "c8", "nyc"], lint: ["eslintConfig", "eslintIgnore", "xo", "standard"] },
  ],
  [/^pyproject\.toml$/, { tests: ["tool.pytest"], types: ["tool.mypy", "tool.pyright"], lint: ["tool.ruff"] }],
  [/^Cargo\.toml$/, { tests: ["lib.test", "lib.doctest", "package.autotests"], lint: ["lints", "workspace.lints"] }],
  [
    /^[jt]sconfig[\w.-]*\.json$/,
    { types: ["extends", "include", "exclude", "files", ...STRICTNESS.map((flag) => `compilerOptions.${flag}`)] },
  ],
];

const section = (name: string): RegExp => new RegExp(String.raw`^\[${name}[^\]]*\](?:\n(?!\[).*)*`, "gm");
/** The same, for files that are read as text. */
const PASSAGES: [RegExp, Kind, RegExp][] = [
  [
    /^(?:setup\.cfg|tox\.ini)$/,
    "tests",
    /^(?:addopts|testpaths|python_(?:files|classes|functions)|norecursedirs)\b.*(?:\n[ \t].*)*/gm,
  ],
  [/^(?:setup\.cfg|tox\.ini)$/, "types", section("mypy")],
  [/^(?:setup\.cfg|tox\.ini)$/, "lint", section("flake8")],
  [
    /^conftest\.py$/,
    "tests",
    /^(?:collect_ignore|def pytest_(?:collection|ignore|runtest|sessionfinish)).*(?:\n[ \t].*)*/gm,
  ],
  [/^\.npmrc$/, "tests", /^(?:script-shell|ignore-scripts|node-options)\b.*/gm],
  [/^(?:GNUm|M|m)akefile$/, "tests", /^(?:test|check) *:.*(?:\n\t.*)*/gm],
  [/^vite\.config\.m?[jt]s$/, "tests", /\btest: ?\{[^}]{0,2000}/g],
];

/** The same settings in the same order, whatever the file holds and whether or not it is there. */
export function settingsIn(file: string, content: string | undefined): Setting[] {
  const text = content?.replaceAll("\r\n", "\n");
  const keys = KEYS.find(([pattern]) => pattern.test(file))?.[1] ?? {};
  const table = tableIn(file, text);
  const valueAt = (key: string[]): unknown => tableAt(table, ...key.slice(0, -1))[key.at(-1) ?? ""];
  return [
    ...WHOLE_FILES.filter(([, pattern]) => pattern.test(file)).map(([kind]) => ({ kind, value: text })),
    ...(["tests", "types", "lint"] as const).flatMap((kind) =>
      (keys[kind] ?? []).map((name) => ({ kind, name, value: valueAt(name.split(".")) })),
    ),
    ...PASSAGES.filter(([pattern]) => pattern.test(file)).map(([, kind, passage]) => ({
      kind,
      value: text?.match(passage)?.join("\n").trim(),
    })),
  ];
}

export function steersGates(file: string): boolean {
  return settingsIn(file, undefined).length > 0;
}

export function onlySteersGates(file: string): boolean {
  return WHOLE_FILES.some(([, pattern]) => pattern.test(file));
}
