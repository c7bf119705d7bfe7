import { expect, onTestFinished, test } from "vitest";
import { reply, startMessagesServer } from "../../support/messages-server.js";
import { folder } from "../../support/sandbox.js";
import { parsed } from "../structure/support.js";

const PROMPT = "Add a footer. Never use inline styles.";
const XML = "<prompt>\n  <task>Add a footer.</task>\n  <constraints>Never use inline styles.</constraints>\n</prompt>";

test("prints the XML, then the notes", () => {
  const { status, stdout, stderr } = folder().run(["structure", PROMPT]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout.startsWith(`${XML}\n\n## Notes\n`)).toBe(true);
  expect(stdout).toMatch(/OMITTED_PASS_REASON.*\nSources: LOCAL_ONLY\n$/);
});

test("takes a file or standard input, and prints JSON or the XML alone", () => {
  const project = folder({ "prompt.md": PROMPT });
  expect(project.run(["structure", "--file", "prompt.md", "--no-notes"]).stdout).toBe(`${XML}\n`);
  expect(project.run(["structure", "--stdin", "--json"], { input: PROMPT }).json).toMatchObject({
    status: "PASS",
    flow: "light",
    xml: XML,
    notes: { sources: "LOCAL_ONLY" },
  });
});

test("passes on the run style, the suite and the terms", () => {
  const flags = ["--run-style", "autonomous", "--suite", "suite.md", "--term", "Acme", "--term", "k8s", "--json"];
  const { flow, xml } = folder({ "suite.md": "Use British spelling." }).run(["structure", PROMPT, ...flags]).json;
  expect(flow).toBe("suite");
  expect(parsed(xml).everything).toMatch(/Acme, k8s.*unattended.*British/);
});

test("follows the outbound setting", () => {
  const project = folder({ ".agent-settings.yml": "prompt_optimization:\n  outbound: off\n" });
  expect(project.run(["structure", PROMPT]).stdout).toBe(`${PROMPT}\n`);
});

test("a halted run is resumed and answered like any other", () => {
  const project = folder();
  const halted = project.run(["structure", `${PROMPT} Use inline styles.`]);
  expect([halted.status, halted.stdout]).toEqual([4, expect.stringMatching(/^FAIL.*Which holds.*answer --run/s)]);
  expect(project.run(["resume"]).status).toBe(4);
  const answered = project.run(["answer", "1"]);
  expect([answered.status, answered.stdout.startsWith(XML)]).toEqual([0, true]);
  const { json } = project.run(["resume", "--json"]);
  expect(json).toMatchObject({ status: "done", halt: null, input: { data: { result: { status: "PASS", xml: XML } } } });
  expect(project.run(["status", "--json"]).json).toEqual(json);
});

test("a change with no XML is BLOCKED, and goes on with the file, byte for byte", () => {
  const xml = XML.replaceAll("\n", "\r\n");
  const project = folder({ "prompt.xml": xml });
  const halted = project.run(["structure", "--change", "rename footer to header", "--json"]);
  expect([halted.status, halted.json.status]).toEqual([4, "BLOCKED"]);
  expect(project.run(["answer", "--file", "prompt.xml"]).stdout).toContain(xml.replace("footer", "header"));
});

test.each([
  ["PASS", 0, ["status: PASS", "status: PASS"]],
  ["ERROR", 1, ["{status: ERROR, error: lost}"]],
  ["REPAIR_NEEDED", 3, ["status: PASS", ...Array(4).fill("{status: PASS, lines: []}")]],
])("submissions that end in %s exit %i", (status, exit, submissions) => {
  const project = folder();
  expect(project.run(["structure", PROMPT, "--refiner", "agent"]).status).toBe(0);
  const last = submissions.map((input) => project.run(["submit"], { input })).at(-1);
  expect([last.status, last.stdout]).toEqual([exit, expect.stringContaining(`Status: ${status}.`)]);
});

test.each([
  [[], "the prompt is missing"],
  [[" "], "the prompt is empty"],
  [[PROMPT, "--suite", "nope.md"], "cannot read nope.md"],
  [[PROMPT, "--term", ""], "a term is empty"],
  [[PROMPT, "--change", ""], "the change is empty"],
  [[PROMPT, "--refiner", "model"], "needs model.provider"],
])("refuses %j in one line", (args, cause) => {
  const { status, stdout, stderr } = folder().run(["structure", ...args]);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringContaining(cause)]]);
});

test("a Messages endpoint accepts the schema of every pass", async () => {
  const server = await startMessagesServer([reply.json({ status: "PASS" })]);
  onTestFinished(() => server.close());
  const project = folder().writeUserSettings("model:\n  provider: anthropic\n");
  const { json } = await project.start(["structure", PROMPT, "--run-style", "autonomous", "--json"], {
    env: server.env,
  }).finished;
  expect([server.rejected, server.requests.length]).toEqual([[], 6]);
  expect(json).toMatchObject({ status: "PASS", notes: { refined_by: "model" } });
});
