import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { type Arrival, arrivalsSince, mergeHead } from "./arrivals.js";
import { committedContent, filesOfCommit, idsIfCommitted, mergedContent } from "./commits.js";
import { hasNewConflict } from "./conflict-markers.js";
import { lost, type Manifest, readManifest, type Snapshot } from "./snapshot.js";
import { readStatus } from "./status.js";
import {
  commitNamed,
  type FileState,
  type Fingerprint,
  fingerprintOf,
  readFileState,
  STAMPED,
  SUBMODULE_MODE,
  statOf,
  type Worktree,
} from "./worktree.js";

export { dropContents, type Snapshot, snapshotAt, snapshotSchema, takeSnapshot } from "./snapshot.js";

const MOST_HASHED_BYTES = 64 * 1024 * 1024;

export interface Change {
  path: string;
  before: Fingerprint;
  after: Fingerprint;
}

export interface Comparison {
  head: string | null;
  changes: Change[];
  /** Unmerged paths, and files with conflict markers that the start did not have. */
  conflicts: string[];
  /** Paths that other people's commits have changed since the snapshot. */
  pulled: string[];
}

function isFile(fingerprint: Fingerprint): fingerprint is string {
  return fingerprint?.startsWith("100") ?? false;
}

/** The tree at a snapshot: its commit, with the uncommitted and untracked files on top, and what was pulled in since. */
export class StartingTree {
  private readonly uncommitted: Map<string, Manifest[number]>;
  private readonly commits = new Map<string, Map<string, string>>();
  private contents?: Buffer;
  private arrived?: { heads: string; files: Map<string, FileState> };

  /** `folder` is the run's, which holds what was not committed. A plain commit needs none. */
  constructor(
    readonly tree: Worktree,
    readonly snapshot: Snapshot,
    readonly folder = "",
  ) {
    const manifest = snapshot.uncommitted ? readManifest(join(folder, `${snapshot.uncommitted}.json`)) : [];
    this.uncommitted = new Map(manifest.map((entry) => [entry[0], entry]));
  }

  private filesOf(commit: string | null): Map<string, string> {
    if (commit === null) return new Map();
    const files = this.commits.get(commit) ?? filesOfCommit(this.tree, commit);
    if (!files) throw lost(`git no longer has commit ${commit}`);
    this.commits.set(commit, files);
    return files;
  }

