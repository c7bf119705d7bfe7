import type { TestResult } from "../../../resolvers/runners/results.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { quote } from "../../../skills/wording.js";
import { onlyReads } from "./check-kinds.js";
import type { Claim } from "./claim.js";
import type { Exhibit } from "./compare.js";
import type { CriterionFinding, Proof } from "./findings.js";
import { judgeEvidence } from "./judge-evidence.js";
import { oldTestFindings } from "./old-test-findings.js";
import { judgeOldTests } from "./old-tests.js";
import { type Challenge, probe } from "./probe.js";
import { addsTestsAsAsked } from "./reasons.js";
import { type Compared, type EvidenceRuns, runCheck, runNamedTests } from "./run-evidence.js";
import type { GateRuns } from "./run-gates.js";
import { NO_CODE_OF_ITS_OWN, SharedEvidence } from "./shared-evidence.js";
import { firstOf } from "./short-list.js";
import { Subjects } from "./subjects.js";
import type { Workspace } from "./workspace.js";

/** Of several findings for one criterion: any failure stands, else the strongest evidence. */
function rankOf({ status, shortcoming }: CriterionFinding): number {
  if (status === "failed" || shortcoming === "no-such-test") return status === "failed" ? 0 : 1;
  if (status === "proven") return 2;
  return status === "passing" ? (shortcoming ? 4 : 3) : 5;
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

function runsCode({ exhibit }: { exhibit: Exhibit }): boolean {
  return !onlyReads(exhibit.command.argv);
}

/** The evidence that has to catch any mutation, having failed only for a missing name, and that which has to catch one of its own. */
function challengesOf(
  compared: Compared[],
  claim: Claim,
  shared: SharedEvidence,
): Record<"needingAny" | "needingOwn", Map<Compared, Challenge>> {
  const [needingAny, needingOwn] = [new Map<Compared, Challenge>(), new Map<Compared, Challenge>()];
  for (const entry of compared.filter(runsCode)) {
    const { criterion, comparison, exhibit } = entry;
    const rivals = shared.rivalsOf(entry).map((rival) => rival.exhibit);
    if (rivals.length > 0 && !shared.objectionTo(entry)) needingOwn.set(entry, { exhibit, rivals });
    if (comparison.before === "missing" && claim.criteria[criterion - 1]?.kind !== "keep")
      needingAny.set(entry, { exhibit, rivals: [] });
  }
  return { needingAny, needingOwn };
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
  const { problems = [], flags = [] } = old && subjects ? oldTestFindings(old, compared, claim, subjects) : {};

  const shared = new SharedEvidence(compared, claim, subjects);
  const { needingAny, needingOwn } = challengesOf(compared, claim, shared);
  const isLost = problems.length > 0 || settled.some(([, { status }]) => status === "failed");
  const probed =
    versions &&
    (await probe(workspace, versions, {
      targets: runs.flatMap(({ targets }) => targets).filter(runsCode),
      challenges: [...needingAny.values(), ...needingOwn.values()],
      // The agent has a repair to make first, and should not wait for what that will void.
      seconds: isLost ? 0 : claim.seconds.probe,
      undoes: compared.some((entry) => entry.comparison.before === "failed" && runsCode(entry)),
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
    flags: [...flags, ...passedOver(claim, subjects)],
    changed_expectations: old?.rewritten.map(({ name }) => name).slice(0, 100) ?? [],
    shared_evidence: shared
      .groups()
      .map((numbers) => numbers.filter((number) => criteria[number - 1]?.status === "proven"))
      .filter(({ length }) => length > 1),
    probe: probed?.probe ?? null,
  });
}
