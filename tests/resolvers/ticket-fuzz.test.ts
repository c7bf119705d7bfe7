import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../resolvers/input-error.js";
import { resolveTicket } from "../../resolvers/ticket.js";
import { FUZZ_TIMEOUT, runs } from "../support/fuzz.js";

const SEEDED = { seed: 3, numRuns: runs(500) };

it("any text or value gives a ticket or a clear refusal", FUZZ_TIMEOUT, () => {
  const marks = [
    "# ",
    "## Acceptance criteria\n",
    "Done when:\n",
    "- [ ] ",
    "- ",
    "1. ",
    "\n",
    "\r\n",
    "  ",
    "```",
    "---\n",
    "title: ",
    "acceptance_criteria:",
    "{",
    "&a ",
    "*a",
    "<!--",
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: "binary", maxLength: 6 })), {
    maxLength: 30,
    size: "max",
  });
  const keys = fc.constantFrom("id", "number", "title", "body", "description", "acceptance_criteria", "__proto__");
  const value = fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }));
  const input = fc.oneof(
    text.map((parts) => parts.join("")),
    value,
    value.map((fields) => JSON.stringify(fields)),
  );
  const property = fc.property(input, (ticket) => {
    try {
      expect(resolveTicket(ticket).kind).toBe("ticket");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, SEEDED);
});

it("criteria come out word for word, in any format", FUZZ_TIMEOUT, () => {
  const word = fc.constantFrom(
    "total()",
    "returns",
    "404",
    "a: b",
    "#7",
    '"quoted"',
    "<b>",
    "100%",
    "größer",
    "返回",
    "a|b",
    "it's",
    "[x]",
    "&amp;",
  );
  const criteria = fc.uniqueArray(
    fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `The ${words.join(" ")} case`),
    { minLength: 1, maxLength: 6 },
  );
  const property = fc.property(
    criteria,
    fc.constantFrom("- ", "* ", "- [ ] ", "1. "),
    fc.constantFrom("\n", "\r\n"),
    (list, bullet, end) => {
      const body = ["## Acceptance criteria", "", ...list.map((text) => bullet + text)].join(end);
      const forms = [
        { title: "Totals", acceptance_criteria: list },
        JSON.stringify({ number: 1, title: "Totals", body }),
        `# Totals${end}${end}${body}`,
      ];
      for (const form of forms) expect(resolveTicket(form).data.acceptance_criteria).toEqual(list);
    },
  );
  fc.assert(property, SEEDED);
});
