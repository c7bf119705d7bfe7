import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "../../support/fuzz.js";
import { scriptedModel } from "../../support/scripted-model.js";
import { fixture, parsed, structure, structurer } from "./support.js";

/** Laid out as no program would, so that a rewrite cannot pass for an edit. */
const BY_HAND = `<?xml version="1.0"?>
<review_prompt  version='2'>
	<!-- kept by the platform team -->
	<task>Review the   billing module for rounding bugs.</task>
	<context><![CDATA[Amounts are in cents & never < 0.]]></context>
	<constraints>
		<constraint>Do not modify any files.</constraint>
		<constraint>Retry a failed query at most 3 times.</constraint>
		<constraint>Say &quot;customer&quot;, not &#34;user&#34;.</constraint>
	</constraints>
	<success_criteria>
		* Every finding names a file.
	</success_criteria>
</review_prompt>`;

const ran = ({ notes }) => notes.passes.flatMap(({ status }, at) => (status ? at + 1 : []));

describe("a revision leaves every other byte", () => {
  test.each([
    ['Replace "rounding bugs" with "rounding errors"', [6], "rounding bugs", "rounding errors"],
    ['Reword the task to say "Review billing for rounding bugs."', [6], "the   billing module", "billing"],
    ["rename billing to invoicing", [6], "billing", "invoicing"],
    ["In the task, change Review to Audit.", [6], "Review the", "Audit the"],
    ['Say "a path" instead of "a file"', [6], "names a file", "names a path"],
    ["Change the retry limit to 5", [2, 4, 5, 6], "most 3", "most 5"],
    ["Use 5 retries instead of 3", [2, 4, 5, 6], "most 3", "most 5"],
    ["Raise the retries from 3 to 4.", [2, 4, 5, 6], "most 3", "most 4"],
    [
      "Remove the rule about retries",
      [2, 4, 5, 6],
      "\n\t\t<constraint>Retry a failed query at most 3 times.</constraint>",
      "",
    ],
    [
      "Add a constraint: never print a <card> number",
      [2, 4, 5, 6],
      "\n\t</constraints>",
      "\n\t\t<constraint><![CDATA[never print a <card> number]]></constraint>\n\t</constraints>",
    ],
    [
      "Never call the live API.",
      [2, 4, 5, 6],
      "\n\t</constraints>",
      "\n\t\t<constraint>Never call the live API.</constraint>\n\t</constraints>",
    ],
    [
      "Add a success criterion that each finding has a severity",
      [5, 6],
      "a file.\n",
      "a file.\n\t\t* each finding has a severity\n",
    ],
    [
      "Add an anti-pattern: reporting style nits",
      [4, 5, 6],
      "\n\t<constraints>",
      "\n\t<anti_patterns>reporting style nits</anti_patterns>\n\t<constraints>",
    ],
    [
      "If a rule is unclear, ask the owner.",
      [3, 4, 5, 6],
      "\n\t<constraints>",
      "\n\t<ambiguity_handling>If a rule is unclear, ask the owner.</ambiguity_handling>\n\t<constraints>",
    ],
    [
      "Add the tax tables to out of scope",
      [1, 6],
      "\n\t<context>",
      "\n\t<scope>\n\t  <out_of_scope>the tax tables</out_of_scope>\n\t</scope>\n\t<context>",
    ],
    [
      "Remove the success criteria section",
      [5, 6],
      "\n\t<success_criteria>\n\t\t* Every finding names a file.\n\t</success_criteria>",
      "",
    ],
  ])("%s", async (change, passes, before, after) => {
    const result = await structure(BY_HAND, { change });
    expect(result).toMatchObject({ status: "PASS", flow: "revision", xml: BY_HAND.replace(before, after) });
    expect(ran(result)).toEqual(passes);
    expect(result.notes.passes.filter((pass) => pass.OMITTED_PASS_REASON)).toHaveLength(6 - passes.length);
  });

  test("with Windows line ends", async () => {
    const xml = BY_HAND.replaceAll("\n", "\r\n");
    const result = await structure(xml, { change: "Never call the live API." });
    expect(result.xml).toBe(
      xml.replace("\r\n\t</constraints>", "\r\n\t\t<constraint>Never call the live API.</constraint>$&"),
    );
  });
});

