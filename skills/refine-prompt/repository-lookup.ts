import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { FileNames } from "../../resolvers/file-names.js";
import type { GitEnvironment } from "../../resolvers/git.js";
import { isInside, type ProjectRoot } from "../../resolvers/project-root.js";
import { detectStack } from "../../resolvers/stack/detect-stack.js";
import { type Stack, stackName } from "../../resolvers/stack/stack.js";
import { assess, type Confidence } from "../../scoring/confidence.js";
import { isPath } from "../../scoring/reading/name-kinds.js";
import { read } from "../../scoring/reading/read.js";
import type { Mention, Reading } from "../../scoring/reading/reading.js";
import { missingFromRepository, type RepositoryFacts } from "../../scoring/repository-facts.js";

/** A prompt can name any number of paths, and each look at the disk has a cost. */
const MOST_PROBES = 100;

/** What the gate may know of a project: its stack and the names of its files. */
export class RepositoryLookup {
  readonly names: FileNames;
  private readonly stacks = new Map<string, Stack | undefined>();

  constructor(
    private readonly project: ProjectRoot,
    env: GitEnvironment,
    private readonly warn: (message: string) => void,
    knownChanges?: () => string[] | undefined,
  ) {
    this.names = new FileNames(project, env, knownChanges);
  }

  /** In a repository of several packages, the first file that the prompt names says which one is meant. */
  stack({ mentions }: Reading): Stack | undefined {
    const named = mentions.find((mention) => mention.kind === "file" && !mention.prohibited);
    const path = named && this.onDisk(named.text);
    const from = path ? dirname(path) : this.project.cwd;
    if (!this.stacks.has(from)) this.stacks.set(from, detectStack(this.project.root, from, this.warn));
    return this.stacks.get(from);
  }

  /** Asks git for no more than the readings need: nothing when their paths are on the disk, the index when that has them all. */
  facts(reading: Reading, ...others: Reading[]): RepositoryFacts {
    const stack = this.stack(reading);
    const readings = [reading, ...others];
    const withFiles = (files?: readonly string[]): RepositoryFacts => ({ stack: stack && stackName(stack), files });
    const missing = (files?: readonly string[]): Mention[] =>
      readings.flatMap((each) => missingFromRepository(each, { files }));

    if (!readings.some(({ mentions }) => mentions.some(({ kind }) => isPath(kind)))) return withFiles();
    const expected = missing([]);
    const isAllOnDisk = expected.length <= MOST_PROBES && expected.every(({ text }) => this.onDisk(text));
    // A refiner's assumptions are held against git's list later, so only a prompt by itself can do without it.
    if (others.length === 0 && isAllOnDisk) return withFiles();
    if (missing(this.names.tracked()).length === 0) return withFiles(this.names.tracked());
    const files = this.names.all() ?? [];
    // Git's list leaves out what is ignored, in a submodule or behind an alias, and none of those is missing.
    const unlisted = missing(files)
      .slice(0, MOST_PROBES)
      .filter(({ text }) => this.onDisk(text) ?? this.behindAlias(text, stack))
      .map(({ text, kind }) => `${text.replace(/^@/, "").replace(/^\.?\//, "")}${kind === "directory" ? "/." : ""}`);
    return withFiles(files.concat(unlisted));
  }

  private onDisk(name: string): string | undefined {
    const { cwd, root } = this.project;
    const isBelowRoot = (path: string): boolean => relative(root, path) !== "" && isInside(root, path);
    const bare = name.replace(/^@/, "").replaceAll("\\", "/");
    return [cwd, root].map((base) => resolve(base, bare)).find((path) => isBelowRoot(path) && existsSync(path));
  }

  private behindAlias(name: string, stack: Stack | undefined): string | undefined {
    const alias = Object.entries(stack?.aliases ?? {}).find(([prefix]) => name.startsWith(prefix));
    return alias && this.onDisk(join(alias[1], name.slice(alias[0].length)));
  }
}

/** A prompt's score, with the facts that `work` would have. */
export function scoreInRepository(repository: RepositoryLookup, raw: string): Confidence {
  const reading = read(raw);
  return assess({ raw }, repository.facts(reading), reading).confidence;
}
