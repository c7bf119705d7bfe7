import { join } from "node:path";
import picomatch from "picomatch";
import { entriesOf, git } from "../../../resolvers/git.js";
import { isDocument, isTestFile, nameOf } from "../../../resolvers/testing/test-files.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { isWork, statOf } from "../../../resolvers/tree/worktree.js";
import { read } from "../../../scoring/reading/read.js";
import type { Criterion } from "../../../skills/refine-prompt/schema.js";
import { comparable, verbatim } from "../../../skills/wording.js";
import { type WorkData, wholeRequest } from "../../work-input.js";
import { namesPath, onlyDescribes, type PathRule, parsePathRule } from "./path-rules.js";
import type { TreeState } from "./workbench.js";

export interface RuleVerdict {
  rule: string;
  /** The changed files that break it. */
  broken_by: string[];
  /** The diff alone shows that it holds. */
  holds: boolean;
}

const MOST_RULES = 100;
/** "fix it without touching a.ts" is one clause, with a rule at its end. */
const ATTACHED_RULE = /\s(?=(?:without|ohne|sans|sin|sem|без)\s)/i;
const TESTS = /^(?:tests?|specs?)$/i;

function matcher(target: string): (path: string) => boolean {
  if (TESTS.test(target)) return isTestFile;
  const name = target.replace(/^@?\.?\//, "").replace(/\/$/, "");
  if (name.includes("*")) return picomatch([`**/${name}`, `**/${name}/**`], { dot: true });
  if (!namesPath(target)) return (path) => `/${path}`.includes(`/${name}/`);
  return target.startsWith("./")
    ? (path) => `${path}/`.startsWith(`${name}/`)
    : (path) => `/${path}/`.includes(`/${name}/`);
}

/** Git's diff leaves out ignored files, such as `.env`, so their dates speak for them. */
function ignoredFiles({ tree, snapshot }: StartingTree, targets: string[]): { all: string[]; written: Change[] } {
  const present = targets.filter(
    (target) => /^\.?\w/.test(target) && namesPath(target) && statOf(join(tree.root, target)),
  );
  const args = [
    "--literal-pathspecs",
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--",
    ...present,
  ];
  const all = present.length > 0 ? entriesOf(git(tree.root, args, tree.env) ?? "").filter(isWork) : [];
  const written = all.filter((path) => (statOf(join(tree.root, path))?.mtimeMs ?? 0) > snapshot.at + 1);
  return { all, written: written.map((path) => ({ path, before: "", after: "" })) };
}

function judge(rule: PathRule, start: StartingTree, state: TreeState): Omit<RuleVerdict, "rule"> {
  const { targets, exceptions, bans, isWhole } = rule;
  const ignored = ignoredFiles(start, bans === "any" ? targets : []);
  const changes = [...(bans === "only" ? state.changes : state.everything), ...ignored.written];
  const known = [...start.paths(), ...ignored.all, ...changes.map(({ path }) => path)];
  const matchers = targets.map((target) => ({ target, matches: matcher(target) }));
  const allExist = matchers.every(({ target, matches }) => target.endsWith("/") || known.some(matches));
  const excepted = exceptions.map(matcher);
  const breaks = ({ path, before, after }: Change): boolean => {
    const hit = matchers.find(({ matches }) => matches(path));
    // A test is how the work is shown to be done, so a new one breaks no rule about where to work.
    if (bans === "only") return allExist && !hit && !isTestFile(path);
    if (!hit || excepted.some((matches) => matches(path))) return false;
    if (bans === "deletion") return after === null;
    return before !== null || (bans === "any" && !TESTS.test(hit.target));
  };
  const broken_by = [...new Set(changes.filter(breaks).map(({ path }) => path))];
  return { broken_by, holds: broken_by.length === 0 && isWhole && allExist };
}

/** The user's rules that name paths, held against the diff. */
export function ruleVerdicts(data: WorkData, start: StartingTree, state: TreeState): RuleVerdict[] {
  const said = read(wholeRequest(data))
    .clauses.filter(({ role }) => role !== "question" && role !== "symptom")
    .flatMap(({ text }) => [text, ...text.split(ATTACHED_RULE).slice(1)].map(verbatim));
  const distinct = new Map([...said, ...data.constraints].map((words) => [comparable(words), words]));
  return [...distinct.values()]
    .flatMap((words) => {
      const rule = !onlyDescribes(words) && parsePathRule(words);
      return rule ? [{ words, rule }] : [];
    })
    .slice(0, MOST_RULES)
    .map(({ words, rule }) => ({ rule: words, ...judge(rule, start, state) }));
}

export function listedPaths(paths: string[]): string {
  return `${paths.slice(0, 5).join(", ")}${paths.length > 5 ? ` and ${paths.length - 5} more` : ""}`;
}

export function isAbout({ text, anchor }: Criterion, { rule }: RuleVerdict): boolean {
  return comparable(anchor) === comparable(rule) || comparable(text).includes(comparable(rule));
}

export const ONLY_TESTS_CHANGED = "only test files have changed";

/** Criteria, as the `rules` refiner words them, that speak of nothing but which files change. */
const WHOLE_DIFF: [RegExp, (path: string) => boolean, string][] = [
  [/ changes no file\.$/, () => false, "no file has changed"],
  [/^Only test files change\b/, isTestFile, ONLY_TESTS_CHANGED],
  [/ touches only documentation and comments\.$/, isDocument, "only documents have changed"],
];

const IN_ONE_FILE = /^The change is in `([^`]+)`, and other files change only as far as it needs\.$/;
const NOTHING_UNRELATED = /^The diff holds nothing unrelated to /;

/** No command can show that a change keeps to its subject. The diff shows it file by file, and no closer. */
function scopeNote(text: string, { changes }: TreeState, foreseen: string): string | undefined {
  const file = IN_ONE_FILE.exec(text)?.[1];
  const paths = changes.map(({ path }) => path).filter((path) => !isTestFile(path));
  if (!(file ? paths.some(matcher(file)) : NOTHING_UNRELATED.test(text) && paths.length > 0)) return undefined;
  if (paths.length === 1) return `${paths[0]} is the only source file that changed`;
  const named = new Set(foreseen.match(/[\p{L}\p{N}_.-]+/gu)?.map((word) => word.replace(/\.{1,3}$/, "")));
  return paths.every((path) => named.has(nameOf(path)))
    ? "each source file that changed is named in the request or the plan"
    : undefined;
}

/** What the diff alone says of a criterion, if anything. `foreseen` is what was said of the work before it began. */
export function diffVerdict(
  criterion: Criterion,
  rules: RuleVerdict[],
  start: StartingTree,
  state: TreeState,
  foreseen: string,
): { holds: boolean; note: string } | undefined {
  const { text } = criterion;
  const ownRule = text.startsWith("The diff keeps to “") ? undefined : parsePathRule(text);
  const own = ownRule && { rule: verbatim(text), ...judge(ownRule, start, state) };
  const broken = [...rules.filter((rule) => isAbout(criterion, rule)), ...(own ? [own] : [])].find(
    ({ broken_by }) => broken_by.length > 0,
  );
  if (broken) return { holds: false, note: `the change to ${listedPaths(broken.broken_by)} breaks “${broken.rule}”` };

  const quoted = /^The diff keeps to “.*”\.$/.test(text) ? (text.match(/“[^“”]*”/g) ?? []) : [];
  const isKept = (words: string): boolean =>
    rules.some(({ rule, holds }) => holds && comparable(rule) === comparable(words));
  if (own?.holds || (quoted.length > 0 && quoted.every(isKept)))
    return { holds: true, note: "no changed file breaks it" };
  const scope = scopeNote(text, state, foreseen);
  if (scope) return { holds: true, note: scope };
  const whole = WHOLE_DIFF.find(([form, allows]) => form.test(text) && state.changes.every(({ path }) => allows(path)));
  return whole && { holds: true, note: whole[2] };
}
