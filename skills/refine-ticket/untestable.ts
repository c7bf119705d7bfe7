import { weightOf } from "../../scoring/reading/specific-words.js";
import { is, wordsOf } from "../../scoring/reading/words.js";
import { isPlatitude } from "../refine-prompt/scans.js";
import { comparable } from "../wording.js";

const UNFINISHED =
  /^(?:tbd|todo|tbc|n\/a|none|xxx|fixme|\?*|<[^<>]*>|(?:\w+-\d+: )?\[[^[\]]*\])$|\b(?:tbd|needs clarification|to be (?:defined|decided|determined))\b/;
/** A quality with no measure, as the last word on the subject. */
const QUALITY =
  /\b(?:is|are|be|feels?|looks?|seems?|loads?|runs?|works?)(?: (?:much|very|more|really|reasonably))? (?:fast(?:er)?|quick(?:ly|er)?|better|good|great|nicer?|clean(?:er)?|modern|intuitive|easy|easier|simpler?|smooth(?:ly)?|snappy|secure|stable|reliable|scalable|improved|happy|well|properly|correctly)(?: (?:enough|to use))?$/;
/** A figure, a name or a quoted text is something to look for. */
const MEASURE = /\d|[`"“]|\w[./_]\w/;
const LONGEST = 400;

/** Nothing in it could be seen to hold or to fail. */
export function isUntestable(criterion: string): boolean {
  const text = criterion.slice(0, LONGEST);
  const plain = comparable(text);
  if (UNFINISHED.test(plain)) return true;
  // That the suite passes says little, but it can be tested.
  if (MEASURE.test(text) || /\b(?:tests?|lint|build|ci)\b.*\b(?:pass|green|succeed)/.test(plain)) return false;
  return (
    isPlatitude(text) ||
    QUALITY.test(plain) ||
    !wordsOf(text).some((word) => weightOf(word) > 0 || is(word, "create", "edit", "overhaul"))
  );
}
