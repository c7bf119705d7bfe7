import { parseArgsStringToArgv } from "string-argv";
import type { PackageCommand } from "./package.js";
import { type Folder, type Table, tableAt } from "./project-folders.js";
import { checkingScript, type Scripts, type Step, stepsOf, textReached, writesOrWatches } from "./scripts.js";

const LOCKS = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};
export const NODE_LOCKS: string[] = Object.keys(LOCKS);

export function scriptsIn(manifest: Table): Scripts {
  const entries = Object.entries(tableAt(manifest, "scripts"));
  return Object.fromEntries(entries.flatMap(([name, text]) => (typeof text === "string" ? [[name, text]] : [])));
}

/** The manager that this folder names, if it names one. */
export function managerIn(folder: Folder, manifest: Table): string | undefined {
  const named = /^(npm|pnpm|yarn|bun)\b/.exec(String(manifest.packageManager))?.[1];
  return named ?? Object.entries(LOCKS).find(([file]) => folder.has(file))?.[1];
}

export interface NodePackage {
  folder: Folder;
  manifest: Table;
  scripts: Scripts;
  manager: string;
}

/** `bun test` is bun's own runner, and would pass the script by. */
export function runScript({ manager }: NodePackage, name: string): string[] {
  return name === "test" && manager !== "bun" ? [manager, "test"] : [manager, "run", name];
}

const RUN_INSTALLED: Record<string, string[]> = { pnpm: ["pnpm", "exec"], yarn: ["yarn", "run"], bun: ["bun", "run"] };
const NOT_FROM_PACKAGES = /^(?:node|bun|deno|npm|npx|pnpm|yarn|sh|bash|make|go|cargo|python3?|php)$|\//;

/** Part of a script as a command, with the package's programs in reach. `undefined` if there is no safe way. */
function runSteps(node: NodePackage, steps: Step[]): string[] | undefined {
  const [first] = steps;
  if (steps.length === 1 && first?.script) return runScript(node, first.script);
  const text = steps.map((step) => step.text).join(" && ");
  const needsShell = /[*?{~<>&|;()\\]|^\w+=/.test(text.replace(/(?<= )(?:"[^"\\]*"|'[^']*')(?= |$)/g, ""));
  if (!needsShell && !/[$`]|=["']/.test(text)) {
    const words = parseArgsStringToArgv(text);
    return NOT_FROM_PACKAGES.test(words[0] ?? "")
      ? words
      : [...(RUN_INSTALLED[node.manager] ?? ["npx", "--no", "--"]), ...words];
  }
  if (text.includes("$npm_")) return undefined;
  if (node.manager === "pnpm") return ["pnpm", "-c", "exec", text];
  // `npm exec -c` leaves its text in the environment, where an inner npx takes it for its own.
  const isOutOfReach = /\bnpx\b/.test(`${text} ${steps.map(({ script }) => textReached(node.scripts, script ?? ""))}`);
  return isOutOfReach || node.folder.upward().some((above) => above.has(".pnp.cjs"))
    ? undefined
    : ["npm", "exec", "-c", text];
}

const WATCH_OR_UPDATE =
  / (?:--watch(?:All)?(?:=true)?|--update-?[Ss]napshots?|--test-update-snapshots)(?= |$)|(?<=\b(?:jest|vitest|ava)\b[^&]*) (?:-u|--update|watch)(?= |$)/g;
const PREPARES = /^(?!.*\b(?:test|spec))(?:tsc|rm|rimraf|.*[ :](?:build|clean|compile|prepare|generate))\b/;
const NO_TESTS = /^(?:echo\b[^&|;]*(?:(?:&&|;) *exit \d+)?|exit \d+|true|:)?$/;

function testScript({ scripts }: NodePackage): string | undefined {
  return ["test", "test:unit", "test:run", "test:ci", "tests"].find(
    (name) => !NO_TESTS.test(scripts[name]?.trim() ?? ""),
  );
}

function checkOf(node: NodePackage, step: Step): PackageCommand[] {
  const writes = writesOrWatches(step.script ? textReached(node.scripts, step.script) : step.text);
  const argv = runSteps(node, [step]);
  const label = step.script ?? step.text.split(" ").find((word) => !/=|^(?:npx|node|cross-env)$/.test(word));
  return step.role === "other" || writes || !argv ? [] : [{ kind: step.role, argv, label }];
}

/**
 * A package's tests, type check and lint. A lint or type check inside the test script becomes a command of its own, so
 * that it cannot hide the tests. `isElsewhere` tells the steps that other packages' commands stand for.
 */
export function nodeCommands(node: NodePackage, isElsewhere: (text: string) => boolean): PackageCommand[] {
  const { scripts, manager } = node;
  const name = testScript(node);
  const steps = name ? stepsOf(scripts, name, manager) : [];
  const textOf = ({ script, text }: Step): string => (script ? textReached(scripts, script) : text);
  const kept = steps
    .filter((step) => step.role === "other" && !isElsewhere(textOf(step)))
    .map((step) => {
      const body = step.script && !scripts[`pre${step.script}`] ? (scripts[step.script] ?? "") : step.text;
      const calm = body.replace(WATCH_OR_UPDATE, "");
      return calm === body ? step : { role: step.role, text: calm };
    });
  const isWhole = kept.length === steps.length && kept.every((step, index) => step === steps[index]);
  const part = isWhole || kept.length === 0 ? undefined : runSteps(node, kept);
  const argv = name && kept.length > 0 ? (part ?? runScript(node, name)) : undefined;
  const kind = part && kept.every(({ text }) => PREPARES.test(text)) ? "build" : "tests";

  const inChain = part || !argv ? steps.filter((step) => !isElsewhere(textOf(step))) : [];
  const named = (["types", "lint"] as const).flatMap((role): Step[] => {
    const script = checkingScript(scripts, role);
    const isRun = steps.some((step) => step.script === script || step.text === scripts[script ?? ""]);
    return script && !isRun && !isElsewhere(scripts[script] ?? "") ? [{ role, script, text: "" }] : [];
  });
  const checks = [...inChain, ...named].flatMap((step) => checkOf(node, step));
  return argv ? [{ kind, argv }, ...checks] : checks;
}
