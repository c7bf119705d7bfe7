import { comparable, quote } from "../wording.js";
import { CRITERIA_RANGE, type Criterion, type Reconstruction, type RefineMode } from "./schema.js";

/** Says nothing about this task, whichever task it is. */
const PLATITUDE = new RegExp(
  [
    "\\b(?:works?|functions?|behaves?|runs?) (?:correctly|properly|well|fine|as (?:expected|intended))$",
    "^(?:it|everything|the (?:code|app|feature|solution|implementation|change|ui|design)) (?:should |must |will )?(?:works?|(?:is|be|looks?) \\w+(?: and \\w+)?)$",
    "\\bno (?:new )?(?:regressions?|bugs?)\\b(?: (?:are|is) introduced)?$",
    "\\bnothing (?:else )?(?:breaks|is broken)$",
    "^(?:all )?(?:the )?(?:existing |other )?tests (?:still |should |continue to )?pass$",
    "\\b(?:best|good) practices?\\b",
    "\\b(?:is|be|are) (?:clean|maintainable|readable|performant|efficient|robust|user-friendly|production-ready|well[- ]\\w+)(?: and [\\w-]+)?$",
    "\\b(?:performance is|is) (?:acceptable|good|fast enough)$",
    "\\blooks? (?:good|nice|great|better|professional)$",
  ].join("|"),
);

/** A bracket right after a name, as in `Promise<number>`, opens a type argument. */
const PLACEHOLDER = /(?<![A-Za-z\d])<[A-Za-z][\w -]{0,40}>|\b(?:TODO|FIXME|XXX|tbd|TBD)\b|\?{3,}/g;

/** Agents like to say what kind of source an anchor is. */
const ANCHOR_LABEL = /^(?:constraint|prompt|assumption): /i;

function covers(words: string, { text, anchor }: Criterion): boolean {
  return comparable(anchor).includes(words) || comparable(text).includes(words);
}

/** The first scan: the constraints that neither anchor a criterion nor stand under Assumptions. */
export function uncovered({ constraints, reconstructed_ac, assumptions }: Reconstruction): string[] {
  return constraints.filter((constraint) => {
    const words = comparable(constraint);
    return (
      !reconstructed_ac.some((criterion) => covers(words, criterion)) &&
      !assumptions.some((line) => comparable(line).includes(words))
    );
  });
}

/** The second scan. A marker that the user's own text has is their subject, not a gap left open. */
export function placeholderFaults(
  { goal, constraints, reconstructed_ac, assumptions }: Reconstruction,
  request: string,
): string[] {
  const written = [goal, ...constraints, ...reconstructed_ac.map(({ text }) => text), ...assumptions].join("\n");
  const own = request.toLowerCase();
  return [...new Set(written.match(PLACEHOLDER))]
    .slice(0, 20)
    .filter((marker) => !own.includes(marker.toLowerCase().replace(/>$/, "")))
    .map((marker) => `${marker} is a placeholder: write the real thing, or state an assumption`);
}

function criterionFault({ text, anchor }: Criterion, sources: string[]): string | undefined {
  const words = comparable(anchor.replace(ANCHOR_LABEL, ""));
  if (comparable(text) === "") return "is empty";
  if (PLATITUDE.test(comparable(text).slice(0, 400))) return "would fit any task: say what can be observed in this one";
  if (words === "") return "has no anchor: give the prompt's words, or the assumption, that it comes from";
  if (sources.some((source) => source.includes(words))) return undefined;
  return `is anchored to ${quote(anchor, 60)}, which is neither in the prompt nor one of the assumptions`;
}

/** Why a reconstruction cannot go on. `mode` is absent for a plain question, which needs no criteria. */
export function selfReview(reconstruction: Reconstruction, request: string, mode: RefineMode | undefined): string[] {
  const { constraints, reconstructed_ac: criteria, assumptions } = reconstruction;
  const ownWords = comparable(request);
  const sources = [ownWords, ...assumptions.map(comparable)];
  const range = mode && CRITERIA_RANGE[mode];
  if (range && (criteria.length < range.least || criteria.length > range.most)) {
    return [
      `give ${range.least} to ${range.most} acceptance criteria, not ${criteria.length}`,
      ...placeholderFaults(reconstruction, request),
    ];
  }
  return [
    ...constraints
      .filter((constraint) => !ownWords.includes(comparable(constraint)))
      .map(
        (constraint) =>
          `constraint ${quote(constraint, 60)} is not in the prompt's exact words: quote it, or make it an assumption`,
      ),
    ...criteria.flatMap((criterion, index) => {
      const fault = criterionFault(criterion, sources);
      return fault ? [`criterion ${index + 1} ${fault}`] : [];
    }),
    ...(mode ? uncovered(reconstruction) : []).map(
      (constraint) => `constraint ${quote(constraint, 60)} anchors no criterion and does not stand under assumptions`,
    ),
    ...placeholderFaults(reconstruction, request),
  ];
}
