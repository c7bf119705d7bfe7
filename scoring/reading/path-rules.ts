import type { PathRuleWord } from "../lexicons/language-pack.js";
import { LANGUAGES } from "../lexicons/languages.js";
import { fold } from "../text/fold.js";
import { PhraseMatcher } from "../text/phrases.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { findPaths, spanOf } from "./names.js";
import type { Clause, Reading, Span } from "./reading.js";
import { tokenize } from "./tokens.js";

/** A rule of the user's that the list of changed files can decide. */
interface PathRule {
  /** The user's words for it. */
  quote: string;
  /** Paths and globs. A bare word counts only where the project has a folder of that name. */
  targets: string[];
  exceptions: string[];
  /** `only`: nothing but the targets may change. `existing`: new files are allowed. */
  bans: "any" | "deletion" | "existing" | "only";
  /** The rule says nothing beyond these paths. */
  whole: boolean;
}

/** A path, a listed phrase, a comma, or a word with no tags. */
interface Term extends Span {
  tags: readonly (PathRuleWord | "path")[];
}

/** "the api" may mean a folder or a behaviour, so a bare word is a folder only when it is called one, or always is one. */
const FOLDER_NAMES = /^(?:migrations|vendor|docs|fixtures|tests?|specs?)$/i;
const ASIDE = /\s[-–—(]|[;:]\s/;
const LONGEST = 400;
const MOST_RULES = 100;

let matcher: PhraseMatcher<PathRuleWord> | undefined;

/**
 * Reads "don't touch migrations/", "leave a.ts alone", "only change src/" and "fix it without touching a.ts", but not
 * "don't change the API in a.ts". For one line, such as a criterion, pass `read(line)`.
 */
export function pathRulesOf({ clauses }: Reading): PathRule[] {
  const rules = new Map<string, PathRule>();
  for (const clause of clauses) {
    if (rules.size === MOST_RULES) break;
    const rule = ruleIn(clause);
    if (rule) rules.set(fold(rule.quote), rule);
  }
  return [...rules.values()];
}

function ruleIn({ text: full, role }: Clause): PathRule | undefined {
  if (role === "question") return undefined;
  const [text = ""] = full.slice(0, LONGEST).split(ASIDE, 1);
  const all = ruleTermsOf(text);
  const reason = all.findIndex((term) => isTagged(term, "reason"));
  const terms = reason > 0 ? all.slice(0, reason) : all;
  // "config.json is not updated" tells of a fault, and forbids nothing.
  if (!anyTagged(terms, "order") && (role === "symptom" || (role !== "request" && anyTagged(terms, "report"))))
    return undefined;
  const attached = terms.findLastIndex((term) => isTagged(term, "attach"));
  const start = terms[attached]?.start ?? 0;
  const rule = ruleOf(terms.slice(Math.max(attached, 0)));
  return rule && { quote: full.slice(start, start + LONGEST), ...rule };
}

/** A rule is too short to tell its language by, so the words of all are looked for. */
function ruleTermsOf(text: string): Term[] {
  matcher ??= new PhraseMatcher(
    Object.values(LANGUAGES).flatMap(({ pathRules }) => Object.entries(pathRules) as [PathRuleWord, string][]),
  );
  const paths = findPaths(text).map((path): Term => ({ ...path, tags: ["path"] }));
  const phrases = matcher.find(fold(blanked(text, paths))).map((match) => ({ ...match, text: "" }));
  const rest = blanked(text, [...paths, ...phrases]);
  const commas = [...rest.matchAll(/[,，、]/g)].map(({ index }): Term => ({ ...spanOf(",", index), tags: ["join"] }));
  const words: Term[] = [];
  for (const { start, end } of tokenize(spanOf(rest, 0))) {
    // "load-tests" is one name.
    const from = rest[start - 1] === "-" && words.at(-1)?.end === start - 1 ? (words.pop() as Term).start : start;
    words.push({ ...spanOf(rest.slice(from, end), from), tags: [] });
  }
  return [...paths, ...phrases, ...commas, ...words].sort((a, b) => a.start - b.start);
}

/** Line breaks and quotation marks go too, since a phrase may be wrapped and a path quoted. */
function blanked(text: string, spans: readonly Span[]): string {
  return spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text.replace(/[\s`"“”]|(?<!\w)'|'(?!\w)/g, " "),
  );
}

function ruleOf(terms: readonly Term[]): Omit<PathRule, "quote"> | undefined {
  const changes = anyTagged(terms, "touch") || anyTagged(terms, "untouched");
  const isBan =
    anyTagged(terms, "untouched") || (anyTagged(terms, "negation") && (changes || anyTagged(terms, "delete")));
  if (isBan === anyTagged(terms, "only")) return undefined;
  const only = ({ targets, whole, allPaths }: Targets): Omit<PathRule, "quote"> | undefined =>
    changes && whole && allPaths && targets.length > 0 ? { targets, exceptions: [], bans: "only", whole } : undefined;
  if (!isBan) return only(targetsIn(terms));

  const at = terms.findIndex((term, index) => index > 0 && isTagged(term, "exception"));
  const { targets, whole } = targetsIn(at < 0 ? terms : terms.slice(0, at));
  const excepted = targetsIn(at < 0 ? [] : terms.slice(at + 1));
  if (!excepted.whole || !excepted.allPaths) return undefined;
  if (targets.length === 0) return whole ? only(excepted) : undefined;
  const bans = !changes ? "deletion" : anyTagged(terms, "existing") ? "existing" : "any";
  return { targets, exceptions: excepted.targets, bans, whole };
}

interface Targets {
  targets: string[];
  whole: boolean;
  /** None is a bare word. */
  allPaths: boolean;
}

/** "a.ts, b.ts or the public API" gives two targets, and is not whole. "the signature in a.ts or b.ts" gives none. */
function targetsIn(terms: readonly Term[]): Targets {
  const parts: Term[][] = [[]];
  for (const term of terms) {
    if (isTagged(term, "join")) parts.push([]);
    else if (isTagged(term, "path") || term.tags.length === 0) parts.at(-1)?.push(term);
  }
  const named: Term[] = [];
  let whole = true;
  for (const part of parts) {
    const isFolder = part.length === 1 && (anyTagged(terms, "folder") || FOLDER_NAMES.test(part[0]?.text ?? ""));
    if (isFolder || part.every((term) => isTagged(term, "path"))) named.push(...part);
    else whole = false;
    if (!whole && anyTagged(part, "path") && !part.every((term) => isTagged(term, "path"))) break;
  }
  return { targets: named.map(({ text }) => text), whole, allPaths: named.every((term) => isTagged(term, "path")) };
}
