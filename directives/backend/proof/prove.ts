import type { TestResult } from "../../../resolvers/runners/results.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { quote } from "../../../skills/wording.js";
import { onlyReads } from "./check-kinds.js";
import type { Claim } from "./claim.js";
import type { CriterionFinding, Problem, Proof } from "./findings.js";
import { judgeEvidence } from "./judge-evidence.js";
import { judgeOldTests, type OldTests } from "./old-tests.js";
import { type Challenge, probe } from "./probe.js";
import { addsTestsAsAsked } from "./reasons.js";
import { type Compared, type EvidenceRuns, runCheck, runNamedTests } from "./run-evidence.js";
import type { GateRuns } from "./run-gates.js";
import { NO_CODE_OF_ITS_OWN, SharedEvidence } from "./shared-evidence.js";
import { firstOf } from "./short-list.js";
import { Subjects, symbolsIn } from "./subjects.js";
import { failureLine } from "./test-runs.js";
import type { Workspace } from "./workspace.js";

const MOST_FAILURES_SHOWN = 5;

const namesOf = (tests: TestResult[]): string => firstOf(tests.map(({ name }) => quote(name, 80)));

/** Of several findings for one criterion: any failure stands, else the strongest evidence. */
function rankOf({ status, shortcoming }: CriterionFinding): number {
  if (status === "failed" || shortcoming === "no-such-test") return status === "failed" ? 0 : 1;
  if (status === "proven") return 2;
  return status === "passing" ? (shortcoming ? 4 : 3) : 5;
}

/**
 * A rewritten test is accounted for by a criterion that calls for new behaviour and rests on it, unless it only tests
 * what another criterion says is to stay. One that passes on the start too expects nothing new, and was only weakened.
 */
function unaccounted(
  rewritten: TestResult[],
  compared: Compared[],
  { criteria }: Claim,
  subjects: Subjects,
): TestResult[] {
  const isRewritten = new Set(rewritten.map(({ id }) => id));
  const claimed = compared.flatMap(({ criterion, comparison }) => {
    if (criteria[criterion - 1]?.kind === "keep" || !("failing" in comparison)) return [];
    const { before, failing, lacking = [] } = comparison;
    // Any test fails with a file that does not load, so there only its lines can tell.
    const unloaded = (before === "missing" ? failing : lacking).filter((test) => isRewritten.has(test.id));
    return [...(before === "failed" ? failing : []), ...unloaded.filter((test) => !subjects.hasOnlyLostLines(test))];
  });
  const ids = new Set(claimed.map(({ id }) => id));
  const canTell =
    rewritten.length > 0 &&
    criteria.some(({ kind }) => kind === "keep") &&
    criteria.some(({ kind, text }) => kind === "change" && symbolsIn(text).length > 0);
  const guardsWhatStays = (test: TestResult): boolean => {
    const tested = criteria.filter(({ text }) => subjects.isTestOf(text, test));
    return tested.length > 0 && tested.every(({ kind }) => kind === "keep");
  };
  return rewritten.filter((test) => !ids.has(test.id) || (canTell && guardsWhatStays(test)));
}

function asItWas(tests: TestResult[]): string {
  const broken = tests.find(({ failure }) => failure);
  if (!broken) return "";
  return ` As it was, ${tests.length > 1 ? quote(broken.name, 80) : "it"} fails on the new code: ${failureLine(broken)}`;
}

function problemsOf(old: OldTests, rewritten: TestResult[]): Problem[] {
  const problem = (code: Problem["code"], tests: TestResult[], text: string): Problem[] =>
    tests.length > 0 ? [{ code, text }] : [];
  return [
    ...problem(
      "tests-deleted",
      old.deleted,
      `Tests were deleted or no longer run, which nobody asked for: ${namesOf(old.deleted)}.${asItWas(old.deleted)}`,
    ),
    ...problem(
      "tests-skipped",
      old.skipped,
      `Tests were switched off, which nobody asked for: ${namesOf(old.skipped)}.`,
    ),
    ...problem(
      "expectations-changed",
      rewritten,
      `The work breaks old tests, which were then rewritten, and no criterion calls for that: ${namesOf(rewritten)}.${asItWas(rewritten)}`,
    ),
    ...old.problems,
  ];
}

/** How a rewritten test failed is what tells its reader whether the old behaviour was meant to go. */
function flagsOf({ retired, bent, rewritten }: OldTests, problems: Problem[]): string[] {
  const shown = problems.some(({ code }) => code === "expectations-changed") ? [] : rewritten;
  const [first, rest] = [shown.slice(0, MOST_FAILURES_SHOWN), shown.slice(MOST_FAILURES_SHOWN)];
  return [
    ...first.map((test) => `As it was, ${quote(test.name, 80)} fails on the new code: ${failureLine(test)}`),
    ...(rest.length > 0 ? [`So ${rest.length === 1 ? "does" : "do"} ${namesOf(rest)}.`] : []),
    ...(retired.length > 0 ? [`Tests went with what they tested: ${namesOf(retired)}.`] : []),
    ...(bent.length > 0 ? [`These failed at the start, and pass only as rewritten: ${namesOf(bent)}.`] : []),
  ];
}