  private differing(from: string | null, to: string | null): Set<string> {
    if (from === to) return new Set();
    const [before, after] = [this.filesOf(from), this.filesOf(to)];
    return new Set([...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path)));
  }

  private get pulled(): Map<string, FileState> {
    return this.arrived?.files ?? this.takeArrivals(commitNamed(this.tree, "HEAD"));
  }

  private takeArrivals(head: string | null): Map<string, FileState> {
    const merging = mergeHead(this.tree);
    const heads = `${head} ${merging}`;
    if (this.arrived?.heads === heads) return this.arrived.files;
    this.arrived = { heads, files: new Map() };
    if (head && this.snapshot.at > 0 && (merging || head !== this.snapshot.head)) {
      for (const arrival of arrivalsSince(this.tree, this.snapshot, merging ? [head, merging] : [head]))
        this.take(arrival);
    }
    return this.arrived.files;
  }

  /** As a merge would. What cannot be merged stays as it was, so that resolving it is work. */
  private take({ from, to }: Arrival): void {
    for (const path of this.differing(from, to)) {
      const [was, is] = [this.filesOf(from).get(path) ?? null, this.filesOf(to).get(path) ?? null];
      const mine = this.fingerprint(path);
      if (mine === was) this.pulled.set(path, { fingerprint: is });
      else if (mine !== is && isFile(mine) && isFile(was) && isFile(is)) {
        const [ours, base, theirs] = [
          this.content(path),
          ...[was, is].map((id) => committedContent(this.tree, path, id)),
        ];
        const content = ours && base && theirs && mergedContent(this.tree, { ours, base, theirs });
        if (content) this.pulled.set(path, { fingerprint: fingerprintOf(mine.slice(0, 6), content), content });
      }
    }
  }

  paths(): string[] {
    const all = new Set([
      ...this.filesOf(this.snapshot.head).keys(),
      ...this.uncommitted.keys(),
      ...this.pulled.keys(),
    ]);
    return [...all].filter((path) => this.fingerprint(path) !== null);
  }

  /** The files that were edited or new, and not committed. */
  uncommittedPaths(): string[] {
    return [...this.uncommitted].flatMap(([path, [, fingerprint]]) =>
      fingerprint === null || fingerprint === this.filesOf(this.snapshot.head).get(path) ? [] : [path],
    );
  }

  fingerprint(path: string): Fingerprint {
    const pulled = this.pulled.get(path);
    if (pulled) return pulled.fingerprint;
    const entry = this.uncommitted.get(path);
    return entry ? entry[1] : (this.filesOf(this.snapshot.head).get(path) ?? null);
  }

  /** How the tree differs now, by path. Staging, committing, stashing and pulling alone make no difference. */
  compare(): Comparison {
    const status = readStatus(this.tree);
    if (!status) throw new InputError("unreadable", `git cannot read ${this.tree.root}; see what \`git status\` says`);
    const pulled = [...this.takeArrivals(status.head).keys()].sort();
    const dirty = new Set(status.paths);
    const conflicts = new Set(status.unmerged);
    const paths = new Set([
      ...dirty,
      ...this.uncommitted.keys(),
      ...pulled,
      ...this.differing(this.snapshot.head, status.head),
    ]);
    const found = [...paths].sort().flatMap((path) => {
      const before = this.fingerprint(path);
      // Git's word for a clean file also covers sparse checkouts, and file systems without modes or links.
      const isAsCommitted = !dirty.has(path) && !this.uncommitted.has(path);
      if (isAsCommitted && before === (this.filesOf(status.head).get(path) ?? null)) return [];
      const { fingerprint: after, content } = readFileState(
        this.tree,
        path,
        before?.startsWith(STAMPED) ? 0 : MOST_HASHED_BYTES,
      );
      if (before === after || this.predatesOldSnapshot(path)) return [];
      if (hasNewConflict(path, () => this.content(path), content)) conflicts.add(path);
      return [{ path, before, after }];
    });
    const ids = idsIfCommitted(
      this.tree,
      found.flatMap(({ path, before, after }) => (isFile(before) && isFile(after) ? [path] : [])),
    );
    const changes = found.filter(({ path, before, after }) => before !== `${after?.slice(0, 6)}:${ids.get(path)}`);
    return { head: status.head, changes, conflicts: [...conflicts].sort(), pulled };
  }

  /** The first release noted neither a submodule's files nor unwatched ones. Their dates say whether they are work. */
  private predatesOldSnapshot(path: string): boolean {
    const { reflog, at } = this.snapshot;
    if (reflog !== undefined) return false;
    const noted = this.uncommitted.get(path);
    const stats = statOf(join(this.tree.root, path));
    if (!stats) return false;
    return noted ? stats.isDirectory() && Boolean(noted[1]?.startsWith(SUBMODULE_MODE)) : stats.ctimeMs <= at;
  }

  /** Whether `content` can give a path that was there, without reading it. */
  isKept(path: string): boolean {
    const entry = this.pulled.has(path) ? undefined : this.uncommitted.get(path);
    if (!entry) return !this.fingerprint(path)?.startsWith(SUBMODULE_MODE);
    // The first release dropped the contents when a run finished.
    return entry[2] !== null && existsSync(join(this.folder, `${this.snapshot.uncommitted}.bin`));
  }

  /** What a path held, or a link's target. `undefined` when it was not there, or was not kept. */
  content(path: string): Buffer | undefined {
    const pulled = this.pulled.get(path);
    const entry = pulled ? undefined : this.uncommitted.get(path);
    if (!entry) {
      const fingerprint = this.fingerprint(path);
      return pulled?.content ?? (fingerprint ? committedContent(this.tree, path, fingerprint) : undefined);
    }
    const file = join(this.folder, `${this.snapshot.uncommitted}.bin`);
    if (!entry[2] || !existsSync(file)) return undefined;
    this.contents ??= readFileSync(file);
    return this.contents.subarray(...entry[2]);
  }
}
