import picomatch from "picomatch";
import { dependencyChanges } from "../../../resolvers/dependencies/dependency-changes.js";
import { versionState } from "../../../resolvers/dependencies/version-state.js";
import { isDocument, isTestFile } from "../../../resolvers/runners/test-files.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { namesPath } from "../../../scoring/reading/names.js";
import type { DiffRule } from "../../../skills/refine-prompt/criterion.js";
import type { GuardedFiles } from "./claim.js";
import { guardedChanges } from "./guarded-files.js";
import type { TreeState } from "./present-tree.js";
import { firstOf } from "./short-list.js";

/** `holds: undefined` is "the diff cannot tell". */
export interface RuleVerdict {
  holds: boolean | undefined;
  note: string;
}

export interface Diff {
  start: StartingTree;
  state: TreeState;
  guarded: GuardedFiles | undefined;
  /** A document breaks no rule about where the work may lie. One that names it still holds. */
  sparesDocuments?: boolean;
}

type Rule<Type extends DiffRule["type"]> = Extract<DiffRule, { type: Type }>;

const TESTS = /^(?:tests?|specs?)$/i;

function matcher(target: string): (path: string) => boolean {
  if (TESTS.test(target)) return isTestFile;
  const name = target.replace(/^@?\.?\//, "").replace(/\/$/, "");
  if (name.includes("*")) return picomatch([`**/${name}`, `**/${name}/**`], { dot: true, nocase: true });
  if (!namesPath(target)) return (path) => `/${path}`.includes(`/${name}/`);
  return target.startsWith("./")
    ? (path) => `${path}/`.startsWith(`${name}/`)
    : (path) => `/${path}/`.toLowerCase().includes(`/${name.toLowerCase()}/`);
}

function judgePaths(rule: Rule<"paths">, { start, state, guarded, sparesDocuments }: Diff): RuleVerdict {
  const { targets, exceptions, bans, whole } = rule;
  const ignored = bans === "only" || !guarded ? [] : guardedChanges(start.tree, rule, guarded);
  const changes = [...(bans === "only" ? state.changes : state.everything), ...ignored];
  const known = [...start.paths(), ...Object.keys(guarded ?? {}), ...changes.map(({ path }) => path)];
  const matchers = targets.map((target) => ({ target, matches: matcher(target) }));
  const allExist = matchers.every(({ target, matches }) => target.endsWith("/") || known.some(matches));
  const excepted = exceptions.map(matcher);
  const breaks = ({ path, before, after }: Change): boolean => {
    const hit = matchers.find(({ matches }) => matches(path));
    // A test is how the work is shown to be done, so a new one breaks no rule about where to work.
    if (bans === "only") return allExist && !hit && !isTestFile(path) && !(sparesDocuments && isDocument(path));
    if (!hit || excepted.some((matches) => matches(path))) return false;
    if (bans === "deletion") return after === null;
    return before !== null || (bans === "any" && !TESTS.test(hit.target));
  };
  const broken = [...new Set(changes.filter(breaks).map(({ path }) => path))];
  if (broken.length > 0) return { holds: false, note: `the change to ${firstOf(broken)} breaks it` };
  return { holds: (whole && allExist) || undefined, note: "no changed file breaks it" };
}

function judgeReach({ paths }: Rule<"reach">, { state }: Diff): RuleVerdict {
  const changed = state.changes.map(({ path }) => path);
  const missed = paths.filter((target) => !changed.some(matcher(target)));
  if (missed.length > 0) return { holds: false, note: `${firstOf(missed)} did not change` };
  return {
    holds: true,
    note: `${firstOf(changed.filter((path) => paths.some((target) => matcher(target)(path))))} changed`,
  };
}

const ALLOWED: Record<Rule<"files">["allowed"], [(path: string) => boolean, string]> = {
  none: [() => false, "no file has changed"],
  tests: [isTestFile, "only test files have changed"],
  documents: [isDocument, "only documents have changed"],
};

function judgeFiles({ allowed }: Rule<"files">, { state, sparesDocuments }: Diff): RuleVerdict {
  const [allows, note] = ALLOWED[allowed];
  const others = state.changes
    .map(({ path }) => path)
    .filter((path) => !allows(path) && !(sparesDocuments && isDocument(path)));
  // Documentation may be a comment in the source, which the names of files cannot show.
  return others.length === 0
    ? { holds: true, note }
    : { holds: allowed === "documents" ? undefined : false, note: `${firstOf(others)} changed` };
}

function judgeDependencies({ start, state }: Diff): RuleVerdict {
  const added = dependencyChanges(start, state.changes).filter(({ from, direct }) => from === null && direct);
  return added.length > 0
    ? { holds: false, note: `${firstOf(added.map(({ name }) => name))} came in as a dependency` }
    : { holds: true, note: "no manifest has a new dependency" };
}

function judgeVersion({ name, version }: Rule<"version">, { start, state }: Diff): RuleVerdict {
  const found = versionState(start.tree.root, name, version, start.tree.env);
  const moved = dependencyChanges(start, state.changes).some(
    (change) => change.name.toLowerCase() === name.toLowerCase(),
  );
  return found.holds && version === undefined && name !== "" && !moved
    ? { holds: false, note: `${name} is at the version that it had` }
    : found;
}

/** What the diff alone says of a rule. */
export function judgeRule(rule: DiffRule, diff: Diff): RuleVerdict {
  switch (rule.type) {
    case "paths":
      return judgePaths(rule, diff);
    case "reach":
      return judgeReach(rule, diff);
    case "files":
      return judgeFiles(rule, diff);
    case "no-new-dependency":
      return judgeDependencies(diff);
    case "version":
      return judgeVersion(rule, diff);
  }
}
