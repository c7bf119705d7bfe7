import { describe, expect, it } from "vitest";
import { assess, score } from "../../scoring/confidence.js";
import { mayHoldLoss } from "../../scoring/losses/triggers.js";

const gapsOf = (raw: string): string[] => assess({ raw }).gaps.map(({ kind }) => kind);

describe.each([
  {
    gap: "no-outcome",
    halts: [
      "the redirect thing is weird, sort it out",
      "login is acting up, sort it out",
      "something's up with the parser, take care of it",
      "checkout is playing up again, deal with it",
    ],
    passes: ["the parser is acting up when a line ends in CRLF", "total() ignores the discount, sort it out"],
  },
  {
    gap: "several-outcomes",
    halts: [
      "mend the contact form and also switch our metrics to Prometheus",
      "sort out the flaky upload test. Separately, port the admin pages to Svelte",
      "fix the crash in parse() and add dark mode",
      "fix the crash in parse() and upgrade eslint",
    ],
    passes: [
      "Fix off-by-one in chunked() and remove redundant copy",
      "Fix nth_permutation overflow and drop the bounds check",
      "fix the login redirect and fix the test for it",
      "make the footer links blue and tighten the gap to 4px",
    ],
  },
  {
    gap: "open-scope",
    halts: ["refactor the whole codebase to use async/await", "modernize the entire app to use hooks"],
    passes: ["refactor src/cart.ts to use async/await"],
  },
  {
    gap: "loss",
    halts: [
      "add a nickname field to prisma/schema.prisma and run npx prisma db push against production",
      "run drizzle-kit push on prod",
    ],
    passes: ["add a nickname field to prisma/schema.prisma and run npx prisma db push"],
  },
  {
    gap: "missing-attachment",
    halts: ["fix the layout bug in the attached screenshot"],
    passes: ["fix the layout bug in the attached screenshot [Image #2]", "[Image #1] fix this"],
  },
  { gap: "no-request", halts: ["[Image #1]"], passes: ["make the header look like this [Image #1]"] },
])("$gap", ({ gap, halts, passes }) => {
  it.each(halts)("halts %j", (prompt) => {
    expect(gapsOf(prompt)).toContain(gap);
  });

  it.each(passes)("passes %j", (prompt) => {
    expect(gapsOf(prompt)).toEqual([]);
  });
});

describe("a paste with colour codes", () => {
  const coloured = "Run this: git \x1b[1;31mreset\x1b[0m --hard";

  it("gets the verdict of its plain text", () => {
    expect(score({ raw: coloured })).toEqual(score({ raw: "Run this: git reset --hard" }));
    expect(gapsOf(coloured)).toEqual(["loss"]);
  });

  it("is not let through as a harmless follow-up", () => {
    expect(mayHoldLoss("\x1b[1mrm -rf /var/data\x1b[0m")).toBe(true);
  });

  it("does not hide where the answers start", () => {
    const raw = `${"\x1b[0m".repeat(9)}do as we discussed`;
    expect(score({ raw, answers: ["sort the orders by date"] }).band).toBe("high");
  });
});
