import { join, relative } from "node:path";
import { detectGates, type GateSettings } from "../../../resolvers/gates/detect-gates.js";
import type { Gate } from "../../../resolvers/gates/gate.js";
import { withNewGates } from "../../../resolvers/gates/gates-for.js";
import { InputError } from "../../../resolvers/input-error.js";
import type { ProjectRoot } from "../../../resolvers/project-root.js";
import { ScratchError, startingFiles } from "../../../resolvers/tree/scratch-copy.js";
import type { StartingTree } from "../../../resolvers/tree/starting-tree.js";
import type { Claim } from "../proof/claim.js";
import type { Workspace } from "../proof/workspace.js";

export interface WorkSettings extends GateSettings {
  test_timeout: number;
  check_timeout: number;
  probe_seconds: number;
}

export type SettingsReader = (project: ProjectRoot) => { work: WorkSettings; warnings: string[] };

export type SetUp = Pick<Claim, "gates" | "seconds"> & { warnings: string[] };

/** The gates and limits of the base, read in a copy of it, so that a branch cannot choose what it is held to. */
export function setUpOfBase(
  workspace: Workspace,
  start: StartingTree,
  project: ProjectRoot,
  readSettings: SettingsReader,
): SetUp {
  const { env } = start.tree;
  const copy = workspace.copy();
  const inProject = (text: string): string => text.replaceAll(copy.root, project.root);
  try {
    const paths = workspace.state.changes.map(({ path }) => path);
    copy.place(() => startingFiles(start, paths)).prepare();
    const base = { root: copy.root, cwd: join(copy.root, relative(project.root, project.cwd)), git: true };
    const { work, warnings } = readSettings(base);
    const fixed = detectGates(base, env, work).map((gate): Gate => ({ ...gate, argv: gate.argv.map(inProject) }));
    return {
      gates: withNewGates(fixed, detectGates(project, env, work)),
      seconds: { gate: work.test_timeout, check: work.check_timeout, probe: work.probe_seconds },
      warnings: warnings.map(inProject),
    };
  } catch (error) {
    if (error instanceof ScratchError) throw new InputError("unwritable", error.message);
    if (error instanceof InputError) throw new InputError(error.code, `on the base: ${inProject(error.message)}`);
    throw error;
  }
}
