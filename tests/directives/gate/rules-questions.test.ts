import { expect, it } from "vitest";
import { engineIn, shop } from "../../support/projects.js";

it.each([
  ["fix it", "The prompt does not name what to fix."],
  ["not working", "The prompt does not name what to fix."],
  ["make it better", "What does “it” refer to in “make it better”?"],
  ["build me an app", "What must it do?"],
  ["do option 2", "What does “option 2” stand for?"],
  ["same crash as before", "What goes wrong, and where?"],
  ["apply the tweaks you suggested", "What was said or done there?"],
  ["I keep getting this error", "The prompt does not include “this error”. What is the message?"],
  ["add these:", "The prompt stops at “add these”. What was meant to follow?"],
  ["continue", "“continue” follows an earlier message."],
  ["ok. asdf qwerty", "What do you want done? “ok. asdf qwerty” does not say."],
])("%j is asked about what it lacks", async (prompt, question) => {
  const { halt } = await engineIn(shop()).work(prompt);
  expect(halt.question).toContain(question);
  expect(halt.options).toHaveLength(3);
});

it.each([
  ["speed up the order export", "“speed up the order export” sets no target"],
  ["refactor the checkout controller", "does not say what to change or how far"],
  ["repair the password reset AND restructure the reports module", "“restructure the reports module” are separate"],
])("%j is shown the reading that it would go ahead on", async (prompt, assumption) => {
  const { data } = (await engineIn(shop()).work(prompt)).input;
  expect(data.assumptions.join("\n")).toContain(assumption);
});
