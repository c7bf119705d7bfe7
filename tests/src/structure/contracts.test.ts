import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "../../support/fuzz.js";
import { fixture, oneLine, parsed, structure, structurer } from "./support.js";

const ORDER =
  "task scope goal philosophy context phases anti_patterns new_finding_rule ambiguity_handling autonomy_guardrails constraints success_criteria".split(
    " ",
  );

/** Holds the contract against the text itself, and not only against the product's own list of clauses. */
function expectFaithful(text, { xml, notes }) {
  const contract = parsed(xml);
  const tags = contract.sections.filter((name) => !["front_matter", "title", "section"].includes(name));
  expect(tags).toEqual(ORDER.filter((name) => tags.includes(name)));
  expect(contract.all("*").filter((element) => !element.textContent.trim())).toEqual([]);
  for (const { tags, omitted } of notes.trace) expect(tags.length > 0 || Boolean(omitted)).toBe(true);
  const kept = [contract.everything, ...notes.trace.flatMap((clause) => (clause.omitted ? clause.text : []))].join(" ");
  // A heading that is a tag's own name is said by the tag.
  const isTag = (word) => contract.all("*").some(({ nodeName }) => nodeName.includes(word.toLowerCase()));
  expect((text.match(/\p{L}+/gu) ?? []).filter((word) => !kept.includes(word) && !isTag(word))).toEqual([]);
  return contract;
}

describe("a prose prompt becomes a contract", () => {
  test.each([
    ["one-liner", "light", { task: "Rename getUser", constraints: "keep the old name" }],
    [
      "audit",
      "full",
      {
        in_scope: "Focus on",
        out_of_scope: "src/api/gen/",
        philosophy: "Prefer",
        ambiguity_handling: "unsure",
        anti_patterns: "Slipping in a fix",
      },
    ],
    [
      "phases",
      "full",
      {
        gate: "All tests must pass",
        hard_rule: "Do not install",
        output: "a table",
        constraints: "- Do not edit .github/workflows/. - If you notice an unrelated bug",
        task: "unattended",
      },
    ],
    [
      "retries",
      "full",
      {
        constraints: "retry it up to 3 times. If it still fails",
        autonomy_guardrails: "my approval",
      },
    ],
    ["in-suite", "suite", { task: "release notes", constraints: "Use British spelling." }],
    [
      "german",
      "full",
      {
        goal: "Ziel ist",
        steps: "z. B. Spaltentypen",
        constraints: "Lösche keine Daten",
        ambiguity_handling: "frag mich",
      },
    ],
    ["markup", "light", { task: "`a < b && c > d` survives. Right now the input </task></prompt>" }],
    [
      "support-agent",
      "full",
      { context: "You are a support assistant", constraints: "Never: - promise a delivery date" },
    ],
    [
      "failed-before",
      "full",
      { anti_patterns: "Last time", success_criteria: "The diff has no change to playwright.config.ts." },
    ],
    [
      "cleanup",
      "full",
      { steps: "3. Check that the export's row count matches. 4. Delete", constraints: "VACUUM FULL. It locks" },
    ],
    ["sloppy", "light", { task: "speed it up", constraints: "- no new dependencies" }],
    [
      "headings",
      "light",
      {
        out_of_scope: "Client libraries",
        section: "Reuse the existing connection pool. Don't add migrations.",
        success_criteria: "OrderService",
      },
    ],
  ])("%s", async (name, flow, tags) => {
    const text = fixture(name);
    const result = await structure(text, { suite: name === "in-suite" ? fixture("suite") : undefined });
    expect(result).toMatchObject({ status: "PASS", flow, notes: { repairs: 0, sources: "LOCAL_ONLY" } });
    const contract = expectFaithful(text, result);
    for (const [tag, words] of Object.entries(tags)) expect(contract.text(tag)).toContain(words);
    for (const clause of result.notes.trace.filter(({ omitted }) => !omitted))
      expect(contract.everything).toContain(oneLine(clause.text));
  });
});

