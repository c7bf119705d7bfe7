import { join, resolve } from "node:path";
import * as z from "zod";
import { foldersUpward, fromRoot } from "../project-root.js";
import type { Runner } from "./runner.js";
import { type Heard, type HeardTest, jsonLines, namesIn, type Session, textOf } from "./sessions.js";

const adapt: string = String.raw`
if (args[0] !== "test" || args.some((word) => /^--?(?:c|list|h|help)(?:=|$)/.test(word))) return;
// Benchmarks are run alone by naming no test, which is then no fault.
if ([/^--?bench(?:=|$)/, /^--?run(?:=|$)/].every((flag) => args.some((word) => flag.test(word)))) return;
let rest = args.slice(1);
if (chosen) {
  const moduleOf = (folder) => fs.existsSync(path.join(folder, "go.mod")) || folder === path.dirname(folder) ? folder : moduleOf(path.dirname(folder));
  const folderOf = (test) => path.join(plan.root, test.id.split("::")[1]);
  const own = chosen.filter((test) => fs.existsSync(folderOf(test)) && (fs.existsSync("go.work") || moduleOf(folderOf(test)) === moduleOf(process.cwd())));
  if (own.length === 0) return { skip: true };
  const packages = [...new Set(own.map(folderOf))].map((folder) => "./" + path.relative(".", folder));
  rest = rest.flatMap((word, index) => (word.endsWith("...") && !/coverpkg/.test(word + rest[index - 1]) ? packages.splice(0) : word));
  const names = new Set(own.map((test) => test.name.split("/")[0]));
  if (!own.some((test) => test.isLoad)) rest.unshift("-run=^(" + [...names].join("|") + ")$");
}
if (args.includes("-json")) return { args: ["test", ...rest] };
const isNoise = (text) => !args.includes("-v") && /^\s*(?:=== |--- (?:PASS|SKIP))/.test(text);
return { args: ["test", "-json", ...rest], show: ({ Output = "" }) => (isNoise(Output) ? "" : Output) };
`;

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().default(""),
  Test: z.string().default(""),
  Output: z.string().default(""),
});

/** A test or, under the empty name, its package. */
interface Told {
  action?: string;
  output: string;
}

const STATUS: Record<string, HeardTest["status"]> = { pass: "passed", skip: "skipped" };

function packagesIn(text: string): { packages: Map<string, Map<string, Told>>; buildOutput: string } {
  const packages = new Map<string, Map<string, Told>>();
  const told = (name: string, test: string): Told => {
    const tests = packages.get(name) ?? new Map<string, Told>();
    const entry = tests.get(test) ?? { output: "" };
    packages.set(name, tests.set(test, entry));
    return entry;
  };
  // Before Go 1.24, what the compiler says is not JSON.
  let buildOutput = text.replace(/^\{.*\n/gm, "");
  for (const [, name = ""] of buildOutput.matchAll(/^FAIL\t(\S+) \[/gm)) told(name, "").action = "fail";
  for (const { Action, Package, Test, Output } of jsonLines(text, eventSchema)) {
    if (Package === "") buildOutput += Output;
    else if (Action === "output") told(Package, Test).output += Output;
    // With `-count`, one failure stands.
    else if (/^(?:pass|fail|skip)$/.test(Action) && told(Package, Test).action !== "fail")
      told(Package, Test).action = Action;
  }
  return { packages, buildOutput };
}

function folderOf(name: string, cwd: string, root: string): string {
  const modules = foldersUpward(cwd, root).flatMap((folder) => {
    const used = textOf(join(folder, "go.work")).match(/(?<=\s)\.\S*/g) ?? [];
    return [folder, ...used.map((path) => resolve(folder, path))];
  });
  const holders = modules.flatMap((folder) => {
    const module = /^module\s+"?([^\s"]+)/m.exec(textOf(join(folder, "go.mod")))?.[1];
    return module && `${name}/`.startsWith(`${module}/`) ? { folder, rest: name.slice(module.length) } : [];
  });
  const [nearest] = holders.sort((a, b) => a.rest.length - b.rest.length);
  return nearest ? join(nearest.folder, nearest.rest) : cwd;
}

