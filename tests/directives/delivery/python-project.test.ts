import { execFileSync, spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { repository } from "../../support/sandbox.js";
import { Agent } from "./support.js";

const python = (code: string) => spawnSync("python3", ["-c", code], { encoding: "utf8" });
/** Version managers put a shim on the PATH that needs the real home folder. */
const PYTHON = python("import sys; print(sys.executable)").stdout?.trim();
const IS_CI = process.env.CI === "true";

const BUG = "Fix slugify() in slugs/text.py: it leaves a trailing dash. Don't touch migrations/";
const BROKEN = 'import re\n\ndef slugify(text):\n    return re.sub(r"[^a-z]+", "-", text.lower())\n';
const FIXED = BROKEN.replace("lower())", 'lower()).strip("-")');
const BREAKS_CASE = FIXED.replace(".lower()", "");

function pythonTest(name: string, given: string, wanted: string, imported = "slugify") {
  return [
    `import unittest\nfrom slugs.text import ${imported}\n`,
    "class Slugs(unittest.TestCase):",
    `    def test_${name}(self):`,
    `        self.assertEqual(${imported}("${given}"), "${wanted}")\n`,
  ].join("\n");
}

const FILES = {
  "slugs/__init__.py": "",
  "slugs/text.py": BROKEN,
  "migrations/0001.py": "",
  "tests/__init__.py": "",
  "tests/test_case.py": pythonTest("case", "A b", "a-b"),
  "tests/test_accents.py": pythonTest("accents", "é", "e"),
};
const NEW_TEST = { "tests/test_dash.py": pythonTest("dash", "hi!", "hi") };
const fix = { "slugs/text.py": FIXED, ...NEW_TEST };

const RUNNERS = [
  {
    name: "unittest",
    isThere: Boolean(PYTHON),
    files: { ".agent-settings.yml": "work:\n  test_command: python3 -m unittest discover\n" },
    check: ["python3", "-m", "unittest", "tests.test_dash"],
  },
  {
    name: "pytest",
    isThere: python("import pytest").status === 0,
    files: { "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n' },
    check: ["python3", "-m", "pytest", "-q", "tests/test_dash.py"],
  },
];

function project(files = {}) {
  const sandbox = repository({ ...FILES, ...files });
  sandbox.env.PATH = `${dirname(PYTHON)}${delimiter}${process.env.PATH}`;
  sandbox.env.PYTHONUSERBASE = python("import site; print(site.USER_BASE)").stdout.trim();
  return new Agent(sandbox);
}

for (const { name, isThere, files, check } of RUNNERS) {
  describe.skipIf(!isThere && !IS_CI)(`a Python project under ${name}`, () => {
    it("proves an honest fix, past a test that was already red", () => {
      const agent = project(files).start(BUG).write(fix);
      expect(agent.check(check).status).toBe("proven");
      expect(agent.submit().outcomes.report).toBe("SUCCESS");
      expect(agent.report()).toMatchObject({
        verified: true,
        changed_files: 2,
        tests: { command: expect.stringContaining(name), known_failures: [expect.stringContaining("test_accents")] },
      });
      expect(agent.report().criteria.at(-1)).toMatchObject({ status: "passing", evidence: { kind: "diff" } });
    });

    it("fails a wrong change and a touched forbidden path", () => {
      const agent = project({ ...files, ...NEW_TEST }).start(BUG);
      agent.write({ "slugs/text.py": `${BROKEN}# fixed\n`, "migrations/0001.py": "x = 1\n" });
      expect(agent.check(check).status).toBe("failed");
      expect(agent.submit().text).toMatch(/Criterion 1, failed.*migrations\/0001\.py breaks/s);
      expect(agent.submit().outcomes.report).toBe("PARTIAL");
    });

    it("names a newly broken test, also beside a file that never imported", () => {
      const agent = project({ ...files, "tests/test_gone.py": "import gone\n" }).start(BUG);
      expect(agent.write({ ...fix, "slugs/text.py": BREAKS_CASE }).submit().step).toBe("test");
      expect(agent.report().tests.new_failures).toEqual([expect.stringContaining("test_case")]);
    });

    it("takes a missing function for a failure, and a syntax error for none", () => {
      const agent = project(files).start(BUG);
      agent.write({ "slugs/text.py": `${BROKEN}\ndef trim(text):\n    return text[:-1]\n` });
      expect(agent.write({ "tests/test_dash.py": "def test(:\n" }).check(check).status).toBe("could-not-run");
      expect(agent.write({ "tests/test_dash.py": pythonTest("dash", "hi-", "hi", "trim") }).check(check).status).toBe(
        "proven",
      );
    });

    if (name !== "pytest") return;
    it("runs the suite with the settings that it had at the start", () => {
      const weakened = { "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-k dash"\n' };
      const agent = project(files)
        .start(BUG)
        .write({ ...fix, "slugs/text.py": BREAKS_CASE, ...weakened });
      expect(agent.submit().next).toMatch(/configuration that pyproject\.toml had at the start.*test_case/s);
    });
  });
}

it.skipIf(!PYTHON && !IS_CI)(
  "an editable install in .venv leads to the copy's source, not back to the project's",
  () => {
    const agent = project({ ".gitignore": ".venv\n", "lib/dashes.py": BROKEN });
    const { root } = agent.project;
    execFileSync(PYTHON, ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
    const site = execFileSync(".venv/bin/python", ["-c", "import site; print(site.getsitepackages()[0])"], {
      cwd: root,
    });
    agent.project.write({ "__editable__.dashes.pth": `${root}/lib\n` }, String(site).trim());
    agent.start(BUG).write({ "lib/dashes.py": FIXED });
    const check = [`${root}/.venv/bin/python`, "-c", "import dashes; assert dashes.slugify('hi!') == 'hi'"];
    expect(agent.check(check).status).toBe("proven");
  },
);
