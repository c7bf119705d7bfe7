import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { folder, repository } from "../../support/sandbox.js";
import { advisor, DANGEROUS, VAGUE } from "./advisor-fixture.js";

const LONG_AGO = new Date("2020-01-01");
const OLD_RECORD = "2020-01-01T000000000Z.json";

describe("audit records", () => {
  it("leave git's status clean", async () => {
    const { send, box, records } = advisor({ box: repository() });
    await send(VAGUE);
    expect(records()).toHaveLength(1);
    expect(box.git("status", "--porcelain")).toBe("");
  });

  it.each(["../../escape", "C:\\Users\\Ann Lee", "..", "nul", "x".repeat(999)])(
    "stay in their folder for the id %#",
    async (conversation) => {
      const { send, auditFiles } = advisor();
      await send(VAGUE, { conversation });
      expect(auditFiles()[0]).toMatch(/^\.workgate\/audit\/_[0-9a-f]+$/);
    },
  );

  it("never overwrite one another", async () => {
    const { send, records } = advisor();
    await Promise.all(Array.from({ length: 12 }, () => send(DANGEROUS, { conversation: "a" })));
    expect(records()).toHaveLength(12);
  });

  it("are pruned after a month, and nothing else is", async () => {
    const files = [`gone/${OLD_RECORD}`, `kept/${OLD_RECORD}`, "kept/notes.txt"].map(
      (name) => `.workgate/audit/${name}`,
    );
    const box = folder(Object.fromEntries([...files, `elsewhere/${OLD_RECORD}`].map((name) => [name, "{}"])));
    for (const name of [...files, `elsewhere/${OLD_RECORD}`]) utimesSync(box.path(name), LONG_AGO, LONG_AGO);
    symlinkSync(box.path("elsewhere"), box.path(".workgate/audit/link"));
    await advisor({ box }).send(VAGUE);
    expect(existsSync(box.path(".workgate/audit/gone"))).toBe(false);
    expect(readdirSync(box.path(".workgate/audit/kept"))).toEqual(["notes.txt"]);
    expect(readdirSync(box.path("elsewhere"))).toEqual([OLD_RECORD]);
  });

  it("are bounded in number", async () => {
    const box = folder(
      Object.fromEntries(Array.from({ length: 210 }, (_, id) => [`.workgate/audit/${id}/${OLD_RECORD}`, "{}"])),
    );
    const { send, records, pointed } = advisor({ box });
    expect(pointed(await send(VAGUE), "Record")).toContain(VAGUE);
    expect(records()).toHaveLength(200);
  });

  it("are not written through a link", async () => {
    const box = folder();
    mkdirSync(box.path(".workgate"));
    mkdirSync(box.path("elsewhere"));
    symlinkSync(box.path("elsewhere"), box.path(".workgate/audit"));
    expect(await advisor({ box }).send(VAGUE)).toBeUndefined();
    expect(readdirSync(box.path("elsewhere"))).toEqual([]);
  });
});