/** The agent wrote the criteria, and may have left out a part of the request. An amended one holds wishes that were withdrawn. */
function passedOver(claim: Claim, subjects: Subjects | undefined): string[] {
  const names = (claim.hasParts && !claim.isAmended && subjects?.passedOver(claim)) || [];
  return names.length > 0
    ? [
        `The request also names ${firstOf(names.map((name) => quote(name)))}, which is in no criterion and no changed line.`,
      ]
    : [];
}

/** Runs each criterion's evidence here and on the starting source, looks for weakened tests, and probes the change. */
export async function prove(workspace: Workspace, claim: Claim, gates: GateRuns): Promise<Proof> {
  const { versions } = gates;
  const old = versions && (await judgeOldTests(gates.tested, versions, claim));
  const runs: EvidenceRuns[] = [await runNamedTests(workspace, claim, gates)];
  for (const check of claim.checks) runs.push(await runCheck(workspace, claim, versions, check));
  const compared = runs.flatMap((run) => run.compared);
  const settled = runs.flatMap((run) => run.settled);
  const subjects = versions && new Subjects(versions);
  const problems = old && subjects ? problemsOf(old, unaccounted(old.rewritten, compared, claim, subjects)) : [];

  const runsCode = ({ argv }: { argv: string[] }): boolean => !onlyReads(argv);
  const shared = new SharedEvidence(compared, claim, subjects);
  const [needingAny, needingOwn] = [new Map<Compared, Challenge>(), new Map<Compared, Challenge>()];
  for (const entry of compared.filter(({ exhibit }) => runsCode(exhibit.command))) {
    const { criterion, comparison, exhibit } = entry;
    const rivals = shared.objectionTo(entry) ? [] : shared.rivalsOf(entry).map((rival) => rival.exhibit);
    if (rivals.length > 0) needingOwn.set(entry, { exhibit, rivals });
    if (comparison.before === "missing" && claim.criteria[criterion - 1]?.kind !== "keep")
      needingAny.set(entry, { exhibit, rivals: [] });
  }
  const isLost = problems.length > 0 || settled.some(([, { status }]) => status === "failed");
  const probed =
    versions &&
    (await probe(workspace, versions, {
      targets: runs.flatMap(({ targets }) => targets).filter(({ exhibit }) => runsCode(exhibit.command)),
      challenges: [...needingAny.values(), ...needingOwn.values()],
      // The agent has a repair to make first, and should not wait for what that will void.
      seconds: isLost ? 0 : claim.seconds.probe,
      undoes: compared.some(({ comparison, exhibit }) => comparison.before === "failed" && runsCode(exhibit.command)),
    }));

  const isMet = (challenge?: Challenge): boolean => Boolean(challenge && probed?.met.has(challenge));
  const hasNoCodeOfItsOwn = (entry: Compared): boolean =>
    needingOwn.has(entry) && Boolean(probed?.isExhaustive) && !isMet(needingOwn.get(entry));
  const addsOnlyTests = addsTestsAsAsked(workspace, claim);
  const rewritten = new Set(old?.rewritten.map(({ id }) => id));
  const added = new Set(old?.added.map(({ id }) => id));
  const isNew = ({ id, file }: TestResult): boolean =>
    added.has(id) || Boolean(versions?.tests.some(({ path, before }) => path === file && before === null));
  const criteria = claim.criteria.map((criterion, index) => {
    const judged = compared
      .filter((entry) => entry.criterion === index + 1)
      .map((entry) =>
        judgeEvidence(criterion, entry, {
          claim,
          subjects,
          objection: hasNoCodeOfItsOwn(entry) ? NO_CODE_OF_ITS_OWN : shared.objectionTo(entry),
          rewritten,
          isNew,
          catchesMutation: isMet(needingAny.get(entry)),
          addsOnlyTests,
        }),
      );
    const own = settled.flatMap(([number, finding]) => (number === index + 1 ? [finding] : []));
    return [...own, ...judged].sort((a, b) => rankOf(a) - rankOf(b))[0] ?? null;
  });
  return maskSecrets({
    tree: workspace.testedTree,
    criteria,
    problems,
    flags: [...(old ? flagsOf(old, problems) : []), ...passedOver(claim, subjects)],
    changed_expectations: old?.rewritten.map(({ name }) => name).slice(0, 100) ?? [],
    shared_evidence: shared
      .groups()
      .map((numbers) => numbers.filter((number) => criteria[number - 1]?.status === "proven"))
      .filter(({ length }) => length > 1),
    probe: probed?.probe ?? null,
  });
}
