import fc from "fast-check";
import { expect, it } from "vitest";
import { FUZZ_TIMEOUT, runs } from "../../support/fuzz.js";
import { shop } from "../../support/projects.js";

const EVENTS =
  "UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse Stop SessionStart BeforeAgent AfterAgent BeforeTool".split(
    " ",
  );
const OTHER_FIELDS =
  "tool_input tool_response toolArgs promptText source command_name command_args last_assistant_message".split(" ");

it("whatever a hook reads, it exits 0 with one whole object or nothing, and harms no run", FUZZ_TIMEOUT, () => {
  const sandbox = shop({ ".agent-settings.yml": "prompt_optimizer: {enabled: true, mode: advisory}\n" });
  const anything = fc.jsonValue({ maxDepth: 2 });
  const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 6 }, anything);
  const said = fc.constantFrom(
    "/work fix it",
    "/work drop the prod database",
    "/work ",
    "/raw ",
    "1",
    "fix it",
    "<command-name>/work</command-name>",
  );
  const payload = fc.record({
    hook_event_name: mostly(fc.constantFrom(...EVENTS)),
    session_id: mostly(fc.constantFrom("a", "b", "../c", "")),
    prompt: mostly(fc.tuple(said, fc.string({ unit: "binary", maxLength: 4 })).map((parts) => parts.join(""))),
    tool_name: mostly(fc.constantFrom("Edit", "Write", "AskUserQuestion", "write_file", "apply_patch")),
    other: fc.dictionary(fc.constantFrom(...OTHER_FIELDS), anything, { maxKeys: 3 }),
  });
  const json = payload.map(({ other, ...fields }) => JSON.stringify({ ...other, ...fields, cwd: sandbox.root }));
  const cut = fc.tuple(json, fc.nat(300)).map(([text, length]) => text.slice(0, length));
  const input = fc.oneof({ arbitrary: json, weight: 8 }, cut, fc.uint8Array());

  let spoke = 0;
  const property = fc.property(fc.constantFrom("claude", "codex", "gemini", "copilot"), input, (host, input) => {
    const { status, stdout } = sandbox.run(["hook", host], { input });
    expect(status).toBe(0);
    if (stdout === "") return;
    expect(JSON.parse(stdout)).toBeTypeOf("object");
    spoke += 1;
  });
  fc.assert(property, { seed: 4, numRuns: runs(80) });
  expect(spoke).toBeGreaterThan(0);
  expect(sandbox.run(["list", "--json"]).json.filter(({ status }) => status === "damaged")).toEqual([]);
});
