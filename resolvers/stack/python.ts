import { parse } from "smol-toml";
import * as z from "zod";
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

const requirements = z.array(z.string().catch("")).catch([]);
const groups = z.record(z.string(), requirements).catch({});
const poetryTable = z
  .record(
    z.string(),
    z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]).catch(""),
  )
  .catch({});

const pyprojectSchema = z.object({
  project: z
    .object({ dependencies: requirements, "optional-dependencies": groups, "requires-python": z.string().catch("") })
    .optional()
    .catch(undefined),
  "dependency-groups": groups,
  tool: z
    .object({
      pytest: z.unknown().optional(),
      poetry: z
        .object({
          dependencies: poetryTable,
          "dev-dependencies": poetryTable,
          group: z.record(z.string(), z.object({ dependencies: poetryTable })).catch({}),
        })
        .optional(),
    })
    .optional()
    .catch(undefined),
});

function requirementsOf({ project, tool, "dependency-groups": extra }: z.infer<typeof pyprojectSchema>): string[] {
  const poetry = tool?.poetry;
  const poetryTables = poetry
    ? [
        poetry.dependencies,
        poetry["dev-dependencies"],
        ...Object.values(poetry.group).map((group) => group.dependencies),
      ]
    : [];
  return [
    [`python ${project?.["requires-python"] ?? ""}`, tool?.pytest ? "pytest" : ""],
    ...Object.values({ ...extra, ...project?.["optional-dependencies"] }),
    ...poetryTables.map((table) => Object.entries(table).map(([name, range]) => `${name} ${range}`)),
    project?.dependencies ?? [],
  ].flat();
}

/** `Django[argon2]>=5.0,<6  # web` gives django and its range. */
function splitRequirement(line: string): [name: string, range: string] {
  const [, name = "", range = ""] = /^([\w.-]*)(?:\[[^\]]*\])?([^#;@]*)/.exec(line.trim()) ?? [];
  return [name.toLowerCase(), range];
}

export function pythonStack(folder: StackFolder): Stack | undefined {
  const pyproject = folder.read("pyproject.toml", (text) => pyprojectSchema.parse(parse(text.replace(/\r\n?/g, "\n"))));
  const listed = folder.read("requirements.txt", (text) => text.split(/[\r\n]+/));
  if (!pyproject && !listed) return undefined;
  const dependencies = Object.fromEntries(
    (pyproject ? requirementsOf(pyproject) : []).concat(listed ?? []).map(splitRequirement),
  );
  const locked = Object.entries(LOCK_FILES).find(([file]) => folder.hasHereOrAtRoot(file))?.[1];
  const usesPytest =
    ["pytest", "pytest-django"].some((name) => Object.hasOwn(dependencies, name)) ||
    ["pytest.ini", "conftest.py", "tests/conftest.py"].some((name) => folder.has(name));
  return {
    ...(firstKnown(FRAMEWORKS, dependencies) ?? { framework: "python", version: releaseOf(dependencies.python, 2) }),
    package_manager: locked ?? (pyproject?.tool?.poetry ? "poetry" : "pip"),
    test_runner: usesPytest ? "pytest" : undefined,
  };
}
