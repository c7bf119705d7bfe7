import { commandLine } from "../../../resolvers/commands/command-line.js";
import type { TestResult } from "../../../resolvers/runners/results.js";
import type { Criterion, HardRule } from "../../../skills/refine-prompt/criterion.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { clip, code, comparable, WHOLE } from "../../../skills/wording.js";
import { askedIn, type Claim } from "../proof/claim.js";
import { findNamed, testsOf } from "../proof/named-tests.js";
import type { GateRuns } from "../proof/run-gates.js";
import { hasPassed } from "../proof/test-runs.js";
import type { Versions } from "../proof/versions.js";
import type { Receipt } from "../report/receipt.js";
import type { SetUp } from "./base-set-up.js";
import { type BranchTest, steadyPasses } from "./branch-tests.js";
import type { ChangeSort } from "./change-sort.js";
import { testsByCriterion } from "./ticket-tests.js";

/** A ticket is the word of whoever runs `verify`. A receipt is the author's. */
export interface Demands {
  ticket?: { request: string; criteria: Criterion[]; rules: HardRule[] };
  receipt?: Receipt;
  keep: boolean;
  runChecks: boolean;
}

/** What the gates and the diff have shown of the branch. */
export interface Branch {
  gates: GateRuns;
  versions: Versions;
  sort: ChangeSort;
  tests: BranchTest[];
}

/** A criterion with what is offered for it. */
interface Entry {
  criterion: Criterion;
  names?: string[];
  tests?: TestResult[];
  checks?: Omit<Claim["checks"][number], "criteria">[];
  /** Why nothing is, with the remedy. */
  lack?: string;
}

const CHANGES = "A test shows the change: it fails on the base and passes now";
const STAYS = "Behaviour stays: the tests pass on the base and now";
const NO_TEST =
  "no test is new or changed, and none fails on the base; add one, or say with `--keep` that behaviour stays";
const NO_RESULTS = "no gate of tests passed";
const UNTOLD = "no new or changed test can be told to be its own; name one in its words, or give the run's `--receipt`";

/** All that the gates need to know. Only a ticket can give leave to remove tests or change how they run. */
export function claimForGates({ gates, seconds }: SetUp, { ticket }: Demands): Claim {
  const request = ticket?.request ?? "";
  return {
    criteria: [],
    rules: [],
    named: [],
    checks: [],
    guarded: undefined,
    yields: "change",
    needsEvidence: true,
    isBugFix: false,
    changesBehaviour: true,
    isAboutLooks: false,
    isOfBranch: true,
    gates,
    seconds,
    request,
    asked: askedIn(request, false),
  };
}

function receiptEntries({ receipt, runChecks }: Demands, { gates }: Branch): Entry[] {
  const ran = testsOf(gates.tested);
  return (receipt?.criteria ?? []).map(({ tests: names = [], ...stated }, index) => {
    const criterion = { ...stated, anchor: stated.text };
    const own = receipt?.checks?.filter(({ criteria }) => criteria.includes(index + 1)) ?? [];
    if (runChecks)
      return { criterion, names, checks: own.map(({ argv, cwd = "", faster }) => ({ argv, cwd, faster })) };
    const standIns = own
      .flatMap(({ tests = [], faster }) => (faster ? [] : tests))
      .filter((name) => findNamed(ran, name, new Set()).length > 0);
    const lack = own[0] && `its check, ${code(commandLine(own[0].argv))}, is the author's: \`--run-checks\` runs it`;
    return { criterion, names: [...names, ...standIns], lack };
  });
}

/** A gate with no results by test is evidence as a whole. */
function wholeGates({ gates }: Branch): Entry["checks"] {
  const plain = gates.tested.filter(({ now }) => !now.tests && hasPassed(now));
  return plain.map(({ trial: { gate } }) => ({ argv: gate.argv, cwd: gate.cwd }));
}

/** An old test that was edited and passes on the base too may only have been weakened, and must not excuse that. */
function tellingTests({ tests }: Branch): TestResult[] {
  const telling = tests.filter(({ change, before }) => change !== "changed" || before !== "passed");
  return (telling.length > 0 ? telling : tests).map(({ test }) => test);
}

