import { join } from "node:path";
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

export function pythonTestFolder({ path }: StackFolder): string | undefined {
  return ["tests", "test", ".", "tests/unit", "tests/integration"].find((folder) =>
    namesIn(join(path, folder)).some((name) => /^test_.*\.py$|_test\.py$/.test(name)),
  );
}
