import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  type Overlay,
  ScratchCopy,
  ScratchError,
  startingFiles,
  sweepCopies,
} from "../../../resolvers/tree/scratch-copy.js";
import { installedSinceStart, rebuiltSinceStart } from "../../../resolvers/tree/since-start.js";
import { StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { type Files, repository, type Sandbox } from "../../support/sandbox.js";
import { changed, outputIn, started } from "./started.js";

const NODE = process.execPath;
const HAS_PYTHON = spawnSync("python3", ["-c", "import venv"]).status === 0;
/** Enough files for packages to be linked. */
const MANY = Object.fromEntries(Array.from({ length: 510 }, (_, index) => [`node_modules/big/${index}.js`, ""]));

const overlayOf = (files: Record<string, string | null>) => (): Overlay =>
  new Map(
    Object.entries(files).map(([path, content]) => [path, content === null ? null : { mode: "100644", content }]),
  );
const atStart = (start: StartingTree) => new ScratchCopy(start, "a").place(() => startingFiles(start, changed(start)));

describe("one copy", () => {
  it("holds exactly each overlay in turn, whatever a command left in it", () => {
    const project = repository({
      ".gitignore": "dist\n",
      "a.txt": "a",
      "b.txt": "b",
      "c/d.txt": "d",
      "dist/x.js": "x",
    });
    symlinkSync("loop", project.path("loop"));
    const start = started(project);
    const after = (files: Record<string, string | null>, script = "") =>
      outputIn(
        new ScratchCopy(start, "a").place(overlayOf(files)),
        "sh",
        "-c",
        `cat *.txt c/* c dist/* 2>/dev/null; ${script}`,
      );
    expect(
      after(
        { "a.txt": "1", "new.txt": "2", "c/d.txt": null, c: "3" },
        "echo y >dist/x.js; echo ! >b.txt; echo ! >stray.txt",
      ),
    ).toBe("1b23x");
    expect(after({ "b.txt": null })).toBe("ady");
    expect(after({})).toBe("abdy");
    project.write({ "a.txt": "edited " });
    expect(after({})).toBe("edited bdx");
  });

  it("dates each swap in a later second, and leaves other files alone", () => {
    const copy = new ScratchCopy(started(repository({ "a.py": "0", "b.py": "0" })), "a");
    const dates = [{}, { "a.py": "1" }, { "a.py": "2" }, {}].map((files) => {
      copy.place(overlayOf(files)).prepare();
      return {
        a: Math.floor(statSync(join(copy.root, "a.py")).mtimeMs / 1000),
        b: statSync(join(copy.root, "b.py")).ctimeMs,
      };
    });
    for (const index of [1, 2, 3]) expect(dates[index].a).toBeGreaterThan(dates[index - 1].a);
    expect(new Set(dates.map(({ b }) => b)).size).toBe(1);
  });

  it("names a file whose starting content was not kept", () => {
    const project = repository().write({ "big.bin": new Uint8Array(5 << 20) });
    const start = started(project);
    project.write({ "big.bin": "small" });
    expect(new ScratchCopy(start, "a").doubts()).toEqual(["the starting state of big.bin was not kept"]);
  });
});

describe("packages", () => {
  function workspace(files: Files) {
    const project = repository({
      ".gitignore": "node_modules\n",
      "packages/cart/index.js": 'module.exports = "old";',
      ...MANY,
      ...files,
    });
    symlinkSync("../packages/cart", project.path("node_modules/cart"));
    const start = started(project);
    project.write({ "packages/cart/index.js": 'module.exports = "new";' });
    return { project, place: atStart(start) };
  }

  it("are linked, while workspace links and caches are the copy's own", () => {
    const { project, place } = workspace({ "node_modules/.cache/result": "real" });
    const code =
      'fs.mkdirSync("node_modules/.cache"); fs.writeFileSync("node_modules/.cache/result", ""); require("big/1.js"); require("cart")';
    expect(outputIn(place, NODE, "-p", code)).toBe("old");
    expect(lstatSync(join(place.root, "node_modules/big")).isSymbolicLink()).toBe(true);
    expect(project.read("node_modules/.cache/result")).toBe("real");
  });

  it("do not lead back to the real source through a plugin", () => {
    const { place } = workspace({
      "node_modules/plugin/package.json": '{"peerDependencies":{"cart":"*"}}',
      "node_modules/plugin/index.js": 'module.exports = require("cart");',
      "node_modules/@tools/preset/package.json": '{"dependencies":{"plugin":"*"}}',
      "node_modules/@tools/preset/index.js": 'module.exports = require("plugin");',
    });
    expect(outputIn(place, NODE, "-p", 'require("@tools/preset")')).toBe("old");
    expect(lstatSync(join(place.root, "node_modules/big")).isSymbolicLink()).toBe(true);
  });

  it("are not written through by an overlay", () => {
    const project = repository({ ".gitignore": "node_modules\n", ...MANY });
    const place = new ScratchCopy(started(project), "a").place(overlayOf({ "node_modules/big/1.js": "laid" }));
    expect(outputIn(place, "cat", "node_modules/big/1.js", "node_modules/big/2.js")).toBe("laid");
    expect(project.read("node_modules/big/1.js")).toBe("");
  });

  it("are found above a worktree, and beside it where a manifest says so", () => {
    const project = repository({
      ".gitignore": "node_modules\ntrees\n",
      "package.json": '{"dependencies":{"x":"file:../shared"}}',
    });
    project.write({
      "node_modules/round/index.js": "module.exports = 1;",
      "trees/shared/index.js": "module.exports = 2;",
    });
    project.git("worktree", "add", "-q", "trees/a");
    expect(
      outputIn(
        atStart(started(project, project.path("trees/a"))),
        NODE,
        "-p",
        'require("round") + require("../shared")',
      ),
    ).toBe("3");
  });

  it.skipIf(!HAS_PYTHON)("of a Python environment elsewhere import the copy, however the project was installed", () => {
    const files = (value: string) =>
      Object.fromEntries(["a/by_path.py", "b/by_hook.py", "c/src/by_copy.py"].map((path) => [path, `x = "${value}"`]));
    const project = repository(files("old"));
    execFileSync("python3", ["-m", "venv", "--without-pip", join(project.base, "env")]);
    const python = join(project.base, "env/bin/python");
    const site = execFileSync(python, ["-c", "import site; print(site.getsitepackages()[0])"], {
      encoding: "utf8",
    }).trim();
    const hook = `import sys, importlib.util as u
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return u.spec_from_file_location(name, "${project.root}/b/by_hook.py") if name == "by_hook" else None
sys.meta_path.append(Finder)`;
    const start = started(project);
    project.write(files("new")).write(
      {
        "shop.pth": `${project.root}/a\nimport __editable___shop_finder\n`,
        "__editable___shop_finder.py": hook,
        "by_copy.py": 'x = "new"',
        "c-1.dist-info/direct_url.json": JSON.stringify({ url: `file://${project.root}/c`, dir_info: {} }),
      },
      site,
    );
    expect(
      outputIn(
        atStart(start),
        python,
        "-c",
        "import by_path, by_hook, by_copy; print(by_path.x, by_hook.x, by_copy.x)",
      ),
    ).toBe("old old old");
  });
});

it("a copy gets the starting packages, and the project keeps the new ones", () => {
  const manifest = (version: string) => JSON.stringify({ name: "round", version });
  const project = repository({ ".gitignore": "node_modules\n", "package.json": "{}" });
  const npm = (...args: string[]) =>
    execFileSync("npm", [...args, "--offline", "--no-audit"], { cwd: project.root, env: project.env, stdio: "pipe" });
  for (const version of ["1.0.0", "2.0.0"]) {
    project.write({ "package/package.json": manifest(version) }, project.base);
    execFileSync("tar", ["czf", project.path(`${version}.tgz`), "package"], { cwd: project.base });
  }
  npm("install", "./1.0.0.tgz");
  const start = started(project.commit());
  npm("install", "./2.0.0.tgz");
  project.write(MANY);
  const place = atStart(start);
  outputIn(place, ...(new ScratchCopy(start, "a").startingInstall() ?? []));
  expect(outputIn(place, "cat", "node_modules/round/package.json")).toBe(manifest("1.0.0"));
  expect(project.read("node_modules/round/package.json")).toBe(manifest("2.0.0"));
});

describe("the copy's folder", () => {
  it("is private, fails with the cause, and works once there is room", () => {
    const start = started(repository({ "a.txt": "a" }));
    const temporary = String(start.tree.env.TMPDIR);
    const copy = new ScratchCopy(start, "a");
    expect(() => copy.place(overlayOf({ "a.txt": "half", ["x".repeat(300)]: "" })).prepare()).toThrow(ScratchError);
    expect(readdirSync(temporary)).toEqual([]);
    expect(outputIn(copy.place(overlayOf({})), "cat", "a.txt")).toBe("a");
    expect(statSync(copy.folder).mode & 0o777).toBe(0o700);
    copy.remove();
    expect(readdirSync(temporary)).toEqual([]);
  });

  it("is swept when its process is dead and no run needs it, or when its run ends", () => {
    const start = started(repository({ "a.txt": "a" }));
    const runless = new StartingTree(start.tree, start.snapshot);
    const copies = [new ScratchCopy(runless, "live"), new ScratchCopy(runless, "dead"), new ScratchCopy(start, "dead")];
    for (const copy of copies) copy.place(overlayOf({})).prepare();
    for (const file of copies.slice(1).map(({ folder }) => join(folder, ".owner")))
      writeFileSync(file, readFileSync(file, "utf8").replace(/"pid":\d+/, `"pid":${2 ** 30}`));
    sweepCopies(start.tree);
    expect(copies.map(({ folder }) => existsSync(folder))).toEqual([true, false, true]);
    sweepCopies(start.tree, start.folder);
    expect(copies.map(({ folder }) => existsSync(folder))).toEqual([true, false, false]);
  });

  it("gets Cargo's output, with the compiled dependencies and none of the project's own", () => {
    const [theirs, ours] = ["0123456789abcdef", "fedcba9876543210"];
    const project = repository({
      "Cargo.toml": "",
      "Cargo.lock": 'name = "itoa"\nversion = "1.0.0"\nsource = "registry"\n\nname = "shop"\nversion = "0.1.0"\n',
    });
    const shared = join(project.base, "shared");
    const built = [
      `.fingerprint/itoa-${theirs}/lib`,
      `deps/libitoa-${theirs}.rlib`,
      `.fingerprint/shop-${ours}/lib`,
      `deps/libshop-${ours}.rlib`,
    ];
    project.write(Object.fromEntries(built.map((path) => [`debug/${path}`, ""])), shared);
    const place = atStart(started(project, project.root, { CARGO_TARGET_DIR: shared }));
    expect(outputIn(place, "sh", "-c", 'ls "$CARGO_TARGET_DIR/debug/deps"')).toBe(`libitoa-${theirs}.rlib`);
  });
});

describe("since the start", () => {
  /** Dated outright, so that nothing hangs on the clock's grain. */
  function writeLater(project: Sandbox, files: Files) {
    const later = Date.now() / 1000 + 60;
    project.write(files);
    for (const path of Object.keys(files)) utimesSync(project.path(path), later, later);
  }

  it("code written to an ignored folder is a build, and logs and reports are not", () => {
    const project = repository({ ".gitignore": "dist\nlib\nlogs\ncoverage\n", "dist/a.js": "", "lib/a.js": "" });
    const start = started(project);
    writeLater(project, { "dist/a.js": "new", "logs/run.log": "", "coverage/sorter.js": "" });
    expect(rebuiltSinceStart(start)).toEqual(["dist"]);
  });

  it("what Gradle's test command builds anew is no build that a copy would borrow", () => {
    const project = repository({ ".gitignore": "build\n", "api/build.gradle": "", "web/index.js": "" });
    const start = started(project);
    writeLater(project, { "api/build/Cart.class": "", "web/build/index.js": "" });
    expect(rebuiltSinceStart(start)).toEqual(["web/build"]);
  });

  it("packages have changed when they are not those of the starting lock", () => {
    const lock = JSON.stringify({ packages: { "node_modules/round": { version: "1.0.0" } } });
    const project = repository({ ".gitignore": "node_modules\n", "package.json": "{}", "package-lock.json": lock });
    const start = started(project);
    writeLater(project, {
      "package.json": '{"version":"2.0.0"}',
      "node_modules/round/package.json": '{"version":"1.0.0"}',
      "node_modules/.cache/a": "",
    });
    expect(installedSinceStart(start)).toBe(false);
    writeLater(project, { "node_modules/round/package.json": '{"version":"2.0.0"}' });
    expect(installedSinceStart(start)).toBe(true);
    rmSync(project.path("node_modules"), { recursive: true });
    project.write({ "package.json": '{"dependencies":{"round":"2"}}' });
    expect(installedSinceStart(start)).toBe(true);
  });
});
