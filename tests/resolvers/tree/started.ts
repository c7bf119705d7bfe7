import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "../../../resolvers/commands/place.js";
import { StartingTree, takeSnapshot } from "../../../resolvers/tree/starting-tree.js";
import type { Sandbox } from "../../support/sandbox.js";

/** The project as it stands, taken for a run's start, with a run's folder and a temporary folder of its own. */
export function started(project: Sandbox, root = project.root, env: Record<string, string> = {}): StartingTree {
  const [run, TMPDIR] = [join(project.base, "run"), join(project.base, "tmp")];
  for (const folder of [run, TMPDIR]) mkdirSync(folder, { recursive: true });
  const tree = { root, env: { ...project.env, TMPDIR, ...env } };
  const snapshot = takeSnapshot(tree, () => run);
  if (!snapshot) throw new Error("git could not read the project");
  return new StartingTree(tree, snapshot, run);
}

export function changed(start: StartingTree): string[] {
  return start.compare().changes.map(({ path }) => path);
}

/** What a command prints in a place, on either stream. */
export function outputIn(place: Place, ...argv: string[]): string {
  place.prepare();
  const [command = "", ...args] = argv.map((word) => place.relocate(word));
  const { stdout, stderr } = spawnSync(command, args, {
    cwd: place.root,
    env: place.environment(),
    encoding: "utf8",
  });
  return `${stdout}${stderr}`.trim();
}
