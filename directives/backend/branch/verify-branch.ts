import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { InputError } from "../../../resolvers/input-error.js";
import type { ProjectRoot } from "../../../resolvers/project-root.js";
import { claimScratch, removeScratch, scratchFolder } from "../../../resolvers/tree/scratch-folder.js";
import type { StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { maskSecrets } from "../../../skills/secrets.js";
import type { Byproducts } from "../proof/present-tree.js";
import { prove } from "../proof/prove.js";
import { runGates } from "../proof/run-gates.js";
import { standingOf } from "../proof/standing.js";
import { Versions } from "../proof/versions.js";
import { Workspace, type WorkspaceOptions } from "../proof/workspace.js";
import { type Base, findBase } from "./base.js";
import { type SettingsReader, setUpOfBase } from "./base-set-up.js";
import { claimForGates, claimOfBranch, type Demands } from "./branch-claim.js";
import { BranchStart } from "./branch-start.js";
import { findBranchTests } from "./branch-tests.js";
import { sortOfChange } from "./change-sort.js";
import { type Verification, verificationOf } from "./verification.js";

export interface BranchRequest extends Demands, Pick<WorkspaceOptions, "env" | "signal" | "progress"> {
  project: ProjectRoot;
  base?: string;
  notWork: string[];
  readSettings: SettingsReader;
  warn(message: string): void;
}

async function judge(
  workspace: Workspace,
  start: StartingTree,
  base: Base,
  request: BranchRequest,
): Promise<Verification> {
  const setUp = setUpOfBase(workspace, start, request.project, request.readSettings);
  for (const warning of setUp.warnings) request.warn(warning);
  const bare = claimForGates(setUp, request);
  const gates = await runGates(workspace, bare);
  const versions = gates.versions ?? new Versions(workspace, start, bare);
  const sort = sortOfChange(versions);
  const tests = await findBranchTests(gates.tested, versions, sort === "code" || sort === "looks");
  const [claim, lacks] = claimOfBranch(bare, request, { gates, versions, sort, tests });
  const proof = await prove(workspace, claim, gates);
  const criteria = proof.criteria.map((finding, index) => {
    const note = lacks[index];
    return finding ?? (note ? { status: "unverified" as const, evidence: { kind: "test" as const, note } } : null);
  });
  const standing = standingOf(workspace, claim, { suite: gates.suite, proof: { ...proof, criteria } });
  const isSettled = workspace.testedTree === standing.tree;
  return maskSecrets(verificationOf({ standing, suite: gates.suite, base, sort, tests, isSettled }, request));
}

/** A run's proof, for work that has no run. Nothing that it writes outlives it. */
export async function verifyBranch(request: BranchRequest): Promise<Verification> {
  const { project, env, signal, progress, receipt, ticket } = request;
  const tree = { root: project.root, env };
  const base = findBase(tree, request.base, receipt?.base);
  const start = new BranchStart(tree, base.commit, request.notWork);
  // As a scratch folder, it is swept by a later call if this one is killed outright.
  const scratch = scratchFolder(tree, "", randomUUID());
  let written: Byproducts = [];
  const workspace = new Workspace({
    ...tree,
    start,
    folder: join(scratch, "jobs"),
    waitUntil: Number.POSITIVE_INFINITY,
    signal,
    progress,
    byproducts: { get: () => written, set: (found) => (written = found) },
  });
  if (workspace.state.changes.length === 0 && !receipt && !ticket) {
    throw new InputError("no-change", `nothing differs from ${base.branch}; name an earlier commit with --base`);
  }
  claimScratch(scratch, "");
  try {
    return await judge(workspace, start, base, request);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    workspace.forget();
    removeScratch(scratch);
  }
}
