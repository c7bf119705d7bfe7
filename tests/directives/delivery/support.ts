import { readFileSync, rmSync } from "node:fs";
import { expect } from "vitest";
import { engineIn } from "../../support/projects.js";
import { type Files, repository, type Sandbox } from "../../support/sandbox.js";

export const BUG = "Fix total() in src/cart.js: it ignores the quantity of each item";
export const BROKEN = "exports.total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n";
export const FIXED = BROKEN.replace("item.price", "item.price * item.quantity");
export const WRONG = BROKEN.replace("item.price", "item.price + 0 * item.quantity");

export function nodeTest(name: string, body: string) {
  return `const assert = require("node:assert");\nrequire("node:test")(${JSON.stringify(name)}, () => { ${body} });\n`;
}

export const total = (items: string, sum: number) => `assert.equal(require("../src/cart.js").total(${items}), ${sum});`;
export const NEW_TEST = {
  "test/quantity.test.js": nodeTest("quantity counts", total("[{ price: 2, quantity: 3 }]", 6)),
};
export const NEW_CHECK = ["node", "--test", "test/quantity.test.js"];
export const BREAKS_EMPTY_CART = FIXED.replace("(items) =>", "(items) => items.length === 0 ? NaN :");

export function manifest(test: string, more = {}) {
  return { "package.json": JSON.stringify({ name: "shop", scripts: { test }, ...more }) };
}

export const SHOP: Files = {
  ...manifest("node --test"),
  ".gitignore": "node_modules\n",
  "README.md": "# Shop\n\nWe recieve orders.\n",
  "src/cart.js": BROKEN,
  "migrations/001.sql": "create table carts (id int);\n",
  "test/cart.test.js": nodeTest("an empty cart costs nothing", total("[]", 0)),
};

/** Plays the agent through the built command. */
export class Agent {
  view;

  constructor(readonly project: Sandbox) {}

  call(args: string[], options = {}) {
    const [name = "", ...rest] = args;
    const result = this.project.run([name, "--json", ...rest], options);
    expect([0, 3, 4], result.stderr).toContain(result.status);
    this.view = { ...result.json, exit: result.status };
    return this.view;
  }

  /** Starts a run and takes it to `implement`. */
  start(prompt = BUG, ...flags: string[]) {
    this.call(["work", ...flags, prompt]);
    if (this.view.halt) this.call(["answer", "1"]);
    if (this.view.step === "plan") this.plan();
    expect(this.view.step).toBe("implement");
    return this;
  }

  get criteria(): number[] {
    return this.view.input.data.reconstructed_ac.map((_, index) => index + 1);
  }

  plan(more = {}) {
    return this.submit({ plan: [{ step: "Multiply by the quantity", criteria: this.criteria }], ...more });
  }

  write(files: Files) {
    this.project.write(files);
    return this;
  }

  /** By default for every criterion that the diff does not decide. */
  check(command: string[], criteria?: number[], options = {}) {
    const numbers =
      criteria ?? this.criteria.filter((number) => !this.view.input.data.reconstructed_ac[number - 1].rule);
    const result = this.project.run(["check", numbers.join(","), "--json", "--", ...command], options);
    expect(result.status, result.stderr).toBe(0);
    return result.json;
  }

  submit(submission: unknown = { summary: "Done, and all is green." }, options = {}) {
    return this.call(["submit"], { input: JSON.stringify(submission), ...options });
  }

  answer(text: string, options = {}) {
    return this.call(["answer", text], options);
  }

  report(...flags: string[]) {
    return this.project.run(["report", "--json", ...flags]).json;
  }

  statuses() {
    return this.report().criteria.map(({ status }) => status);
  }
}

export function shop(more: Files = {}) {
  return new Agent(repository({ ...SHOP, ...more }).writeUserSettings("work: {probe_seconds: 0}"));
}

type Edits = Record<string, string | null>;

export const COUNTS = { text: "total() multiplies the price by the quantity", kind: "change" };

/** A run at `implement`, through the library, as an agent read it and with these edits made. `null` deletes. */
export async function working({
  prompt = BUG,
  type = "bug-fix",
  criteria = [COUNTS] as object[],
  files = {} as Files,
  edits = {} as Edits,
  probe = 0,
  project = repository({ ...SHOP, ...files }),
} = {}) {
  project.writeUserSettings(`work: {probe_seconds: ${probe}}`);
  const engine = engineIn(project, { waitSeconds: Number.POSITIVE_INFINITY });
  let view = await engine.work(prompt, { refiner: "agent" });
  if (view.step === "refine") {
    const reconstructed_ac = criteria.map((criterion) => ({ anchor: prompt, ...criterion }));
    view = await engine.submit({ goal: prompt, type, doubts: [], reconstructed_ac, plan: ["Do it"] });
  }
  expect(view.step, view.text).toBe("implement");
  const edit = (changes: Edits) => {
    for (const [path, content] of Object.entries(changes)) {
      if (content === null) rmSync(project.path(path), { recursive: true });
      else project.write({ [path]: content });
    }
  };
  edit(edits);
  /** Names one test for each criterion, in order. */
  const submit = (...tests: (string | string[] | null)[]) =>
    engine.submit({
      summary: "Done",
      evidence: tests.flatMap((test, index) => (test ? [{ criterion: index + 1, test }] : [])),
    });
  return { project, engine, view, edit, submit, report: () => engine.report() };
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, a dead process lingers as a zombie.
    return process.platform !== "linux" || !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
