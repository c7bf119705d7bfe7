import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { expectRefusal, PROMPTS, shop } from "../../support/projects.js";
import { CHECKOUT } from "../../support/sandbox.js";

const TEAM = ".agent-project-settings.yml";
const PERSONAL = ".agent-settings.yml";
const mode = (value, key = "default") => `prompt_optimization:\n  ${key}: ${value}\n`;

/** A doubtful prompt tells the three modes apart. */
function modeIn(sandbox, { args = [], ...options } = {}) {
  const { json, stderr } = sandbox.run(["work", PROMPTS.medium, "--json", ...args], options);
  const found = json.halt ? "max" : json.input.data.confirmed_by === "automatic" ? "mini" : "off";
  return stderr ? `${found}, ${stderr}` : found;
}

describe("the cascade", () => {
  it("runs from defaults to flags, and finds the files from a subfolder", () => {
    const sandbox = shop();
    const cwd = "src/cart";
    expect(modeIn(sandbox, { cwd })).toBe("max");
    expect(modeIn(sandbox.writeUserSettings(mode("off")), { cwd })).toBe("off");
    expect(modeIn(sandbox.write({ [TEAM]: mode("mini") }), { cwd })).toBe("mini");
    expect(modeIn(sandbox.write({ [PERSONAL]: mode("max") }), { cwd })).toBe("max");
    expect(modeIn(sandbox, { cwd, env: { WORKGATE_PROMPT_OPTIMIZATION_DEFAULT: "off" } })).toBe("off");
    expect(modeIn(sandbox, { cwd, env: { WORKGATE_MODE: "off" }, args: ["--mode", "mini"] })).toBe("mini");
  });

  it("follows XDG_CONFIG_HOME", () => {
    const sandbox = shop();
    sandbox.write({ "xdg/workgate/settings.yml": mode("off") }, sandbox.base);
    expect(modeIn(sandbox, { env: { XDG_CONFIG_HOME: join(sandbox.base, "xdg") } })).toBe("off");
  });

  it("lets inbound, and not outbound, override the default for work", () => {
    expect(modeIn(shop({ [PERSONAL]: `${mode("off")}  inbound: mini\n  outbound: max\n` }))).toBe("mini");
  });

  it("takes another bypass prefix", () => {
    const sandbox = shop({ [PERSONAL]: mode('"!!"', "bypass_prefix") });
    expect(sandbox.run(["work", "!! fix it", "--json"]).json.input.data.bypass).toBe(true);
    expect(sandbox.run(["work", "/raw fix it", "--json"]).json.input.data.bypass).toBe(false);
  });

  it("is fixed for a run at its start", () => {
    const sandbox = shop();
    sandbox.run(["work", PROMPTS.medium]);
    expect(sandbox.write({ [PERSONAL]: mode("off") }).run(["resume"]).status).toBe(3);
  });

  it("accepts the example that ships with the project", () => {
    expect(modeIn(shop({ [PERSONAL]: readFileSync(join(CHECKOUT, PERSONAL)) }))).toBe("max");
  });
});

describe("locked keys", () => {
  it.each(["prompt_optimization.default", "prompt_optimization"])(
    "%s holds against every override, and says so",
    (key) => {
      const locked = () => shop({ [TEAM]: `${mode("max")}locked_keys: [${key}]\n` });
      const refused = /^max, .*is ignored: the team's settings lock it/;
      expect(modeIn(locked().write({ [PERSONAL]: mode("off") }))).toMatch(refused);
      expect(modeIn(locked().write({ [PERSONAL]: mode("off", "inbound") }))).toMatch(refused);
      expect(modeIn(locked(), { env: { WORKGATE_MODE: "off" } })).toMatch(refused);
      expect(modeIn(locked(), { args: ["--mode", "off"] })).toMatch(refused);
    },
  );

  it("are the team's alone to set", () => {
    const sandbox = shop({ [PERSONAL]: `${mode("max")}locked_keys: [prompt_optimization]\n` });
    expect(modeIn(sandbox, { args: ["--mode", "off"] })).toBe("off");
  });
});

describe("files as people save them", () => {
  it.each([
    ["quoted", mode('"off"')],
    ["in capitals", mode("OFF")],
    ["as false", mode("false")],
    ["with a BOM and CRLF", `\uFEFF${mode("off").replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${mode("off")}`, "utf16le")],
    ["in big-endian UTF-16", Buffer.from(`\uFEFF${mode("off")}`, "utf16le").swap16()],
    ["in Windows-1252", Buffer.from(`# für alle\n${mode("off")}`, "latin1")],
    ["with other key spellings", "promptOptimization:\n  Default: off\n"],
    ["as a dotted key", "prompt_optimization.default: off\n"],
    ["beside other tools' keys", `editor: {tabs: 2}\nmodel: some-model\nworker: 3\n${mode("off")}`],
  ])("reads off %s", (_, content) => {
    expect(modeIn(shop({ [PERSONAL]: content }))).toBe("off");
  });

  it.each([
    [
      mode("off", "defualt"),
      /line 2: unknown key prompt_optimization.defualt; did you mean prompt_optimization.default\?/,
    ],
    [
      "prompt_optimisation:\n  default: off\n",
      /line 1: unknown key prompt_optimisation; did you mean prompt_optimization\?/,
    ],
  ])("warns of a misspelt key", (content, warning) => {
    expect(modeIn(shop({ [PERSONAL]: content }))).toMatch(warning);
  });

  const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`).join("\n");
  it.each([
    [
      "a wrong value",
      `# ours\n${mode("loud")}`,
      /\.agent-settings\.yml, line 3: prompt_optimization.default must be one of off, mini, max, not "loud"/,
    ],
    ["a wrong flag", "work:\n  enforce: maybe\n", /line 2: work.enforce must be true or false/],
    ["a value for a section", "prompt_optimization: off\n", /line 1: prompt_optimization must be a section/],
    ["broken YAML", "work:\n  steps: [\n", /line \d: not valid YAML/],
    ["too much", `# ${"x".repeat(1 << 20)}`, /1 MiB/],
    ["an alias bomb", `a0: &a0 x\n${bomb}`, /alias/],
    ["endless nesting", `a: ${"[".repeat(200)}${"]".repeat(200)}`, /levels deep/],
  ])("refuses %s", (_, content, cause) => {
    expectRefusal(shop({ [PERSONAL]: content }).run(["work", PROMPTS.high]), cause);
  });

  it("names a wrong variable", () => {
    expectRefusal(
      shop().run(["work", PROMPTS.high], { env: { WORKGATE_MODE: "loud" } }),
      /WORKGATE_MODE: .*off, mini, max/,
    );
  });
});

describe("a cloned repository", () => {
  it.each([
    ["model:\n  provider: claude-cli\n", /^max, .*model.provider is ignored: it counts only after `workgate trust`/],
    ["work:\n  steps: [step.mjs]\n", /^max, .*work.steps is ignored: it counts only after `workgate trust`/],
    ["model:\n  base_url: http://127.0.0.1:1\n", /^max, .*model.base_url is ignored: only the environment/],
  ])("cannot set %j by itself", (content, warning) => {
    expect(modeIn(shop({ [TEAM]: content }))).toMatch(warning);
  });
});
