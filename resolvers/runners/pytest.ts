import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { which } from "../commands/which.js";
import { textIn } from "../gates/project-folders.js";
import type { GitEnvironment } from "../git.js";
import type { StackFolder } from "../stack/allowed-files.js";
import { readFileState } from "../tree/worktree.js";
import { withPresentDoctests } from "./python-doctests.js";
import { packagedTestFolders, pythonOf, pythonTestFolder } from "./python-project.js";
import type { Runner } from "./runner.js";

/** A test's subtests count as that one test, whose message names those that failed. */
const site: string = String.raw`
def pytest_failure(report):
    import re
    text = report.longreprtext
    crash = getattr(report.longrepr, "reprcrash", None)
    places = re.findall(r"^(.+?\.\w+:\d+): ", text, re.M)
    if crash is not None:
        message = crash.message
    else:
        doctest = re.search(r"^(?:Expected|UNEXPECTED EXCEPTION).*?(?=\n(?:Traceback|\S.*:\d+: Doc))", text, re.M | re.S)
        message = doctest.group(0) if doctest else "\n".join(re.findall(r"^E +(.*)", text, re.M)) or text
    kind = "assertion" if re.match(r"assert |Failed: |Expected", message) else None
    return dict(status="failed", kind=kind, message=message, stack="\n".join(reversed(places)))

class PytestListener:
    def __init__(self, tell, chosen):
        self.tell, self.chosen, self.reports = tell, chosen, {}

    def locate(self, nodeid):
        file, _, name = nodeid.partition("::")
        return dict(file=os.path.realpath(os.path.join(self.root, file)), name=name)

    def pytest_configure(self, config):
        self.root = str(config.rootdir)
        config.option.continue_on_collection_errors = True
        if self.chosen is None:
            return
        config.option.dist, config.option.maxfail = "no", 0
        files = {test["file"] for test in self.chosen}
        if None in files:
            self.chosen = None
            return
        given = [os.path.realpath(word.partition("::")[0]) + os.sep for word in config.args]
        own = [file for file in sorted(files) if os.path.exists(file) and (file + os.sep).startswith(tuple(given))]
        if own:
            config.args[:] = own

    def pytest_collection_modifyitems(self, items):
        if self.chosen is not None:
            wanted = {(test["file"], test["name"]) for test in self.chosen}
            whole = tuple(test["file"] + os.sep for test in self.chosen if test["isLoad"])
            def is_wanted(file, name):
                return (file, name) in wanted or (file + os.sep).startswith(whole)
            items[:] = [item for item in items if is_wanted(**self.locate(item.nodeid))]

    def pytest_collectreport(self, report):
        if report.failed:
            self.tell(test={**self.locate(report.nodeid), **pytest_failure(report), "kind": "load"})

    def pytest_runtest_logreport(self, report):
        self.reports.setdefault(report.nodeid, []).append(report)

    def pytest_runtest_logfinish(self, nodeid):
        reports = self.reports.pop(nodeid, [])
        failed = [report for report in reports if report.failed]
        passed = any(report.passed and report.when == "call" for report in reports)
        outcome = pytest_failure(failed[0]) if failed else dict(status="passed" if passed else "skipped")
        subtests = [report.head_line.partition(" ")[2] for report in failed if hasattr(report, "context")]
        if subtests:
            outcome.update(with_subtests(outcome["message"], subtests))
        self.tell(test={**self.locate(nodeid), **outcome})

    def pytest_sessionfinish(self, session, exitstatus):
        if self.chosen is not None and exitstatus == 5:
            session.exitstatus = 0
        self.tell(done=True, stopped=bool(session.shouldfail or session.shouldstop or exitstatus in (2, 3, 4)))

def listen_to_pytest(module):
    get_config, prepare, listeners = module.get_config, module._prepareconfig, []
    def listening(*args, **named):
        reach_sources()
        config = get_config(*args, **named)
        session = begin("pytest")
        if session:
            listeners.append(PytestListener(*session))
            config.pluginmanager.register(listeners[0], "workgate")
        return config
    def preparing(*args, **named):
        try:
            return prepare(*args, **named)
        except module.ConftestImportFailure as error:
            for listener in listeners:
                listener.tell(test=dict(name="conftest.py", status="failed", kind="load", message=str(error)))
            raise
        finally:
            listeners.clear()
    module.get_config, module._prepareconfig = listening, preparing

AFTER_IMPORT["_pytest.config"] = listen_to_pytest
`;

/** `-m` puts the project on Python's path, but needs the Python that has pytest, which may not be the first on the PATH. */
function globalPytest(python: string, env: GitEnvironment): string[] | undefined {
  const program = which("pytest", env);
  if (program === undefined) return undefined;
  const isBeside = dirname(program) === dirname(which(python, env) ?? "");
  if (process.platform === "win32" || isBeside) return [python, "-m", "pytest"];
  const launcher = readFileState({ root: realpathSync(program), env }, "", 4096).content?.toString() ?? "";
  const named = /^#! ?(\/\S*python[\d.]*)\s/.exec(launcher)?.[1];
  return named ? [named, "-m", "pytest"] : ["pytest"];
}

/** Where pytest may be named for one job among several, so that it counts only beside tests. */
const OTHER_MANIFESTS = [
  "tox.ini",
  "setup.cfg",
  "setup.py",
  "requirements-dev.txt",
  "requirements-test.txt",
  "dev-requirements.txt",
  "test-requirements.txt",
  "requirements/dev.txt",
  "requirements/test.txt",
  "tests/requirements.txt",
];
const OWN_FILES = [
  "pytest.ini",
  ".pytest.ini",
  "pytest.toml",
  ".pytest.toml",
  "conftest.py",
  "tests/conftest.py",
  "test/conftest.py",
];

function hasTests(folder: StackFolder): boolean {
  return pythonTestFolder(folder) !== undefined || packagedTestFolders(folder).length > 0;
}

function mentionsPytest({ path }: StackFolder): boolean {
  return OTHER_MANIFESTS.some((name) => /\bpy\.?test\b/.test(textIn(join(path, name)) ?? ""));
}

function detect(folder: StackFolder, env: GitEnvironment): string[] | undefined {
  const manifests = (["pyproject.toml", "requirements.txt"] as const).map((name) => folder.read(name, (text) => text));
  const isDeclared = manifests.some((text) => text?.includes("pytest")) || OWN_FILES.some((name) => folder.has(name));
  if (!isDeclared && (folder.has("manage.py") || !hasTests(folder))) return undefined;
  const python = pythonOf(folder, env);
  const [program = ""] = python;
  const isGlobal = /^python3?$/.test(program);
  const global = isGlobal ? globalPytest(program, env) : undefined;
  const isInstalled =
    !isGlobal &&
    [".venv", "venv"].some((name) => folder.has(`${name}/bin/pytest`) || folder.has(`${name}/Scripts/pytest.exe`));
  return (
    global ??
    (isDeclared || isInstalled || (!isGlobal && mentionsPytest(folder)) ? [...python, "-m", "pytest"] : undefined)
  );
}

export const pytest: Runner = {
  name: "pytest",
  step: /\bpy\.?test\b/,
  testFiles: /(?:^|\/)conftest\.py$/,
  configuration: /^\.?pytest\.(?:ini|toml)$/,
  site,
  language: "python",
  detect,
  withPresentTests: (path, start, present) => (path.endsWith(".py") ? withPresentDoctests(start, present) : undefined),
};
