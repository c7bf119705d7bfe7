import { describe, expect, test } from "vitest";
import { parsed, structure, structurer } from "./support.js";

const SCALE = "Rate each one:\n\n- **0**: Noise. Never report it.\n- **9**: Sure.\n\n**Report from 7. No less.**";
const TABLE =
  "| Flag | Use |\n|---|---|\n| `-n` | Never writes |\n\n### Example\n\n```sh\n# Not a heading\nlint <dir> && echo ok\n```";
const AGENT = `---\nname: linter\ntools: Read\n---\n\nYou are a strict linter.\n\n## Scoring\n\n${SCALE}\n\n## Flags\n\n${TABLE}\n`;
const STEPS = "1. Build the site.\n2. Upload it:\n   ```\n   sync out/ <bucket>\n   ```\n3. Check the front page.";

const outline = ({ root }) =>
  Array.from(root.childNodes)
    .filter(({ nodeType }) => nodeType === 1)
    .map((tag) => [tag.nodeName, tag.getAttribute("name")].filter(Boolean).join(" "));

describe("a document", () => {
  test("keeps its front matter out of the task, and each section byte for byte", async () => {
    const { xml, notes } = await structure(AGENT);
    expect(outline(parsed(xml))).toEqual(["front_matter", "task", "section Scoring", "section Flags"]);
    expect(parsed(xml).text("task")).toBe("You are a strict linter.");
    for (const block of [SCALE, TABLE]) expect(xml).toContain(`\n${block}\n`);
    expect(notes.assumptions).toEqual([]);
    expect((await structure(xml)).flow).toBe("off");
  });

  test.each([
    ["## Context\nIt is old.\n## Task\nPort it.\n## Rules\n- No eval.", ["task", "context", "constraints Rules"]],
    ["## Context\n- Diff: x\n## Your task\nCommit the above.", ["section Context", "task"]],
    ["## Rules\n- No eval.\n## Tools\nUse rg.\n## Task\nPort it.", ["section Rules", "section Tools", "task"]],
    ["# Ship\n## Phase 1\nBuild.\n## Phase 2\nPush.\n## Notes\nIt is slow.", ["title", "phases", "section Notes"]],
    [
      "## Step 1\nBuild.\n## Aside\nIt is slow.\n## Step 2\nPush.",
      ["section Step 1", "section Aside", "section Step 2"],
    ],
    ["Ship it.\n## Instructions\n1. Never force.\n2. Always sign.", ["task", "section Instructions"]],
    [`Ship it.\n## Workflow\n${STEPS}`, ["task", "phases"]],
    ["# Never do these\n- Delete branches\n- Push to main", ["section Never do these"]],
    ["Ship it.\n\n**Checks**\n- Lint\n\n**Style**\nShort lines.", ["task", "section Checks", "section Style"]],
    ["Ship it.\n\n<example>\n\n## Rules\nNone.\n\n</example>", ["task"]],
    [`Ship it. Follow these steps:\n\n${STEPS}\n\nNotes:\n- Use rsync.\n- It is slow.`, ["task", "phases", "section"]],
    ["Follow the usual cycle:\n1. Open the list\n2. Commit", ["task"]],
    ["You are a critic.\n\nWhen asked:\n- Read it\n\nFor each issue, give:\n- a line", ["task"]],
  ])("%j is laid out as %j", async (text, tags) => {
    expect(outline(parsed((await structure(text)).xml))).toEqual(tags);
  });

  test("with no headings keeps its steps, its bold text and its commands whole", async () => {
    const { xml } = await structure(`Ship the site. **Never force. Tell me.** Use \`a && b\`.\n\n${STEPS}`);
    for (const piece of [STEPS, "**Never force. Tell me.**", "`a && b`"]) expect(xml).toContain(piece);
  });

  test("has its list of rules checked for contradictions", async () => {
    const { structure, answer } = structurer();
    expect((await structure("Tidy.\n## Rules\n- Always use tabs.\n- Be brief.\n- Never use tabs.")).status).toBe(
      "FAIL",
    );
    expect(parsed((await answer(1)).xml).text("constraints")).toBe("- Always use tabs. - Be brief.");
  });

  test("with no task is opened by the agent's", async () => {
    const { structure, submit } = structurer();
    await structure("## Style\nShort lines suit the docs.", { refiner: "agent" });
    await submit({ status: "PASS" });
    const { xml } = await submit({ status: "PASS", add: [{ tag: "task", text: "Style the docs.", from: ["c1"] }] });
    expect(outline(parsed(xml))).toEqual(["task", "section Style"]);
  });

  test("has no line put under a heading that it did not stand under", async () => {
    const { structure, submit } = structurer();
    await structure("Port it. Keep the log.\n\n## On Windows\n- No symlinks.\n- No colons.", { refiner: "agent" });
    const { xml, notes } = await submit({
      "semantic-decomposer": { status: "PASS", clauses: [{ id: "c2", function: "rule" }] },
      "xml-prompt-assembler": { status: "PASS", add: [{ tag: "constraints", text: "Keep the log.", from: ["c1"] }] },
    });
    expect(outline(parsed(xml))).toEqual(["task", "constraints On Windows", "constraints"]);
    expect(notes.assumptions).toEqual(["Said again, in constraints: Keep the log."]);
  });

  test("has the agent's lines after its sections, and the agent cannot drop a section", async () => {
    const { structure, submit } = structurer();
    await structure(AGENT, { refiner: "agent" });
    const passes = (clauses) => ({
      "semantic-decomposer": { status: "PASS", clauses },
      "xml-prompt-assembler": { status: "PASS", add: [{ tag: "constraints", text: "Report from 7.", from: ["c3"] }] },
    });
    expect((await submit(passes([{ id: "c4", function: "none" }]))).next).toContain("must stand word for word");
    expect(outline(parsed((await submit(passes([]))).xml)).slice(2)).toEqual([
      "section Scoring",
      "section Flags",
      "constraints",
    ]);
  });
});
