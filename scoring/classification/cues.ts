import type { Clause, Language, Reading } from "../reading/reading.js";
import { fold } from "../text/fold.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { type Hit, hitsIn } from "./hits.js";
import { type FormSpan, formSpans, titleEndIn } from "./issue-form.js";
import { lexiconLanguage } from "./lexicon-index.js";

export interface CuedClause {
  clause: Clause;
  hits: Hit[];
  /** The words of a place that stands before it as a clause of its own: "in the README, …". */
  place: Hit[];
  /** It asks for knowledge, and for nothing to be done. */
  asks: boolean;
  /** It is the wording of an issue form, not the author's. */
  form: FormSpan["kind"] | undefined;
}

/** A reading with the lexicon's phrases found in it. */
export interface CuedReading {
  reading: Reading;
  folded: string;
  /** Whose lexicon is used beside the English one. */
  language: Language;
  /** Where the title ends, if the text is written like an issue; otherwise 0. */
  titleEnd: number;
  clauses: CuedClause[];
  /** The hits in what the author asks or reports: not in a prohibition or a form's wording. */
  spoken: Hit[];
}

const LONGEST_PLACE = 6;

export function findCues(reading: Reading): CuedReading {
  const folded = fold(reading.text);
  const language = lexiconLanguage(reading, folded);
  const forms = formSpans(folded);
  const titleEnd = forms.length > 0 || reading.language === "en" ? titleEndIn(folded, forms.length > 0) : 0;
  const spoken: Hit[] = [];
  let nextForm = 0;
  let nextPlace: Hit[] = [];
  const clauses = reading.clauses.map((clause): CuedClause => {
    while ((forms[nextForm]?.end ?? Number.POSITIVE_INFINITY) <= clause.start) nextForm++;
    const span = forms[nextForm];
    const hits = hitsIn(clause, folded, language);
    const place = nextPlace;
    nextPlace = isPlace(clause) ? hits : [];
    const form = span && span.start <= clause.start ? span.kind : undefined;
    if (!form && clause.role !== "prohibition") for (const hit of hits) spoken.push(hit);
    return { clause, hits, place, asks: isQuestion(clause, hits), form };
  });
  return { reading, folded, language, titleEnd, clauses, spoken };
}

function isPlace({ role, words }: Clause): boolean {
  return role === "context" && words.length <= LONGEST_PLACE && words[0]?.classes.includes("preposition") === true;
}

/** "Should I use a queue?" orders nothing, but "could you use a queue?" does. */
function isQuestion(clause: Clause, hits: readonly Hit[]): boolean {
  const { role, verb } = clause;
  if (anyTagged(hits, "polite")) return false;
  const opens = hits.some((hit) => isTagged(hit, "advice") || (hit.leads && isTagged(hit, "question")));
  if (endsInQuestionMark(clause)) return opens || !verb;
  return (role === "question" && !verb && opens) || (hits[0]?.leads === true && opensQuestion(hits[0]));
}

/** "Did" may open a report, but "did you" asks even without a question mark. */
function opensQuestion(hit: Hit): boolean {
  return isTagged(hit, "advice") || (isTagged(hit, "question") && !hit.native && hit.text.includes(" "));
}

export function endsInQuestionMark({ text }: Clause): boolean {
  return text.endsWith("?") || text.endsWith("？");
}
