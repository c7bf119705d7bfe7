import { describe, expect, test } from "vitest";
import { parsed, structure } from "./support.js";

const contractOf = async (text, request) => parsed((await structure(text, request)).xml);

describe("a sentence stands where an agent will take it as it was meant", () => {
  test.each([
    ["Bad example: returning 500 for a missing field.", "anti_patterns"],
    ["The error rate is not acceptable.", "context"],
    ["Deleting a fixture is not an option.", "constraints"],
    ["Pushing to main is out of the question.", "constraints"],
    ["Hands off yarn.lock.", "constraints"],
    ["Neither rename nor move files.", "constraints"],
    ["Every new route needs a test.", "constraints"],
    ["Avoid reading many files. Read the main ones though.", "constraints"],
    ["Skip nothing.", "constraints"],
    ["The health routes are exempt.", "out_of_scope"],
    ["You don't need to update the docs.", "out_of_scope"],
    ["I'll be offline until Monday.", "autonomy_guardrails"],
  ])("%j in %s", async (sentence, tag) => {
    expect((await contractOf(`Add validation to the API. ${sentence}`)).text(tag)).toContain(sentence);
  });

  test("what follows the last phase holds for them all", async () => {
    const contract = await contractOf(
      "First, read the schema. Then add the column. Finally, open a PR. Write all comments in English. I'm away today.",
    );
    expect(contract.text("phases")).toMatch(/open a PR\.$/);
    expect(contract.text("constraints")).toBe("Write all comments in English.");
  });

  test("a permission is not joined to the ban before it", async () => {
    const { notes } = await structure("Translate docs/. Never commit to main. It's fine to reword idioms.");
    expect(notes.trace.map(({ text }) => text)).toContain("Never commit to main.");
  });
});

test.each([
  "Cut a release.\n\n## Don't\n- edit vendor/\n- skip CI",
  "Phase 1: Survey\nList the packages. Output a table.\n\nPhase 2: Work\nUpgrade them.",
  "Add a limiter. It must send Retry-After with each 429. Never log a token.",
])("no anti-pattern or criterion merely repeats %j", async (text) => {
  const contract = await contractOf(text, { runStyle: "autonomous" });
  expect([contract.text("anti_patterns"), contract.text("success_criteria")]).toEqual(["", ""]);
});
