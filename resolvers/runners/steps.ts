import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod";
import type { Runner } from "./runner.js";
import { jsonLines, textOf } from "./sessions.js";

export interface Script {
  /** The commands that it comes down to, in their order. */
  steps: string[];
  /** Everything that was read on the way. */
  text: string;
}

const DEEPEST = 6;
const manifestSchema = z.object({ scripts: z.record(z.string(), z.coerce.string()) });
const PACKAGE_SCRIPT =
  /^(?:(?:npm|pnpm|yarn|composer)(?: -\S+)*(?: run(?:-script)?)?|bun run|node --run)(?: -\S+)* ([\w:.-]+)/;
const SHELL = /^(?:(?:ba|z|da)?sh -\w*c |npm exec -c$|pnpm -c exec$)/;
const OTHER_PACKAGES = /\s(?:-r|--recursive|--filter|-F|-ws?|--workspaces?|--prefix|-C)\b/;

function packageScripts(step: string, cwd: string): string[] | undefined {
  const given = PACKAGE_SCRIPT.exec(step)?.[1];
  if (!given || OTHER_PACKAGES.test(step.split(" -- ")[0] ?? "")) return undefined;
  const name = given === "t" ? "test" : given;
  const manifest = textOf(join(cwd, step.startsWith("composer") ? "composer.json" : "package.json"));
  const scripts = jsonLines(manifest.replace(/\s/g, " ").trim(), manifestSchema)[0]?.scripts ?? {};
  return Object.hasOwn(scripts, name)
    ? [`pre${name}`, name, `post${name}`].flatMap((key) => scripts[key] ?? [])
    : undefined;
}

function recipeOf(target: string, makefile: string): string[] | undefined {
  const rule = makefile
    .replace(/\\\n/g, " ")
    .split(/\n(?![\t\n#])/)
    .find((block) => /^([^:=\n]*):(?!=)/.exec(block)?.[1]?.trim().split(/\s+/).includes(target));
  if (!rule) return undefined;
  const [head = "", ...lines] = rule.split("\n");
  const needs = head.replace(/^[^:]*:+|#.*/g, "").match(/\S+/g) ?? [];
  const commands = lines.map((line) =>
    line.replace(/^\s*[@+-]*/, "").replace(/\$[({](\w+)[)}]/g, (_, name) => name.toLowerCase()),
  );
  return [...needs.map((need) => `make ${need}`), ...commands];
}

function shellScript(step: string, cwd: string): string | undefined {
  const named = /^(?:(?:ba|z|da)?sh (?:-\w+ )*)?(\S+)/.exec(step)?.[1] ?? "";
  const file = resolve(cwd, named);
  try {
    const stat = statSync(file);
    const text = stat.isFile() && stat.size < 100_000 ? textOf(file) : "";
    return named.endsWith(".sh") || /^#!.*\b(?:ba|z|da)?sh\b/.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** Follows a command through package scripts, makefiles and shell scripts, as far as their text tells. */
export function scriptOf(argv: string[], cwd: string): Script {
  const read: string[] = [];
  const expand = (text: string, depth: number): string[] => {
    read.push(text);
    const steps = text.replace(/\\\n/g, " ").split(/&&|\|\||[;\n]/);
    return steps.flatMap((part) => {
      const step = part.trim();
      if (/^(?:$|#|(?:fi|done|esac|exit|set)\b|[})])/.test(step)) return [];
      const makefile = /^make\b/.test(step) ? textOf(join(cwd, "Makefile")) : "";
      read.push(makefile);
      const target = step.split(/\s+/).findLast((word) => /^\w[\w.-]*$/.test(word)) ?? "";
      const inner = packageScripts(step, cwd) ?? recipeOf(target, makefile) ?? [shellScript(step, cwd) ?? []].flat();
      return inner.length > 0 && depth < DEEPEST ? inner.flatMap((line) => expand(line, depth + 1)) : [step];
    });
  };
  const isShell = SHELL.test([basename(argv[0] ?? ""), ...argv.slice(1, 3)].join(" "));
  const steps = expand(
    isShell ? (argv[argv.includes("exec") ? 3 : 2] ?? "") : argv.map((word) => word.replace(/[&|;\n]/g, " ")).join(" "),
    0,
  );
  return { steps, text: read.join("\n") };
}

const RUNS_NO_TEST =
  /^(?:npx |pnpm exec )?(?:echo|rm|rimraf|cd|cat|eslint|prettier|xo|standard|biome|oxlint|stylelint|tsc|tsd|ruff|flake8|mypy|black|codecov|(?:nyc|c8|coverage) (?:report|check-coverage|html|xml)|go (?:vet|tool)|cargo (?:clippy|fmt))\b/;
const STOPS_AT_RED_PACKAGE =
  /\bturbo\b(?!.*--continue)|\blerna run\b(?!.*--no-bail)|\byarn workspaces\b|\b(?:run-[sp]|npm-run-all)\b(?!.* (?:-c|--continue-on-error)\b)|\s--bail\b/;

/** Whether a command that failed may have tests behind the failure. `started` counts the runners that were heard. */
export function mayHideTests({ steps }: Script, started: number, runners: Runner[]): boolean {
  if (steps.some((step) => STOPS_AT_RED_PACKAGE.test(step))) return true;
  const work = steps.filter((step) => !RUNS_NO_TEST.test(step));
  const places = work.flatMap((step, index) => (runners.some((runner) => runner.step.test(step)) ? index : []));
  if (places.length === 0) return work.length > started;
  return places.length > started || places.at(-1) !== work.length - 1;
}