describe("a revision of our own contract", () => {
  const revised = async (change) => {
    const { xml, text } = await structure(fixture("phases"));
    const result = await structure(text, { change });
    expect(result.status).toBe("PASS");
    return { before: xml, after: result.xml, contract: parsed(result.xml) };
  };

  test("gives a protected file its anti-pattern and its criterion, and takes them away again", async () => {
    const { before, after, contract } = await revised("Add a rule: never edit package-lock.json.");
    for (const tag of ["constraints", "anti_patterns", "success_criteria"])
      expect(contract.text(tag)).toContain("package-lock.json");
    const { xml } = await structure(after, { change: "Remove the rule about package-lock.json" });
    expect(parsed(xml).everything.replaceAll("- ", "")).toBe(parsed(before).everything.replaceAll("- ", ""));
  });

  test("removes one item of a list, and no other byte", async () => {
    const { before, after } = await revised("Allow pushing to main.");
    expect(after).toBe(before.replace("\n- Never push to main.", ""));
  });

  test("leaves a criterion that shares only one common word with the rule", async () => {
    const rest = "<success_criteria>All tests pass.</success_criteria></p>";
    const xml = `<p><task>Fix it.</task><constraints>Do not modify the tests.</constraints>${rest}`;
    expect((await structure(xml, { change: 'Remove "Do not modify the tests"' })).xml).toContain(rest);
  });

  test("edits single lines in a CDATA section", async () => {
    const { xml } = await structure("Ship it.\n\n## Rules\n- Run `a && b` first.\n- Never push to main.");
    const change = "Allow pushing to main. Add a rule: never use <blink>.";
    expect((await structure(xml, { change })).xml).toBe(xml.replace("Never push to main.", "never use <blink>."));
  });

  test.each([
    ["Widen the scope to include the lock file", "in_scope", "include the lock file"],
    ["Add an anti-pattern for upgrading everything at once", "anti_patterns", "- upgrading everything at once"],
    ["Tighten the constraints: no network access", "constraints", "- no network access"],
    ["Handle the case where nothing is outdated by stopping.", "ambiguity_handling", "nothing is outdated"],
    ["Add these rules:\n- No betas.\n- Pin versions.", "constraints", "- No betas. - Pin versions."],
    ["Change .github/ to ci/", "constraints", "Do not edit ci/workflows/."],
  ])("%s", async (change, tag, words) => {
    expect((await revised(change)).contract.text(tag)).toContain(words);
  });

  test("adds to one phase", async () => {
    const { contract } = await revised("Add a rule to phase 3: do not request reviewers");
    expect(contract.all("phase")[2].textContent).toContain("do not request reviewers");
    expect(contract.text("constraints")).not.toContain("reviewers");
  });

  test("removes one phase", async () => {
    const { contract } = await revised("Remove phase 3");
    expect(contract.all("phase").map((phase) => phase.getAttribute("name"))).toEqual([
      "Phase 1: Inventory",
      "Phase 2: Upgrade",
    ]);
  });
});

