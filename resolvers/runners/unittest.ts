import type { StackFolder } from "../stack/allowed-files.js";
import { packagedTestFolders, pythonOf, pythonTestFolder } from "./python-project.js";
import type { Runner } from "./runner.js";

/** It has no report of its own, so the listener joins the first run's result. Django's runner is heard this way too. */
const site: string = String.raw`
def unittest_place(test):
    import re
    def file_of(module):
        found = getattr(sys.modules.get(module), "__file__", None)
        stems = [os.path.join(folder, *module.split(".")) for folder in sys.path]
        files = [found] if found else [stem + end for stem in stems for end in (".py", "") if os.path.exists(stem + end)]
        return os.path.realpath(files[0]) if files else None
    kind = type(test)
    if kind.__name__ == "_FailedTest":
        return dict(name="", file=file_of(test._testMethodName), kind="load")
    if kind.__name__ == "_ErrorHolder":
        owner = re.sub(r".*\(|\)", "", test.id())
        return dict(name=test.id(), file=file_of(owner if owner in sys.modules else owner.rpartition(".")[0]), kind="load")
    if hasattr(test, "_dt_test"):
        file = test._dt_test.filename
        return dict(name=test.id(), file=file and os.path.realpath(file))
    return dict(name=kind.__qualname__ + "." + test.id().rpartition(".")[2], file=file_of(kind.__module__))

def hear_unittest_result(result, tell):
    import re, traceback
    state = {}
    def outcome(status, kind=None):
        def note(test, error=None):
            found = dict(status=status, kind=kind)
            if isinstance(error, tuple):
                message = "".join(traceback.format_exception_only(*error[:2]))
                if type(test).__name__ == "_FailedTest":
                    message = message.strip().splitlines()[-1]
                elif hasattr(test, "_dt_test"):
                    message = re.sub(r"(?s)^.*?(?=Failed example)", "", message)
                frames = reversed(traceback.extract_tb(error[2]))
                found.update(message=message, stack="\n".join("%s:%s" % tuple(frame[:2]) for frame in frames))
            if "test" not in state:
                tell(test={**found, **unittest_place(test)})
            elif state.get("found", {}).get("status") != "failed":
                state["found"] = found
        return note
    def subtest(test, inner, error):
        if error:
            outcome("failed")(test, error)
            state.setdefault("subtests", []).append(inner._subDescription())
    def stop(test):
        found = state.get("found", dict(status="skipped"))
        if "subtests" in state:
            found.update(with_subtests(found["message"], state["subtests"]))
        if "test" in state:
            tell(test={**found, **unittest_place(test)})
        state.clear()
    def join(name, listener):
        original = getattr(result, name)
        setattr(result, name, lambda *args: (listener(*args), original(*args))[1])
    for name, listener in dict(
        startTest=lambda test: state.update(test=test), stopTest=stop, addSubTest=subtest,
        addSuccess=outcome("passed"), addFailure=outcome("failed", "assertion"), addError=outcome("failed"),
        addSkip=outcome("skipped"), addExpectedFailure=outcome("skipped"), addUnexpectedSuccess=outcome("failed"),
    ).items():
        join(name, listener)
    return result

def listen_to_unittest(module):
    run = module.TextTestRunner.run
    def narrow(suite, chosen):
        def is_wanted(test):
            if hasattr(test, "_tests"):
                return narrow(test, chosen)
            place = unittest_place(test)
            same = [one for one in chosen if one["file"] == place["file"]]
            return any(one["isLoad"] or "kind" in place or one["name"] == place["name"] for one in same)
        suite._tests = [test for test in suite._tests if is_wanted(test)]
        return bool(suite._tests)
    def listening(runner, suite):
        session = begin("unittest")
        if not session:
            return run(runner, suite)
        tell, chosen = session
        if chosen and hasattr(suite, "_tests"):
            narrow(suite, chosen)
        make = runner._makeResult
        runner._makeResult = lambda: hear_unittest_result(make(), tell)
        result = run(runner, suite)
        tell(done=True, stopped=bool(result.shouldStop))
        return result
    module.TextTestRunner.run = listening

def prepare_discovery(module):
    parse = module.TestProgram.parseArgs
    module.TestProgram.parseArgs = lambda *args, **named: (reach_sources(), parse(*args, **named))[1]

AFTER_IMPORT["unittest.runner"] = listen_to_unittest
AFTER_IMPORT["unittest.main"] = prepare_discovery
`;

function discoveryOf(folder: StackFolder): string[] | undefined {
  const tests = pythonTestFolder(folder);
  // Tests in a package import each other through it, which only works from the folder above.
  if (tests) return ["-s", tests, ...(tests !== "." && folder.has(`${tests}/__init__.py`) ? ["-t", "."] : [])];
  const packaged = packagedTestFolders(folder);
  const [first] = packaged;
  if (!first) return undefined;
  if (packaged.every(({ top, tests }) => top === first.top && folder.has(`${tests}/__init__.py`)))
    return ["-s", first.top];
  // Discovery enters only packages, and one folder of several must not pass for the whole suite.
  return packaged.length === 1 ? ["-s", first.tests] : undefined;
}

export const unittest: Runner = {
  name: "unittest",
  step: /\bunittest\b|\bmanage\.py test\b/,
  site,
  language: "python",
  detect(folder, env): string[] | undefined {
    if (folder.has("manage.py")) return [...pythonOf(folder, env), "manage.py", "test"];
    const where = discoveryOf(folder);
    return where && [...pythonOf(folder, env), "-m", "unittest", "discover", ...where];
  },
};
