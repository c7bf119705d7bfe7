import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, join, relative, sep } from "node:path";
import * as z from "zod";
import { requireProgram, splitCommand } from "../commands/command-line.js";
import type { GitEnvironment } from "../git.js";
import { foldersUpward, type ProjectRoot } from "../project-root.js";
import { StackFolder } from "../stack/allowed-files.js";
import { nameTable, parseManifest } from "../stack/manifest.js";
import { readFileState } from "../tree/worktree.js";

export const testCommandSchema = z.object({
  argv: z.array(z.string()).min(1),
  /** From the project's root, with forward slashes. */
  cwd: z.string(),
});
export type TestCommand = z.infer<typeof testCommandSchema>;

type Detector = (folder: StackFolder, env: GitEnvironment) => string[] | undefined;

const NODE_LOCKS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const packageSchema = z.object({ scripts: nameTable, packageManager: z.string().catch("") });

const node: Detector = (folder) => {
  const manifest = folder.read("package.json", (text) => parseManifest(text, packageSchema));
  if (!manifest) return undefined;
  const manager =
    /^(npm|pnpm|yarn|bun)\b/.exec(manifest.packageManager)?.[1] ??
    Object.entries(NODE_LOCKS).find(([file]) => folder.hasHereOrAtRoot(file))?.[1] ??
    "npm";
  const script = manifest.scripts.test;
  // `bun test` is bun's own runner, and would pass the script by.
  if (!script || script.includes("no test specified")) return manager === "bun" ? ["bun", "test"] : undefined;
  return manager === "bun" ? ["bun", "run", "test"] : [manager, "test"];
};

export const php: Detector = (folder, env) => {
  const manifest = folder.read("composer.json", (text) => text) ?? "";
  const runner = Object.entries({ pest: '"pestphp/pest"', phpunit: '"phpunit/phpunit"' }).find(
    ([name, requirement]) => folder.has(`vendor/bin/${name}`) || manifest.includes(requirement),
  );
  if (runner) return [`vendor/bin/${runner[0]}`];
  const isConfigured = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"].some((name) => folder.has(name));
  return isConfigured && folderOnPath("phpunit", env) ? ["phpunit"] : undefined;
};

function folderOnPath(program: string, env: GitEnvironment): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter);
  return folders.find((folder) => [program, `${program}.exe`].some((name) => existsSync(join(folder, name))));
}

function pythonOf(folder: StackFolder, env: GitEnvironment): string[] {
  const own = [".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe", "venv/Scripts/python.exe"];
  const local = own.find((path) => folder.has(path));
  if (local) return [local];
  const manager = ["uv", "poetry", "pdm"].find((name) => folder.hasHereOrAtRoot(`${name}.lock`));
  if (manager && folderOnPath(manager, env)) return [manager, "run", "python"];
  return [process.platform !== "win32" && folderOnPath("python3", env) ? "python3" : "python"];
}

function holdsPythonTests(path: string): boolean {
  try {
    return readdirSync(path).some((name) => /^test_.*\.py$|_test\.py$/.test(name));
  } catch {
    return false;
  }
}

/** `-m` puts the project on Python's path, but needs the Python that has pytest, which may not be the first on the PATH. */
function globalPytest([python = ""]: string[], env: GitEnvironment): string[] | undefined {
  const home = folderOnPath("pytest", env);
  if (home === undefined) return undefined;
  if (process.platform === "win32" || home === folderOnPath(python, env)) return [python, "-m", "pytest"];
  const launcher = readFileState({ root: realpathSync(join(home, "pytest")), env }, "", 4096).content?.toString() ?? "";
  const named = /^#! ?(\/\S*python[\d.]*)\s/.exec(launcher)?.[1];
  return named ? [named, "-m", "pytest"] : ["pytest"];
}

export const python: Detector = (folder, env) => {
  const manifests = (["pyproject.toml", "requirements.txt"] as const).map((name) => folder.read(name, (text) => text));
  const declared =
    manifests.some((text) => text?.includes("pytest")) ||
    ["pytest.ini", "conftest.py", "tests/conftest.py"].some((name) => folder.has(name));
  const tests = ["tests", "test", ".", "tests/unit", "tests/integration"].find((name) =>
    holdsPythonTests(join(folder.path, name)),
  );
  if (!declared && folder.has("manage.py")) return [...pythonOf(folder, env), "manage.py", "test"];
  if (!declared && !tests) return undefined;
  const interpreter = pythonOf(folder, env);
  const isGlobal = /^python3?$/.test(interpreter[0] ?? "");
  const pytest = isGlobal
    ? globalPytest(interpreter, env)
    : [".venv", "venv"].some((name) => folder.has(`${name}/bin/pytest`) || folder.has(`${name}/Scripts/pytest.exe`));
  if (Array.isArray(pytest)) return pytest;
  return [...interpreter, "-m", ...(declared || pytest ? ["pytest"] : ["unittest", "discover", "-s", tests ?? "."])];
};

const compiled: Detector = (folder) => {
  if (folder.has("go.mod")) return ["go", "test", "./..."];
  return folder.has("Cargo.toml") ? ["cargo", "test", "--no-fail-fast"] : undefined;
};

export function relativeFolder(root: string, folder: string): string {
  return relative(root, folder).split(sep).join("/");
}

/** The command in the settings, which runs at the root; else that of the nearest folder that has tests. */
export function findTestCommand(
  { root, cwd }: ProjectRoot,
  env: GitEnvironment,
  configured: string | string[] | undefined,
): TestCommand | undefined {
  const setting = "work.test_command";
  if (typeof configured === "string") return { argv: splitCommand(configured, setting), cwd: "" };
  if (configured) return { argv: requireProgram(configured, setting), cwd: "" };
  // A folder of tests is not a project, however much it looks like one from inside.
  const folders = foldersUpward(cwd, root).filter((path) => !/(?:^|\/)tests?(?:\/|$)/.test(relativeFolder(root, path)));
  for (const path of folders) {
    // The gate has warned of any manifest that cannot be read.
    const folder = new StackFolder(path, root, () => {});
    for (const detect of [php, node, python, compiled]) {
      const argv = detect(folder, env);
      if (argv) return { argv, cwd: relativeFolder(root, path) };
    }
  }
  return undefined;
}

/** The same command, held to some of the tests. */
export function narrowed({ argv, cwd }: TestCommand, paths: string[]): TestCommand {
  const separator = argv[0] === "npm" && !argv.includes("--") ? ["--"] : [];
  return { argv: [...argv.filter((word) => word !== "./..."), ...separator, ...paths], cwd };
}
