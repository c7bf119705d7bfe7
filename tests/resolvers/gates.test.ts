import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { detectGates } from "../../resolvers/gates/detect-gates.js";
import { diagnosticsOf } from "../../resolvers/gates/diagnostics.js";
import { gateEdits } from "../../resolvers/gates/gate-edits.js";
import { gatesFor } from "../../resolvers/gates/gates-for.js";
import { findProjectRoot } from "../../resolvers/project-root.js";
import { StartingTree, snapshotAt } from "../../resolvers/tree/starting-tree.js";
import { expectRefusal } from "../support/projects.js";
import { folder, repository } from "../support/sandbox.js";

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const gatesOf = (project, settings = {}) => detectGates(findProjectRoot(project.root), project.env, settings);
const lines = (gates) => gates.map(({ kind, argv }) => `${kind}: ${argv.join(" ")}`);
const called = (gates, ...paths: string[]) => gatesFor(gates, paths).map(({ name }) => name);

describe("a package's scripts", () => {
  it.each([
    [
      { test: "jest", lint: "eslint .", typecheck: "tsc" },
      ["tests: npm test", "types: npm run typecheck", "lint: npm run lint"],
    ],
    [{ test: 'echo "Error: no test specified" && exit 1' }, []],
    [{ lint: "eslint --fix .", "lint:check": "eslint ." }, ["lint: npm run lint:check"]],
    [{ lint: "npm run style", style: "prettier -w .", typecheck: "tsc --watch", types: "tsc -d" }, []],
    [{ test: "node lint.js && node --test" }, ["tests: node --test", "lint: node lint.js"]],
    [{ pretest: "npm run lint", test: "mocha", lint: "eslint ." }, ["tests: npx --no -- mocha", "lint: npm run lint"]],
    [{ test: "eslint --fix . && mocha 'a && b'" }, ["tests: npx --no -- mocha a && b"]],
    [
      { test: "run-s test:*", "test:lint": "xo", "test:unit": "ava" },
      ["tests: npm run test:unit", "lint: npm run test:lint"],
    ],
    [{ test: "xo && tsc && ava" }, ["tests: npm exec -c tsc && ava", "lint: npx --no -- xo"]],
    [{ test: "cd app && eslint . && mocha" }, ["tests: npm test"]],
    [{ test: "jest --watchAll" }, ["tests: npx --no -- jest"]],
    [{ test: "mocha -u tdd" }, ["tests: npm test"]],
    [{ test: "npm run a", a: "npm test" }, ["tests: npm test"]],
    [{ test: "node --test dist/", build: "tsc" }, ["build: npm run build", "tests: npm test"]],
    [{ test: "node --test dist/", pretest: "npm run build", build: "tsc" }, ["tests: npm test"]],
    [{ test: "vitest run", build: "tsc" }, ["tests: npm test"]],
  ])("%j", (scripts, expected) => {
    expect(lines(gatesOf(folder({ "package.json": manifest(scripts) })))).toEqual(expected);
  });

  it("are built first when a test imports the output", () => {
    const member = {
      "package.json": manifest({ test: "vitest run" }, { workspaces: ["a"] }),
      "a/package.json": manifest({ build: "rollup -c" }, { name: "cart", exports: { ".": "./esm/index.js" } }),
      "a/src/index.js": "",
      "a/test/a.js": 'import { total } from "cart";',
    };
    expect(called(gatesOf(repository(member)), "a/src/index.js")).toEqual(["build (a)", "tests"]);
    const files = { "package.json": manifest({ test: "mocha", build: "tsc" }), "test/a.js": 'require("../dist");' };
    expect(lines(gatesOf(folder(files)))).toEqual(["build: npm run build", "tests: npm test"]);
  });

  it.each([
    [{ main: "lib/index" }, "..", true],
    [{ main: "./lib/" }, "..", true],
    [{ main: "lib" }, "cart", true],
    [{ main: "dist" }, "..", true],
    [{ main: "lib/cart.min" }, "..", true],
    [{ main: "lib/index.js" }, "../lib/total", true],
    [{ exports: { "./*": { require: "./cjs/*" } } }, "cart", true],
    [{ main: "lib/index" }, "../src", false],
    [{ main: "./src/index" }, "..", false],
    [{ main: "index" }, "..", false],
    [{ main: "." }, "..", false],
    [{ exports: { "./parts/a.js": "./src/a.js", "./data": "./data/all.json" } }, "cart", false],
  ])("of %j, whose test imports %s, are built first: %s", (entries, imported, isBuilt) => {
    const project = folder({
      "package.json": manifest({ test: "mocha", build: "tsc" }, { name: "cart", ...entries }),
      "index.js": "",
      "src/index.ts": "",
      "test/a.js": `require("${imported}");`,
    });
    expect(lines(gatesOf(project)).includes("build: npm run build")).toBe(isBuilt);
  });

  it("give way to `bun test` only where bun is the package's own, and never in an example", () => {
    const files = ["", "docs/", "bench/", "examples/a/"].map((path) => [`${path}package.json`, "{}"]);
    const project = repository({ ...Object.fromEntries(files), "bun.lock": "", "examples/a/bun.lock": "" });
    expect(gatesOf(project)).toMatchObject([{ argv: ["bun", "test"], cwd: "" }]);
  });

  it.each(["xo && mocha a", "xo && mocha * && mocha b"])("still find their programs once split: %s", (test) => {
    const project = repository({
      "package.json": manifest({}, { workspaces: ["app"] }),
      "app/package.json": manifest({ test }, { name: "app" }),
      "node_modules/.bin/mocha": "#!/bin/sh\npwd",
    });
    chmodSync(project.path("node_modules/.bin/mocha"), 0o755);
    const [{ argv, cwd }] = gatesOf(project);
    const env = { ...project.env, npm_config_offline: "true", npm_config_update_notifier: "false" };
    const { stdout } = spawnSync(argv[0], argv.slice(1), { cwd: project.path(cwd), env, encoding: "utf8" });
    expect(stdout).toContain(`${project.path("app")}\n`);
  });
});