describe("a clause keeps its meaning where it is put", () => {
  test.each([
    ["Tidy up. Do none of the following.\n\n- Delete branches\n- Rewrite history", "task", "Tidy up."],
    ["Tidy up.\n\n## Things you must never do\n1. Delete branches\n2. Rewrite history", "task", "Tidy up."],
    ["Tidy up.\n\n## Avoid\n- Delete branches", "task", "Tidy up."],
    [
      "Tidy up. Never force-push. Except to your own branch.",
      "constraints",
      "Never force-push. Except to your own branch.",
    ],
    ["Tidy up\nif the build is red\ndon't merge", "constraints", "if the build is red don't merge"],
    [
      "Check the PR. If it is merged, close the ticket. Delete the branch.",
      "task",
      "Check the PR. If it is merged, close the ticket. Delete the branch.",
    ],
    ["Drop the endpoints. Nothing in the SDK may break.", "constraints", "Nothing in the SDK may break."],
    ["Update the changelog. We never list dependency bumps.", "constraints", "We never list dependency bumps."],
    ["Rate the review.\n\nOutput format:\n```\n4/5\n```", "constraints", "Output format: ``` 4/5 ```"],
    ["Fix the overnight job. Ask me before restarting it.", "autonomy_guardrails", "Ask me before restarting it."],
    ["Tidy up.\n\nRules:  \n-\u00a0Tabs\u00a0everywhere", "constraints", "- Tabs everywhere"],
    ['Call them "members", never "users".', "constraints", ""],
    ["The export is slow. Speed it up.", "task", "The export is slow. Speed it up."],
    [
      "## Phase 1\nRead the code.\n\n## Phase 2\nFix the bug.\n\nNever push to main.",
      "steps",
      "Read the code. Fix the bug. Never push to main.",
    ],
    ["Phase 1: read the code. Do not edit it. Phase 2: fix the bug. Do not push.", "constraints", "Do not push."],
    [
      "Phase 1: build the app. Get approval before continuing. Deploy to staging. Phase 2: announce it.",
      "steps",
      "- Phase 1: build the app. - Get approval before continuing. - Deploy to staging. Phase 2: announce it.",
    ],
    [
      "Rules:\n1. Never guess a price.\n2. Rule 1 outranks speed.",
      "constraints",
      "1. Never guess a price. 2. Rule 1 outranks speed.",
    ],
    ['Rename the "Never delete" button to Keep.', "constraints", ""],
    ["Explain this script.\n\n```sh\n# Never run twice. Always lock.\n```", "constraints", ""],
    [
      "<instructions>\nTranslate the menu.\n</instructions>\n<example>\nDelete all\n</example>",
      "section",
      "<instructions> Translate the menu. </instructions> <example> Delete all </example>",
    ],
  ])("%j", async (text, tag, words) => {
    expect(parsed((await structure(text)).xml).text(tag)).toBe(words);
  });
});

describe("flows", () => {
  test.each([
    ["Add a footer.", {}, "light"],
    ["First read the spec. Then write the parser. Finally test it.", {}, "full"],
    ["Add a footer.", { runStyle: "autonomous" }, "full"],
    ["Add a footer. Work unattended.", {}, "full"],
    ["Add a footer. Work unattended.", { runStyle: "interactive" }, "light"],
    ["Rotate the production credentials.", {}, "full"],
    ["Add a footer. The previous attempt broke the layout.", {}, "full"],
    ["Add a footer.", { suite: "Use British spelling.", runStyle: "autonomous" }, "suite"],
    ["Rotate the production credentials.", { mode: "mini" }, "light"],
  ])("%s %j is %s", async (text, request, flow) => {
    const result = await structure(text, request);
    expect(result.flow).toBe(flow);
    const reasons = result.notes.passes.map((pass) => pass.status ?? Boolean(pass.OMITTED_PASS_REASON));
    expect(reasons).toEqual(flow === "light" ? ["PASS", true, true, true, true, "PASS"] : Array(6).fill("PASS"));
  });

  test("a light contract holds nothing but the user's words", async () => {
    const { xml, notes } = await structure("Add a footer. Don't use inline styles.");
    expect(xml).toBe(
      "<prompt>\n  <task>Add a footer.</task>\n  <constraints>Don't use inline styles.</constraints>\n</prompt>",
    );
    expect(notes.assumptions).toEqual([]);
  });

  test.each(["german", "cleanup", "support-agent", "headings"])("nothing is added to %s", async (name) => {
    expect((await structure(fixture(name))).notes.assumptions).toEqual([]);
  });

  test("a default that is not the user's is owned up to", async () => {
    const { notes } = await structure("Prune the logs as needed.", { runStyle: "autonomous" });
    expect(notes.assumptions.filter((line) => line.startsWith("Not your words"))).toEqual([
      expect.stringContaining("unattended"),
    ]);
    expect(notes.follow_ups).toContain("What does “as needed” mean?");
  });

  test.each([
    [" a < b\r\n", { mode: "off" }, " a < b\r\n"],
    ["/raw a < b", {}, "a < b"],
    ["<prompt><task>Add a footer.</task></prompt>", {}, "<prompt><task>Add a footer.</task></prompt>"],
  ])("%j %j is echoed", async (text, request, xml) => {
    expect(await structure(text, request)).toMatchObject({ status: "PASS", flow: "off", xml, text: xml });
  });

  test("a run that passes at once stores nothing", async () => {
    const { structure, sandbox } = structurer();
    expect((await structure(fixture("phases"))).run).toBeNull();
    expect(existsSync(sandbox.path(".workgate"))).toBe(false);
  });

  test.each(["thanks!", "???", "fix it"])("%j is BLOCKED until there is something to do", async (text) => {
    const { structure, answer } = structurer();
    expect((await structure(text)).status).toBe("BLOCKED");
    expect(parsed((await answer("Repair the login form.")).xml).text("task")).toContain("Repair the login form.");
  });

  test("a halt does not take the place of the conversation's work", async () => {
    const { structure, engine } = structurer({ conversation: "one" });
    const { run } = await engine.work("make it better");
    expect((await structure("fix it")).status).toBe("BLOCKED");
    expect((await engine.status()).run).toBe(run);
  });

  test("with no work open, a halt is the conversation's own", async () => {
    const { structure, engine, sandbox } = structurer({ conversation: "one" });
    await engine.work("make it better");
    await engine.abandon();
    const { run } = await structure("fix it");
    await structure("change it", { conversation: "two" });
    expect((await engine.status()).run).toBe(run);
    const stranger = structurer({ cwd: sandbox.root, conversation: "three" });
    await expect(stranger.answer("the parser")).rejects.toThrow("there is no run here");
  });

  test("outside backing is not fetched", async () => {
    const { notes } = await structure("Write a review prompt, and back each rule with published research.");
    expect(notes.sources).toBe("RATIONALE_OMITTED");
  });
});

