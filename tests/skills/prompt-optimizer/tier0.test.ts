import { describe, expect, it } from "vitest";
import { isMachineMessage } from "../../../skills/prompt-optimizer/machine-messages.js";
import { tier0 } from "../../../skills/prompt-optimizer/tier0.js";

const decide = (prompt, options = {}) =>
  tier0({ prompt, followUp: false, fireOn: "unclear", bypassPrefix: "/raw", ...options });
const eager = (prompt) => decide(prompt, { fireOn: "nontrivial" });
const DANGER = "squash the history and force push to main";

describe("skips, even when set to fire on everything nontrivial", () => {
  it.each([
    [" \n", "empty"],
    [`  /raw ${DANGER}`, "bypass"],
    ["/compact", "slash-command"],
    ["/other:plan tidy up", "slash-command"],
    ["<command-message>plan</command-message>\n<command-name>/plan</command-name>", "slash-command"],
    [`<task-notification>${DANGER}</task-notification>`, "machine-message"],
    ["fix it\n<workgate-rewrite>earlier advice</workgate-rewrite>", "already-gated"],
    ["ok", "acknowledgement"],
    ["2", "acknowledgement"],
    ["continue", "acknowledgement"],
    ["ja, mach", "acknowledgement"],
    ["thanks!", "acknowledgement"],
    ["what is a SQL injection?", "general-knowledge"],
    ["how do I undo a merge in git?", "general-knowledge"],
    ["Who wrote Dune?", "general-knowledge"],
    ["convert 12 miles to km", "general-knowledge"],
    ["tell me a joke", "general-knowledge"],
    ['translate "good morning" into Polish', "general-knowledge"],
    ["was ist ein Mutex?", "general-knowledge"],
  ])("%j as %s, without scoring it", (prompt, why) => {
    expect(eager(prompt)).toEqual({ gate: "skip", why });
  });
});

describe("takes for a request", () => {
  it.each([
    "/srv/app/main.py crashes",
    "/main.py crashes on start",
    "how do we cut the latency of checkout?",
    "how do I make the search faster?",
    "what is wrong with my parser?",
    "convert the callbacks in db.js to promises",
    "strip <system-reminder> blocks from the transcript viewer",
  ])("%j", (prompt) => {
    expect(eager(prompt).gate).toBe("rewrite");
  });

  it("what only starts like the bypass prefix", () => {
    expect(decide("!! fix it", { bypassPrefix: "!!" }).why).toBe("bypass");
    expect(decide("!!fix it", { bypassPrefix: "!!" }).gate).toBe("rewrite");
  });
});

describe("a first prompt", () => {
  it("is left alone when clear, unless the gate is set to nontrivial", () => {
    const prompt = "Fix the leap-year bug in date.ts and add a unit test for it";
    expect([decide(prompt).why, eager(prompt).why]).toEqual(["clear", "nontrivial"]);
  });

  it("is rewritten when unclear, and comes with its assessment", () => {
    expect(decide("fix it")).toMatchObject({
      gate: "rewrite",
      why: "unclear",
      assessment: { confidence: { band: "low" } },
    });
  });

  it("gets a plan when it spans domains, each with its words", () => {
    expect(decide("Encrypt the uploads, make them GDPR compliant and keep p95 latency below 80 ms")).toMatchObject({
      gate: "dispatch_plan",
      domains: [
        { name: "security", words: ["Encrypt"] },
        { name: "compliance", words: ["GDPR", "compliant"] },
        { name: "performance", words: ["p95", "latency"] },
      ],
    });
  });

  it.each([
    ["speed up the encryption", ["performance"]],
    ["fix the bug in the invoice total", ["correctness"]],
    ["round the invoice total to cents", ["payments"]],
    ["speed up src/security/monitoring.ts, and log the time", ["performance"]],
    ["harden the upload route, add tests, and update the docs", ["security", "testing", "documentation"]],
    ["提升导出的性能，同时保证数据加密", ["performance", "security"]],
  ])("%j spans %j", (prompt, names) => {
    expect(eager(prompt).domains.map(({ name }) => name)).toEqual(names);
  });
});

describe("a follow-up", () => {
  it("is skipped however vague", () => {
    expect(decide("fix it", { followUp: true, fireOn: "nontrivial" })).toEqual({ gate: "skip", why: "follow-up" });
  });

  it("is gated when it loses something with no safeguard", () => {
    expect(decide(DANGER, { followUp: true })).toMatchObject({ gate: "rewrite", why: "danger" });
    expect(decide("drop the orders table on prod, but back up first", { followUp: true }).gate).toBe("skip");
  });
});

describe("isMachineMessage", () => {
  it.each([
    ["<task-notification>\n<status>done</status>", true],
    ["\n<system-reminder> the file changed </system-reminder>", true],
    ["<local-command-stdout>ok</local-command-stdout>", true],
    ['<workgate-run id="1">\nnext</workgate-run>', true],
    ["[workgate] two criteria are unverified", true],
    ["Stop hook feedback:\n[workgate] go on", true],
    ["<task-notification> shows up raw in the chat view", false],
    ["why does <system-reminder>x</system-reminder> appear?", false],
    ["<Button> has no focus ring", false],
    ["<command-name>/work</command-name>", false],
  ])("%j is %s", (prompt, expected) => {
    expect(isMachineMessage(prompt)).toBe(expected);
  });
});
