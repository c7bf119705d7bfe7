import { describe, expect, test } from "vitest";
import { parsed, structure, structurer } from "./support.js";

describe("a contradiction", () => {
  test.each([
    "Format the sources. Always use tabs. Never use tabs.",
    "Update config.yml to add the flag. Do not touch config.yml.",
    "Fix every bug that you find. Do not modify any files.",
    "Audit the parser and fix what is wrong. This is a report-only task.",
    "Refactor the cache, but don't change any code.",
    "Add unit tests for slugify. Don't add unit tests for slugify.",
    "Sync the users. Retry at most 3 times. Retry at most 5 times.",
    "Describe the outage. Keep it under 100 words. Write at least 500 words.",
    "Explain the error. Respond in English. Respond only in German.",
    "List the orders. Respond only in JSON. Respond in Markdown.",
    "Clean up the branches. Never ask questions. Ask me before every change.",
    "Phase 1: build the app. Phase 2: push to main.\n\nNever push to main.",
    "Tidy the config. You must delete the old keys. You must not delete the old keys.",
    "Tidy the config. The old keys must be deleted. The old keys must not be deleted.",
    "Write the docs. Include code examples and do not include code examples.",
    "Review the module. Never modify any files. Modify the files to fix the bugs.",
    "Räume das Repository auf. Lösche die alten Branches. Lösche die alten Branches nicht.",
    "Migrate the app. Run fully autonomously without asking for confirmation. Always ask for confirmation before each step.",
    "Do not edit any files. Edit src/app.ts to add logging.",
  ])("fails with one question: %s", async (text) => {
    const { status, xml, halt } = await structure(text);
    expect({ status, xml, code: halt?.code }).toEqual({ status: "FAIL", xml: null, code: "contradiction" });
    expect(halt.question).toMatch(/^Which holds: “[^”]+” or “[^”]+”\?$/);
  });

  test.each([
    "Update the API docs. Don't change the API.",
    "Fix the bug in date.ts. Don't change anything else.",
    "Fix the typos in README.md. Do not change any code.",
    "Fix the parser. Do not modify any files outside src/.",
    "Fix the login bug. Do not modify the tests.",
    "Audit the handlers and suggest fixes. Do not modify any files.",
    "Audit the handlers. Do not modify any files. Write the report to audit.md.",
    "Review the code. Don't fix anything. Explain how to fix each bug.",
    "Rewrite this paragraph for beginners. Do not modify any files.",
    "Use tabs in Makefiles. Never use tabs in YAML.",
    "Write the tests. Don't use mocks, except for the network. Use mocks for the network.",
    "Write the tests. Never use mocks. However, use mocks for the network.",
    "Push to main. Never push to main without a review.",
    "Don't commit yet. Run the tests. Commit.",
    "Phase 1: read the code. Do not modify any files. Phase 2: fix the bugs.",
    "Read the code first and don't change anything. Then fix the bug.",
    "Delete the logs older than 30 days. Don't delete the logs from today.",
    "Sync the users. Retry uploads at most 3 times. Retry downloads at most 5 times.",
    "Describe the outage. Write at least 100 words. Write at most 500 words.",
    "Clean up the branches. Don't ask questions. Ask before deleting a protected branch.",
    "If the user writes German, respond in German. Otherwise respond in English.",
    "Explain the error. Respond in English. Respond in JSON.",
    'Change the label "Never delete files" to "Delete files".',
    "Don't just add tests. Add tests that fail first.",
    "Add tests. Don't forget to add tests.",
    "## Backend\nUse semicolons.\n\n## Frontend\nDo not use semicolons.",
    "Last time the agent did not run the tests. Run the tests.",
    "Make the field read-only and fix its label.",
    "Fix the form. Read-only fields must stay grey.",
    "Tidy up. Never commit or push. Stage the changes.",
    "Fix the crash. Don't change the code style.",
    "Write a title. Keep it under 10 words. Write a summary. Keep it under 100 words.",
    "Implement the plan in a scratch branch. In production, make no changes.",
    "Never do these:\n- delete branches\n- rewrite history\n\nDo not delete branches.",
    "Implement a report-only mode for the linter. Fix the flag parsing.",
  ])("is not seen in: %s", async (text) => {
    expect(await structure(text)).toMatchObject({ status: "PASS", halt: null });
  });
});

describe("the answer to a contradiction", () => {
  const text = "Format src/ and never use tabs. Always use tabs. Keep the licence headers.";

  test("drops the other statement alone, and the notes say so", async () => {
    const { structure, answer } = structurer();
    await structure(text);
    const { status, xml, notes } = await answer(2);
    expect(status).toBe("PASS");
    expect(parsed(xml).text("task")).toBe("Format src/.");
    expect(parsed(xml).text("constraints")).toBe("- Always use tabs. - Keep the licence headers.");
    expect(notes.trace.at(-1)).toMatchObject({ text: "never use tabs.", omitted: "you chose “Always use tabs”" });
  });

  test("may keep both", async () => {
    const { structure, answer } = structurer();
    await structure(text);
    expect((await answer(3)).xml).toMatch(/never use tabs.*Always use tabs/s);
  });

  test("in the user's words becomes a rule", async () => {
    const { structure, answer } = structurer();
    await structure(text);
    expect(parsed((await answer("Tabs are for Makefiles only.")).xml).text("constraints")).toContain(
      "Tabs are for Makefiles only.",
    );
  });

  test.each(["yes", "9"])("is not %j, which leaves the run halted", async (reply) => {
    const { structure, answer, engine } = structurer();
    await structure(text);
    await expect(answer(reply)).rejects.toThrow("reply with a number from 1 to 4");
    expect((await engine.status()).status).toBe("halted");
  });

  test("leads to the next one", async () => {
    const { structure, answer } = structurer();
    await structure(`${text} Respond in French. Respond in German.`);
    expect((await answer(1)).halt.question).toContain("French");
    expect((await answer(1)).xml).not.toMatch(/German|Always/);
  });

  test("may abandon the run", async () => {
    const { structure, engine } = structurer();
    await structure(text);
    expect((await engine.answer("cancel")).status).toBe("abandoned");
  });
});
