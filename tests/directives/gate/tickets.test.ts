import { describe, expect, it } from "vitest";
import { readTicket } from "../../../resolvers/ticket.js";
import { triage } from "../../../src/index.js";
import { engineIn, shop } from "../../support/projects.js";

const title = "Apply the discount in total()";
const [A, B] = ["total(5, 2) returns 3", "total(5, 9) returns 0"];
const issue = (body: string) => `# ${title}\n\n${body}`;
const jira = (description: unknown, more = {}) =>
  JSON.stringify({ key: "SHOP-7", fields: { summary: title, description, ...more } });
const node = (type: string, ...content: unknown[]) => ({ type, content });
const text = (words: string) => ({ type: "text", text: words });
const bullets = node("bulletList", ...[A, B].map((words) => node("listItem", node("paragraph", text(words)))));
const FORM =
  "### Preflight\n\n- [x] I have searched the issues\n\n### What happens\n\ntotal() in src/cart/total.ts ignores the discount\n\n" +
  "### Steps to reproduce\n\n- [ ] Add two items\n\n### Platform\n\n- [x] Linux\n- [ ] Windows\n\n### Logs\n\n_No response_\n<!-- hint -->";

describe("a ticket's criteria", () => {
  it.each([
    ["words after the heading", issue(`## ✅ Acceptance criteria (all must hold)\n- ${A}\n- ${B}`)],
    ["sub-headings", issue(`## Done when\n- [ ] ${A}\n### Edge cases\n- [ ] ${B}\n### Notes\n- see the wiki`)],
    ["two sections", issue(`## AC\n- ${A}\n## Design\n- a class\n## Definition of Done\n1. ${B}`)],
    ["labels with no blank lines", issue(`Acceptance criteria:\n• ${A}\n• ${B}\n**Out of scope**\n- taxes`)],
    ["labels that group", issue(`**Acceptance criteria**\n**Usual**\n- ${A}\n\n**Rare**\n- ${B}`)],
    ["a label and its text on one line", issue(`**Acceptance:** ${A}\n\n**Done when:** ${B}`)],
    ["a lead-in and a footer", issue(`## Acceptance\nAll of these hold:\n- ${A}\n- ${B}\n\nSee #4\n\n---\n- by a bot`)],
    ["a planner's note", issue(`## Acceptance\n- ${A}\n- ${B}\n- Effort: M.`)],
    ["a struck item", issue(`## Acceptance\n- ${A}\n- ~~taxes are added~~\n- ${B}`)],
    ["a nested list", issue(`- Owner: Ana\n- **Acceptance criteria:**\n  - ${A}\n  - ${B}\n- Size: small`)],
    ["a table", issue(`## Acceptance tests\n| Check |\n|---|\n| ${A} |\n| ${B} |`)],
    ["HTML", issue(`<details><summary>Acceptance criteria</summary><ul><li>${A}</li><li>${B}</li></ul></details>`)],
    ["requirements", issue(`## Requirements\n- ${A}\n- ${B}\n## Checklist\n- [ ] Tests added`)],
    [
      "colours and trailing spaces",
      `title:\t${title} \nstate:\tOPEN \n-- \n## AC \n- ${A} \n\u001b[32m- ${B}\u001b[0m`,
    ],
    ["gh issue view", `title:\t${title}\nstate:\tOPEN\nlabels:\t\nnumber:\t7\n--\n## Done when\n- ${A}\n- ${B}\n`],
    [
      "gh on a terminal",
      `${title} ana/shop#7\nOpen • ana opened today • 0 comments\n\n  ## Done when\n\n  [ ] ${A}\n  [ ] ${B}\n\nView this issue on GitHub: x`,
    ],
    ["Jira's wiki markup", jira(`{code}\n# total(1)\n{code}\nh3. Acceptance criteria\n# ${A}\n# ${B}`)],
    ["a Jira label", jira(`*Acceptance Criteria:*\r\n * ${A}\r\n * ${B}`)],
    ["Jira's document format", jira(node("doc", node("heading", text("Acceptance criteria")), bullets))],
    ["a Jira field", jira(null, { "Acceptance Criteria": node("doc", bullets) })],
    [
      "Linear's API",
      JSON.stringify({ data: { issue: { identifier: "S-7", title, description: `**AC**\n* ${A}\n* ${B}` } } }),
    ],
    [
      "Linear's prompt",
      `Work on S-7:\n\n<issue identifier="S-7">\n<title>${title}</title>\n<description>\n## AC\n- ${A}\n- ${B}\n</description>\n</issue>`,
    ],
  ])("are found with %s", (_, given) => {
    expect(readTicket(given)).toMatchObject({ title, criteria: [A, B] });
  });

  it.each([
    "**Acceptance Scenarios**:\n\n1. **Given** 5, **When** 2 is off, **Then** it is 3",
    "### Szenarien\n\n1. Given 5, When 2 is off, Then it is 3",
    "#### Scenario:\n- **Given** 5,\n- **When** 2 is off,\n- **Then** it is 3",
    "## Acceptance\n```gherkin\nFeature: totals\nGiven 5,\nWhen 2 is off,\nThen it is 3\n```",
  ])("keep a scenario whole, beside numbered requirements: %j", (scenario) => {
    const rest =
      "## Requirements\n- **FR-001**: It MUST round\n### Key Entities\n- Cart\n## Review & Acceptance Checklist\n- [ ] No jargon";
    const { criteria } = readTicket(issue(`${scenario}\n\n${rest}`));
    expect(criteria).toEqual(["Given 5, When 2 is off, Then it is 3", "FR-001: It MUST round"]);
  });

  it.each([
    "TODO:\n- [x] Fix the build",
    "## Requirements\n- [ ] I've read the guide",
    "## Checklist\n- [ ] Tests added",
  ])("are not in %j", (body) => {
    expect(readTicket(issue(body)).criteria).toEqual([]);
  });

  it("are not a form's boxes or steps", () => {
    const { criteria, body } = readTicket(issue(FORM));
    expect(criteria).toEqual([]);
    expect(body).toMatch(/^### What happens.*Windows/s);
    expect(body).not.toMatch(/hint/);
  });
});

describe("a run on a ticket", () => {
  it("gives a rule to the diff, names the list that it passed over, and quotes the body to the agent once", async () => {
    const engine = engineIn(shop());
    const body = `Ask finance first.\n\n## Acceptance\n- ${A}\n- Don't touch migrations/\n## Tasks\n- [ ] Write it`;
    const { input, text } = await engine.ticket(issue(body));
    expect(input.data.reconstructed_ac.map(({ rule }) => rule?.targets)).toEqual([undefined, ["migrations/"]]);
    expect(input.data.hard_rules).toHaveLength(1);
    expect(input.data.assumptions.join()).toContain("“Tasks”");
    expect(text.split("> Ask finance first.")).toHaveLength(2);
  });

  it("is refined like a prompt when it has no criteria", async () => {
    const { outcomes, input } = await engineIn(shop()).ticket(issue(FORM));
    expect([outcomes.refine, input.kind, input.data.refined_by]).toEqual(["SUCCESS", "ticket", "rules"]);
    expect(input.data.reconstructed_ac[0].text).toContain(title);
  });

  it("takes the title and what is expected for the request, and the rest for evidence", async () => {
    const body = `Open the cart and add two items. Is this known?\n\n**Expected behavior**\n\n${A}\n\n**System**\n\n- Linux 6`;
    const { input, status } = await engineIn(shop()).ticket(`total() ignores the discount\n\n${body}`);
    expect(status).not.toBe("done");
    const texts = input.data.reconstructed_ac.map(({ text }) => text);
    expect(texts).toEqual([expect.stringContaining("“total() ignores the discount”"), `${A}.`]);
  });

  it("with no criteria is read by the agent, who is shown its text", async () => {
    const engine = engineIn(shop());
    expect((await engine.ticket(issue(FORM), { refiner: "agent" })).text).toContain("> total() in src/cart/total.ts");
    const { outcomes, input } = await engine.submit({ goal: "total() subtracts the discount.", doubts: [] });
    expect([outcomes.refine, input.kind, input.data.refined_by]).toEqual(["SUCCESS", "ticket", "agent"]);
  });

  it.each([
    ["high", "SUCCESS", { title: "Totals", body: `## Acceptance\n- ${A}` }],
    ["high", "SUCCESS", { title, body: FORM }],
    ["high", "SUCCESS", JSON.parse(jira(node("doc", node("heading", text("AC")), bullets)))],
    ["high", "SUCCESS", { title, acceptance_criteria: ["Data migrated"] }],
    ["low", "BLOCKED", { title, body: "- **FR-002**: It MUST keep carts for [NEEDS CLARIFICATION: how long?]" }],
    ["low", "BLOCKED", { title, acceptance_criteria: [A, "It works correctly"] }],
    ["low", "BLOCKED", { title: "fix it", body: "- [x] I have searched the issues for src/cart/total.ts" }],
    ["medium", "PARTIAL", { title, body: `Drop the invoices table on the production database.\n## AC\n- ${A}` }],
  ])("is %s in triage when it is %s", async (band, outcome, row) => {
    expect((await triage([row]).next()).value.band).toBe(band);
    expect((await engineIn(shop()).ticket(row)).outcomes.refine).toBe(outcome);
  });
});

it.each([
  [
    'id,text\n1,"fix the cart\n2,add a flag\n3,resize to 5"\n4,"a, b"\n',
    [expect.stringMatching(/^line 2: .* 3 lines/)],
  ],
  ['text\n"fix the cart\nrename "a" to b\n', [expect.stringMatching(/^line 2: .* 2 lines/)]],
  ['id,text\n1,"fix the cart,\n\nand say ""done"""\n', []],
])("triage warns of a quote that joins the rows of %j", async (csv, expected) => {
  const warnings: string[] = [];
  const file = shop().write({ "rows.csv": csv }).path("rows.csv");
  for await (const row of triage({ file }, { onWarning: (line) => warnings.push(line) }))
    expect(row).toHaveProperty("band");
  expect(warnings).toEqual(expected);
});
