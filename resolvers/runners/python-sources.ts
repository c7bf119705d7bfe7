import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { stringsIn, tableAt, tableIn, textIn } from "../gates/project-folders.js";
import { foldersUpward, fromRoot } from "../project-root.js";
import { filesAt } from "./report-files.js";
import { namesIn, textOf } from "./sessions.js";

const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py"];
const MOST_TESTS_READ = 50;

function declaredIn(folder: string): string[] {
  const [pyproject, settings = "", script = ""] = MANIFESTS.map((name) => textIn(join(folder, name)));
  const tool = tableAt(tableIn("pyproject.toml", pyproject), "tool");
  return [
    tableAt(tool, "setuptools", "package-dir")[""],
    tableAt(tool, "setuptools", "packages", "find").where,
    [tableAt(tool, "poetry").packages].flat().map((entry) => tableAt(entry).from),
    stringsIn(tableAt(tool, "hatch", "build", "targets", "wheel").packages).map((path) => posix.dirname(path)),
    tableAt(tool, "pdm", "build")["package-dir"],
    tableAt(tool, "uv", "build-backend")["module-root"],
    /^package_dir *=\s*= *(\S+)/m.exec(settings)?.[1],
    /package_dir *= *\{\s*(?:""|'') *: *["']([^"']+)/.exec(script)?.[1],
  ].flatMap(stringsIn);
}

/** Putting such a `src` on the path would let imports pass that fail for the user. */
function isSrcAPackage(project: string): boolean {
  if (existsSync(join(project, "src", "__init__.py"))) return true;
  const atTop = namesIn(project).flatMap((name) => (name.endsWith(".py") ? join(project, name) : []));
  return [...atTop, ...filesAt(project, ["tests", "test"], /\.py$/)]
    .slice(0, MOST_TESTS_READ)
    .some((file) => /^[ \t]*(?:from|import) +src\b/m.test(textOf(file)));
}

/** The folders below the nearest Python project that its packages are installed from. Every build tool tries `src`. */
export function pythonSources(cwd: string, root: string): string[] {
  const project = foldersUpward(cwd, root).find((folder) => MANIFESTS.some((name) => existsSync(join(folder, name))));
  if (project === undefined) return [];
  const declared = declaredIn(project);
  const sources = declared.length > 0 || isSrcAPackage(project) ? declared : ["src"];
  const folders = new Set(sources.map((path) => resolve(project, path)));
  return [...folders].filter((folder) => fromRoot(project, folder) && existsSync(folder));
}

/**
 * Lets a test runner import the project's packages where it would find none, or an outdated installed copy. A folder
 * is left out if it would hide anything else: a build with files of its own, the standard library, the user's choice.
 */
export const REACH_SOURCES: string = `
def modules_under(path):
    if not os.path.isdir(path):
        return {"": path}
    found = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names]
    return {os.path.relpath(file, path): file for file in found if file.endswith((".py", ".so", ".pyd"))}

def contents(file):
    with open(file, "rb") as opened:
        return opened.read()

def is_installed(path):
    return any(part in ("site-packages", "dist-packages") for part in path.split(os.sep))

def import_state(source, root, earlier):
    from importlib.machinery import PathFinder
    from importlib.util import find_spec
    name, own = os.path.splitext(os.path.basename(source))[0], modules_under(source)
    if not own:
        return "unneeded"
    spec = find_spec(name)
    if spec is None:
        return "wanted"
    places = [os.path.realpath(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
    if not spec.has_location:
        # Of a namespace, only the same modules could be hidden.
        is_shared = not spec.submodule_search_locations or any(own.keys() & modules_under(place).keys() for place in places)
        return "taken" if is_shared else "wanted"
    if places[0].startswith(root + os.sep) and not is_installed(places[0]):
        return "unneeded"
    if PathFinder.find_spec(name, earlier):
        return "taken"
    # Installed, or editable from another checkout.
    installed = modules_under(places[0])
    if installed.keys() - own.keys():
        return "taken"
    is_current = all(path in installed and contents(installed[path]) == contents(own[path]) for path in own)
    return "unneeded" if is_current else "wanted"

def reach_sources():
    plan = read_plan()
    if begun or not is_in_project(plan):
        return
    at = next((at for at, path in enumerate(sys.path) if is_installed(path)), len(sys.path))
    for folder in plan["pythonSources"]:
        try:
            paths = [os.path.join(folder, name) for name in os.listdir(folder) if name.replace(".py", "", 1).isidentifier()]
            states = {import_state(path, plan["root"], sys.path[:at]) for path in paths if os.path.isdir(path) or path.endswith(".py")}
        except (ImportError, OSError, ValueError):
            continue
        if "wanted" in states and "taken" not in states and folder not in sys.path:
            sys.path.insert(at, folder)
            # For the programs that the tests start.
            os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), folder]))
`;
