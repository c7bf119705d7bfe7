import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { InputError } from "../input-error.js";
import { gitFolderOf } from "../project-root.js";
import { readStatus } from "./status.js";
import { digest, readFileState, statOf, type Worktree } from "./worktree.js";

const MIB = 1024 * 1024;
/** What is kept of uncommitted work. Past these, a file is noted by its size and date, so that starting stays quick. */
const KEPT = { files: 1000, fileBytes: 4 * MIB, bytes: 16 * MIB };

export const snapshotSchema = z.object({
  head: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .nullable(),
  /** Names the files that hold what was not committed. `null` when everything was. */
  uncommitted: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .nullable(),
  /** By the file system's clock, in milliseconds. 0 for a plain commit, which has no moment. */
  at: z.number(),
  /** The length of HEAD's reflog, in bytes. */
  reflog: z.int().optional(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** Path, fingerprint and, where the content was kept, its first and last offset. */
const manifestSchema = z.array(z.tuple([z.string(), z.string().nullable(), z.tuple([z.int(), z.int()]).nullable()]));
export type Manifest = z.infer<typeof manifestSchema>;

export function reflogFile({ root }: Worktree): string {
  return join(gitFolderOf(root) ?? root, "logs", "HEAD");
}

/** When not all can be kept, crowded folders come last: they hold data or output, and seldom the file to be fixed. */
function byWorth(paths: string[]): string[] {
  if (paths.length <= KEPT.files) return paths;
  const crowds = new Map<string, number>();
  const placed = paths.map((path) => ({ path, folders: [path.slice(0, path.indexOf("/") + 1), dirname(path)] }));
  for (const folder of placed.flatMap(({ folders }) => folders)) crowds.set(folder, (crowds.get(folder) ?? 0) + 1);
  return placed
    .map(({ path, folders }) => ({ path, crowd: folders.reduce((sum, folder) => sum + (crowds.get(folder) ?? 0), 0) }))
    .sort((a, b) => a.crowd - b.crowd)
    .map(({ path }) => path);
}

/** Notes the tree as it stands, and writes nothing to git. `folder` is asked for only if there is something to keep. */
export function takeSnapshot(tree: Worktree, folder: () => string): Snapshot | undefined {
  const status = readStatus(tree);
  if (!status) return undefined;
  const contents: Buffer[] = [];
  let offset = 0;
  const manifest: Manifest = byWorth(status.paths).map((path, index) => {
    const room = index < KEPT.files ? Math.min(KEPT.fileBytes, KEPT.bytes - offset) : 0;
    const { fingerprint, content } = readFileState(tree, path, room);
    if (!content) return [path, fingerprint, null];
    contents.push(content);
    offset += content.length;
    return [path, fingerprint, [offset - content.length, offset]];
  });
  const uncommitted = manifest.length > 0 ? digest(manifest) : null;
  if (uncommitted) {
    const base = join(folder(), uncommitted);
    writeFileSync(`${base}.bin`, Buffer.concat(contents), { mode: 0o600 });
    writeFileSync(`${base}.json`, JSON.stringify(manifest), { mode: 0o600 });
  }
  return { head: status.head, uncommitted, at: Date.now(), reflog: statOf(reflogFile(tree))?.size ?? 0 };
}

/** A commit as a start, for work that has no run. All that came after it is work. */
export function snapshotAt(commit: string): Snapshot {
  return { head: commit, uncommitted: null, at: 0 };
}

/** Frees the kept contents. What changed can still be told, but the tree can no longer be rebuilt. */
export function dropContents({ uncommitted }: Snapshot, folder: string): void {
  if (uncommitted) rmSync(join(folder, `${uncommitted}.bin`), { force: true });
}

export function lost(what: string): InputError {
  return new InputError("damaged-run", `the run's starting tree is lost: ${what}; abandon the run and start another`);
}

export function readManifest(file: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw lost(`${file} is missing or damaged`);
  }
}
