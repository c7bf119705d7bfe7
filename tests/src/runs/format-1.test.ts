import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COMMIT_ENV, FIX, START, UNCOMMITTED } from "../../support/frozen-project.js";
import { CHECKOUT, folder } from "../../support/sandbox.js";

// Runs as a release stored them. Never regenerate these: add a folder for each new format.
const FROZEN = join(CHECKOUT, "tests/fixtures/format-1");
const CHECK = ["check", "1,2,3", "--", "node", "total.test.js"];
const answer = (text) => [["answer", text]];
const submit = (submission) => [["submit"], JSON.stringify(submission)];

const RECONSTRUCTION = {
  goal: "total() subtracts the discount.",
  reconstructed_ac: ["total(5, 2) is 3.", "total(5) is 5.", "total(5, 5) is 0."].map((text) => ({
    text,
    anchor: "ignores the discount",
  })),
};

/** By folder: whether the fix was made, the commands that take the run on, and where they leave it. */
const CASES = {
  running: [false, [], { status: "awaiting_agent", outcomes: { refine: "SUCCESS" } }],
  "halted-confirmation": [false, [answer("1")], { outcomes: { refine: "SUCCESS" } }],
  "halted-question": [
    false,
    [answer("total() in src/total.js ignores the discount")],
    { outcomes: { refine: "SUCCESS" } },
  ],
  "halted-ticket": [false, [answer("total(5, 2) returns 3")], { outcomes: { refine: "SUCCESS" } }],
  "halted-structure": [false, [answer("1")], { status: "done", input: { data: { result: { status: "PASS" } } } }],
  "halted-report": [true, [answer("accept")], { status: "done", outcomes: { report: "SUCCESS" } }],
  "awaiting-reconstruction": [false, [submit(RECONSTRUCTION)], { outcomes: { refine: "SUCCESS" } }],
  "awaiting-plan": [false, [submit({ plan: [{ step: "Subtract it", criteria: [1, 2, 3] }] })], { step: "implement" }],
  "awaiting-work": [
    true,
    [[CHECK], submit({ summary: "Subtracts it." })],
    { status: "done", outcomes: { report: "SUCCESS" } },
  ],
  done: [true, [], { status: "done", outcomes: { report: "SUCCESS" } }],
  abandoned: [false, [], { status: "abandoned" }],
};

function thawed(name, isFixed) {
  const sandbox = folder(START);
  Object.assign(sandbox.env, COMMIT_ENV);
  sandbox.git("init", "-q", "-b", "main");
  sandbox.commit().write({ ...UNCOMMITTED, ...(isFixed && FIX), ".workgate/.gitignore": "*\n" });
  cpSync(join(FROZEN, name), sandbox.path(".workgate"), { recursive: true });
  return sandbox;
}

function storedRecord(name) {
  const [run] = readdirSync(join(FROZEN, name, "runs"));
  const revision = readdirSync(join(FROZEN, name, "runs", run)).find((file) => /^\d+\.json$/.test(file));
  return JSON.parse(readFileSync(join(FROZEN, name, "runs", run, revision), "utf8"));
}

it("has a case for each frozen run, and a frozen run in each status", () => {
  expect(readdirSync(FROZEN).sort()).toEqual(Object.keys(CASES).sort());
  const statuses = new Set(Object.keys(CASES).map((name) => storedRecord(name).status));
  expect([...statuses].sort()).toEqual(["abandoned", "awaiting_agent", "done", "halted", "running"]);
});

it.each(Object.entries(CASES))("opens the %s run whole, and takes it on", (name, [isFixed, commands, end]) => {
  const sandbox = thawed(name, isFixed);
  const { id, status, outcomes, input, halt } = storedRecord(name);
  expect(sandbox.run(["status", "--json"]).json).toMatchObject({ run: id, status, outcomes, input, halt });

  const resumed = sandbox.run(["resume"]);
  expect(resumed.status).toBe(
    { halted: Object.values(outcomes).includes("BLOCKED") ? 4 : 3, abandoned: 2 }[status] ?? 0,
  );
  for (const [args, input] of commands) expect(sandbox.run(args, { input }).status).toBe(0);
  expect(sandbox.run(["status", "--json"]).json).toMatchObject(end);
});

it("is read without a write, and goes on in format 2 beside its old revisions", () => {
  const sandbox = thawed("halted-confirmation", false);
  const { id, revision } = storedRecord("halted-confirmation");
  const stored = () =>
    readdirSync(sandbox.path(`.workgate/runs/${id}`)).map((file) =>
      JSON.parse(sandbox.read(`.workgate/runs/${id}/${file}`)),
    );
  sandbox.run(["status"]);
  expect(stored()).toEqual([storedRecord("halted-confirmation")]);
  sandbox.run(["answer", "1"]);
  expect(stored().filter(({ format }) => format === 1)).toEqual([storedRecord("halted-confirmation")]);
  expect(stored()).toContainEqual(expect.objectContaining({ format: 2, revision: revision + 1 }));
});

it("lists the finished run as verified, although the tree has changed since", () => {
  const sandbox = thawed("done", false);
  expect(sandbox.run(["list", "--json"]).json).toMatchObject([{ verified: true }]);
  expect(sandbox.run(["stats", "--json"]).json).toMatchObject({ runs: 1, verified: 1 });
});

it("still has the evidence of the finished run", () => {
  const report = thawed("done", true).run(["report", "--json", "--require-success"]);
  expect(report).toMatchObject({ status: 0, json: { verified: true, stale: false } });
  expect(report.json.criteria.map(({ status }) => status)).toEqual(["proven", "proven", "proven"]);
});
