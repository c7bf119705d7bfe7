import type { RequestType, Vote } from "./request-type.js";
import { WEIGHT } from "./weights.js";

/** The names by which trackers and commit conventions call each type. */
const DECLARED: [RegExp, RequestType][] = [
  [/^(?:\w+ )?(?:bug|bugfix|fix|hotfix|defect|regression|crash)(?: report)?$/, "bug-fix"],
  [/^(?:\w+ )?(?:feat|feature|enhancement|proposal|rfc|suggestion|idea|story)(?: request| idea)?$/, "feature"],
  [/^(?:refactor|refactoring|perf|cleanup|improvement)$/, "improvement"],
  [/^(?:question|q|support|help|discussion|spike|research)$/, "research"],
  [/^(?:docs?|documentation)(?: \w+){0,2}$/, "documentation"],
  [/^chore$/, "quick-task"],
];

/** `Bug: …`, `[Feature] …` or `fix(cart): …`. */
const TITLE_TAG = /^\s*(?:\[([a-z ]{1,24})\]|([a-z ]{1,24})(?:\([\w ./-]{1,30}\))?!?:)/;
/** A form's field, or its question, with the answer on the same line or the next. */
const TYPE_FIELD =
  /(?:^[#* ]{0,8}(?:issue )?(?:type|kind)\b|\ba \*?bug\*?\?)[*:\s]{1,12}(?:<b>)?([a-z ]{1,24}?)(?:<\/b>)?[*. \r]{0,4}$/m;
const FORM_REACH = 2000;

/** An author who files a request under a type knows it better than its wording tells. */
export function declaredType(folded: string): Vote[] {
  const head = folded.slice(0, FORM_REACH);
  const tag = TITLE_TAG.exec(head);
  for (const name of [tag?.[1] ?? tag?.[2], head.includes("\n") ? TYPE_FIELD.exec(head)?.[1] : undefined]) {
    const type = name && DECLARED.find(([pattern]) => pattern.test(name.trim()))?.[1];
    if (type) return [{ type, weight: WEIGHT.declared, words: [name.trim()] }];
  }
  return [];
}

export interface FormSpan {
  start: number;
  end: number;
  /** A label still tells which form was chosen; a comment speaks of all of them. */
  kind: "label" | "comment";
}

/** Comments and, after the first line, headings, bold questions, quoted replies and the pledges of a checklist. */
const FORM_TEXT =
  /<!--|\n {0,3}(?:#{2,6} |> |\||\*\*[^*\n][^\n]{0,200}[?*]\*[ \r]{0,3}(?=\n)|[-*] \[(?:x\]| \] (?:i|the|there|to) ))/g;

/** Where an issue form's own wording stands, in order. It is the same in every issue, so it asks for nothing. */
export function formSpans(folded: string): FormSpan[] {
  const spans: FormSpan[] = [];
  FORM_TEXT.lastIndex = 0;
  for (let match = FORM_TEXT.exec(folded); match; match = FORM_TEXT.exec(folded)) {
    const [opening] = match;
    const close = folded.indexOf(opening === "<!--" ? "-->" : "\n", match.index + 1);
    if (close < 0 && opening === "<!--") break;
    FORM_TEXT.lastIndex = close < 0 ? folded.length : close;
    spans.push({
      start: match.index,
      end: FORM_TEXT.lastIndex,
      kind: /[#*]/.test(opening) && !opening.includes("[") ? "label" : "comment",
    });
  }
  return spans;
}

const TITLE_LIMIT = 200;

/** A first line that points at what follows, or speaks to someone, opens a message and is no title. */
const SPOKEN = /[.!:$] ?\r?$|[.!$] |\b(?:you|lets|let's|this|these|that|me|we|our|still|now|ok|okay|here|below)\b/;

/** A title is a first line set off by a blank line. Above a form, any such line is one. */
export function titleEndIn(folded: string, hasForm: boolean): number {
  const end = folded.indexOf("\n");
  if (end < 0 || end > TITLE_LIMIT || !/^\n[ \r]*\n/.test(folded.slice(end, end + 6))) return 0;
  return hasForm || !SPOKEN.test(folded.slice(0, end)) ? end : 0;
}
