import { describe, expect, test } from "vitest";
import { PASS_NAMES } from "../../../skills/prompt-structurer/job.js";
import { failing, scriptedModel } from "../../support/scripted-model.js";
import { fixture, parsed, structure, structurer } from "./support.js";

const PROMPT = "Could you add paging to listOrders? Never return more than 50 rows.";
const PASS = { status: "PASS" };
const briefOf = ({ user }) => JSON.parse(user);
const passesOf = ({ requests }) => requests.map((request) => briefOf(request).pass);

const task = { tag: "task", text: "Add paging to listOrders.", from: ["c1"] };
const rule = { tag: "constraints", text: "Never return more than 50 rows.", from: ["c2"] };
const assembly = (...lines) => ({ ...PASS, lines });

describe("the model refiner", () => {
  test("does each pass with that pass's instructions alone, and may reword the task", async () => {
    const model = scriptedModel(PASS, assembly(task, rule));
    const { status, xml, notes, run } = await structure(PROMPT, { model });
    expect([status, run, parsed(xml).text("task")]).toEqual(["PASS", null, task.text]);
    expect(model.requests.map(({ system }) => system.match(/^# Pass \d/gm))).toEqual([["# Pass 1"], ["# Pass 6"]]);
    expect(notes).toMatchObject({ refined_by: "model", repairs: 0, tokens: { input: 200, output: 40 } });
  });

  test("is given the suite's conventions in every pass", async () => {
    const model = scriptedModel(...Array(6).fill(PASS));
    await structure(fixture("in-suite"), { model, suite: fixture("suite") });
    expect(model.requests.map(({ user }) => user.includes("Use British spelling."))).toEqual(Array(6).fill(true));
  });

  test("BLOCKED asks its question, and the answer joins the prompt", async () => {
    const model = scriptedModel(
      PASS,
      { status: "BLOCKED", question: "Which kind of paging?", options: ["By cursor", "By offset"] },
      PASS,
      PASS,
    );
    const { structure, answer } = structurer({ model });
    const halted = await structure(PROMPT);
    expect(halted).toMatchObject({ status: "BLOCKED", xml: null, halt: { question: "Which kind of paging?" } });
    expect(halted.notes.passes.at(-1).status).toBe("BLOCKED");
    expect((await answer(1)).xml).toContain("[Which kind of paging?] By cursor");
  });

  test("FAIL names two clauses, and code asks which holds", async () => {
    const { structure, answer } = structurer({
      model: scriptedModel({ status: "FAIL", conflict: ["c2", "c3"] }, PASS, PASS),
    });
    const { status, halt } = await structure(`${PROMPT} Always send the whole table.`);
    expect([status, halt.question]).toEqual([
      "FAIL",
      "Which holds: “Never return more than 50 rows” or “Always send the whole table”?",
    ]);
    expect((await answer(1)).xml).not.toContain("whole table");
  });

  test("ERROR ends the run", async () => {
    const result = await structure(PROMPT, { model: scriptedModel({ status: "ERROR", error: "unreadable" }) });
    expect(result).toMatchObject({
      status: "ERROR",
      xml: null,
      notes: { faults: ["semantic-decomposer: unreadable"] },
    });
  });

  test.each([
    ["drops a rule", assembly(task), "must stand word for word"],
    [
      "omits a rule with a reason",
      { ...assembly(task), omitted: [{ clause: "c2", reason: "obvious" }] },
      "must stand word for word",
    ],
    ["softens a rule", assembly(task, { ...rule, text: "Try to return about 50 rows." }), "must stand word for word"],
    ["moves a rule to the background", assembly(task, { ...rule, tag: "context" }), "must stand word for word"],
    [
      "adds an exception to a rule",
      assembly(task, { ...rule, text: "Never return more than 50 rows unless asked." }),
      "says more",
    ],
    ["drops the task", assembly(rule), "neither in the contract nor omitted"],
    ["loses a name", assembly({ ...task, text: "Add paging to the list." }, rule), "lost “listOrders”"],
    ["invents a rule", assembly(task, rule, { ...rule, text: "Never log anything.", from: [] }), "cites no clause"],
    [
      "invents a rule and cites a clause",
      assembly(task, rule, { ...rule, text: "Always write integration tests." }),
      "says more",
    ],
    [
      "invents a number",
      assembly(task, rule, { tag: "success_criteria", text: "It takes under 200 ms.", from: ["c1"] }),
      "brings in “200”",
    ],
    ["leaves a tag empty", assembly(task, rule, { tag: "goal", text: " ", from: ["c1"] }), "<goal> is empty"],
  ])("is sent back when it %s", async (_, wrong, fault) => {
    const model = scriptedModel(PASS, wrong, assembly(task, rule));
    const { status, notes } = await structure(PROMPT, { model });
    expect([status, notes.repairs]).toEqual(["PASS", 1]);
    expect(passesOf(model)).toEqual(["semantic-decomposer", "xml-prompt-assembler", "xml-prompt-assembler"]);
    expect(briefOf(model.requests[2]).faults.join("\n")).toContain(fault);
  });

  test("is sent back when it respells a term", async () => {
    const model = scriptedModel(PASS, assembly({ ...task, text: "Add Paging to listOrders." }, rule), PASS);
    await structure(PROMPT, { model, terms: ["paging"] });
    expect(briefOf(model.requests[2]).faults).toEqual(["the term “paging” is missing or respelt"]);
  });

  test.each([
    [
      1,
      {
        clauses: [
          { id: "c1", function: "task" },
          { id: "c2", function: "none" },
        ],
      },
    ],
    [2, { philosophy: ["c2"], hard_rules: [] }],
    [3, { gaps: [{ kind: "gates", as: "default", text: "Stop after 7 pages.", from: ["c1"] }] }],
    [4, { anti_patterns: [{ text: "Returning 500 rows.", from: ["c2"] }] }],
    [5, { uncovered: [] }],
  ])("a fault of pass %i reruns that pass and those after it", async (pass, wrong) => {
    const model = scriptedModel(
      ...Array(12)
        .fill(PASS)
        .with(pass - 1, { ...PASS, ...wrong }),
    );
    expect((await structure(PROMPT, { model, runStyle: "autonomous" })).status).toBe("PASS");
    expect(passesOf(model).slice(6)).toEqual(passesOf(model).slice(pass - 1, 6));
  });

  test("runs out of repairs after three cycles", async () => {
    const model = scriptedModel(PASS, ...Array(9).fill(assembly(task)));
    const { status, xml, notes } = await structure(PROMPT, { model });
    expect([status, notes.repairs, model.requests.length]).toEqual(["REPAIR_NEEDED", 3, 5]);
    expect(notes.faults[0]).toContain("Never return more than 50 rows");
    expect(parsed(xml).sections).toEqual(["task"]);
  });

  test.each([
    ["a timeout", [failing("timeout")]],
    ["two malformed replies", [{ status: "FINE" }, { status: "BLOCKED" }]],
  ])("falls back to rules after %s, and says so", async (_, replies) => {
    const model = scriptedModel(...replies);
    const { structure, warnings } = structurer();
    const { xml, notes } = await structure(PROMPT, { model });
    expect(xml).toBe((await structure(PROMPT)).xml);
    expect(model.requests).toHaveLength(replies.length);
    expect(notes).toMatchObject({ refined_by: "rules", fallback: expect.stringMatching(/timeout|malformed/) });
    expect(warnings).toEqual([expect.stringContaining("fell back to rules")]);
  });
});

describe("the agent refiner", () => {
  test("may hand in one pass at a time, and gets the reasons of a failed check", async () => {
    const { structure, submit } = structurer();
    const first = await structure(PROMPT, { refiner: "agent" });
    expect(first).toMatchObject({
      status: "PENDING",
      xml: null,
      next: expect.stringContaining(`workgate submit --run ${first.run}`),
    });
    expect((await submit("status: PASS")).next.match(/^# Pass \d/gm)).toEqual(["# Pass 6"]);
    expect((await submit(assembly(task))).next).toContain("must stand word for word");
    expect(await submit(assembly(task, rule))).toMatchObject({
      status: "PASS",
      next: null,
      notes: { refined_by: "agent" },
    });
  });

  test("has a reply of the wrong shape refused, and may try again", async () => {
    const { structure, submit } = structurer();
    await structure(PROMPT, { refiner: "agent" });
    await expect(submit({ ...PASS, xml: "<prompt/>" })).rejects.toThrow(/semantic-decomposer expects.*xml/);
    expect((await submit(PASS)).status).toBe("PENDING");
  });
});

describe("all the passes at once", () => {
  const FOUR =
    "Rotate the production keys. Never print a key. Don't touch vault.hcl. Ask me before restarting a service.";
  const ALL = Object.fromEntries(PASS_NAMES.map((name) => [name, PASS]));
  const paths = (text) => ({ ...PASS, anti_patterns: [{ text, criterion: "The log holds no key.", from: ["c2"] }] });
  const started = async () => {
    const doors = structurer();
    return { ...doors, first: await doors.structure(FOUR, { refiner: "agent" }) };
  };

  test("take one submission, and under 8 kB with the result", async () => {
    const { first, submit } = await started();
    const done = await submit({
      ...ALL,
      "semantic-decomposer": { ...PASS, clauses: [{ id: "c4", function: "gate" }] },
      "anti-pattern-synthesizer": paths("Echoing a key to see that it changed."),
      "xml-prompt-assembler": { ...PASS, add: [{ tag: "success_criteria", text: "Each key is new.", from: ["c1"] }] },
    });
    expect(done.notes.passes.map(({ status }) => status)).toEqual(Array(6).fill("PASS"));
    expect(parsed(done.xml).text("success_criteria")).toBe("- The log holds no key. - Each key is new.");
    expect(parsed(done.xml).text("constraints")).toMatch(/Never print a key.*vault.hcl.*Ask me before/);
    expect(Buffer.byteLength(first.text + done.text)).toBeLessThan(8000);
  });

  test("get all their faults at once, and only what is mended is handed in again", async () => {
    const { submit } = await started();
    const gaps = [{ kind: "gates", as: "default", text: "Stop after 7 failures.", from: ["c1"] }];
    const refused = await submit({
      ...ALL,
      "implicit-behavior-surfacer": { ...PASS, gaps },
      "anti-pattern-synthesizer": paths("Writing a key to keys.txt."),
      "success-criteria-builder": { ...PASS, criteria: [{ text: "Each key is new.", from: ["c1"] }] },
    });
    expect(refused.next).toMatch(/- implicit-behavior-surfacer: .*“7”.*\n- anti-pattern-synthesizer: .*“keys.txt”/);
    expect(refused.next).not.toContain("# Pass");
    const done = await submit({
      "semantic-decomposer": PASS,
      "implicit-behavior-surfacer": PASS,
      "anti-pattern-synthesizer": paths("Echoing a key."),
    });
    expect([done.status, done.notes.repairs]).toEqual(["PASS", 1]);
    expect(done.xml).toContain("Each key is new.");
  });

  test("are refused with every fault of shape, and the run stays as it was", async () => {
    const { submit } = await started();
    await expect(
      submit({ ...ALL, "anti-pattern-synthesizer": {}, "xml-prompt-assembler": { ...PASS, add: 1 }, xml: "" }),
    ).rejects.toThrow(/anti-pattern-synthesizer.status.*xml-prompt-assembler.add.*xml: the passes of this run/);
    expect((await submit(ALL)).status).toBe("PASS");
  });

  test("each have their status, and a pass left out is asked for", async () => {
    const { submit, answer } = await started();
    const blocked = { status: "BLOCKED", question: "Which keys?" };
    const halted = await submit({ ...ALL, "implicit-behavior-surfacer": blocked });
    expect(halted.notes.passes.slice(0, 3).map(({ status }) => status)).toEqual(["PASS", "PASS", "BLOCKED"]);
    expect((await answer("The signing keys.")).next.match(/^# Pass \d/gm)).toHaveLength(6);
    const { "xml-prompt-assembler": _, ...five } = ALL;
    expect((await submit(five)).next.match(/^# Pass \d/gm)).toEqual(["# Pass 6"]);
    expect((await submit(PASS)).xml).toContain("The signing keys.");
  });
});
