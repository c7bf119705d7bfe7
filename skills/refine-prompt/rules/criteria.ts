import type { Reading } from "../../../scoring/reading/reading.js";
import { listed, quote, WHOLE } from "../../wording.js";
import { prohibitionCriterion, prohibitionsOf } from "../constraints.js";
import { CRITERIA_RANGE, type Criterion, type RefineMode } from "../schema.js";
import { detailCriteria } from "./details.js";
import { type Action, type ActionKind, type PhrasingContext, phrase } from "./phrasing.js";

/** Work of these kinds is proven by a check that failed before, so that criterion stays while there is room. So does the look before a loss. */
const TESTED: ActionKind[] = ["error", "symptom", "fix", "add", "follow"];
/** Neighbours of these kinds make one check between them. */
const JOINED: ActionKind[] = ["step", "detail", "exclude", "symptom"];
const WEAK_LEADS: ActionKind[] = ["address", "detail", "step", "exclude", "ask"];
const NOT_WISHED: ActionKind[] = ["error", "symptom", "step", "exclude", "address", "ask"];
const LEAST = CRITERIA_RANGE.max.least;
const MOST_QUOTED = 12;

function guardsOf(reading: Reading, mode: RefineMode): Criterion[] {
  const prohibitions = prohibitionsOf(reading);
  const groups = prohibitions.length > 2 || mode === "mini" ? [prohibitions] : prohibitions.map((words) => [words]);
  const safeguards = reading.losses.flatMap(({ quote: act, safeguard }) =>
    safeguard
      ? [{ text: `The safeguard ${quote(safeguard)} is in place before ${quote(act)}.`, anchor: safeguard }]
      : [],
  );
  return [...groups.filter((group) => group.length > 0).map(prohibitionCriterion), ...safeguards];
}

/** One group for each criterion. With more outcomes than room, neighbours share one, so that none is dropped. */
function grouped(actions: Action[], room: number): Action[][] {
  const groups: Action[][] = [];
  for (const action of actions) {
    const last = groups.at(-1);
    const joins = JOINED.includes(action.kind) && !(action.listed && action.kind === "symptom");
    if (joins && last?.[0]?.kind === action.kind) last.push(action);
    else groups.push([action]);
  }
  const size = (group: Action[] = []): number => group.reduce((sum, { words }) => sum + words.length, 0);
  while (groups.length > room) {
    const costs = groups.slice(1).map((group, at) => {
      const isAlike = group[0]?.kind === groups[at]?.[0]?.kind;
      return (size(groups[at]) + size(group)) * (isAlike ? 1 : 2);
    });
    const at = costs.indexOf(Math.min(...costs));
    groups.splice(at, 2, groups.slice(at, at + 2).flat());
  }
  return groups;
}

function outcome(group: Action[], context: PhrasingContext): Criterion[] {
  const [first] = group;
  if (!first) return [];
  if (group.length === 1) return [{ text: phrase(first, context).criteria[0], anchor: first.anchor ?? first.words }];
  const quotes = group.slice(0, MOST_QUOTED).map(({ words }) => quote(words, WHOLE));
  const rest = group.length - quotes.length;
  const said = listed(rest > 0 ? [...quotes, `the ${rest} after those in the prompt`] : quotes);
  const isAlike = group.every(({ kind, object }) => kind === first.kind && !object && kind !== "follow");
  const neutral = group.some(({ kind }) => NOT_WISHED.includes(kind)) ? "address" : "expect";
  const text = phrase(isAlike ? first : { ...first, kind: neutral }, context, said).criteria[0];
  return [{ text, anchor: first.anchor ?? first.words }];
}

/** The user's own outcomes and rules come first; our ways to observe them fill what room is left. */
export function criteriaOf(
  reading: Reading,
  actions: Action[],
  context: PhrasingContext,
  mode: RefineMode,
): Criterion[] {
  const { most } = CRITERIA_RANGE[mode];
  const guards = guardsOf(reading, mode).slice(0, Math.floor(most / 2));
  const room = most - guards.length;
  const outcomes = grouped(actions, room).flatMap((group) => outcome(group, context));

  const tested = actions.find(({ kind }) => kind === "destroy") ?? actions.find(({ kind }) => TESTED.includes(kind));
  const lead =
    tested ??
    actions.find(({ kind }) => !WEAK_LEADS.includes(kind)) ??
    actions.find(({ kind }) => kind === "address") ??
    actions[0];
  const ways = lead
    ? phrase(lead, context)
        .criteria.slice(1)
        .map((text) => ({ text, anchor: lead.anchor ?? lead.words }))
    : [];
  // Where the prompt spells out its own checks, ours would only repeat them.
  const isSpelledOut = outcomes.length >= LEAST;
  const details = isSpelledOut
    ? []
    : detailCriteria(
        reading,
        actions.filter(({ anchor }) => !anchor),
      ).slice(0, LEAST + 1);
  const proof = ways.splice(0, tested && (!isSpelledOut || tested.kind !== "add") ? 1 : 0);
  const wanted = [...outcomes, ...details, ...proof];
  const filled = [...wanted, ...ways.slice(0, Math.max(LEAST - wanted.length - guards.length, 0))];
  return [...filled.slice(0, room), ...guards];
}
