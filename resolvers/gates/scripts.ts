export type Scripts = Readonly<Record<string, string>>;

/** One link of a script's `&&` chain. */
export interface Step {
  text: string;
  /** The script that it runs, if it does nothing else. */
  script?: string;
  /** `other` is whatever is not known to stand alone: the tests, and what they may need. */
  role: "lint" | "types" | "other";
}

const RUNS_SCRIPT =
  /^(?:npm (?:run(?:-script)? )?|(?:pnpm|yarn) (?:run )?|bun run |node --run )(?:-s |--silent )?([\w:.-]+)(?: -s| --silent)?$/;
const RUNS_SEVERAL = /^(?:run-[sp]|npm-run-all2?) (.+)$/;
const CALLS_SCRIPTS = /\b(?:p?npm|yarn|bun run|node --run|run-[sp]|concurrently)\b/;
/** A command that runs other packages' scripts, and not this one's. */
export const IN_OTHER_PACKAGES: RegExp =
  /\b(?:(?:p?npm|yarn|bun)\b.* (?:-r|--recursive|--filter|-F|--workspaces?|-ws?|--prefix|-C|--dir|--cwd)|yarn workspaces?|lerna run|turbo|nx (?:run-many|affected)|wsrun)(?![\w-])/;
const LAUNCHER =
  /^(?:\w+=\S* |cross-env |npx (?:--no(?:-install)? )?|bunx |(?:pnpm|yarn)(?: exec)? |(?:\.\/)?node_modules\/\.bin\/)+/;

const TYPES_SCRIPT = /^(?:(?:test|check|lint)[:-])?(?:type-?checks?|types?|typescript|typings|tsc|tsd)(?:[:-]check)?$/;
const BUILD_SCRIPT = /^(?:build|compile)(?:[:-]|$)/;
const LINT_SCRIPT = /^(?:(?:test|check)[:-])?(?:(?:es|style)?lint|format|fmt|prettier|standard|xo)(?:[:-][\w:-]+)?$/;
const TYPES_TOOL = /^(?:(?:vue-tsc|tsc|tsgo)\b.*--noEmit\b|(?:tsd|tstyche|svelte-check|attw|flow check)(?: |$))/;
const LINT_TOOL =
  /^(?:eslint|xo|(?:semi|ts-)?standard|prettier|biome|oxlint|jshint|tslint|stylelint|markdownlint(?:-cli2)?|dprint|knip|publint|(?:next|deno|vp) lint|(?:node|sh|bash) (?:\S*\/)?lint\.\w+)(?: |$)/;
