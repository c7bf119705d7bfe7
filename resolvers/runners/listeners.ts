import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { shellWord } from "../commands/command-line.js";
import { which } from "../commands/which.js";
import type { GitEnvironment } from "../git.js";
import { RUNNERS } from "./list.js";
import { preloadSource } from "./preload.js";
import { SITECUSTOMIZE, siteSource } from "./python-site.js";
import { pythonSources } from "./python-sources.js";
import type { TestResult } from "./results.js";
import { scriptOf } from "./steps.js";
import { wrapperSource } from "./wrapper.js";

interface Call {
  argv: string[];
  /** Absolute, under the real path of the root. */
  cwd: string;
  env: GitEnvironment;
}

/** No stop at the first red package, no answer from a cache, and no daemon that would outlive the listeners. */
const RUN_EVERY_PACKAGE = {
  pnpm: { npm_config_bail: "false", pnpm_config_bail: "false" },
  turbo: { TURBO_FORCE: "true", TURBO_DAEMON: "false" },
  nx: { NX_SKIP_NX_CACHE: "true", NX_DAEMON: "false" },
  lerna: { NX_SKIP_NX_CACHE: "true", NX_DAEMON: "false" },
};

function locate(program: string, { cwd, env }: Call): string | undefined {
  return /[\\/]/.test(program)
    ? which(basename(program), { PATH: dirname(resolve(cwd, program)) })
    : which(program, env);
}

/** Shell scripts to put first on the PATH, and only for the programs that the command is seen to need. */
function standIns(folder: string, call: Call, text: string, preload: string): Record<string, string> {
  const scripts: Record<string, string> = {};
  const add = (program: string, line: (real: string) => string): void => {
    const real = locate(program, call);
    if (real) scripts[`bin/${program}`] = `#!/bin/sh\n${line(shellWord(real))} "$@"\n`;
  };
  for (const { name, step, wraps } of RUNNERS) {
    if (!wraps || !step.test(text)) continue;
    const wrapper = [process.execPath, join(folder, "wrapper.cjs"), name].map(shellWord).join(" ");
    for (const program of wraps.programs) add(program, (real) => `exec ${wrapper} ${real}`);
  }
  // A script that sets one of these variables would drop the listener, so the interpreter's stand-in puts it back.
  const putBack = (name: string, value: string, separator: string): string =>
    `case "$${name}" in *${shellWord(value)}*) ;; *) export ${name}=${shellWord(value)}"\${${name}:+${separator}$${name}}" ;; esac`;
  const node = locate("node", call);
  const isOwnNode = node !== undefined && realpathSync(node) === realpathSync(process.execPath);
  if (isOwnNode && /NODE_OPTIONS|\b(?:npm|pnpm|yarn|turbo|nx|lerna)\b/.test(text)) {
    add("node", (real) => `${putBack("NODE_OPTIONS", preload, " ")}\nexec ${real}`);
  }
  for (const program of text.includes("PYTHONPATH") ? ["python", "python3", "pytest"] : []) {
    const ownPath = `PATH=$(printf %s "$PATH" | tr : '\\n' | grep -vxF ${shellWord(join(folder, "bin"))} | paste -sd: -)`;
    add(program, (real) => `${putBack("PYTHONPATH", join(folder, "python"), ":")}\n${ownPath}\nexec ${real}`);
  }
  return scripts;
}

/** Sets every runner's listener up in `folder`, and returns the call with which they hear the command. */
export function listenTo(folder: string, call: Call, root: string, only?: TestResult[]): Call {
  const { steps, text } = scriptOf(call.argv, call.cwd);
  const lastRunner = steps.findLastIndex((line) => RUNNERS.some(({ step }) => step.test(line)));
  const testsNeedNoTsc = lastRunner >= 0 && steps.findIndex((line) => /\btsc\b/.test(line)) > lastRunner;
  const preload = `--require ${JSON.stringify(join(folder, "preload.cjs"))}`;
  const scripts = process.platform === "win32" ? {} : standIns(folder, call, text, preload);
  const additions: Record<string, [string, string]> = {
    NODE_OPTIONS: [preload, " "],
    PYTHONPATH: [join(folder, "python"), delimiter],
    ...(Object.keys(scripts).length > 0 && { PATH: [join(folder, "bin"), delimiter] }),
  };
  const env = { ...call.env };
  for (const [program, settings] of Object.entries(RUN_EVERY_PACKAGE)) {
    if (new RegExp(`\\b${program}\\b`).test(text)) Object.assign(env, settings);
  }
  const added: Record<string, object> = {};
  for (const [name, [value, separator]] of Object.entries(additions)) {
    added[name] = { added: value, separator, before: env[name] };
    env[name] = env[name] ? `${value}${separator}${env[name]}` : value;
  }
  const chosen = only?.map(({ failure, ...test }) => ({
    ...test,
    file: test.file === null ? null : resolve(root, test.file),
    isLoad: failure?.kind === "load",
  }));
  const files: Record<string, string> = {
    "plan.json": JSON.stringify({ root, added, chosen, testsNeedNoTsc, pythonSources: pythonSources(call.cwd, root) }),
    "preload.cjs": preloadSource(RUNNERS),
    "wrapper.cjs": wrapperSource(RUNNERS),
    "python/sitecustomize.py": SITECUSTOMIZE,
    "site.txt": siteSource(RUNNERS),
    ...Object.assign({}, ...RUNNERS.map((runner) => runner.files)),
    ...scripts,
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "sessions"), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: name in scripts ? 0o755 : 0o644 });
  }
  const [program = "", ...args] = call.argv;
  const name = basename(program).replace(/\.exe$/, "");
  const wrapped = RUNNERS.find(({ wraps, step }) => wraps?.programs.includes(name) && step.test(call.argv.join(" ")));
  const real = wrapped && locate(program, call);
  const argv = real ? [process.execPath, join(folder, "wrapper.cjs"), wrapped.name, real, ...args] : call.argv;
  return { argv, cwd: call.cwd, env };
}
