import { pathRulesOf } from "../../../scoring/reading/path-rules.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import type { DiffRule, HardRule } from "../criterion.js";

const NEVER = "(?:don['’]?t|do not|never|without|avoid)";
const ADDING = "(?: (?:add|install|introduc|pull|bring)\\w*(?: in)?)?";
const NEW = "(?: (?:any|a|new|extra|additional|more|external|third.party|npm)){0,3}";
const PACKAGES = "(?:dep(?:endenc(?:y|ies)|s)|packages?|librar(?:y|ies)|libs)";
const ONLY = "^only (?:change|touch|edit) (?:the )?";
/** Each ends its clause: "no new dependencies except zod" is for a person to judge. */
const WHOLE_DIFF: [string, DiffRule][] = [
  [
    `\\b(?:${NEVER}${ADDING}${NEW}|(?:no|with no)(?= new| extra| additional)${NEW}) ${PACKAGES}$`,
    { type: "no-new-dependency" },
  ],
  [`^tests? only$|${ONLY}test(?:s| files)$`, { type: "files", allowed: "tests" }],
  [`^doc(?:s|umentation) only$|${ONLY}documentation$`, { type: "files", allowed: "documents" }],
];
const NO_EDITS = `\\b${NEVER} (?:chang|edit|modify|touch)\\w* (?:anything|any files?)$`;
/** Every form above has one of these, and takes milliseconds to compile. */
const CUE = /dep|package|lib|only|any/i;
const MOST_CLAUSES = 300;

/** The user's rules that the diff alone can decide, in their own words. */
export function hardRulesOf(reading: Reading): HardRule[] {
  // Beside an order, "don't change anything" means anything else.
  const none: [string, DiffRule][] =
    reading.kind === "question" ? [[NO_EDITS, { type: "files", allowed: "none" }]] : [];
  const forms = [...WHOLE_DIFF, ...none].map(([source, rule]) => ({ pattern: new RegExp(source, "i"), rule }));
  const said = reading.clauses.slice(0, MOST_CLAUSES).filter(({ role }) => role !== "question" && role !== "symptom");
  const rules = said
    .filter(({ text }) => CUE.test(text))
    .flatMap(({ text }) =>
      forms.flatMap(({ pattern, rule }) => {
        const quote = pattern.exec(text.slice(-200))?.[0];
        return quote ? [{ quote, rule }] : [];
      }),
    );
  const paths = pathRulesOf(reading).map(
    ({ quote, ...rule }): HardRule => ({ quote, rule: { type: "paths", ...rule } }),
  );
  return [...new Map([...paths, ...rules].map((each) => [each.quote, each])).values()];
}