const WRITES_OR_WATCHES =
  /(?:^| )--(?:fix[\w-]*|write|apply(?:-unsafe)?|watch(?:All)?)(?:=true)?(?=["' ]|$)|\b(?:prettier|tsc|gofmt)\b[^&|;]* -w\b|\b(?:dprint fmt|nodemon|lint-staged)\b/;

/** The script's links, or `undefined` if they do not stand alone: it branches, pipes, or changes the shell's state. */
function linksOf(script: string): string[] | undefined {
  const bare = script.replace(/"(?:\\.|[^"\\])*"|'[^']*'/g, (quoted) => "_".repeat(quoted.length));
  const isPlain = !/[|;()`&\n]/.test(bare.replaceAll("&&", "")) && !/(?:^|&&) *(?:cd|export|set|source|\.) /.test(bare);
  if (!isPlain || script.includes("$npm_")) return undefined;
  let offset = 0;
  return bare.split("&&").map(({ length }) => {
    offset += length + 2;
    return script.slice(offset - length - 2, offset - 2).trim();
  });
}

function matching(scripts: Scripts, word: string): string[] {
  const [, prefix, stars] = /^([\w:.-]*)(\*{1,2})$/.exec(word) ?? [];
  if (!prefix) return Object.hasOwn(scripts, word) ? [word] : [];
  const fits = (name: string): boolean => stars === "**" || !name.slice(prefix.length).includes(":");
  return Object.keys(scripts).filter((name) => name.startsWith(prefix) && fits(name));
}

/** The scripts that a link runs, if that is all that it does. */
function scriptsRunBy(scripts: Scripts, link: string): string[] {
  const one = RUNS_SCRIPT.exec(link)?.[1];
  if (one) return matching(scripts, one);
  const words = RUNS_SEVERAL.exec(link)?.[1]?.replace(/["']/g, "").split(/ +/) ?? [];
  const named = words.filter((word) => !word.startsWith("-")).map((word) => matching(scripts, word));
  return words.includes("--") || named.some((names) => names.length === 0) ? [] : named.flat();
}

function withHooks(scripts: Scripts, name: string): string[] {
  return [`pre${name}`, name, `post${name}`].filter((hook) => Object.hasOwn(scripts, hook));
}

/** The scripts that these words name, and those that they run in turn. */
export function scriptsReached(scripts: Scripts, words: string[]): string[] {
  const named = (word: string): string[] => matching(scripts, word).flatMap((name) => withHooks(scripts, name));
  const reached = new Set(words.flatMap(named));
  for (const name of reached) {
    const runners = (scripts[name] ?? "")
      .split(/&&|[|;]/)
      .filter((link) => CALLS_SCRIPTS.test(link) && !IN_OTHER_PACKAGES.test(link));
    for (const word of runners.flatMap((link) => link.replace(/\bnpm:/g, "").split(/[\s"']+/))) {
      for (const next of named(word)) reached.add(next);
    }
  }
  return [...reached];
}

/** All that a script may run, as one text. */
export function textReached(scripts: Scripts, name: string): string {
  return scriptsReached(scripts, [name])
    .map((reached) => scripts[reached])
    .join(" && ");
}

export function writesOrWatches(text: string): boolean {
  return WRITES_OR_WATCHES.test(text);
}

function roleOfScript(name: string): Step["role"] {
  if (TYPES_SCRIPT.test(name)) return "types";
  return LINT_SCRIPT.test(name) ? "lint" : "other";
}

function roleOfCommand(text: string): Step["role"] {
  const command = text.replace(LAUNCHER, "");
  if (TYPES_TOOL.test(command)) return "types";
  return LINT_TOOL.test(command) ? "lint" : "other";
}

/** What running a script comes to. A script that it calls is opened only if a lint or a type check is inside. */
export function stepsOf(scripts: Scripts, name: string, manager: string, callers: string[] = []): Step[] {
  const call = (script: string): Step[] => {
    const whole: Step = { text: `${manager} run ${script}`, script, role: roleOfScript(script) };
    if (whole.role !== "other" || callers.includes(script)) return [whole];
    // Within a build, a script named `tsc` or `types` writes what the next links need.
    const inner = stepsOf(scripts, script, manager, [...callers, script]).map(
      (step): Step =>
        BUILD_SCRIPT.test(script) && step.role === "types" && step.script ? { ...step, role: "other" } : step,
    );
    return inner.some(({ role }) => role !== "other") ? inner : [whole];
  };
  const chains = withHooks(scripts, name).map((hook) => ({ hook, links: linksOf(scripts[hook] ?? "") }));
  return chains.flatMap(({ hook, links }): Step[] => {
    if (!links) return [{ text: scripts[hook] ?? "", role: "other" }];
    return links.flatMap((text) => {
      const called = scriptsRunBy(scripts, text);
      return called.length > 0 ? called.flatMap(call) : [{ text, role: roleOfCommand(text) }];
    });
  });
}

/** The script by which a package checks its types or its style, and writes nothing. */
export function checkingScript(scripts: Scripts, role: "lint" | "types"): string | undefined {
  const names = Object.keys(scripts);
  const candidates =
    role === "types"
      ? names.filter((name) => TYPES_SCRIPT.test(name))
      : ["lint", "lint:check", "lint:ci", "check:lint", "test:lint", "eslint"].filter((name) => names.includes(name));
  return candidates.find((name) => {
    const text = textReached(scripts, name);
    // A script named `types` or `tsc` often writes the declarations.
    const checks = role === "lint" || /check|test|lint|tsd/.test(name) || roleOfCommand(text) === "types";
    return checks && !writesOrWatches(text);
  });
}
