import type { Stack } from "../../../resolvers/stack/stack.js";
import { classifyReading } from "../../../scoring/classification/classify.js";
import type { Gap } from "../../../scoring/gaps/gap.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { code, listed, quote } from "../../wording.js";
import { constraintsOf } from "../constraints.js";
import { gapAssumptions } from "../gap-assumptions.js";
import { assumption, type Reconstruction, type RefineMode } from "../schema.js";
import { wantsOf } from "./actions.js";
import { criteriaOf } from "./criteria.js";
import { goalOf } from "./goal.js";
import { phrase } from "./phrasing.js";
import { MOST_CLAUSES } from "./sentences.js";

export interface RulesInput {
  reading: Reading;
  gaps: Gap[];
  mode: RefineMode;
  stack?: Stack;
}

const UNREAD = "the prompt is too long to list in full, and what it asks past these criteria counts too";
const MOST_BACKGROUND = 3;
const NAMED_RUNNER = /\b(jest|vitest|mocha|pytest|unittest|phpunit|pest|rspec|junit|playwright|cypress) (?:test|spec)/i;
const WORKED_IN = /(?<!\b(?:as|like|described|listed|explained|shown|one|ones) )\b(?:in|inside|en|em|dans) [@`]?$/i;

/** The one file that the prompt says to work in. A file named in any other way may only be there to be read. */
function placeOf({ mentions, text }: Reading): string | undefined {
  const [file, another] = mentions.filter(({ kind, prohibited, pasted }) => kind === "file" && !prohibited && !pasted);
  const isPlace = file && !another && WORKED_IN.test(text.slice(Math.max(file.start - 24, 0), file.start));
  return isPlace ? code(file.text) : undefined;
}

/** Said aloud, so that a requirement taken for background can be put right. */
function backgroundAssumption(sentences: string[]): string[] {
  if (sentences.length === 0) return [];
  const quotes = sentences.slice(0, MOST_BACKGROUND).map((words) => quote(words));
  const rest = sentences.length - quotes.length;
  const said = listed(rest > 0 ? [...quotes, `${rest} more`] : quotes);
  return [assumption(`only background, with no check of its own: ${said}`)];
}

/** A reconstruction from the prompt's own sentences, with no model. */
export function refineByRules({ reading, gaps, mode, stack }: RulesInput): Reconstruction {
  const { actions, background } = wantsOf(reading, classifyReading(reading).request_type);
  const context = { testRunner: NAMED_RUNNER.exec(reading.text)?.[1] ?? stack?.test_runner, place: placeOf(reading) };
  const implied = actions.flatMap((action) => phrase(action, context).implied ?? []).slice(0, 2);
  const assumptions = [
    ...gapAssumptions(gaps, reading),
    ...implied.map(assumption),
    ...(reading.clauses.length > MOST_CLAUSES ? [assumption(UNREAD)] : []),
    ...backgroundAssumption(reading.kind === "task" ? background : []),
  ];
  return {
    goal: goalOf(actions, reading),
    constraints: constraintsOf(reading),
    reconstructed_ac: criteriaOf(reading, actions, context, mode),
    assumptions: mode === "max" ? assumptions : [],
  };
}
