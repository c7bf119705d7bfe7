import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { code, listed, quote, WHOLE } from "../../wording.js";
import { guardsOf, sentence } from "../constraints.js";
import type { Criterion } from "../criterion.js";
import { evidenceFor, fileToChange } from "./kinds.js";
import type { Outcome } from "./outcomes.js";

/** Each costs a reading of its own. */
const MOST_TYPED = 12;
const MOST_JOINED = 12;

/** An order or a wish is a criterion as it stands. What may tell how things are, not how they should be, is quoted. */
function wording({ purpose, sentences, words, verb }: Outcome): string {
  if (purpose === "wish" || (purpose === "request" && words[0] === verb)) return sentences.map(sentence).join(" ");
  const said = listed(sentences.map((words) => quote(words, WHOLE)));
  return `${purpose === "fault" ? "Fixed: " : purpose === "question" ? "Answered: " : ""}${said}.`;
}

/** With more criteria than room, neighbours share one, so that none is dropped. */
function fitted(criteria: Criterion[], room: number): Criterion[] {
  if (criteria.length <= room) return criteria;
  const edge = (at: number): number => Math.ceil((at * criteria.length) / room);
  return Array.from({ length: room }, (_, at): Criterion => {
    const [first, ...rest] = criteria.slice(edge(at), edge(at + 1)) as [Criterion, ...Criterion[]];
    if (rest.length === 0) return first;
    const more = rest.length > MOST_JOINED ? [`(And the ${rest.length - MOST_JOINED} after those in the prompt.)`] : [];
    const text = [first.text, ...rest.slice(0, MOST_JOINED).map((each) => each.text), ...more].join(" ");
    const isAlike = first.kind && !first.rule && rest.every(({ kind }) => kind === first.kind);
    return { text, anchor: first.anchor, ...(isAlike && { kind: first.kind }) };
  });
}

/** One for each outcome, one for each prohibition and, while there is room, one for the files that have to change. */
export function criteriaOf(
  reading: Reading,
  all: Outcome[],
  type: RequestType,
  most: number,
  missing: string[],
): Criterion[] {
  const every = guardsOf(reading);
  const own = all.filter(({ text }) => !every.some(({ anchor }) => anchor.includes(text)));
  const guards = fitted(every, Math.max(most - own.length, Math.floor(most / 2)));
  const outcomes = own.map(
    (outcome, at): Criterion => ({
      text: wording(outcome),
      anchor: outcome.text,
      ...(at < MOST_TYPED && evidenceFor(outcome, reading, type, own.length === 1)),
    }),
  );
  const files = own.flatMap((outcome, at) => (outcomes[at]?.rule ? [] : (fileToChange(outcome) ?? [])));
  const reach = [...new Set(files)]
    .filter((path) => !missing.some((name) => name.includes(path)))
    .map(
      (path): Criterion => ({
        text: `${code(path)} is changed.`,
        anchor: path,
        kind: "diff",
        rule: { type: "reach", paths: [path] },
      }),
    );
  return [...fitted(outcomes, most - guards.length), ...guards, ...reach].slice(0, most);
}