/** What any change to code owes, whatever is or is not said of it. */
function ownEntry(branch: Branch, keep: boolean): Entry {
  const { gates } = branch;
  const text = keep ? STAYS : CHANGES;
  return {
    criterion: { text, anchor: text, kind: keep ? "keep" : "change" },
    tests: keep ? gates.tested.flatMap(steadyPasses) : tellingTests(branch),
    checks: wholeGates(branch),
    lack: keep || ["failed", "could-not-run", "none"].includes(gates.suite.status) ? NO_RESULTS : NO_TEST,
  };
}

function isOffered({ names = [], tests = [], checks = [] }: Entry): boolean {
  return names.length + tests.length + checks.length > 0;
}

function ticketEntries(criteria: Criterion[], stated: Entry[], branch: Branch, keep: boolean): Entry[] {
  const keyOf = ({ text }: Criterion): string => comparable(clip(maskSecrets(text), WHOLE));
  const open = criteria.filter(({ rule }) => !rule);
  const { tests = [], checks, lack } = ownEntry(branch, keep);
  const own = open.length === 1 ? tests : tellingTests(branch);
  const texts = open.map(({ text }) => text);
  const told = testsByCriterion(texts, own, branch.versions.start);
  return criteria.map((criterion) => {
    const same = stated.find((entry) => keyOf(entry.criterion) === keyOf(criterion));
    if (same && isOffered(same)) return { ...same, criterion };
    const alone = open.length === 1 && open[0] === criterion && { checks, lack };
    return { criterion, tests: told[open.indexOf(criterion)], lack: same?.lack ?? UNTOLD, ...alone };
  });
}

function entriesOf(demands: Demands, branch: Branch): Entry[] {
  const { ticket, receipt, keep } = demands;
  const stated = receiptEntries(demands, branch);
  const entries = ticket ? ticketEntries(ticket.criteria, stated, branch, keep) : stated;
  const has = (...kinds: Criterion["kind"][]): boolean =>
    entries.some(({ criterion }) => !criterion.rule && kinds.includes(criterion.kind));
  const isForTheEye = branch.sort === "looks" && has("look");
  if (branch.sort === "inert" || branch.sort === "dependencies" || isForTheEye || has("change", "measure", undefined))
    return entries;
  const isSaidToStay = !ticket && entries.length > 0 && !has("look") && (receipt?.keep || has("keep"));
  const isShown = branch.tests.some(({ before }) => before === "failed");
  return [...entries, ownEntry(branch, keep || Boolean(isSaidToStay && !isShown))];
}

/** One command may stand for several criteria, and then runs once. */
function checksOf(entries: Entry[]): Claim["checks"] {
  const all = entries.flatMap(({ checks = [] }, index) => checks.map((check) => ({ check, number: index + 1 })));
  const merged = new Map<string, Claim["checks"][number]>();
  for (const { check, number } of all) {
    const key = JSON.stringify(check);
    merged.set(key, { ...check, criteria: [...(merged.get(key)?.criteria ?? []), number] });
  }
  return [...merged.values()];
}

/** The whole claim, and by criterion why nothing is offered for it. */
export function claimOfBranch(claim: Claim, demands: Demands, branch: Branch): [Claim, (string | undefined)[]] {
  const { ticket, keep } = demands;
  const receipt = ticket ? undefined : demands.receipt;
  const entries = entriesOf(demands, branch);
  const whole: Claim = {
    ...claim,
    criteria: entries.map(({ criterion }) => criterion),
    rules: [...(ticket?.rules ?? []), ...(demands.receipt?.rules ?? [])],
    named: entries.flatMap(({ names = [], tests = [] }, index) => [
      ...names.map((test) => ({ criterion: index + 1, test })),
      ...(tests.length > 0 ? [{ criterion: index + 1, test: "", ids: tests.map(({ id }) => id) }] : []),
    ]),
    checks: checksOf(entries),
    changesBehaviour: !keep && !receipt?.keep && !(ticket && branch.sort === "dependencies"),
    isAboutLooks: branch.sort === "looks",
    asked: { ...claim.asked, tests: claim.asked.tests || Boolean(receipt?.adds_tests) },
  };
  return [whole, entries.map((entry) => (isOffered(entry) ? undefined : entry.lack))];
}
