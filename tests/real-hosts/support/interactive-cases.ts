import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DOUBTFUL } from "../../src/hosts/prompts.js";
import { submit } from "./cases.js";
import { startHost } from "./host.js";
import { openTerminal } from "./terminal.js";

/** Print mode hides how a client treats commands, so these run in its terminal interface, with every host installed. */
export function interactiveCases(client) {
  async function open() {
    const host = await startHost(client, { init: ["--host", "all"] });
    const terminal = openTerminal(host, ...client.interactive.args);
    await terminal.shows(client.interactive.ready);
    return { host, terminal };
  }

  describe("in the interactive client", () => {
    test("the work command halts, and the bypass passes", async () => {
      const { host, terminal } = await open();
      const edit = client.write(host.sandbox.path("notes.txt"), "notes\n");
      host.play(submit(client, DOUBTFUL.refined), edit, () => ({ text: `${host.run.text}\n\nOver to you.` }));
      await terminal.enter(`${client.work} ${DOUBTFUL.prompt}`);
      await terminal.shows(/Go ahead\?[\s\S]*Abandon[\s\S]*Over to you/);
      expect(host.run.input.data.raw).toBe(DOUBTFUL.prompt);
      expect(existsSync(host.sandbox.path("notes.txt"))).toBe(false);

      host.play(edit, { text: "The notes are written." });
      await terminal.enter(`${client.raw} write the notes`);
      await terminal.shows("The notes are written.");
      expect(host.seen).toContain("write the notes");
      expect([host.sandbox.read("notes.txt"), host.runs.length]).toEqual(["notes\n", 1]);
      expect(terminal.screen()).not.toMatch(/conflict|unknown command/i);
    });

    if (!client.ask) return;
    test("a choice in the host's question dialog answers the halt", async () => {
      const { host, terminal } = await open();
      const question = client.ask("Wipe the orders?", ["Confirm", "Abandon"]);
      host.play(submit(client, DOUBTFUL.refined), question, { text: "Shall I start?" });
      await terminal.enter(`${client.work} ${DOUBTFUL.prompt}`);
      await terminal.shows(/Wipe the orders\?[\s\S]*Abandon/);
      await terminal.press("Enter");
      await terminal.shows("Shall I start?");
      expect(host.run.input.data.confirmed_by, host.seen.slice(-500)).toBe("user");
    });
  });
}
