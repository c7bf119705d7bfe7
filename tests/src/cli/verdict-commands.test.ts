import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ProgressBar } from "../../../src/cli/verdicts/progress-bar.js";
import { folder, repository } from "../../support/sandbox.js";

const CLEAR = "Bump lodash to 4.17.21 in package.json";
const lines = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("score", () => {
  it("exits 0 whatever the band, and stores nothing", () => {
    const project = folder();
    const { status, json } = project.run(["score", "fix it", "--json"]);
    expect([status, json.band, Object.keys(json)]).toEqual([0, "low", ["band", "score", "dimensions", "reasons"]]);
    expect(existsSync(project.path(".workgate"))).toBe(false);
  });

  it("prints the band and its dimensions", () => {
    expect(folder().run(["score", "--stdin"], { input: CLEAR }).stdout).toMatch(
      /^high \(\d\.\d\d\) — goal_clarity 2 · /,
    );
  });

  it("compares named files with the repository, as work does", () => {
    const project = repository({ "src/cart.ts": "" });
    const prompts = ["fix the crash in src/cart.ts", "fix the crash in src/nope/ghost.ts"];
    const scores = prompts.map((prompt) => project.run(["score", "--json", prompt]).json);
    expect(scores.map(({ band }) => band === "high")).toEqual([true, false]);
    expect(scores).toEqual(prompts.map((prompt) => project.run(["work", "--json", prompt]).json.input.data.confidence));
  });

  it.each(["score", "classify"])("%s refuses an empty prompt in one line", (command) => {
    expect(folder().run([command, " "])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: "workgate: the prompt is empty\n",
    });
  });
});

describe("classify", () => {
  it("prints the type and the plan", () => {
    expect(folder().run(["classify", "fix the crash on login"]).stdout).toMatch(/^Type: +bug-fix\n.*\nPlan: +debug\n/);
  });

  it("takes the project's words from its settings", () => {
    const settings = "classifier:\n  keywords:\n    pipeline: [enricher]\n  domain_signals:\n    geo: [postcode]\n";
    const project = folder({ ".agent-settings.yml": settings });
    const { json } = project.run(["classify", "--json", "add postcode lookup to the enricher"]);
    expect(json).toMatchObject({ request_type: "pipeline", domain_signals: ["geo"] });
  });
});

describe("triage", () => {
  it("prints a line for each row, bad ones too", () => {
    const project = folder({ "p.jsonl": `{"id":"a","text":"${CLEAR}"}\nnot json\n{"text":"fix it"}\n` });
    const { status, stdout, stderr } = project.run(["triage", "p.jsonl", "--json"]);
    const [clear, bad, vague] = lines(stdout);
    expect([status, stderr]).toEqual([0, ""]);
    expect(Object.keys(clear)).toEqual(["id", "band", "score", "dimensions", "reasons", "classification", "gate"]);
    expect(bad).toEqual({ id: 2, error: "line 2: the row is not valid JSON" });
    expect(vague).toMatchObject({ id: 3, band: "low", gate: "rewrite" });
  });

  it("follows fire_on, which the flag overrides", () => {
    const project = folder({ ".agent-settings.yml": "prompt_optimizer:\n  fire_on: nontrivial\n" });
    const gate = (...flags) => project.run(["triage", "-", "--json", ...flags], { input: CLEAR }).json.gate;
    expect([gate(), gate("--fire-on", "unclear")]).toEqual(["rewrite", "skip"]);
  });

  it("prints the confusion table and the misses for labelled rows", () => {
    const project = folder({ "p.csv": `id,text,want\na,${CLEAR},go\nb,fix it,go\nc,fix it,ask\n` });
    const { stdout } = project.run(["triage", "p.csv"]);
    expect(stdout).toMatch(/want +high +medium +low\n +go +1 +0 +1\n +confirm +0 +0 +0\n +ask +0 +0 +1\n/);
    expect(stdout).toMatch(/go rows that halt +1 of 2 +50\.0%/);
    expect(stdout).toMatch(/Misses \(1\)\n +b +\[go, got low\] +fix it\n$/);
  });

  it("shows where the gate would have spoken in the user's history, and sends no control sequence", () => {
    const project = folder();
    const entries = ["fix it", "fix it again"].map((text) =>
      JSON.stringify({ session_id: "s", text: `${text}\u0007` }),
    );
    project.write({ ".codex/history.jsonl": entries.join("\n") }, project.home);
    const { stdout } = project.run(["triage", "--history", "codex"]);
    expect(stdout).toMatch(/first prompts +1 of 1 .*\n +follow-ups +0 of 1/);
    expect(stdout).toContain("fix it\\u0007");
    expect(existsSync(project.path(".workgate"))).toBe(false);
  });

  it.each([
    [[], /one source/],
    [["p.txt", "--stdin"], /one source/],
    [["missing.csv"], /cannot read missing\.csv: there is no such file/],
    [["."], /it is a folder/],
    [["--history", "claude"], /claude has no prompt history/],
    [["p.txt", "--show", "some"], /whole number/],
  ])("refuses %j", (args, message) => {
    const { status, stdout, stderr } = folder().run(["triage", ...args]);
    expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
    expect(stderr).toMatch(message);
  });

  it("stops quietly when the reader closes the pipe", async () => {
    const { child, finished } = folder({ "p.txt": `${CLEAR}\n`.repeat(20_000) }).start(["triage", "p.txt", "--json"]);
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await finished).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("the progress bar", () => {
  function drawn(isTTY, times) {
    const written = [];
    let now = 0;
    const bar = new ProgressBar({ isTTY, write: (text) => written.push(text.replace("\r\u001B[K", "")) }, () => now);
    bar.share = 0.5;
    for (now of times) bar.update(now);
    bar.clear();
    return written;
  }

  it("appears once the work proves long, redraws sparingly and leaves no trace", () => {
    const half = "[############------------]  50%";
    expect(drawn(true, [10, 500, 510, 700])).toEqual([`${half}  500 prompts`, `${half}  700 prompts`, ""]);
  });

  it("stays away from short work and from anything but a terminal", () => {
    expect([drawn(true, [10, 20]), drawn(false, [500, 700])]).toEqual([[], []]);
  });
});
