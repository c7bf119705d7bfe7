import { classifyReading, type RequestType } from "../../../scoring/classification/classify.js";
import type { Gap } from "../../../scoring/gaps/gap.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { excerpt, listed, quote, WHOLE } from "../../wording.js";
import { constraintsOf, sentence } from "../constraints.js";
import { gapAssumptions } from "../gap-assumptions.js";
import { assumption, CRITERIA_RANGE, type Reconstruction, type RefineMode } from "../schema.js";
import { criteriaOf } from "./criteria.js";
import { type Outcome, wantsOf } from "./outcomes.js";
import { MOST_CLAUSES } from "./sentences.js";

interface RulesInput {
  reading: Reading;
  /** The part of it that says what is wanted, where that is known. */
  gist?: Reading;
  gaps: Gap[];
  mode: RefineMode;
  /** By default, the word classifier's. */
  type?: RequestType;
}

const UNREAD = "the prompt is too long to list in full, and what it asks past these criteria counts too";
const MOST_NAMED = 3;

function firstFew(items: string[]): string[] {
  const rest = items.length - MOST_NAMED;
  return rest > 1 ? [...items.slice(0, MOST_NAMED), `${rest} more`] : items;
}

/** An order is a goal as it stands. Anything else is quoted after a verb of ours. */
function goalOf(outcomes: Outcome[], { kind, text }: Reading): string {
  if (kind === "chat") return `Not stated in ${quote(text, 80)}.`;
  const parts = outcomes.map(({ purpose, text, words, specificWordCount, sentences }) => {
    const isOrder = (purpose === "request" || purpose === "wish") && words[0]?.name !== "command";
    const verb = purpose === "fault" ? "fix" : purpose === "question" ? "answer" : "act on";
    const said = isOrder ? excerpt(text, WHOLE) : `${verb} ${quote(text, WHOLE)}`;
    // "remove it", answered with "the cookie banner".
    const named = specificWordCount < 1 && sentences.find((each) => each !== text);
    return named ? `${said} (${excerpt(named)})` : said;
  });
  return sentence(firstFew(parts).join("; ") || `act on ${quote(text, 120)}`);
}

/** A reconstruction from the prompt's own sentences, with no model. */
export function refineByRules({
  reading,
  gist = reading,
  gaps,
  mode,
  type = classifyReading(reading).request_type,
}: RulesInput): Reconstruction {
  const brief = wantsOf(gist, type);
  const says = gist === reading || brief.outcomes.some(({ specificWordCount }) => specificWordCount >= 2);
  const { outcomes, background } = says ? brief : wantsOf(reading, type);
  const missing = gaps.flatMap(({ kind, quotes }) => (kind === "missing-file" ? quotes : []));
  // Said aloud, so that a requirement taken for background can be put right.
  const passedOver = reading.kind === "task" ? firstFew(background.map((words) => quote(words))) : [];
  const assumptions = [
    ...gapAssumptions(gaps, reading),
    ...(reading.clauses.length > MOST_CLAUSES ? [assumption(UNREAD)] : []),
    ...(passedOver.length > 0 ? [assumption(`only background, with no check of its own: ${listed(passedOver)}`)] : []),
  ];
  return {
    goal: goalOf(outcomes, reading),
    constraints: constraintsOf(reading),
    reconstructed_ac: criteriaOf(reading, outcomes, type, CRITERIA_RANGE[mode].most, missing),
    assumptions: mode === "max" ? assumptions : [],
  };
}
