import { posix } from "node:path";
import type { TestResult } from "../../../resolvers/runners/results.js";
import { isCode, nameOf } from "../../../resolvers/runners/test-files.js";
import type { Change } from "../../../resolvers/tree/starting-tree.js";
import { read } from "../../../scoring/reading/read.js";
import { isWish } from "../../../scoring/reading/statements.js";
import { is } from "../../../scoring/reading/words.js";
import { overlaps } from "../../../skills/refine-prompt/mend.js";
import { blockOf, identifiersIn, indentOf, lineChanges, presentText, startingText } from "./changed-files.js";
import type { BoundCheck, Claim } from "./claim.js";
import type { Versions } from "./versions.js";

const CALL = /(?<![\p{L}\p{N}_$-])([\p{L}_$][\p{L}\p{N}_$]+)\((?!e?s\))/gu;
/** `fix(parser):`, the head of a conventional commit, looks like a call. */
const COMMIT_TYPE = /\b(?:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)\([^()]+\)!?:/gi;
const FILE = /(?<![\w./-])[\w@./-]*\w\.[a-z]{1,6}(?![\w(-])/g;
const FLAG = /(?<![\w-])--[a-z][a-z\d-]*[a-z\d]/g;
const DEFINITION = /^\s*(?:export |async |pub |static )*(?:function\*?|def|fn|func|const|let|var|macro_rules!)\s+(\w+)/;
const MOST_READ = 50;

function callsIn(text: string): string[] {
  return [...text.replace(COMMIT_TYPE, "").matchAll(CALL)].map(([, name = ""]) => name);
}

/** A test's own lines with the helpers that it calls. A neighbour in the same file says nothing for it. */
export function sourceOfTest(text: string, { name }: TestResult): string {
  const leaves = name.split(/ [>›»] |::|\/|\./).map((part) => part.replace(/\[.*|\s\(.*/, "").trim());
  const titles = [name, name.split(/ [>›»] /).at(-1) ?? "", ...leaves.reverse()].filter((title) => title.length > 2);
  const opens = (title: string) => (line: string) =>
    [`"${title}"`, `'${title}'`, `\`${title}\``, ` ${title}(`, ` ${title}[`].some((form) => line.includes(form));
  const body = titles.map((title) => blockOf(text, opens(title))).find(Boolean);
  if (body === undefined) return text;
  const used = identifiersIn(body);
  const depth = indentOf(body);
  const helpers = text.split("\n").filter((line) => {
    // What lies deeper than the test is a neighbour's own variable.
    return used.has(DEFINITION.exec(line)?.[1] ?? "") && !body.includes(line) && indentOf(line) <= depth;
  });
  return [body, ...helpers.slice(0, MOST_READ).map((head) => blockOf(text, (line) => line === head))].join("\n");
}

/** The names from the code that a text is about, without their arguments and owners. An error's class is an outcome. */
export function symbolsIn(text: string): string[] {
  const named = read(text).mentions.flatMap(({ kind, text }) => (kind === "symbol" ? text.replace(/\(.*/, "") : []));
  const names = [...named.map((name) => [...identifiersIn(name)].at(-1) ?? name), ...callsIn(text)];
  return names.filter((name) => !/^[A-Z]\w*(?:Error|Exception)$/.test(name));
}

/** Tells whether evidence is about what its criterion names. */
export class Subjects {
  private changedLines?: string;
  private editedNames?: Set<string>;

  constructor(private readonly versions: Versions) {}

  private linesOf(changes: Change[]): string {
    return changes
      .slice(0, 200)
      .map(({ path }) => lineChanges(this.versions.start, path))
      .flatMap(({ hunks: _, ...lines }) => Object.values(lines).flat())
      .join("\n");
  }

  private diff(): string {
    this.changedLines ??= this.linesOf(this.versions.source);
    return this.changedLines;
  }

  /** The check names none of the changed documents or settings, for which reading is a fair test. */
  readsOnlyCode({ argv }: BoundCheck): boolean {
    const words = argv.join(" ");
    return !this.versions.source.some(({ path }) => !isCode(path) && words.includes(nameOf(path)));
  }

  hasOnlyLostLines(test: TestResult): boolean {
    const [before = [], after = []] = [startingText, presentText].map((textOf) =>
      sourceOfTest(textOf(this.versions.start, test.file ?? ""), test)
        .split("\n")
        .flatMap((line) => line.trim() || []),
    );
    return after.length < before.length && after.every((line) => before.includes(line));
  }

  /** The work changes a line that uses this name, or that lies in its definition. */
  isEdited(name: string): boolean {
    this.editedNames ??= identifiersIn(this.diff());
    return this.editedNames.has(name);
  }

  /**
   * The names from the code that the request has a wish about, and that neither a criterion nor the diff has. Within
   * words that a criterion covers, most names only say where or how, so one counts only if it "should" do something.
   */
  passedOver({ request, criteria }: Claim): string[] {
    const wished = read(request)
      .clauses.filter(isWish)
      .flatMap(({ text, words }) => {
        const isCovered = criteria.some(({ anchor }) => overlaps(anchor, text));
        return words.filter(({ name }, at) => name === "symbol" && (!isCovered || is(words[at + 1], "should")));
      })
      .flatMap(({ text }) => symbolsIn(text));
    const stated = identifiersIn([...criteria.map(({ text }) => text), this.linesOf(this.versions.tests)].join("\n"));
    return [...new Set(wished)].filter((name) => !stated.has(name) && !this.isEdited(name));
  }

  /** The text names something of the changed files that this test calls. */
  isTestOf(text: string, test: TestResult): boolean {
    const { start, source } = this.versions;
    const words = identifiersIn(text);
    const called = callsIn(sourceOfTest(presentText(start, test.file ?? ""), test)).filter((name) => words.has(name));
    const defines = (line: string): boolean => called.includes(DEFINITION.exec(line)?.[1] ?? "");
    return source.slice(0, MOST_READ).some(({ path }) => presentText(start, path).split("\n").some(defines));
  }

  private textsOf(tests: TestResult[], check?: BoundCheck): { own: string; files: string } {
    const textOf = (path: string): string => presentText(this.versions.start, path);
    const given = (check?.argv ?? []).map((word) => posix.join(check?.cwd ?? "", word.replace(/::.*/, "")));
    const known = [...new Set(tests.flatMap(({ file }) => file ?? []))].slice(0, MOST_READ);
    const scripts = given.filter((path) => isCode(path) && !path.startsWith("..") && !known.includes(path));
    // With no word of where its tests are, any that the work changed may be the one.
    const guessed = known.length + scripts.length > 0 ? [] : this.versions.tests.map(({ path }) => path);
    const files = new Map([...known, ...scripts, ...guessed.slice(0, MOST_READ)].map((path) => [path, textOf(path)]));
    const bodies = tests
      .slice(0, 500)
      .map((test) => `${test.name}\n${sourceOfTest(files.get(test.file ?? "") ?? "", test)}`);
    const others = [...files].flatMap(([path, text]) => (known.includes(path) ? [] : [text]));
    const words = check?.argv ?? [];
    return { own: [...words, ...bodies, ...others].join("\n"), files: [...words, ...files].flat().join("\n") };
  }

  /** The evidence's own lines, and the diff. */
  seenIn(tests: TestResult[], check?: BoundCheck): string {
    return `${this.textsOf(tests, check).own}\n${this.diff()}`;
  }

  /** The first function, flag or file that the criterion names, and that neither its evidence nor the diff has. */
  missing(criterion: string, tests: TestResult[], check?: BoundCheck): string | undefined {
    const { start, source, tests: changedTests } = this.versions;
    const { own, files } = this.textsOf(tests, check);
    const seen = `${own}\n${this.diff()}`;
    const [used, lower] = [identifiersIn(seen), seen.toLowerCase()];
    // Code may spell `--dry-run` as `dryRun`, and `--no-color` as `color`.
    const isSpelt = (flag: string): boolean => flag.split(/-+(?:no-)?/).every((word) => lower.includes(word));
    const flag = criterion.match(FLAG)?.find((one) => !isSpelt(one));
    if (flag) return flag;
    const calls = callsIn(criterion);
    const unused = calls.find((name) => !used.has(name));
    if (unused) return `${unused}()`;
    // Beside a function, a file only says where it lives.
    if (calls.length > 0) return undefined;
    const isOneOf = (paths: string[], name: string): boolean => paths.some((path) => `/${path}`.endsWith(`/${name}`));
    const changed = [...source, ...changedTests].map(({ path }) => path);
    return (criterion.match(FILE) ?? []).find((name) => {
      const stem = nameOf(name).replace(/\.\w+$/, "");
      return isCode(name) && !isOneOf(changed, name) && !files.includes(stem) && isOneOf(start.paths(), name);
    });
  }
}