function declaredIn(folder: string): Map<string, string> {
  const files = namesIn(folder).flatMap((name) => (name.endsWith("_test.go") ? join(folder, name) : []));
  return new Map(
    files.flatMap((file) =>
      [...textOf(file).matchAll(/^[ \t]*func ((?:Test(?!Main\b)|Example|Fuzz)\w*)\(/gm)].map(([, name = ""]) => [
        name,
        file,
      ]),
    ),
  );
}

function failureIn(output: string, folder: string): Pick<HeardTest, "kind" | "message" | "stack"> {
  const own = output.replace(/^\s*(?:=== [A-Z]+ |--- [A-Z]+: |FAIL\b|exit status \d|\[signal ).*\n/gm, "");
  return {
    kind: /^(?:panic|fatal error): /m.test(own) ? "error" : "assertion",
    message: own.replace(/^goroutine \d[\s\S]*|^ +\S+\.go:\d+: /gm, ""),
    stack: own.replace(/^ +(?=[^\s/]+\.go:\d)/gm, () => `${folder}/`),
  };
}

function read({ text, cwd, complete }: Session, root: string): Heard {
  const { packages, buildOutput } = packagesIn(text);
  let isWhole = complete && (packages.size > 0 || buildOutput.trim() === "");
  const tests = [...packages].flatMap(([name, entries]) => {
    const folder = folderOf(name, cwd, root);
    const [scope, declared] = [fromRoot(root, folder) ?? name, declaredIn(folder)];
    const named = [...entries].filter(([test]) => test !== "" && !test.startsWith("Benchmark"));
    const own = named.map(([test, { action = "", output }]): HeardTest => {
      const status = STATUS[action] ?? "failed";
      const file = declared.get(test.split("/")[0] ?? "");
      if (status !== "failed") return { name: test, scope, file, status };
      const inner = named.filter(([other, told]) => other.startsWith(`${test}/`) && told.action !== "pass");
      const said = [output, ...inner.map(([, told]) => told.output)].join("");
      return { name: test, scope, file, status, ...failureIn(said, folder) };
    });
    const whole = entries.get("");
    // A panic or an exit ends the package's other tests too.
    const hasCrashed = [...entries.values()].some(({ action, output }) => !action || /^panic: /m.test(output));
    const isFailed = own.some(({ status }) => status === "failed");
    if (hasCrashed && isFailed && [...declared.keys()].some((test) => !entries.has(test))) isWhole = false;
    if (whole?.action !== "fail" || isFailed) return own;
    const blocks = buildOutput.replace(/^FAIL.*\n/gm, "").split(/^(?=# )/m);
    const mine = blocks.filter((block) => new Set([name, `${name}_test`]).has(block.split(/\s/)[1] ?? ""));
    const isBuilt = whole.output !== "" && !/\[(?:build|setup) failed\]/.test(whole.output);
    const cause = (mine.length > 0 ? mine : blocks).join("").replace(/^# .*\n/gm, "");
    const failure = isBuilt
      ? failureIn(whole.output, folder)
      : { message: cause.replace(/:\d+:\d+:/g, ":"), stack: cause };
    return [...own, { name: "", scope, status: "failed", ...failure, kind: "load" } satisfies HeardTest];
  });
  return { tests, complete: isWhole };
}

export const go: Runner = {
  name: "go",
  step: /\bgo test\b|\bgotestsum\b/,
  testFiles: /(?:^|\/)(?:testdata|testutils?)\//,
  wraps: { programs: ["go"], adapt },
  read,
  benchmarked: /^Benchmark\S*\s+\d+\s+[\d.]+ \S+\/op/m,
  standsFor: (load, test) => test.id.startsWith(load.id),
};
