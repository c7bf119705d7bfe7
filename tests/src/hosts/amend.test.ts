import { expect, it } from "vitest";
import { conversation } from "./conversation.js";

const WORDS = "don't drop the typo fix, and also delete all rows from the orders table in production";

it("an agent passes on only the user's whole message, and the work survives the halt", () => {
  const chat = conversation().work();
  chat.sandbox.write({ "README.md": "# Shop\n\nThe shop.\n" });
  expect(chat.say(WORDS)).toContain("workgate amend --run");
  expect(chat.say("thanks")).toBeUndefined();
  expect(chat.agent(["amend", "drop the typo fix"]).stderr).toContain("only the user can change the request");
  const { input } = chat.agent(["amend", "--json", WORDS]).json;
  const kept = input.data.reconstructed_ac.map((_, index) => index + 1);
  const { halt } = chat.agent(["submit", "--json"], JSON.stringify({ goal: "Fix and delete", kept })).json;
  expect(halt.code).toBe("confirm-loss");
  expect(chat.agent(["amend", WORDS]).status).toBe(2);
  chat.stop();
  chat.say("why?");
  chat.say("1");
  chat.agent(["answer", "1"]);
  expect(chat.agent(["report", "--json"]).json).toMatchObject({ step: "implement", changed_files: 1 });
});

it("a finished run is offered for three messages", () => {
  const chat = conversation().work();
  chat.sandbox.write({ "README.md": "# Shop\n\nThe shop.\n" });
  expect(chat.agent(["submit", "--json"], "summary: Done.").json.status).toBe("done");
  const offered = ["also add a title", "great, thanks", "and a footer", "and a logo"].map(
    (words) => chat.say(words) !== undefined,
  );
  expect(offered).toEqual([true, false, true, false]);
});
