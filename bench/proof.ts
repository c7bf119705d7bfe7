import { join } from "node:path";
import { median, observe, run } from "./measure.js";
import { Project } from "./project.js";
import { atMost, ms, type Row } from "./row.js";

const ROUNDS = 5;
const CHARACTERS_A_TOKEN = 4;
const REQUEST = "total() in src/total.js ignores the discount: total(5, 2) should be 3";
const READING = {
  goal: "total() subtracts the discount.",
  type: "bug-fix",
  doubts: [],
  reconstructed_ac: [{ text: "total(5, 2) is 3.", anchor: "total(5, 2) should be 3", kind: "change" }],
  plan: [{ step: "Subtract the discount, and test it", criteria: [1] }],
};
const DELIVERY = { summary: "total() subtracts the discount.", evidence: [{ criterion: 1, test: "subtracts" }] };

const source = (body: string): string => `export const total = (price, discount = 0) => ${body};\n`;
const test = (name: string, body: string): string => `import assert from "node:assert";
import { test } from "node:test";
import { total } from "../src/total.js";
test("${name}", async () => { ${body} });\n`;

/** A shop with a bug, whose suite takes at least `suiteMs`. */
function shop(folder: string, { suiteMs = 0, dependencyFiles = 0 }): Project {
  const project = new Project(folder, { settings: "work:\n  probe_seconds: 0\n", files: 0 });
  project.write("package.json", JSON.stringify({ type: "module", scripts: { test: "node --test" } }));
  project.write(".gitignore", "node_modules\n");
  project.write("src/total.js", source("price"));
  const wait = `await new Promise((done) => setTimeout(done, ${suiteMs}));`;
  project.write("test/price.test.js", test("keeps a price", `${wait} assert.equal(total(5), 5);`));
  project.commit();
  for (let file = 0; file < dependencyFiles; file++) project.write(`node_modules/p${file >> 6}/${file}.js`, "0");
  return project;
}

/** One run, as an agent in a host makes it. */
function fixBug(project: Project): { whole: number; proof: number; printed: string; verified: boolean } {
  project.git("checkout", "--", ".");
  project.git("clean", "--force", "test");
  const submit = (submission: object): ReturnType<typeof observe> =>
    observe({ ...project.command("submit"), input: JSON.stringify(submission) });
  const reading = [observe(project.command("work", "--refiner", "agent", REQUEST)), submit(READING)];
  project.write("src/total.js", source("price - discount"));
  project.write("test/discount.test.js", test("subtracts", "assert.equal(total(5, 2), 3);"));
  const delivery = submit(DELIVERY);
  const calls = [...reading, delivery];
  const { verified, status } = JSON.parse(observe(project.command("report", "--json")).printed);
  if (status !== "done") run(project.command("abandon"));
  return {
    whole: calls.reduce((sum, { elapsed }) => sum + elapsed, 0),
    proof: delivery.elapsed,
    printed: calls.map(({ printed }) => printed).join(""),
    verified,
  };
}

/** What it costs to prove a clear bug fix. The probe is off, since a setting bounds its time. */
export function proof(scratch: string): Row[] {
  const small = shop(join(scratch, "proof-small"), {});
  const slow = shop(join(scratch, "proof-slow"), { suiteMs: 3000 });
  const installed = shop(join(scratch, "proof-installed"), { dependencyFiles: 40_000 });
  const rounds = Array.from({ length: ROUNDS }, () => ({
    small: fixBug(small),
    slow: fixBug(slow),
    gates: run({ ...slow.bareNode(), program: "npm", args: ["test"] }),
    installed: fixBug(installed),
  }));
  const typical = (pick: (round: (typeof rounds)[number]) => number): number => median(rounds.map(pick));
  const verified = rounds.every(({ small, slow, installed }) => small.verified && slow.verified && installed.verified);
  const tokens = Math.round(typical(({ small }) => small.printed.length) / CHARACTERS_A_TOKEN);
  const [proving, gates] = [typical(({ slow }) => slow.proof), typical(({ gates }) => gates)];
  const [without, within] = [typical(({ small }) => small.whole), typical(({ installed }) => installed.whole)];
  return [
    {
      what: "A clear bug fix, after two submissions",
      measured: verified ? "Verified" : "not Verified",
      target: { text: "Verified", met: verified },
    },
    { what: "What that run prints", measured: `${tokens} tokens`, target: atMost(tokens, 1000, "1,000 tokens") },
    {
      what: "Proof without the probe",
      measured: `${ms(proving)}, where the gates take ${ms(gates)}`,
      target: atMost(proving, 2 * gates + 2000, "twice the gates and 2 s"),
    },
    {
      what: "A small run, with 40,000 files in `node_modules`",
      measured: `${(within / without).toFixed(2)}× (${ms(without)} to ${ms(within)})`,
      target: atMost(within / without, 2, "2×"),
    },
  ];
}
