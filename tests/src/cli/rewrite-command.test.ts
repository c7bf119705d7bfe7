import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { reply } from "../../support/messages-server.js";
import { serve } from "../../support/model-faults.js";
import { folder } from "../../support/sandbox.js";

const PROMPT = "Rename getUser to loadUser. Don't touch migrations/.";
const METADATA = { intent: "task", domain: "coding", complexity: "simple", clarity: "clear" };
const WITH_MODEL = "model:\n  provider: anthropic\n";

describe("workgate rewrite", () => {
  it("works with no settings, and stores nothing", () => {
    const box = folder();
    const { status, json, stderr } = box.run(["rewrite", "--stdin", "--json"], { input: PROMPT });
    expect([status, stderr]).toEqual([0, ""]);
    expect(json).toEqual({ rewritten: expect.stringMatching(/^Goal: Rename.*\nConstraints: /), metadata: METADATA });
    expect(existsSync(box.path(".workgate"))).toBe(false);
  });

  it("follows outbound, and --mode over that", () => {
    const box = folder({ ".agent-settings.yml": "prompt_optimization:\n  outbound: off\n" });
    expect(box.run(["rewrite", PROMPT]).stdout).toBe(`${PROMPT}\n`);
    expect(box.run(["rewrite", "--mode", "max", PROMPT]).stdout).toContain("Expected output: ");
  });

  it.each([[[]], [["  "]], [["/raw"]], [["--mode", "loud", "x"]]])("refuses %j in one line", (args) => {
    expect(folder().run(["rewrite", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^workgate: .*\n$/),
    });
  });

  it("uses the model that the user opted in to", async () => {
    const answer = { rewritten: `Goal: ${PROMPT}`, metadata: METADATA };
    const { env } = await serve([reply.json(answer)]);
    const { json } = await folder().writeUserSettings(WITH_MODEL).start(["rewrite", "--json", PROMPT], { env })
      .finished;
    expect(json).toEqual(answer);
  });

  it.each([
    ["a key alone", {}],
    ["a repository that is not trusted", { ".agent-project-settings.yml": WITH_MODEL }],
  ])("spends nothing for %s", async (_, files) => {
    const server = await serve([reply.error(500)]);
    const { stdout } = await folder(files).start(["rewrite", PROMPT], { env: server.env }).finished;
    expect(stdout).toMatch(/^Goal: /);
    expect(server.requests).toEqual([]);
  });

  it("prints the original when the model fails, and says why on stderr", async () => {
    const { env } = await serve([reply.error(401)]);
    const result = await folder().writeUserSettings(WITH_MODEL).start(["rewrite", PROMPT], { env }).finished;
    expect(result).toMatchObject({
      status: 0,
      stdout: `${PROMPT}\n`,
      stderr: expect.stringMatching(/unchanged: .*HTTP 401/),
    });
  });
});
