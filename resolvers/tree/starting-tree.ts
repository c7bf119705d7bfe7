import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { entriesOf, git } from "../git.js";
import { InputError } from "../input-error.js";
import {
  digest,
  type Fingerprint,
  LINK_MODE,
  readFileState,
  readStatus,
  STAMPED,
  SUBMODULE_MODE,
  type Worktree,
} from "./worktree.js";

const MIB = 1024 * 1024;
/** What is kept of uncommitted work. Past these, a file is noted by its size and date, so that starting stays quick. */
const KEPT = { files: 1000, fileBytes: 4 * MIB, bytes: 16 * MIB };
const MOST_HASHED_BYTES = 64 * MIB;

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
  /** By the file system's clock, in milliseconds. */
  at: z.number(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** Path, fingerprint and, where the content was kept, its first and last offset. */
const manifestSchema = z.array(z.tuple([z.string(), z.string().nullable(), z.tuple([z.int(), z.int()]).nullable()]));
type Manifest = z.infer<typeof manifestSchema>;

export interface Change {
  path: string;
  before: Fingerprint;
  after: Fingerprint;
}

export interface Comparison {
  head: string | null;
  changes: Change[];
  conflicts: string[];
  pulled: string[];
}

/** Notes the tree as it stands, and writes nothing to git. `folder` is asked for only if there is something to keep. */
export function takeSnapshot(tree: Worktree, folder: () => string): Snapshot | undefined {
  const status = readStatus(tree);
  if (!status) return undefined;
  const contents: Buffer[] = [];
  let offset = 0;
  const manifest: Manifest = status.paths.map((path, index) => {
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
    writeFileSync(`${base}.json`, JSON.stringify(manifest));
  }
  return { head: status.head, uncommitted, at: Date.now() };
}

/** A commit as a start, for work that has no run. Every ignored file counts as written since. */
export function snapshotAt(commit: string): Snapshot {
  return { head: commit, uncommitted: null, at: 0 };
}

/** Frees the kept contents. What changed can still be told, but the tree can no longer be rebuilt. */
export function dropContents({ uncommitted }: Snapshot, folder: string): void {
  if (uncommitted) rmSync(join(folder, `${uncommitted}.bin`), { force: true });
}

function lost(what: string): InputError {
  return new InputError("damaged-run", `the run's starting tree is lost: ${what}; abandon the run and start another`);
}

function readManifest(file: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw lost(`${file} is missing or damaged`);
  }
}

/** The tree at a snapshot: its commit, with the uncommitted and untracked files on top. */
export class StartingTree {
  private readonly uncommitted: Map<string, Manifest[number]>;
  private readonly commits = new Map<string, Map<string, string>>();
  private contents?: Buffer;

  constructor(
    readonly tree: Worktree,
    readonly snapshot: Snapshot,
    private readonly folder = "",
  ) {
    const manifest = snapshot.uncommitted ? readManifest(join(folder, `${snapshot.uncommitted}.json`)) : [];
    this.uncommitted = new Map(manifest.map((entry) => [entry[0], entry]));
  }

  private filesOf(commit: string | null): Map<string, string> {
    if (commit === null) return new Map();
    const known = this.commits.get(commit);
    if (known) return known;
    const listing = git(this.tree.root, ["ls-tree", "-r", "-z", commit], this.tree.env);
    if (listing === undefined) throw lost(`git no longer has commit ${commit}`);
    const files = new Map<string, string>();
    for (const entry of entriesOf(listing)) {
      const tab = entry.indexOf("\t");
      const [mode, , id] = entry.slice(0, tab).split(" ");
      files.set(entry.slice(tab + 1), `${mode}:${id}`);
    }
    this.commits.set(commit, files);
    return files;
  }

  paths(): string[] {
    const all = new Set([...this.filesOf(this.snapshot.head).keys(), ...this.uncommitted.keys()]);
    return [...all].filter((path) => this.fingerprint(path) !== null);
  }

  /** The files that were edited or new, and not committed. */
  uncommittedPaths(): string[] {
    return [...this.uncommitted.keys()].filter((path) => this.fingerprint(path) !== null);
  }

  fingerprint(path: string): Fingerprint {
    const entry = this.uncommitted.get(path);
    return entry ? entry[1] : (this.filesOf(this.snapshot.head).get(path) ?? null);
  }

  private committedSince(head: string | null): string[] {
    if (head === this.snapshot.head) return [];
    const [before, after] = [this.filesOf(this.snapshot.head), this.filesOf(head)];
    return [...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path));
  }

  /** How the tree differs now, by path. Staging, committing and stashing alone make no difference. */
  compare(): Comparison {
    const status = readStatus(this.tree);
    if (!status) throw new InputError("unreadable", `git cannot read ${this.tree.root}; see what \`git status\` says`);
    const paths = new Set([...status.paths, ...this.uncommitted.keys(), ...this.committedSince(status.head)]);
    const changes = [...paths].sort().flatMap((path) => {
      const before = this.fingerprint(path);
      const after = readFileState(this.tree, path, before?.startsWith(STAMPED) ? 0 : MOST_HASHED_BYTES).fingerprint;
      return before === after ? [] : [{ path, before, after }];
    });
    return { head: status.head, changes, conflicts: [], pulled: [] };
  }

  /** What a path held, or a link's target. `undefined` when it was not there, or was not kept. */
  content(path: string): Buffer | undefined {
    const entry = this.uncommitted.get(path);
    if (entry) {
      const file = join(this.folder, `${this.snapshot.uncommitted}.bin`);
      if (!entry[2] || !existsSync(file)) return undefined;
      this.contents ??= readFileSync(file);
      return this.contents.subarray(...entry[2]);
    }
    const [mode, id] = this.fingerprint(path)?.split(":") ?? [];
    if (!id || mode === SUBMODULE_MODE) return undefined;
    const form = mode === LINK_MODE ? ["blob"] : ["--filters", `--path=${path}`];
    const options = { cwd: this.tree.root, env: this.tree.env, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
    const { status, stdout } = spawnSync("git", ["cat-file", ...form, id], options);
    return status === 0 ? stdout : undefined;
  }
}