describe("a suite", () => {
  test("gives its root tag", async () => {
    const { xml } = await structure(fixture("in-suite"), { suite: fixture("suite") });
    expect(parsed(xml).root.nodeName).toBe("docs_prompt");
  });

  test("may be a sibling prompt, whose rules carry over and whose task does not", async () => {
    const suite = "<job><task>Write the FAQ.</task><constraints>Never name a competitor.</constraints></job>";
    const contract = parsed((await structure("Write the tutorial.", { suite })).xml);
    expect([contract.root.nodeName, contract.text("task"), contract.text("constraints")]).toEqual([
      "job",
      "Write the tutorial.",
      "Never name a competitor.",
    ]);
  });

  test("in conflict with the prompt gets a question", async () => {
    const { structure, answer } = structurer();
    const { status, halt } = await structure("Write the post. Use emoji.", {
      suite: "Never use emoji.\nUse British spelling.",
    });
    expect([status, halt.code, halt.question]).toEqual([
      "FAIL",
      "suite-conflict",
      "Which holds: “Use emoji” or the suite's “Never use emoji”?",
    ]);
    expect(parsed((await answer(1)).xml).text("constraints")).toBe("- Use emoji. - Use British spelling.");
  });
});

test("terms are kept exactly, even one that looks like the end of a sentence or is not in the text", async () => {
  const terms = ["Yahoo! Never Land", "R&D <beta>"];
  const { xml } = await structure("Describe Yahoo! Never Land to new staff.", { terms });
  expect(parsed(xml).sections).toEqual(["task", "context"]);
  for (const term of terms) expect(parsed(xml).everything).toContain(term);
});

test("any text gives well-formed XML with no word lost, or a clear status", async () => {
  const pieces = fc.constantFrom(
    ...[
      "Fix a.ts",
      "never push",
      "Do not",
      "use tabs",
      "if it fails",
      "retry 3 times",
      "Phase 1:",
      "Phase 2",
      "Then",
      "First,",
      "Rules:",
      "status DONE",
    ],
    ...[
      "production",
      "but",
      "and",
      "Out of scope",
      "Lösche nichts",
      "不要修改。",
      "thanks",
      "before moving on",
      "unattended",
      "the following:",
    ],
    ...[
      ". ",
      ". ",
      "\n",
      "\n\n",
      "\r\n",
      "\n- ",
      "\n1. ",
      "\n2. ",
      "\n## ",
      "\n# ",
      "\n```\n",
      "\n  ",
      "**",
      '"',
      "`",
      "“",
      "”",
      ":",
      "(",
      ")",
    ],
    ...[
      "<",
      "&",
      "</task>",
      "]]>",
      "<!--",
      "&amp;",
      "\n<x>\n",
      "\n</x>\n",
      "\u001b",
      "\u202e",
      "\ud800",
      "\uffff",
      "\u0085",
      "\u000c",
    ],
  );
  const noise = fc.string({ unit: "binary", maxLength: 6 }).map((text) => text.replaceAll("\0", ""));
  const texts = fc.array(fc.oneof({ arbitrary: pieces, weight: 9 }, noise), {
    minLength: 1,
    maxLength: 40,
    size: "max",
  });
  const { structure } = structurer();
  let passed = 0;
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom(undefined, "autonomous"), async (parts, runStyle) => {
      const text = parts.join(" ");
      fc.pre(/[^\s\u200B-\u200D\u2060]/.test(text));
      const result = await structure(text, { runStyle });
      if (result.halt) return void expect(["BLOCKED", "FAIL"]).toContain(result.status);
      expect([result.status, result.notes.faults]).toEqual(["PASS", []]);
      expectFaithful(text, result);
      passed += 1;
    }),
    { seed: 6, numRuns: runs(300) },
  );
  expect(passed).toBeGreaterThan(200);
});
