import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect } from "vitest";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run } from "./run.js";

const FILES = {
  "src/shop.py": 'def total(price):\n    """\n    >>> total(5)\n    3\n    """\n    return price\n',
  "tests/test_broken.py": "import gone\n",
  "tests/test_cart.py": `import os, unittest, shop
class Cart(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(os.environ["PYTHONPATH"], "src")
    def test_subtracts(self):
        self.assertEqual(shop.total(5), 3)
    def test_rounds(self):
        shop.nearest(1)
    @unittest.skip("later")
    def test_waits(self):
        pass
    def test_each(self):
        for price in (1, 2):
            with self.subTest(price=price):
                self.assertEqual(price, 1)
`,
};

function expected(separator: string) {
  const kinds = { adds: "passed", subtracts: "assertion", rounds: "missing", waits: "skipped", each: "assertion" };
  const tests = Object.entries(kinds).map(([name, kind]) => [`tests/test_cart.py: Cart${separator}test_${name}`, kind]);
  return { ...Object.fromEntries(tests), "tests/test_broken.py: tests/test_broken.py": "load" };
}

describe("Python runners behind a makefile that sets PYTHONPATH", () => {
  const project = (command: string) =>
    withRunners(folder({ ...FILES, Makefile: `test:\n\tPYTHONPATH=src ${command}\n` }));

  itWith(["pytest", "make"], "pytest gives tests, doctests and collection errors, and runs chosen tests", async () => {
    const shop = project("python3 -m pytest -p no:cacheprovider --doctest-modules");
    shop.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD = "1";
    const all = await run(shop, "make test");
    expect(outcomes(all)).toEqual({ ...expected("::"), "src/shop.py: shop.total": "assertion" });
    expect(all.incomplete).toBe(false);
    expect(named(all, "Cart::test_subtracts")[0].failure?.at).toBe("tests/test_cart.py:6");
    const only = [...named(all, "shop.total"), ...named(all, "Cart::test_adds")];
    expect(await run(shop, "make test", { only })).toMatchObject({ tests: only, incomplete: false });
  });

  itWith(["pytest"], "pytest tells a filter that matches nothing, an early stop and a broken conftest", async () => {
    const shop = withRunners(folder({ "test_a.py": "def test_a():\n    assert 1 == 2\ndef test_b():\n    pass\n" }));
    shop.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD = "1";
    expect((await run(shop, "python3 -m pytest -k nothing")).could_not_run).toBe("it ran no tests");
    expect((await run(shop, "python3 -m pytest -x")).incomplete).toBe(true);
    shop.write({ "conftest.py": "import gone\n" });
    expect(outcomes(await run(shop, "python3 -m pytest"))).toEqual({ "null: conftest.py": "load" });
  });

  itWith(["python", "make"], "unittest gives tests and failed subtests, and runs chosen tests", async () => {
    const shop = project("python3 -m unittest discover -s tests");
    const all = await run(shop, "make test");
    expect(outcomes(all)).toEqual(expected("."));
    expect(named(all, "Cart.test_each")[0].failure?.message).toContain("failed subtests (1): (price=2)");
    const only = named(all, "Cart.test_subtracts");
    expect(only[0].failure?.at).toBe("tests/test_cart.py:6");
    expect(await run(shop, "make test", { only })).toMatchObject({ tests: only, incomplete: false });
  });
});

describe("a Python package below its project", () => {
  const TEST = `import subprocess, sys, unittest, shop
class Shop(unittest.TestCase):
    def test_origin(self):
        inner = subprocess.check_output([sys.executable, "-c", "import shop; print(shop.ORIGIN)"], text=True)
        self.fail(shop.ORIGIN + " " + inner)
`;
  const UNITTEST = "python3 -m unittest discover -s tests";
  const shop = (files: Record<string, string>, source = "src") =>
    withRunners(folder({ [`${source}/shop/__init__.py`]: 'ORIGIN = "source"', "tests/test_shop.py": TEST, ...files }));
  const originIn = async (project, command = UNITTEST) => (await run(project, command)).tests?.[0].failure?.message;

  for (const [manifest, text, source] of [
    ["pyproject.toml", "", "src"],
    ["pyproject.toml", '[tool.setuptools.packages.find]\nwhere = ["lib"]', "lib"],
    ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "shop", from = "lib" }]', "lib"],
    ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["python/shop"]', "python"],
    ["setup.cfg", "[options]\npackage_dir =\n    = lib", "lib"],
    ["setup.py", "setup(package_dir={'': 'lib'})", "lib"],
  ]) {
    itWith(["python"], `is imported uninstalled, given ${manifest} with ${JSON.stringify(text)}`, async () => {
      expect(await originIn(shop({ [manifest]: text }, source))).toContain("source source");
    });
  }

  itWith(["python"], "is not put on the path when the tests import it through `src`", async () => {
    const project = shop({
      "pyproject.toml": "",
      "src/cart.py": "import shop",
      "tests/test_shop.py": "from src import cart",
    });
    expect(await originIn(project)).toContain("No module named 'shop'");
  });

  itWith(["pytest"], "is there for pytest's conftest, and not for a program that is no test runner", async () => {
    const project = shop({ "pyproject.toml": "", "tests/conftest.py": "import shop" });
    project.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD = "1";
    expect(await originIn(project, "python3 -m pytest")).toContain("source source");
    expect((await run(project, ["python3", "-c", "import unittest, shop"])).exit).toBe(1);
  });

  itWith(["python"], "goes before an outdated installed copy, but hides no build and no other module", async () => {
    const project = shop({ "pyproject.toml": "" });
    await run(project, "python3 -m venv --without-pip .venv");
    const { output } = await run(project, [".venv/bin/python", "-c", "import site; print(site.getsitepackages()[0])"]);
    const site = relative(realpathSync(project.root), output);
    const origin = () => originIn(project, UNITTEST.replace("python3", ".venv/bin/python"));
    project.write({ [`${site}/shop.pth`]: folder({ "shop/__init__.py": 'ORIGIN = "another checkout"' }).root });
    expect(await origin()).toContain("source source");
    project.write({ [`${site}/shop/__init__.py`]: 'ORIGIN = "installed"' });
    expect(await origin()).toContain("source source");
    project.write({ [`${site}/shop/_speedups.so`]: "" });
    expect(await origin()).toContain("installed installed");

    const chosen = shop({ "pyproject.toml": "", "build/shop.py": 'ORIGIN = "built"' });
    chosen.env.PYTHONPATH = "build";
    expect(await originIn(chosen)).toContain("built built");
    expect(await originIn(shop({ "pyproject.toml": "", "src/json.py": "" }))).toContain("No module named 'shop'");
  });
});
