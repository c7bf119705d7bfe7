import type { Reading } from "../../scoring/reading/reading.js";
import { is } from "../../scoring/reading/words.js";
import { capitalised, code, excerpt, listed, verbatim, WHOLE } from "../wording.js";
import type { Criterion } from "./criterion.js";
import { hardRulesOf } from "./rules/hard-rules.js";
import { uncovered } from "./scans.js";
import { assumption, CRITERIA_RANGE, type Reconstruction, type RefineMode } from "./schema.js";

/** A pasted document can name thousands of things. The prompt itself stays the authority on those past this count. */
const MOST = 40;
const NAMED = ["file", "directory", "symbol", "route", "command"];
/** A rule about behaviour that is to stay, which tests can show. */
const KEEPS =
  /^(?:keep|preserve|retain|(?:don['’]?t|do not|never|without) (?:chang|alter|break)).*\b(?:api|behaviou?r|signatures?|interface|compatib\w+|output|functionality|tests)\b|^no breaking/i;

export function prohibitionsOf({ clauses, text }: Reading): string[] {
  const rules = clauses
    .filter(({ role }) => role === "prohibition")
    .map(({ words: [first, second], start, end }) =>
      verbatim(text.slice(second && is(first, "joiner") ? second.start : start, end)),
    );
  return [...new Set(rules)].slice(0, MOST);
}

/** What the prompt names and what it forbids, in its exact words. */
export function constraintsOf(reading: Reading): string[] {
  const names = reading.mentions.filter(
    ({ kind, pasted, prohibited }) => NAMED.includes(kind) && !pasted && !prohibited,
  );
  return [...new Set([...names.slice(0, MOST).map(({ text }) => verbatim(text)), ...prohibitionsOf(reading)])];
}

export function sentence(words: string): string {
  const line = capitalised(excerpt(words, WHOLE));
  return line.endsWith("…") ? line : `${line}${words.endsWith("?") ? "?" : "."}`;
}

/** One criterion for each of the user's rules. */
export function guardsOf(reading: Reading): Criterion[] {
  const rules = hardRulesOf(reading);
  const prohibitions = prohibitionsOf(reading);
  const overlap = (one: string, other: string): boolean => one.includes(other) || other.includes(one);
  const others = rules.map(({ quote }) => quote).filter((words) => !prohibitions.some((each) => overlap(each, words)));
  return [...prohibitions, ...others].slice(0, MOST).map((words): Criterion => {
    const said = { text: sentence(words), anchor: words };
    const { rule } = rules.find(({ quote }) => overlap(words, quote)) ?? {};
    if (rule && (rule.type !== "paths" || rule.whole)) return { ...said, kind: "diff", rule };
    return KEEPS.test(words) ? { ...said, kind: "keep" } : said;
  });
}

/** Gives each constraint that has none a place: prohibitions in a criterion, names under the assumptions. */
export function withConstraintsCovered(
  reconstruction: Reconstruction,
  reading: Reading,
  mode: RefineMode,
): Reconstruction {
  const left = uncovered(reconstruction);
  const guards = guardsOf(reading).filter(({ anchor }) => left.includes(anchor));
  const names = left.filter((words) => !guards.some(({ anchor }) => anchor === words));
  const criteria = [...reconstruction.reconstructed_ac];
  for (const guard of guards) {
    const last = criteria.length < CRITERIA_RANGE[mode].most ? undefined : criteria.pop();
    criteria.push(last ? { text: `${last.text} ${guard.text}`, anchor: last.anchor } : guard);
  }
  const context = `${listed(names.map(code))} ${names.length > 1 ? "are" : "is"} context, to be changed only if the work needs it`;
  // `mini` assumes nothing but the stack.
  const assumed = names.length > 0 && mode === "max" ? [assumption(context)] : [];
  return { ...reconstruction, reconstructed_ac: criteria, assumptions: [...assumed, ...reconstruction.assumptions] };
}
