import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { conversation } from "./conversation.js";
import { CLEAR, TYPO, VAGUE } from "./prompts.js";

const OFF = { ".agent-settings.yml": "work:\n  enforce: false\n" };
const refused = { status: 2, stderr: expect.stringMatching(/has not replied|did not say/) };

describe("edits", () => {
  test("wait for the gate, though a submission may be saved", () => {
    const chat = conversation();
    chat.say(`/work ${CLEAR.prompt}`);
    expect([chat.mayEdit(), chat.mayEdit(".workgate/submission.yml")]).toEqual([false, true]);
    chat.agent(["submit"], CLEAR.refined);
    expect(chat.mayEdit()).toBe(true);
  });

  test("are held from a halt until the user speaks, in that conversation alone", () => {
    const chat = conversation().halt();
    expect(chat.mayEdit()).toBe(false);
    expect(chat.send("PreToolUse", { tool_name: "Read" })).toBeUndefined();
    const other = conversation(chat.sandbox, "two");
    expect([other.mayEdit(), other.say("1"), other.stop(), chat.mayEdit()]).toEqual([
      true,
      undefined,
      undefined,
      false,
    ]);
    chat.say("leave that; what is in the README?");
    expect([chat.mayEdit(), chat.run.status]).toEqual([true, "halted"]);
  });

  test.each(["<task-notification>yes</task-notification>", "Stop hook feedback:\nyes", "[workgate] yes"])(
    "stay held after the machine's %j",
    (prompt) => {
      const chat = conversation().halt();
      expect([chat.say(prompt), chat.mayEdit(), chat.run.status]).toEqual([undefined, false, "halted"]);
    },
  );

  test("are freed when the user breaks in before the gate", () => {
    const chat = conversation();
    chat.say("/work fix it");
    chat.say("never mind that, add a licence file");
    expect(chat.mayEdit()).toBe(true);
  });

  test("are freed by a damaged run, or by wrong settings", () => {
    const damaged = conversation().halt();
    const folder = `.workgate/runs/${damaged.run.run}`;
    damaged.sandbox.write({ [`${folder}/${readdirSync(damaged.sandbox.path(folder)).length + 1}.json`]: "{" });
    expect([damaged.mayEdit(), damaged.stop()]).toEqual([true, undefined]);
    expect(damaged.say(`/work ${TYPO.prompt}`)).toContain("is at its refine step");

    const unreadable = conversation().halt();
    unreadable.sandbox.write({ ".agent-settings.yml": "work: [" });
    expect(unreadable.mayEdit()).toBe(true);
  });
});

