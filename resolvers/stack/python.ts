import { parse } from "smol-toml";
import { pyproject, requirements } from "../dependencies/python.js";
import { versionIn } from "../dependencies/versions.js";
import { tableAt } from "../gates/project-folders.js";
import type { StackFolder } from "./allowed-files.js";
import { firstKnown, type KnownPackages, releaseOf, type Stack } from "./stack.js";

const FRAMEWORKS: KnownPackages = [
  "django",
  "fastapi",
  "flask",
  "litestar",
  "starlette",
  "sanic",
  "tornado",
  "pyramid",
  "streamlit",
];
const LOCK_FILES = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", Pipfile: "pipenv" };

/** The digits of a marker, a path or an address are no version. */
function rangeIn(source: string): string {
  return /^[\w\s.,^~<>=!*|]*/.exec(versionIn(source))?.[0] ?? "";
}

export function pythonStack(folder: StackFolder): Stack | undefined {
  const manifest = folder.read("pyproject.toml", (text) => parse(text.replace(/\r\n?/g, "\n")));
  const listed = folder.read("requirements.txt", (text) => requirements(text.split(/[\r\n]+/)));
  if (!manifest && !listed) return undefined;
  // The last entry of a name wins, so the project's own list comes after its optional ones.
  const declared = [...pyproject(manifest ?? {}).reverse(), ...(listed ?? [])];
  const dependencies = Object.fromEntries(declared.map(([name, source]) => [name, rangeIn(source)]));
  const tool = tableAt(manifest, "tool");
  const python = tableAt(tool, "poetry", "dependencies").python ?? tableAt(manifest, "project")["requires-python"];
  const locked = Object.entries(LOCK_FILES).find(([file]) => folder.hasHereOrAtRoot(file))?.[1];
  const usesPytest =
    tool.pytest !== undefined ||
    ["pytest", "pytest-django"].some((name) => Object.hasOwn(dependencies, name)) ||
    ["pytest.ini", "conftest.py", "tests/conftest.py"].some((name) => folder.has(name));
  return {
    ...(firstKnown(FRAMEWORKS, dependencies) ?? { framework: "python", version: releaseOf(String(python), 2) }),
    package_manager: locked ?? (tool.poetry ? "poetry" : "pip"),
    test_runner: usesPytest ? "pytest" : undefined,
  };
}
