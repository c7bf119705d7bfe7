import { describe, expect, it } from "vitest";
import { engineIn } from "../../support/projects.js";
import { FIXED, NEW_CHECK, NEW_TEST, shop } from "./support.js";

const title = "Fix total(): it ignores quantities";
const CRITERIA = ["Three items at 2 cost 6", "Empty cart: the total is 0"];
const list = (mark: string) => CRITERIA.map((text) => `${mark} ${text}`).join("\n");
const body = `Seen at checkout.\n\n## Acceptance criteria\n\n${list("- [ ]")}\n\n## Notes\n\n- not a criterion\n`;

const FORMS = {
  JSON: JSON.stringify({ id: "SHOP-7", title, acceptance_criteria: CRITERIA }),
  YAML: `# a comment\nid: 7\ntitle: "${title}"\nacceptance_criteria:\n${list("  -")}\n`,
  Markdown: `# ${title}\n\n${body}`,
  "Markdown with CRLF and a bold heading": `# ${title}\n\n**Done when:**\n${list("1.")}\n`.replaceAll("\n", "\r\n"),
  "a task list": `# ${title}\n<!--\n- [ ] example\n-->\n- [x] I have searched the issues\n${list("* [ ]")}\n`,
  "fenced JSON with a comment": `\`\`\`json\n// exported\n${JSON.stringify({ title, acceptanceCriteria: CRITERIA })}\n\`\`\``,
  "no-break spaces": `# ${title}\n\n${body}`.replaceAll(" ", "\u00a0"),
  "front matter": `---\ntitle: "${title}"\n---\n${body}`,
  "gh issue view": JSON.stringify({ id: "I_kwDO", number: 7, title, body, labels: [] }),
};

const ticket = (acceptance_criteria: string[], more = {}) => ({ id: 7, title, acceptance_criteria, ...more });
const criteriaOf = ({ input }) => input.data.reconstructed_ac.map(({ text }) => text);

describe("a ticket", () => {
  it.each(Object.entries(FORMS))("keeps its criteria, as %s", async (_, text) => {
    const view = await engineIn(shop().project).ticket(text);
    expect(view).toMatchObject({
      outcomes: { refine: "SUCCESS" },
      input: { kind: "ticket", data: { raw: text, title } },
    });
    expect(criteriaOf(view)).toEqual(CRITERIA);
  });

  it("goes through to a report", () => {
    const agent = shop({ "ticket.json": FORMS.JSON });
    agent.call(["work", "--ticket", "ticket.json"]);
    agent.plan();
    agent.write({ "src/cart.js": FIXED, ...NEW_TEST }).check(NEW_CHECK);
    agent.submit();
    expect(agent.report()).toMatchObject({ verified: true, ticket: "SHOP-7" });
  });

  it.each(["It works correctly", "The checkout should be faster", "TBD", "No regressions", "The code is clean"])(
    "blocks on %j, and takes a replacement",
    async (vague) => {
      const engine = engineIn(shop().project);
      expect((await engine.ticket(ticket([vague, CRITERIA[1]]))).halt.code).toBe("untestable-criteria");
      expect(criteriaOf(await engine.answer(CRITERIA[0]))).toEqual(CRITERIA);
    },
  );

  it("passes criteria that can be seen to hold, and lets the user keep one that cannot", async () => {
    const engine = engineIn(shop().project);
    const sound = [
      "The button is disabled",
      "Existing tests pass",
      "Checkout is fast: under 200 ms",
      "购物车为空时总价为零",
    ];
    expect((await engine.ticket(ticket(sound))).halt).toBeNull();
    await engine.ticket(ticket(["It looks good"]));
    expect(criteriaOf(await engine.answer(2))).toEqual(["It looks good"]);
  });

  it("halts on a loss", async () => {
    const engine = engineIn(shop().project);
    const lossy = ticket(CRITERIA, { description: "Drop the invoices table on the production database first." });
    expect((await engine.ticket(lossy)).halt.code).toBe("confirm-loss");
    expect((await engine.answer("yes")).input.data.confirmed_by).toBe("user");
  });

  it.each(['{"id": 1}', '{"title": "a", "acceptance_criteria": 3}', "[{}, {}]", '{"title": '])(
    "is refused as %s",
    (text) => {
      const { project } = shop();
      const { status, stderr } = project.run(["work", "--ticket", "-"], { input: text });
      expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining("the ticket")]]);
    },
  );
});

it("a Markdown issue stays Markdown when a line of it looks like a field", async () => {
  const issue =
    "# Totals are wrong\n\nSummary: quantities are ignored\n\n## Acceptance criteria\n\n- total() of 3 at 2 is 6\n";
  const { input } = await engineIn(shop().project).ticket(issue);
  expect(input.data).toMatchObject({ title: "Totals are wrong", acceptance_criteria: ["total() of 3 at 2 is 6"] });
});
