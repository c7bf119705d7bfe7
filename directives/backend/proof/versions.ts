import { dependencyChanges } from "../../../resolvers/dependencies/dependency-changes.js";
import { type GateEdit, gateEdits } from "../../../resolvers/gates/gate-edits.js";
import { gatesFor } from "../../../resolvers/gates/gates-for.js";
import type { Mutation } from "../../../resolvers/probe/mutations.js";
import { withPresentTests } from "../../../resolvers/runners/list.js";
import { isCode, isExample, isTestCase, isTestFile, nameOf } from "../../../resolvers/runners/test-files.js";
import { type Overlay, startingFiles } from "../../../resolvers/tree/scratch-copy.js";
import { installedSinceStart, rebuiltSinceStart } from "../../../resolvers/tree/since-start.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { digest, EXECUTABLE_MODE } from "../../../resolvers/tree/worktree.js";
import { presentText, startingText } from "./changed-files.js";
import { isCheckScript, onlyReads } from "./check-kinds.js";
import { type BoundCheck, type Claim, speaksOfTests } from "./claim.js";
import type { CopyRun, TimedCommand, Version, Workspace } from "./workspace.js";

const HOLDS_TESTS =
  /\b(?:it|test|describe)(?:\.\w{1,20})?\(|\b(?:def|func|function) [Tt]est|#\[test\]|@Test\b|\bassert/;

const pathsOf = (changes: Change[]): string[] => changes.map(({ path }) => path);

/** Sorts the changes into source, tests and set-up, and mixes the start and the present from them. */
export class Versions {
  readonly edits: GateEdit[];
  readonly tests: Change[];
  readonly source: Change[];
  private readonly changes: Change[];
  private canInstall = true;
  private newDependencies?: boolean;

  constructor(
    private readonly workspace: Workspace,
    readonly start: StartingTree,
    private readonly claim: Claim,
  ) {
    this.changes = workspace.state.changes;
    this.edits = gateEdits(start, this.changes, claim.gates);
    this.tests = this.changes.filter((change) => this.belongsToTests(change));
    const others = new Set([...this.tests, ...this.edits.filter(({ whole }) => whole)].map(({ path }) => path));
    this.source = this.changes.filter(({ path }) => !others.has(path));
  }

  /** A file such as `src/test-runner.js` is source when the request is about it and it holds no test. */
  private belongsToTests({ path, before }: Change): boolean {
    if (!isTestFile(path)) return false;
    const isSubject = before !== null && isCode(path) && this.claim.request.includes(nameOf(path));
    return !isSubject || HOLDS_TESTS.test(startingText(this.start, path));
  }

  private version(name: string, label: string, overlay: () => Overlay): Version {
    const builds = gatesFor(this.claim.gates, pathsOf(this.changes)).filter(({ kind }) => kind === "build");
    return {
      name,
      label,
      overlay,
      preparations: builds.map((gate) => ({ ...gate, seconds: this.claim.seconds.gate })),
    };
  }

  private file(path: string, content: string): { mode: string; content: string } {
    return { mode: this.start.fingerprint(path)?.split(":")[0] ?? EXECUTABLE_MODE, content };
  }

  /** Each source file that holds tests, with the source of one tree and the tests of the other. */
  private mixed(source: "start" | "present"): [string, string][] {
    return this.source.flatMap(({ path, before, after }) => {
      if (before === null || after === null || !isCode(path)) return [];
      const [old, now] = [startingText(this.start, path), presentText(this.start, path)];
      const text = source === "start" ? withPresentTests(path, old, now) : withPresentTests(path, now, old);
      return text === undefined || text === (source === "start" ? old : now) ? [] : [[path, text]];
    });
  }

  /** The source files whose own tests were edited. */
  editedInlineTests(): string[] {
    return this.mixed("present").map(([path]) => path);
  }

  private hasNewDependencies(): boolean {
    this.newDependencies ??= dependencyChanges(this.start, this.changes).length > 0 || installedSinceStart(this.start);
    return this.newDependencies;
  }

  /** Why a failure in the copy of the start does not show that the start had it. */
  doubt(): string | undefined {
    const { preparations, copy } = this.starting();
    if (this.hasNewDependencies() && !copy) return "the dependencies have changed, and the old ones are gone";
    const [rebuilt] = preparations.length > (copy ? 1 : 0) ? [] : rebuiltSinceStart(this.start);
    return rebuilt ? `${rebuilt} was built from the new source` : this.workspace.copy(copy).doubts()[0];
  }

  private asItWas(): Version {
    return this.version("start", "as it was at the start", () => startingFiles(this.start, pathsOf(this.changes)));
  }

  starting(): Version {
    const version = this.asItWas();
    const argv = this.canInstall && this.hasNewDependencies() && this.workspace.copy("old packages").startingInstall();
    if (!argv) return version;
    const install = { argv, cwd: "", seconds: this.claim.seconds.gate };
    return { ...version, copy: "old packages", preparations: [install, ...version.preparations] };
  }

  /** The start with the packages that it had, or, when those are not in the cache, with the present ones. */
  async runAtStart(command: TimedCommand): Promise<CopyRun> {
    const version = this.starting();
    const run = await this.workspace.runOn(version, command);
    if (!run.unbuilt || !version.copy) return run;
    this.canInstall = false;
    return this.runAtStart(command);
  }

  /** Finding words in a new test shows nothing of the source, so only a criterion about tests gets the whole start. */
  private beforeReading({ criteria }: BoundCheck): Version {
    const isAboutTests = criteria.some((number) => speaksOfTests(this.claim.criteria[number - 1]?.text ?? ""));
    if (isAboutTests || this.tests.length === 0 || this.source.length === 0) return this.asItWas();
    const others = pathsOf(this.changes.filter((change) => !this.tests.includes(change)));
    return this.version("start with the tests", "without the change", () => startingFiles(this.start, others));
  }

  /** The starting source, under the present tests and their present configuration. */
  beforeChange(check?: BoundCheck): Version | undefined {
    if (check && onlyReads(check.argv) && this.changes.length > 0) return this.beforeReading(check);
    const all = this.source.filter((change) => !(check && isCheckScript(change, check, this.start.tree.root)));
    // A test that runs a new example would fail without it, whatever the product did.
    const product = all.filter(({ path }) => !isExample(path));
    const source = product.some(({ path }) => isCode(path)) ? product : all;
    if (source.length === 0) return undefined;
    return this.version(`before ${digest(pathsOf(source))}`, "without the change", () => {
      const overlay = startingFiles(this.start, pathsOf(source));
      for (const [path, text] of this.mixed("start")) overlay.set(path, this.file(path, text));
      for (const { path, carried, whole } of this.edits) {
        if (!whole && carried !== null) overlay.set(path, this.file(path, carried));
      }
      return overlay;
    });
  }

  present(): Version {
    return this.version("present", "in a copy", () => new Map());
  }

  /** The present source, under the tests that the start had. */
  oldTests(): Version {
    return this.version("old tests", "with the old tests", () => {
      const overlay = startingFiles(this.start, pathsOf(this.tests));
      for (const [path, text] of this.mixed("present")) overlay.set(path, this.file(path, text));
      for (const [path, file] of this.restored(this.edits)) overlay.set(path, file);
      return overlay;
    });
  }

  private restored(edits: GateEdit[]): Overlay {
    return new Map(edits.map(({ path, restored }) => [path, restored === null ? null : this.file(path, restored)]));
  }

  /** The present tree under the starting configuration, and without the new tests, which may need the edit. */
  oldSetUp(edits: GateEdit[]): Version {
    const added = this.tests.filter(({ path, before }) => before === null && isTestCase(path));
    return this.version(
      `old set-up ${digest(edits.map(({ path }) => path))}`,
      "with the old configuration",
      () => new Map([...this.restored(edits), ...added.map(({ path }) => [path, null] as const)]),
    );
  }

  mutated({ path, content }: Mutation): Version {
    return this.version(
      `mutation ${digest([path, content])}`,
      "with a planted fault",
      () => new Map([[path, this.file(path, content)]]),
    );
  }
}