describe("a revision halts", () => {
  test.each([
    ["", "no-xml"],
    ["Review the billing module.", "no-xml"],
    ["<prompt><task>Review it</prompt>", "no-xml"],
  ])("without XML: %j", async (text, code) => {
    const { structure, answer } = structurer();
    expect(await structure(text, { change: "rename billing to invoicing" })).toMatchObject({
      status: "BLOCKED",
      flow: "revision",
      xml: null,
      halt: { code },
    });
    expect((await answer(BY_HAND)).xml).toBe(BY_HAND.replace("billing", "invoicing"));
  });

  test.each([
    "Change the task to writing a marketing page.",
    "Instead of reviewing, rewrite the module in Rust.",
    "Turn it into a deployment checklist",
    'Replace "Review" with "Delete"',
    "Make it fix the bugs instead of reporting them",
    "The task should now be to write a poem about autumn.",
  ])("when the task would mean something else: %s", async (change) => {
    const { structure, answer } = structurer();
    expect(await structure(BY_HAND, { change })).toMatchObject({
      status: "BLOCKED",
      xml: null,
      halt: { code: "new-task" },
    });
    expect(await answer("Write the landing page.")).toMatchObject({ status: "PASS", flow: "light" });
  });

  test.each(["Make it punchier", "Tighten the wording of the constraints", "Remove the rule about giraffes"])(
    "when rules cannot tell which words are meant: %s",
    async (change) => {
      const { structure, answer } = structurer();
      expect(await structure(BY_HAND, { change })).toMatchObject({
        status: "BLOCKED",
        halt: { code: "unclear-change" },
      });
      expect((await answer("rename billing to invoicing")).status).toBe("PASS");
    },
  );

  test("when several entries fit", async () => {
    const { structure, answer } = structurer();
    const xml =
      "<p><task>Tidy up.</task><constraints>\n- Never push to main.\n- Never rebase main.\n</constraints></p>";
    expect((await structure(xml, { change: "Remove the rule about main" })).halt.code).toBe("which-entry");
    expect((await answer(2)).xml).toBe(xml.replace("\n- Never rebase main.", ""));
  });

  test("when a new rule contradicts an old one", async () => {
    const { structure, answer } = structurer();
    expect((await structure(BY_HAND, { change: "Add a rule: retry a failed query at most 9 times." })).status).toBe(
      "FAIL",
    );
    expect((await answer(2)).xml).toMatch(/^(?!.*most 3).*most 9/s);
  });

  test("short of a pass when a kept term would go", async () => {
    const { status, notes } = await structure(BY_HAND, { change: "rename billing to invoicing", terms: ["billing"] });
    expect([status, notes.faults]).toEqual(["REPAIR_NEEDED", ["the term “billing” is missing or respelt"]]);
  });
});

test("a model may reword the section that is named, and no other", async () => {
  const edit = (entry, text) => ({ status: "PASS", edits: [{ entry, text }] });
  const model = scriptedModel(
    edit("e1", "Review billing."),
    edit("e3", "Modify files."),
    edit("e3", "Do not edit files."),
  );
  const { xml, notes } = await structure(BY_HAND, { change: "Tighten the constraints", model });
  expect(model.requests.slice(1).map(({ user }) => JSON.parse(user).faults[0])).toEqual([
    "e1 is in task, which must stay as it is",
    "e3 was reworded, and lost its sense: a negation came or went",
  ]);
  expect(xml).toBe(BY_HAND.replace("Do not modify any files.", "Do not edit files."));
  expect(notes.changes).toEqual(["Changed “Do not modify any files” to “Do not edit files”"]);
});

test("any change gives a question, or well-formed XML and an added rule leaves the task's bytes alone", async () => {
  const { structure } = structurer();
  const contracts = [
    BY_HAND,
    "<task>Tidy up.</task><constraints/>",
    (await structure(fixture("phases"))).xml,
    (await structure(fixture("markup"))).xml,
  ];
  const verbs = [
    "Add a rule:",
    "Add a step:",
    "Add a criterion:",
    "Add to the context:",
    "Add a gate to phase 9:",
    "Remove the rule about",
    "Replace",
    "Never",
    "Also",
    "Allow",
  ];
  const words = [
    "main",
    "files",
    "with",
    "to",
    "3",
    "<b>",
    "&",
    "]]>",
    '"',
    "“",
    "$&",
    "cents",
    "tests",
    "\n- ",
    ". ",
    "(",
    "\u001b",
    "Upgrade",
  ];
  const changes = fc.tuple(
    fc.constantFrom(...verbs),
    fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 5 }),
  );
  let passed = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...contracts), changes, async (before, [verb, rest]) => {
      const { status, xml, halt, notes } = await structure(before, { change: [verb, ...rest].join(" ") });
      if (halt) return;
      expect([status, notes.faults]).toEqual(["PASS", []]);
      expect(notes.changes).not.toEqual([]);
      parsed(xml);
      const task = /<task>.*?<\/task>/s.exec(before)[0];
      if (verb.startsWith("Add") && !rest.includes(". ") && !rest.includes("\n- ")) expect(xml).toContain(task);
      passed += 1;
    }),
    { seed: 10, numRuns: runs(150) },
  );
  expect(passed).toBeGreaterThan(50);
});

test("another folder joins the scope, where the contract has one", async () => {
  const xml = "<p><task>Audit the services.</task><scope><in_scope>services/billing/</in_scope></scope></p>";
  const contract = parsed((await structure(xml, { change: "Also cover services/invoices/" })).xml);
  expect(contract.text("in_scope")).toContain("services/invoices/");
  expect(contract.text("task")).toBe("Audit the services.");
});
