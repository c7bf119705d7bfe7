import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { receiptText } from "../../directives/backend/report/receipt.js";
import { branch, cloneOf, commit, DIRECT, FIX, TIDIED } from "../directives/branch/support.js";
import { FIXED } from "../directives/delivery/support.js";
import { RUNNERS_ENV } from "../support/runners.js";
import { CHECKOUT, repository, type Sandbox } from "../support/sandbox.js";

const own = (name: string) => readFileSync(join(CHECKOUT, name), "utf8");
const action = parse(own("action.yml"));

/** The Action's files beside the build that the tests use, and older than it, so that nothing is built again. */
function actionFolder(project: Sandbox) {
  const folder = join(project.base, "the action");
  for (const name of ["package.json", "scripts/ensure-built.mjs", "scripts/github-action.mjs"]) {
    project.write({ [name]: own(name) }, folder);
    utimesSync(join(folder, name), 0, 0);
  }
  for (const name of ["node_modules", "dist"]) symlinkSync(join(CHECKOUT, name), join(folder, name));
  return folder;
}

/** Runs the steps as GitHub's runner does. A script that held an expression would fail here, as none is filled in. */
function runAction(project: Sandbox, body: string | null, inputs: Record<string, string> = {}) {
  const event = { pull_request: { title: "$(touch hacked)", body, base: { ref: "main" } } };
  project.write({ "event.json": JSON.stringify(event), "summary.md": "" }, project.base);
  const filled = (text) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/g, (_, name) => inputs[name] ?? action.inputs[name].default);
  const github = {
    GITHUB_ACTION_PATH: actionFolder(project),
    GITHUB_EVENT_PATH: join(project.base, "event.json"),
    GITHUB_STEP_SUMMARY: join(project.base, "summary.md"),
    npm_config_update_notifier: "false",
  };
  let [status, log] = [0 as number | null, ""];
  for (const step of action.runs.steps) {
    if (status !== 0) break;
    const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, filled(value)]));
    const result = spawnSync(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      cwd: project.path(filled(step["working-directory"] ?? ".")),
      env: { ...project.env, ...github, ...env },
      encoding: "utf8",
    });
    [status, log] = [result.status, log + result.stdout + result.stderr];
  }
  const commands = log
    .replace(/^::stop-commands::(.+)\n[\s\S]*\n::\1::\n/m, "")
    .split("\n")
    .filter(Boolean);
  return { status, commands, summary: project.read("../summary.md") };
}

it("verifies a merge commit by the body's receipt, writes the summary and annotates the survivors", () => {
  const untested = "src/a,b%.js";
  const origin = branch(
    { ...FIX, "src/cart.js": `${FIXED}require("./a,b%.js");\n`, [untested]: "exports.free = (sum) => sum > 50;\n" },
    DIRECT,
  );
  const base = origin.git("rev-parse", "main").trim();
  origin.git("checkout", "-q", "main");
  const clone = cloneOf(commit(origin, { "src/other.js": "exports.other = 1;\n" }));
  clone.git("checkout", "-q", "--detach", "origin/main");
  clone.git("merge", "-q", "--no-edit", "origin/work");
  // Time enough for every mutation, however slow the machine.
  clone.writeUserSettings("work: {probe_seconds: 3600}");
  const criteria = [{ text: "Quantities count\n::error::forged", tests: ["quantity counts"] }];
  const body = `"; touch hacked; $(touch hacked) \`touch hacked\`\r\n\r\n${receiptText({ base, criteria })}`;

  const { status, commands, summary } = runAction(clone, body);
  expect(status, commands.join("\n")).toBe(0);
  expect(summary).toMatch(/^## Verification\n\n\*\*Verified\.\*\*/);
  expect(summary).toContain("| 1 | Quantities count ::error::forged | proven |");
  expect(summary).not.toContain("other.js");
  expect(commands.filter((line) => !line.startsWith("::warning file=src/"))).toEqual([]);
  expect(commands.join("\n")).toContain(
    "::warning file=src/a%2Cb%25.js,line=1,title=The tests do not notice this change::",
  );
  expect(existsSync(clone.path("hacked"))).toBe(false);
});

it("fails a pull request with no evidence, unless `keep` is set", () => {
  const origin = branch(TIDIED, DIRECT);
  expect(runAction(cloneOf(origin), null)).toMatchObject({
    status: 3,
    commands: ["::error title=Not verified::criterion 1 has no evidence"],
  });
  expect(runAction(cloneOf(origin), "Tidies the cart.", { keep: "true" })).toMatchObject({ status: 0, commands: [] });
});

it("tells a shallow checkout what to set", () => {
  const { status, commands, summary } = runAction(cloneOf(branch(FIX), "--depth", "1"), null);
  expect(status).toBe(2);
  expect(commands).toEqual([expect.stringMatching(/^::error .*fetch-depth: 0/)]);
  expect(summary).toContain("fetch-depth: 0");
});

it("has a documented workflow that actionlint accepts, with the Action's own inputs", ({ skip }) => {
  const env = { ...process.env, ...RUNNERS_ENV };
  if (spawnSync("actionlint", ["--version"], { env }).status !== 0) {
    skip("actionlint is not installed: run node scripts/install-runners.mjs where there is micromamba");
  }
  const [, workflow = ""] = /```yaml\n([^`]+)```/.exec(own("docs/ci.md")) ?? [];
  const local = workflow.replace("your-org/workgate@main", "./");
  const lint = (text: string) => {
    const { root } = repository({ "action.yml": own("action.yml"), ".github/workflows/proof.yml": text });
    return spawnSync("actionlint", [], { cwd: root, env, encoding: "utf8" });
  };
  for (const text of [workflow, local]) expect(lint(text)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(local.replace("keep:", "kept:")).stdout).toContain('input "kept" is not defined');
});