describe("a reply to a halt", () => {
  test.each(["1", "yes", "ja, mach", "Confirm"])("%j is applied by the hook", (reply) => {
    const chat = conversation().halt();
    expect(chat.say(reply)).toContain(chat.run.next_command);
    expect(chat.run.input.data.confirmed_by).toBe("user");
  });

  test("abandon is final, also after a compaction", () => {
    const chat = conversation().halt();
    expect(chat.say("cancel")).toContain("abandoned");
    expect([chat.recall("compact"), chat.say("yes"), chat.mayEdit()]).toEqual([undefined, undefined, true]);
  });

  test("an option that needs words, or is not there, leaves it halted", () => {
    expect(conversation().halt().say("2")).toContain("needs your own words");
    expect(conversation().halt().say("7")).toContain("there is no option 7");
  });

  test("other text reaches the engine through a file, and holds edits again", () => {
    const chat = conversation().halt(VAGUE);
    const reply = "the `total` in src/total.js; see $(date)\n'really'";
    const [, file] = /--file (\S+)`/.exec(chat.say(reply));
    expect(chat.run.status).toBe("halted");
    expect(chat.agent(["answer", "--file", file, "--json"]).json.input.data.answers).toEqual([reply]);
    expect(chat.mayEdit()).toBe(false);
  });

  test("a later yes may answer something else, so only the agent can apply it", () => {
    const chat = conversation().halt();
    chat.say("hang on, why production?");
    expect(chat.say("yes")).toContain("If this message answers");
    expect(chat.run.status).toBe("halted");
    expect(chat.agent(["answer", "1"]).status).toBe(0);
  });

  test("another tool's command is no answer, and passes in silence", () => {
    const chat = conversation().halt();
    expect([chat.say("/other:plan tidy up"), chat.mayEdit()]).toEqual([undefined, true]);
    expect(chat.agent(["answer", "tidy up"])).toMatchObject(refused);
  });

  test("a halt that the user has left behind goes quiet", () => {
    const chat = conversation().halt();
    const reminded = [1, 2, 3, 4, 5].map((turn) => chat.say(`explain line ${turn} of the README`) !== undefined);
    expect(reminded).toEqual([true, true, true, false, false]);
    expect(chat.recall("compact")).toBeUndefined();
  });

  test("/raw sets the run aside, and /work starts another", () => {
    const chat = conversation().halt();
    const first = chat.run.run;
    expect([chat.say("/raw yes"), chat.mayEdit(), chat.say("ok")]).toEqual([undefined, true, undefined]);
    expect(chat.run.status).toBe("halted");
    chat.say(`/work ${TYPO.prompt}`);
    expect(chat.run.run).not.toBe(first);
    expect(chat.sandbox.run(["status", "--run", first, "--json"]).json.status).toBe("halted");
  });
});

describe("/work with no request", () => {
  test("takes up a run that was set aside", () => {
    const chat = conversation().halt();
    chat.say("/raw add a licence");
    expect(chat.say("/work")).toContain(chat.run.text);
    expect(chat.mayEdit()).toBe(false);
    expect(chat.say("1")).toContain("applied");
  });

  test("and a choice answers the halt", () => {
    const chat = conversation().halt();
    const { run } = chat.run;
    expect(chat.say("/work 1")).toContain("applied");
    expect(chat.run).toMatchObject({ run, outcomes: { refine: "SUCCESS" } });
  });
});

describe("a question dialog", () => {
  const answers = { "Go ahead?": "Confirm (Recommended)" };

  test("counts as the user's word", () => {
    const chat = conversation().halt();
    expect(chat.pick({ answers })).toContain("applied");
    expect(chat.run.input.data.confirmed_by).toBe("user");
  });

  test.each([
    ["timed out", { answers, afkTimeoutMs: 60_000 }],
    ["was skipped", { answers, annotations: { "Go ahead?": { unanswered: "skipped" } } }],
    ["has no answers", { answers: {} }],
  ])("that %s is no word at all", (_, response) => {
    const chat = conversation().halt();
    expect([chat.pick(response), chat.mayEdit()]).toEqual([undefined, false]);
  });

  test("with a note added is no plain consent", () => {
    const chat = conversation().halt();
    chat.pick({ answers, annotations: { "Go ahead?": { notes: "but only test orders" } } });
    expect(chat.agent(["answer", "1"])).toMatchObject(refused);
  });
});

describe("the agent", () => {
  test("cannot answer before the user has, from this conversation or another", () => {
    const chat = conversation().halt();
    expect(chat.agent(["answer", "1"])).toMatchObject(refused);
    expect(conversation(chat.sandbox, "two").agent(["answer", "--run", chat.run.run, "1"])).toMatchObject(refused);
    expect(chat.sandbox.run(["answer", "1"]).status).toBe(0);
  });

  test("cannot lift a hold by abandoning the run, until the user has spoken", () => {
    const [halted, refining] = [conversation().halt(), conversation()];
    refining.say("/work fix it");
    for (const chat of [halted, refining]) {
      expect(chat.agent(["abandon"])).toMatchObject(refused);
      expect(chat.mayEdit()).toBe(false);
      chat.say("let's drop that task");
      expect(chat.agent(["abandon", "--json"]).json.status).toBe("abandoned");
    }
  });

  test("is the only one who must wait to abandon", () => {
    const chat = conversation().halt();
    expect([chat.sandbox.run(["abandon"]).status, chat.mayEdit()]).toEqual([0, true]);
    const { run } = chat.halt().run;
    expect(conversation(chat.sandbox, "two").agent(["abandon", "--run", run]).status).toBe(0);
  });

  test("can relay only what the user said", () => {
    const chat = conversation().halt();
    chat.say("hang on, only the test orders");
    for (const words of ["1", "yes", "Confirm", "there is a backup"])
      expect(chat.agent(["answer", words])).toMatchObject(refused);
    expect(chat.agent(["answer", "--json", "only test orders"]).json.input.data.answers).toEqual(["only test orders"]);
  });

  test("cannot use a yes that the user has since taken back", () => {
    const chat = conversation().halt();
    for (const prompt of ["why?", "yes", "no, wait"]) chat.say(prompt);
    expect(chat.agent(["answer", "1"])).toMatchObject(refused);
  });

  test("cannot accept unproven criteria for the user", () => {
    const chat = conversation();
    chat.say(`/work ${CLEAR.prompt}`);
    chat.agent(["submit"], CLEAR.refined);
    chat.agent(["submit"], "plan: [{ step: Start the sum at 0, criteria: [1, 2, 3] }]");
    chat.sandbox.write({ "src/total.js": "export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n" });
    for (let round = 0; round < 4 && !chat.run.halt; round++) chat.agent(["submit"], "summary: The sum starts at 0.");
    expect(chat.run.halt.code).toBe("not-verified");

    expect(chat.agent(["answer", "accept 1,2,3"])).toMatchObject(refused);
    chat.say("don't accept 1,2,3 yet");
    expect(chat.agent(["answer", "accept 1,2,3"])).toMatchObject(refused);
    chat.say("accept 1,2,3");
    chat.agent(["answer", "accept 1,2,3"]);
    expect(chat.run.outcomes.report).toBe("SUCCESS");
  });
});

describe("stop", () => {
  const working = () => conversation().work();

  test("is blocked twice in a turn, and then the work is called unverified", () => {
    const chat = working();
    for (const _turn of [1, 2]) {
      const first = chat.stop();
      expect(first).toEqual({ decision: "block", reason: expect.stringContaining(chat.run.next_command) });
      chat.say(first.reason);
      expect(chat.stop().decision).toBe("block");
      expect([chat.stop(), chat.stop()]).toEqual(
        Array(2).fill({ systemMessage: expect.stringContaining("unverified") }),
      );
      chat.say("go on");
    }
  });

  test("is never blocked while the user is being asked", () => {
    expect(conversation().halt().stop()).toBeUndefined();
    const chat = working();
    for (const question of [
      "British or **American spelling?**\n",
      "Which spelling?\n\n1. British\n2. American",
      "Shall I fix the title too? Let me know.",
      "Two ways:\nA) rename it\nB) keep an alias\nLet me know which you prefer.",
      "Two things are open:\n- Which file?",
    ])
      expect(chat.stop(question).decision).toBeUndefined();
    expect(chat.stop("Why did it fail? A typo.\n\nIt now reads `a ? b?.c : d`. Done.").decision).toBe("block");
    expect(chat.stop("Done. Let me know if you need more.").decision).toBe("block");
  });

  test("is not blocked while a background task runs, nor in plan mode", () => {
    const chat = working();
    expect(chat.send("Stop", { background_tasks: [{ id: "b1", status: "running" }] }).decision).toBeUndefined();
    expect(chat.send("Stop", { permission_mode: "plan" })).toBeUndefined();
  });

  test("is blocked once, and with a way out, after a message that may be about something else", () => {
    const chat = working();
    chat.say("wait, how does git rebase work?");
    expect(chat.stop().reason).toContain("just end your turn");
    expect(chat.stop().decision).toBeUndefined();
  });

  test("leaves a run alone once the user has moved on", () => {
    const [bypassed, left] = [working(), working()];
    bypassed.say("/raw add a licence");
    for (const prompt of ["add a licence", "MIT", "thanks"]) left.say(prompt);
    expect([bypassed.stop(), left.stop()]).toEqual([undefined, undefined]);
  });
});

test("work.enforce: false frees a run that is halted already", () => {
  const chat = conversation().halt();
  chat.sandbox.write(OFF);
  expect(chat.mayEdit()).toBe(true);
  expect(chat.agent(["answer", "1"]).status).toBe(0);
  expect(chat.stop()).toBeUndefined();
});

test("a run is recalled after a compaction or a resume, and is still halted", () => {
  const chat = conversation().halt();
  for (const source of ["compact", "resume"]) expect(chat.recall(source)).toContain(chat.run.text);
  expect([chat.recall("clear"), chat.mayEdit()]).toEqual([undefined, false]);
});
