import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { lowerCase } from "../../scoring/text/fold.js";
import { keyWords, shareOf } from "../prompt-structurer/source/key-words.js";
import { prohibitionsOf } from "../refine-prompt/constraints.js";
import { isSecretMark } from "../secrets.js";
import { oneLine, verbatim } from "../wording.js";

/** A version, or a figure with its unit. A bare small number is too often a list's mark. */
const FIGURE = /(?<![\w.])(?:v?\d{1,9}(?:\.\d{1,9}){1,3}|\d{1,9} ?(?:ms|[kmgt]b|px|%|x)|\d{2,9})(?!\w|\.\d)/gi;

/** From here on, an order says how it may be carried out. */
const RESTRICTION = /\b(?:only|without|always|exactly|at most|at least) /i;
const OBLIGATION = /\b(?:must|has to|have to) /i;

/** Each costs a search of the rewrite. A prompt with more is too long for a model to rewrite. */
const MOST_OF_A_KIND = 200;

/** The wording of an English prohibition, as against what it is about. */
const WORDING = new Set(
  `do does don't dont not never no must should shouldn't please avoid without keep keeping leave preserve touch touching
  change changing modify modifying alter edit the a an any it its is are as be unchanged intact alone same and but`.split(
    /\s+/,
  ),
);

function withoutQuotes(text: string): string {
  return oneLine(
    lowerCase(text)
      .replaceAll("‘", "'")
      .replace(/[`"“”]/g, ""),
  );
}

function typedWords(text: string): string[] {
  return withoutQuotes(text).match(/[\p{L}\p{N}_']+/gu) ?? [];
}

function distinct(items: string[]): string[] {
  return [...new Set(items)].slice(0, MOST_OF_A_KIND);
}

function names({ mentions }: Reading): string[] {
  return mentions.flatMap(({ text, pasted, prohibited }) => (pasted || prohibited || isSecretMark(text) ? [] : text));
}

/** What binds without forbidding: "it must be stable", "only the standard library". */
function requirements({ clauses }: Reading): string[] {
  const binding = clauses.flatMap(({ role, text }) => {
    if (role === "prohibition" || role === "question") return [];
    const start = OBLIGATION.test(text) ? 0 : role === "request" ? text.search(RESTRICTION) : -1;
    return start < 0 ? [] : verbatim(text.slice(start));
  });
  return distinct(binding);
}

/** What the user forbids or requires, in their own words. */
export function statedRules(reading: Reading): string[] {
  return [...prohibitionsOf(reading), ...requirements(reading)];
}

function figures({ clauses }: Reading): string[] {
  return clauses.flatMap(({ text }) => text.match(FIGURE) ?? []);
}

/** What a rewrite has to keep: the prohibitions, requirements, names and figures of the user's own prose. */
export function explicitConstraints(reading: Reading): string[] {
  const worded = [...statedRules(reading), ...distinct(names(reading))];
  const held = worded.join("\n");
  return [...worded, ...distinct(figures(reading)).filter((figure) => !held.includes(figure))];
}

/** "Don't touch migrations/" may come back as "Do not modify migrations/", but not as "Update migrations/". */
function isReworded(prohibition: string, forbidding: Set<string>[]): boolean {
  const subject = typedWords(prohibition).filter((word) => !WORDING.has(word));
  return subject.length > 0 && forbidding.some((words) => subject.every((word) => words.has(word)));
}

/** The explicit constraints that `rewritten` no longer holds. */
export function lostConstraints(reading: Reading, rewritten: string): string[] {
  const text = withoutQuotes(rewritten);
  const unlabelled = rewritten.replace(/^ {0,8}(?:[-*] )?(?:[\p{L} ]{1,20}: )?/gmu, "");
  const forbidding = prohibitionsOf(read(unlabelled)).map((clause) => new Set(typedWords(clause)));
  const lostRules = prohibitionsOf(reading).filter(
    (rule) => !text.includes(withoutQuotes(rule)) && !isReworded(rule, forbidding),
  );
  const written = keyWords(rewritten);
  const lostRequirements = requirements(reading).filter((requirement) => {
    const subject = keyWords(requirement.replace(RESTRICTION, "").replace(OBLIGATION, ""));
    return subject.size > 0 && shareOf(subject, written) < 0.5;
  });
  const lostNames = distinct(names(reading)).filter((name) => !text.includes(withoutQuotes(name)));
  const digits = (figure: string): string[] => figure.match(/\d+(?:\.\d+)*/g) ?? [];
  const numbers = new Set(digits(rewritten));
  const lostFigures = distinct(figures(reading)).filter(
    (figure) => !digits(figure).every((number) => numbers.has(number)),
  );
  return [...lostRules, ...lostRequirements, ...lostNames, ...lostFigures];
}
