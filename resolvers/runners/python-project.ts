import { join, posix } from "node:path";
import { which } from "../commands/which.js";
import type { GitEnvironment } from "../git.js";
import type { StackFolder } from "../stack/allowed-files.js";
import { namesIn } from "./sessions.js";

/** The command for the Python that has a project's packages. */
export function pythonOf(folder: StackFolder, env: GitEnvironment): string[] {
  const own = [".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe", "venv/Scripts/python.exe"];
  const local = own.find((path) => folder.has(path));
  if (local) return [local];
  const manager = ["uv", "poetry", "pdm"].find((name) => folder.hasHereOrAtRoot(`${name}.lock`));
  if (manager && which(manager, env)) return [manager, "run", "python"];
  return [process.platform !== "win32" && which("python3", env) ? "python3" : "python"];
}

function holdsTests(path: string): boolean {
  return namesIn(path).some((name) => /^test_.*\.py$|_test\.py$/.test(name));
}

export function pythonTestFolder({ path }: StackFolder): string | undefined {
  return ["tests", "test", ".", "tests/unit", "tests/integration"].find((folder) => holdsTests(join(path, folder)));
}

/** The folders of tests that lie inside the project's packages, each with the folder that it is imported from. */
export function packagedTestFolders(folder: StackFolder): { top: string; tests: string }[] {
  return [".", "src"].flatMap((top) =>
    namesIn(join(folder.path, top))
      .sort()
      .filter((name) => folder.has(join(top, name, "__init__.py")))
      .flatMap((name) => ["tests", "test", "."].map((inner) => posix.join(top, name, inner)))
      .filter((tests) => holdsTests(join(folder.path, tests)))
      .map((tests) => ({ top, tests })),
  );
}
