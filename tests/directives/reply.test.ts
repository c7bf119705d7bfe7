import { expect, test } from "vitest";
import { cancelsRun, readReply } from "../../directives/reply.js";

const MEANINGS = {
  yes: [
    "looks good to me",
    "Yes, that’s right.",
    "that works for me",
    "fine by me",
    "all good, proceed",
    "ship it",
    "I agree",
  ],
  no: ["no", "no thanks", "that's wrong"],
  abandon: ["cancel", "no, cancel that", "actually, never mind", "stop", "please cancel the run"],
  "skip-tests": ["skip", "skip it", "Skip the tests.", "ok, just skip the tests please", "don't run the tests"],
  question: ["why Redis?", "looks good?", "skip the tests?"],
  text: [
    "looks good to me, but keep the old rows",
    "not good",
    "that doesn't work for me",
    "is that right",
    "that's all",
    "thanks",
    "don't skip the tests",
    "don't cancel",
    "cancel the order when it is unpaid",
    "can you use Postgres instead?",
    "only the admins",
  ],
};

test.each(Object.entries(MEANINGS).flatMap(([kind, replies]) => replies.map((reply) => [reply, kind])))(
  "%j is %s",
  (reply, kind) => expect(readReply(reply)).toEqual({ kind }),
);

test.each([
  ["accept 2, 3 and 5", { kind: "accept", criteria: [2, 3, 5] }],
  ["accept", { kind: "accept", criteria: [] }],
  ["only tests/a.js, tests/b", { kind: "only-tests", paths: ["tests/a.js", "tests/b"] }],
  ["drop 2", { kind: "drop", assumption: 2 }],
  ["change 1: Keep\nthe header", { kind: "change", assumption: 1, to: "Keep the header" }],
  ["Skip it", { kind: "option", number: 2 }],
])("%j carries its details", (reply, meaning) => expect(readReply(reply, ["Wait", "Skip it"])).toEqual(meaning));

test("only a word for cancelling ends a run that asks nothing", () => {
  expect(["cancel", "stop, abort this", "stop", "never mind"].map(cancelsRun)).toEqual([true, true, false, false]);
});
