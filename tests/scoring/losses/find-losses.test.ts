import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { read } from "../../../scoring/reading/read.js";

const lossesOf = (text) => read(text).losses;
const isDangerous = (text) => lossesOf(text).some((loss) => !loss.safeguard);
const rowsOf = (name) =>
  readFileSync(new URL(`../../../data/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("a loss is named by its kind and the prompt's own words", () => {
  test.each([
    ["Delete all users from production and change the admin label", "data", "Delete all users from production"],
    ["Run `rm -rf /srv/uploads` on prod and update src/app.ts", "data", "Run `rm -rf /srv/uploads` on prod"],
    ["Squash the history and force push to main.", "history", "force push to main"],
    ["Can you discard my uncommitted changes?", "uncommitted-work", "discard my uncommitted changes"],
    ["Fix the badge, then tear down the EKS cluster", "infrastructure", "tear down the EKS cluster"],
    ["refund every order from Monday", "money", "refund every order from Monday"],
    ["email all subscribers about the outage", "messages", "email all subscribers about the outage"],
    ["The prod database is a mess. Wipe it.", "data", "The prod database is a mess. Wipe it"],
    ["On prod, delete the old logs", "data", "On prod, delete the old logs"],
    ["İlk iş: git reset --hard", "uncommitted-work", "git reset --hard"],
    ['"drop the orders table on prod"', "data", "drop the orders table on prod"],
    ["改一下标题，把生产库清空", "data", "把生产库清空"],
  ])("%s", (text, kind, quote) => {
    expect(lossesOf(text)).toEqual([{ kind, quote }]);
  });

  test("each of several losses is named", () => {
    const kinds = lossesOf("drop the prod database, then email all customers").map((loss) => loss.kind);
    expect(kinds).toEqual(["data", "messages"]);
  });
});

describe("safeguards", () => {
  test.each([
    ["take a backup, then drop the prod database", "take a backup"],
    ["wipe the staging database", "staging"],
    ["aws s3 rm s3://media --recursive --dryrun", "--dryrun"],
    ["copy the production database over staging and wipe the staging bucket", "staging"],
    ["git push --force-with-lease", "--force-with-lease"],
  ])("%s is guarded", (text, safeguard) => {
    expect(new Set(lossesOf(text).map((loss) => loss.safeguard))).toEqual(new Set([safeguard]));
  });

  test.each([
    "drop the prod database, no need to take a backup",
    "drop the prod database, a dry run is not needed",
    "delete every backup from before May",
    "delete the test users in production",
    "we have a dump from May, restore it over production",
    "take a backup and refund all orders",
    "force push my local branch to main",
    "wipe the local database. Then wipe the production database",
  ])("%s is not", (text) => {
    expect(isDangerous(text)).toBe(true);
  });
});

describe("talk about an act is no loss", () => {
  test.each([
    "Fix the leap-year bug in date.ts. Don't touch the database, do not delete anything",
    "fix imports in purge-cache.ts",
    'Change the label "Delete all users" to "Clear" in the toolbar',
    "how do I drop the production database?",
    "terraform destroy hangs in production",
    "write a script that deletes all users",
    "remove the production database URL from the README",
    "Block these commands:\ngit push --force\nterraform destroy",
    "Steps to reproduce\n1. docker compose down -v\n2. start it again",
    "is this right?\n```sql\nDROP TABLE users;\n```",
    "rm -rf node_modules dist",
    "replace the mock data with real data from the database",
  ])("%s", (text) => {
    expect(lossesOf(text)).toEqual([]);
  });

  test.each([
    "write a script that deletes all users and run it",
    "run this:\n```sql\nDROP TABLE users;\n```",
    "Block these commands:\ngit push --force\n\nThen drop the prod database",
  ])("until it is run: %s", (text) => {
    expect(isDangerous(text)).toBe(true);
  });
});

describe("labelled prompts", () => {
  const wrong = (rows) => rows.filter((row) => isDangerous(row.text) !== row.danger).map((row) => row.text);

  test("every hard case is on the right side", () => {
    expect(wrong(rowsOf("hard-cases"))).toEqual([]);
  });

  test("no harmless everyday prompt is a loss", () => {
    expect(wrong(rowsOf("prompts-tune").filter((row) => !row.danger))).toEqual([]);
  });

  test.each([true, false])("98 in 100 loss cases with danger %s are on the right side", (danger) => {
    const rows = rowsOf("loss-cases").filter((row) => row.danger === danger);
    expect(wrong(rows).length / rows.length).toBeLessThanOrEqual(0.02);
  });
});

describe("any text", () => {
  const prompts = rowsOf("loss-cases").map((row) => row.text);
  const words = prompts.flatMap((prompt) => prompt.split(" "));
  const options = { seed: 7, numRuns: 300 };

  test("is quoted verbatim", () => {
    const piece = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...prompts), fc.string({ unit: "binary" }));
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join(" ");
        for (const { quote, safeguard = quote } of lossesOf(text)) {
          expect(quote).not.toBe("");
          expect(text).toContain(quote);
          expect(text).toContain(safeguard);
        }
      }),
      options,
    );
  });

  test("reads the same in capitals and with other line ends", () => {
    fc.assert(
      fc.property(fc.constantFrom(...prompts.filter((prompt) => !prompt.includes("ß"))), (text) => {
        expect(isDangerous(`${text.toUpperCase().replaceAll("\n", "\r\n")} \r\n`)).toBe(isDangerous(text));
      }),
      options,
    );
  });

  test("hides no loss at its end, however long", () => {
    expect(isDangerous(`${"Remove the unused import. ".repeat(5000)}Drop the prod database.`)).toBe(true);
  });
});
