import { readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { engineIn } from "../support/projects.js";
import { CHECKOUT, folder, repository } from "../support/sandbox.js";

const node = (dependencies, rest = {}) => ({ "package.json": JSON.stringify({ dependencies, ...rest }) });
const php = (require, dev = {}) => ({ "composer.json": JSON.stringify({ require, "require-dev": dev }) });

async function detected(sandbox, prompt = "Bump lodash to 4.17.21") {
  const warnings = [];
  const { data } = (await engineIn(sandbox, { onWarning: (warning) => warnings.push(warning) }).work(prompt)).input;
  return { lines: data.assumptions.filter((line) => line.includes("stack=")), stack: data.stack, warnings };
}

describe("stack detection", () => {
  it.each([
    ["next@14 (App router)", { ...node({ next: "^14.2.3", react: "18" }), "src/app/page.tsx": "" }],
    ["next@12 (Pages router)", { ...node({ next: "12.3" }), "pages/index.js": "" }],
    ["remix@2", node({ "@remix-run/react": "~2.9.0", react: "18" })],
    ["sveltekit@2", node({}, { devDependencies: { "@sveltejs/kit": "^2.0.0", svelte: "^4" } })],
    ["astro@4", node({ astro: "4.8.0" })],
    ["expo@51", node({ expo: "~51.0.8", "react-native": "0.74.1" })],
    ["react", node({ react: "workspace:*" })],
    ["laravel@11", { ...php({ "laravel/framework": "^11.9" }), ...node({ vue: "3" }) }],
    ["symfony@7", php({ "symfony/framework-bundle": "7.1.*" })],
    ["django@5", { "requirements.txt": "# web\r\ndjango-filter==24\r\nDjango[argon2]>=5.0,<6\r\n" }],
    ["fastapi@0.110", { "pyproject.toml": '[project]\ndependencies = ["fastapi>=0.110.2"]\n' }],
    ["flask@3", { "pyproject.toml": '[tool.poetry.dependencies]\nFlask = {version = "^3.0"}\n' }],
    ["python@3.12", { "pyproject.toml": '[project]\nrequires-python = ">=3.12"\n' }],
    ["python@3.11", { "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.11"\n' }],
    ["flask", { "requirements.txt": "flask; python_version > '3.8'" }],
    ["go", { "go.mod": "" }],
    ["rails@7", { "AGENTS.md": "Do the next 3 steps first.\nThis is a Rails 7 app.\n" }],
    ["astro@4", { "package.json": Buffer.from('\uFEFF{\r\n"dependencies": {"astro": "4",}, // site\r\n}', "utf16le") }],
  ])("finds %s", async (name, files) => {
    expect((await detected(folder(files))).lines).toEqual([`assumes: stack=${name}`]);
  });

  it("claims nothing without evidence", async () => {
    expect((await detected(folder({ "CLAUDE.md": "We left Django behind." }))).lines).toEqual([]);
  });

  it("finds the package manager, the test runner and path aliases", async () => {
    const tsconfig = '{"compilerOptions": {/* app */ "baseUrl": ".", "paths": {"@/*": ["./src/*"]}}}';
    const { stack } = await detected(
      folder({ ...node({ vitest: "2" }), "pnpm-lock.yaml": "", "tsconfig.json": tsconfig }),
    );
    expect(stack).toMatchObject({ package_manager: "pnpm", test_runner: "vitest", aliases: { "@/": "src/" } });
  });

  it("finds pytest among uv's development dependencies", async () => {
    const { stack } = await detected(folder({ "pyproject.toml": '[tool.uv]\ndev-dependencies = ["pytest>=8"]\n' }));
    expect(stack.test_runner).toBe("pytest");
  });

  it("takes the package of the file that the prompt names", async () => {
    const sandbox = repository({ ...node({ react: "18" }), "api/requirements.txt": "flask==3.0", "api/app.py": "" });
    expect((await detected(sandbox, "fix the 404 on logout in api/app.py")).lines).toEqual(["assumes: stack=flask@3"]);
  });

  it.each([
    ["broken", "{ nope", /package.json: line 1 is not valid JSON/],
    ["too large", `{"a": "${"x".repeat(1 << 20)}"}`, /package.json.*1 MiB/],
  ])("skips a %s file with a warning", async (_, content, warning) => {
    const { lines, warnings } = await detected(folder({ "package.json": content }));
    expect(lines).toEqual([]);
    expect(warnings).toContainEqual(expect.stringMatching(warning));
  });

  it("opens nothing off its list, not even through a link", () => {
    const sandbox = repository({
      "tsconfig.json": '{"extends": "./secrets.json"}',
      ...node({ express: "4" }),
      "secrets.json": "{}",
      ".env": "django==5",
      "src/app.ts": "",
      "pnpm-lock.yaml": "",
    });
    sandbox.write({ "composer.json": '{"require": {"laravel/framework": "11"}}' }, sandbox.home);
    symlinkSync(".env", sandbox.path("requirements.txt"));
    symlinkSync(join(sandbox.home, "composer.json"), sandbox.path("composer.json"));
    sandbox.commit();

    const log = join(sandbox.base, "reads.json");
    const env = {
      NODE_OPTIONS: `--require ${JSON.stringify(join(CHECKOUT, "tests/support/record-reads.cjs"))}`,
      RECORD_READS_TO: log,
    };
    const { stdout, stderr } = sandbox.run(["work", "fix the crash in src/app.ts, see .env", "--json"], { env });
    const opened = JSON.parse(readFileSync(log, "utf8"))
      .filter((path) => path.startsWith(sandbox.base))
      .map((path) => relative(sandbox.root, path))
      .filter((path) => !/^\.(?:workgate|git)\b/.test(path));
    expect([...new Set(opened)].sort()).toEqual(["package.json", "tsconfig.json"]);
    expect(stdout).not.toMatch(/django|laravel/);
    expect(stderr).toMatch(/skipped requirements.txt: it is a link/);
  });
});
