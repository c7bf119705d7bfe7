import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { manifest, nodeTest } from "../directives/delivery/support.js";
import { conversation } from "../src/hosts/conversation.js";
import { CHECKOUT, folder, repository } from "../support/sandbox.js";

const BLOCKS = [...readFileSync(join(CHECKOUT, "README.md"), "utf8").matchAll(/^```\w+\n(.*?)^```$/gms)];

function blockAfter(opening: string) {
  const block = BLOCKS.map(([, text]) => text).find((text) => text.startsWith(opening));
  return block.slice(opening.length);
}

/** `…` on a line of its own stands for any lines. */
function expectShown(shown: string, output: string) {
  let rest = output;
  for (const piece of shown.split(/^…$/m).map((text) => text.trim())) {
    expect(rest).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

const totalIs = (name: string, call: string, sum: number) =>
  nodeTest(name, `assert.equal(require("../src/total.js").${call}, ${sum});`);

it("the README's first example is real output", () => {
  const { status, stdout } = folder().run(["work", "fix it"]);
  expect(status).toBe(4);
  expectShown(blockAfter('$ npm start -- "fix it"').split("$ npm test")[0], stdout);
});

it("the README's conversation, report and verification are real output", () => {
  const project = repository({
    ...manifest("node --test"),
    "src/total.js": "exports.total = (price, discount) => price - discount;\n",
    "test/total.test.js": totalIs("takes off the discount", "total(5, 2)", 3),
  }).writeUserSettings("work: {probe_seconds: 1000}");
  project.git("checkout", "-q", "-b", "round");
  const chat = conversation(project);
  const submit = (submission) => chat.agent(["submit"], JSON.stringify(submission)).stdout;
  const claimDone = (call: string, sum: number) => {
    project.write({
      "src/total.js": "exports.total = (price, discount) => Math.round((price - discount) * 100) / 100;\n",
      "test/round.test.js": totalIs("rounds to cents", call, sum),
    });
    const evidence = ["rounds to cents", "takes off the discount"].map((test, at) => ({ criterion: at + 1, test }));
    return submit({ summary: "total() rounds to cents.", evidence });
  };
  const doubt = { question: "Round to cents, or to whole units?", options: ["To cents", "To whole units"] };
  const agentTurns = [
    () =>
      submit({
        goal: "total() gives a rounded amount.",
        type: "feature",
        doubts: [{ kind: "two-readings", quote: "round the total", ...doubt }],
        reconstructed_ac: [
          { text: "The total is rounded.", anchor: "round the total", kind: "change" },
          { text: "A round amount stays as it is.", anchor: "the total", kind: "keep" },
        ],
        plan: ["Round in src/total.js"],
      }),
    () => claimDone("total(7, 2)", 5),
    () => claimDone("total(0.3, 0.1)", 0.2),
  ];

  let output = "";
  for (const turn of `you${blockAfter("you")}`.split(/^(?=\w)/m)) {
    const text = turn.replace(/^.{10}/gm, "").trim();
    if (turn.startsWith("you")) chat.say(text);
    else if (turn.startsWith("agent")) output = agentTurns.shift()();
    else expectShown(text, output);
  }
  expect(agentTurns).toEqual([]);

  expectShown(blockAfter("$ workgate report"), project.run(["report"]).stdout);
  expectShown(blockAfter("$ workgate verify"), project.commit().run(["verify"]).stdout);
}, 300_000);