describe("a project of several packages", () => {
  it("tests what depends on a change, built in order, and nothing twice", () => {
    const member = (name, uses?) =>
      manifest({ test: "mocha", build: "tsc" }, { name, main: "dist/a.js", dependencies: uses && { [uses]: "*" } });
    const gates = gatesOf(
      repository({
        "package.json": manifest({ test: "pnpm -r test" }),
        "pnpm-workspace.yaml": "packages: ['p/*']",
        "pnpm-lock.yaml": "",
        "p/api/package.json": member("api", "cart"),
        "p/cart/package.json": member("cart", "money"),
        "p/money/package.json": member("money"),
        "p/site/package.json": member("site"),
        "p/site/test/fixtures/x/package.json": member("x"),
      }),
    );
    const all = ["money", "site", "cart", "api"].map((name) => `tests (p/${name})`);
    const builds = ["build (p/money)", "build (p/cart)"];
    expect(called(gates, "p/money/a.ts")).toEqual([...builds, all[0], all[2], all[3]]);
    expect(called(gates, "p/site/a.ts")).toEqual([all[1]]);
    expect(called(gates, "pnpm-lock.yaml")).toEqual([...builds, ...all]);
    expect(called(gates, "shared/setup.ts")).toEqual([...builds, ...all]);
    expect(called(gates, "README.md")).toEqual([]);
    expect(gates.at(-1).argv).toEqual(["pnpm", "test"]);
  });

  it("keeps the rest of a root script that also runs its members'", () => {
    const gates = gatesOf(
      repository({
        "package.json": manifest({ test: "npm run build -ws && npm test -ws" }, { workspaces: ["a"] }),
        "a/package.json": manifest({ test: "mocha", build: "tsc" }),
      }),
    );
    expect(lines(gates)).toEqual(["build: npm run build -ws", "tests: npm test"]);
  });

  it("tests each language by its own command", () => {
    const gates = gatesOf(repository({ "package.json": manifest({ test: "jest" }), "api/go.mod": "module api" }));
    expect(called(gates, "api/main.go")).toEqual(["tests (api)"]);
    expect(called(gates, "src/a.js")).toEqual(["tests"]);
  });

  it("follows a Cargo workspace's paths", () => {
    const gates = gatesOf(
      repository({
        "Cargo.toml": '[workspace]\nmembers = ["c/*"]\n[workspace.dependencies]\ncore = { path = "c/core" }',
        "c/core/Cargo.toml": '[package]\nname = "core"',
        "c/cli/Cargo.toml": '[package]\nname = "cli"\n[dependencies]\ncore.workspace = true',
      }),
    );
    expect(called(gates, "c/core/src/lib.rs")).toEqual(["tests (c/core)", "tests (c/cli)"]);
    expect(called(gates, "c/cli/src/main.rs")).toEqual(["tests (c/cli)"]);
  });

  it("calls for a program inside a crate only on its own changes, unless it has tests", () => {
    const program = (name: string, main: string) => ({
      [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\n[dependencies]\ncore = { path = ".." }`,
      [`${name}/src/main.rs`]: main,
    });
    const gates = gatesOf(
      repository({
        "Cargo.toml": '[package]\nname = "core"\n[workspace]\nexclude = ["afl", "cli"]',
        ...program("afl", "fn main() {}"),
        ...program("cli", "fn main() {}\n#[test]\nfn runs() {}"),
      }),
    );
    expect(called(gates, "src/lib.rs")).toEqual(["tests", "tests (cli)"]);
    expect(called(gates, "afl/src/main.rs")).toContain("tests (afl)");
  });

  it("takes `make check` only where no other tests are known, and passes over a broken manifest", () => {
    const Makefile = "check: all\n\t./run\n";
    expect(lines(gatesOf(folder({ Makefile, "package.json": "{]" })))).toEqual(["tests: make check"]);
    expect(lines(gatesOf(folder({ Makefile, "go.mod": "module a" })))).toEqual(["tests: go test ./..."]);
  });
});

it("leaves a build that the tests need whole, though a link of it is named like a type check", () => {
  const scripts = { tsc: "tsc", build: "npm run tsc && node pack.js", pretest: "npm run build", test: "mocha" };
  expect(lines(gatesOf(folder({ "package.json": manifest(scripts) })))).toContain("tests: npm test");
});

describe("the settings", () => {
  const files = { "package.json": manifest({ test: "jest", lint: "eslint ." }) };

  it("replace the tests, or every gate", () => {
    expect(lines(gatesOf(folder(files), { test_command: "make it" }))).toEqual([
      "tests: make it",
      "lint: npm run lint",
    ]);
    const gates = gatesOf(folder(files), { gates: [{ name: "lint api", run: "ruff", paths: ["./api/", "!api/gen"] }] });
    expect(lines(gates)).toEqual(["lint: ruff"]);
    expect([called(gates, "api/a.py"), called(gates, "api/gen/a.py", "b.py")]).toEqual([["lint api"], []]);
  });

  it("show in doctor, and are refused with their line when wrong", () => {
    const project = repository({ ...files, ".agent-settings.yml": "work:\n  gates: [{name: unit, run: make unit}]" });
    expect(project.run(["doctor"]).stdout).toContain("Gates\n  unit  make unit\n");
    project.write({ ".agent-settings.yml": "work:\n  gates: [{name: unit}]" });
    expectRefusal(project.run(["work", "fix total()"]), /line 2: work\.gates must be a list of \{name, run\}/);
  });
});

describe("an edit to a gate", () => {
  function editsOf(before, after) {
    const project = repository({
      "package.json": manifest({ test: "mocha a.js", typecheck: "tsc", lint: "eslint ." }),
      ...before,
    });
    const gates = gatesOf(project);
    const start = new StartingTree(project, snapshotAt(project.git("rev-parse", "HEAD").trim()));
    project.write(after);
    return gateEdits(start, start.compare().changes, gates);
  }

  it("is told for scripts, and can be undone without the file's other changes", () => {
    const scripts = { test: "mocha a.js b.js", typecheck: "tsc", lint: "eslint . || true", start: "node ." };
    const edits = editsOf({}, { "package.json": manifest(scripts, { type: "module" }) });
    expect(edits.map(({ gate, weakens }) => [gate, weakens])).toEqual([
      ["tests", false],
      ["lint", true],
    ]);
    expect(JSON.parse(edits[0].restored)).toEqual({
      scripts: { ...scripts, test: "mocha a.js", lint: "eslint ." },
      type: "module",
    });
  });

  it.each([
    ["tape test/*.js", "tape 'test/**/*.js'", false],
    ["tape test/a.js", "tape test/*.js", false],
    ["tape 'test/**/*.js'", "tape test/*/*.js", true],
    ["tape test/*.js", "tape test/?.js", true],
    ["tape test/*.js", "tape test/a*.js", true],
    ["mocha --ignore a.js test/b.js", "mocha --ignore a.js test/*.js", true],
  ])("from `%s` to `%s` weakens it: %s", (before, after, weakens) => {
    const script = (test: string) => ({ "package.json": manifest({ test }) });
    expect(editsOf(script(before), script(after))).toMatchObject([{ weakens }]);
  });

  it("is told for strictness and ignore lists, and not for other settings", () => {
    const edits = editsOf(
      { "tsconfig.json": '{"compilerOptions": {"strict": true}} // c', "pyproject.toml": "[project]\nname = 'a'" },
      {
        "tsconfig.json": '{"compilerOptions": {"target": "es5"}}',
        "pyproject.toml": "[project]\nname = 'b'",
        ".eslintignore": "src",
      },
    );
    expect(edits).toMatchObject([
      { path: ".eslintignore", gate: "lint", whole: true, restored: null },
      {
        what: '"compilerOptions.strict" in tsconfig.json was changed from true to nothing',
        gate: "types",
        weakens: true,
      },
    ]);
  });
});

describe("diagnostics", () => {
  it.each([
    [
      "tsc",
      "src/a.ts(LINE,7): error TS2322: Type 'string' is wrong.",
      "src/a.ts:3: error TS2322: Type 'string' is wrong.",
    ],
    [
      "tsc --pretty",
      "src/a.ts:LINE:7 - error TS2304: No 'b'.\n\nLINE b;\n\nFound 1 error in src/a.ts:LINE",
      "src/a.ts:3: error TS2304: No 'b'.",
    ],
    [
      "eslint",
      "\nROOT/a b.js\n  LINE:7  error  'a' is unused  no-unused-vars\n  9:1  warning  Hm  no-console\n",
      "a b.js:3: error 'a' is unused no-unused-vars",
    ],
    [
      "biome",
      "a.ts:LINE:1 lint/suspicious/noDebugger  FIXABLE  ━━━━━\n\n  > LINE │ debugger;\nb.ts:1:1 lint/style/useConst ━━━\n\n  ! Hm.",
      "a.ts:3: lint/suspicious/noDebugger",
    ],
    ["ruff", "F401 [*] `os` is unused\n --> a.py:LINE:8\n  |\nLINE | import os", "a.py:3: F401 [*] `os` is unused"],
    [
      "mypy",
      'a.py:LINE: error: "f" already defined on line LINE  [no-redef]\na.py:LINE: note: See',
      'a.py:3: error: "f" already defined on line 3 [no-redef]',
    ],
    ["go vet", "# shop\nvet: ./a.go:LINE:2: undefined: b", "a.go:3: undefined: b"],
    [
      "rustc",
      "warning: unused\n --> src/b.rs:1:1\nerror[E0308]: mismatched types\n --> src/a.rs:LINE:5",
      "src/a.rs:3: error[E0308]: mismatched types",
    ],
    ["prettier", "Checking formatting...\n[warn] a.js\n[warn] Code style issues found.", "a.js: is not formatted"],
  ])("of %s keep their key when lines move, and in a copy", (_, output, text) => {
    const at = (line, root) => diagnosticsOf(output.replaceAll("LINE", line).replaceAll("ROOT", root), root);
    const [here, there] = [at("3", "/project"), at("41", "/tmp/copy")];
    expect(here.map((found) => found.text)).toEqual([text]);
    expect(there.map(({ key }) => key)).toEqual([here[0].key]);
  });

  it("tell a second error from the first that reads alike", () => {
    const [first, second] = diagnosticsOf("a.py:1:1: E1 bad\na.py:2:1: E1 bad", "/p");
    expect(first.key).not.toBe(second.key);
  });
});
