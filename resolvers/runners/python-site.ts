import { REACH_SOURCES } from "./python-sources.js";
import type { Runner } from "./runner.js";

/** The listener runs as text with no file, so that neither a linter nor a coverage figure takes it for the project's. */
export const SITECUSTOMIZE: string = `import os

HERE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
with open(os.path.join(HERE, "site.txt"), encoding="utf-8") as file:
    exec(file.read(), {"HERE": HERE, "__name__": "workgate"})
`;

/**
 * Run by a `sitecustomize` module, found through `PYTHONPATH`. Unlike `-p` in `PYTEST_ADDOPTS`, it cannot break a run whose
 * script drops that path. A runner's statements fill `AFTER_IMPORT`; `begin` gives `None` inside another runner.
 */
export function siteSource(runners: Runner[]): string {
  return String.raw`
import os, sys

AFTER_IMPORT = {}
begun = []

def read_plan():
    import json
    with open(os.path.join(HERE, "plan.json"), encoding="utf-8") as file:
        return json.load(file)

def is_in_project(plan):
    return (os.path.realpath(os.getcwd()) + os.sep).startswith(plan["root"] + os.sep)
${REACH_SOURCES}
def begin(runner):
    import json, time
    if begun:
        return None
    begun.append(runner)
    plan = read_plan()
    for name, change in plan["added"].items():
        added, separator = change["added"], change["separator"]
        rest = os.environ.get(name, added).replace(added + separator, "").replace(separator + added, "")
        if rest != added:
            os.environ[name] = rest
        else:
            os.environ.pop(name, None)
    if not is_in_project(plan):
        return None
    folder = os.path.join(HERE, "sessions", "%d-%d" % (time.time() * 1000, os.getpid()))
    os.mkdir(folder)
    descriptor = os.open(os.path.join(folder, "records"), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    def tell(write=os.write, dumps=json.dumps, **record):
        write(descriptor, (dumps(record) + "\n").encode())
    tell(runner=runner, cwd=os.getcwd())
    chosen = plan.get("chosen")
    return tell, None if chosen is None else [test for test in chosen if test["runner"] == runner]

def with_subtests(message, failed):
    first, _, rest = message.partition("\n")
    return dict(subtests=failed, message="%s\nfailed subtests (%d): %s\n%s" % (first, len(failed), ", ".join(failed), rest))

${runners.flatMap(({ site }) => site ?? []).join("\n")}

class Finder:
    def find_spec(self, name, path=None, target=None):
        if name not in AFTER_IMPORT:
            return None
        from importlib.machinery import PathFinder
        spec = PathFinder.find_spec(name, path)
        if spec is not None and hasattr(spec.loader, "path"):
            execute, then = spec.loader.exec_module, AFTER_IMPORT.pop(name)
            spec.loader.exec_module = lambda module: (execute(module), then(module))
            return spec

sys.meta_path.insert(0, Finder())
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != os.path.join(HERE, "python")]
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = ours
`;
}
