import { quotedFrom } from "../../scoring/doubts.js";
import { comparable, quote } from "../wording.js";
import type { Criterion } from "./criterion.js";
import type { Reconstruction } from "./schema.js";
import type { Submission } from "./submission.js";

const GATE =
  "(?:all )?(?:the )?(?:existing |whole |full )?(?:tests|(?:test )?suite|lint(?:er)?|type[ -]?check|types|build)";

/** Says nothing about this task, whichever task it is. */
const PLATITUDE = new RegExp(
  [
    "\\b(?:works?|functions?|behaves?|runs?) (?:correctly|properly|well|fine|as (?:expected|intended))$",
    "^(?:it|everything|the (?:code|app|feature|solution|implementation|change|ui|design)) (?:should |must |will )?(?:works?|(?:is|be|looks?) \\w+(?: and \\w+)?)$",
    "\\bno (?:new )?(?:regressions?|bugs?)\\b(?: (?:are|is) introduced)?$",
    "\\bnothing (?:else )?(?:breaks|is broken)$",
    "^(?:all )?(?:the )?(?:existing |other )?tests (?:still |should |continue to )?pass$",
    // Every run is held to its gates. Without "still", to make one pass may be the task.
    `^${GATE}(?:,? (?:and )?${GATE})* (?:still pass(?:es)?|continues? to pass|stays? green)$`,
    "\\b(?:best|good) practices?\\b",
    "\\b(?:is|be|are) (?:clean|maintainable|readable|performant|efficient|robust|user-friendly|production-ready|well[- ]\\w+)(?: and [\\w-]+)?$",
    "\\b(?:performance is|is) (?:acceptable|good|fast enough)$",
    "\\blooks? (?:good|nice|great|better|professional)$",
  ].join("|"),
);

/** A bracket right after a name, as in `Promise<number>`, opens a type argument. */
const PLACEHOLDER = /(?<![A-Za-z\d])<[A-Za-z][\w -]{0,40}>|\b(?:TODO|FIXME|XXX|tbd|TBD)\b|\?{3,}/g;

export function isPlatitude(criterion: string): boolean {
  const plain = comparable(criterion);
  return plain === "" || PLATITUDE.test(plain.slice(0, 400));
}

function covers(words: string, { text, anchor }: Criterion): boolean {
  return comparable(anchor).includes(words) || comparable(text).includes(words);
}

/** The constraints that neither anchor a criterion nor stand under Assumptions. */
export function uncovered({ constraints, reconstructed_ac, assumptions }: Reconstruction): string[] {
  return constraints.filter((constraint) => {
    const words = comparable(constraint);
    return (
      !reconstructed_ac.some((criterion) => covers(words, criterion)) &&
      !assumptions.some((line) => comparable(line).includes(words))
    );
  });
}

/** A marker that the user's own text has is their subject, not a gap left open. */
function placeholdersIn(written: string, request: string): string[] {
  const own = request.toLowerCase();
  return [...new Set(written.match(PLACEHOLDER))]
    .slice(0, 20)
    .filter((marker) => !own.includes(marker.toLowerCase().replace(/>$/, "")));
}

/** What cannot be mended without the refiner: quotes that nobody said, and placeholders. */
export function faultsOf(draft: Submission, request: string, earlier: readonly string[]): string[] {
  const { goal, doubts = [], settled, constraints, reconstructed_ac: criteria, assumptions, plan } = draft;
  const inRequest = quotedFrom(request);
  const wasSaid = quotedFrom(request, ...earlier);
  const isAssumed = quotedFrom(...assumptions);
  const written = [goal, ...constraints, ...criteria.map(({ text }) => text), ...assumptions];
  return [
    ...doubts
      .filter((doubt) => doubt.quote && !inRequest(doubt.quote))
      .map((doubt) => `the doubt's quote ${quote(doubt.quote, 60)} is not in the prompt's exact words`),
    // Doubts stand in for the leads, so that what was settled no longer matters.
    ...(doubts.length > 0 ? [] : settled)
      .filter(({ by }) => !wasSaid(by))
      .map(
        ({ by }) =>
          `settled by ${quote(by, 60)}, which is neither in the prompt nor in an earlier message that workgate can read: quote exactly, or leave it out and write \`assumes: target=…\` for the user to confirm`,
      ),
    ...constraints
      .filter((constraint) => !wasSaid(constraint))
      .map(
        (words) =>
          `constraint ${quote(words, 60)} is not in the prompt's exact words: quote it, or make it an assumption`,
      ),
    ...criteria.flatMap(({ anchor }, index) =>
      anchor === "" || wasSaid(anchor) || isAssumed(anchor)
        ? []
        : `criterion ${index + 1} is anchored to ${quote(anchor, 60)}, which is neither in the prompt nor one of the assumptions: quote the prompt's words that lead to it, such as the name of the file that it comes from`,
    ),
    ...placeholdersIn([...written, ...plan.map(({ step }) => step)].join("\n"), request).map(
      (marker) => `${marker} is a placeholder: write the real thing, or state an assumption`,
    ),
  ];
}
