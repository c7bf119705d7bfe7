import { classify, type RequestType } from "../../../scoring/classification/classify.js";
import { isPath } from "../../../scoring/reading/name-kinds.js";
import type { Reading, Word } from "../../../scoring/reading/reading.js";
import { has, is } from "../../../scoring/reading/words.js";
import type { Criterion, DiffRule } from "../criterion.js";
import { type Outcome, wantsOf } from "./outcomes.js";
import type { Statement } from "./statements.js";

const RUNS = /^(?:git|(?:re)?run|execute|restart|check out|cherry-pick|squash|(?:create|make|cut) a(?: new)? branch) /i;
const COMMITS = /^(?:comm?it|push|(?:за)?комм?ит|(?:за)?пуш|コミット|プッシュ)\S*(?! message| notif)(?: |$)/i;
const RESTRUCTURES =
  /^(?:refactor|restructure|reorgani[sz]e|deduplicate|inline|simplify|clean ?up|tidy|rename|extract|split|move)\b/i;
/** These verbs also ask for behaviour: "split the bill", "rename the button", "move the logo". */
const NEEDS_CODE = /^(?:rename|extract|split|move|inline|simplify)\b/i;
const WRITES_TESTS = /^(?:add|write|create) (?:[\w-]+ ){0,3}?(?:tests?|specs?|coverage)\b/i;
const BUMP =
  /^(bump|upgrade|downgrade|pin|update) `?([@\w][\w@./-]*)`?(?: from v?\d[\w.-]*)?(?: to (?:version )?(?:[v^~]?(\d[\w.-]*)|(?:the )?latest(?: version)?))?$/i;
const NO_PACKAGE =
  /^(?:version|dep(?:endencie)?s|packages|node(?:\.?js)?|python|java|go|rust|php|ruby|npm|pnpm|yarn)$/i;
const VISUAL =
  /\b(?:colou?r|font|padding|margin|spacing|align|cent(?:er|re)|bigger|smaller|wider|narrower|darker|lighter|bold|italic|underlin|border|shadow|rounded|\d+px)/i;
const DOCUMENT = /\.(?:mdx?|rst|adoc)$|^(?:readme|changelog|contributing)$/i;

/** A command to run. Many such verbs also ask for code: "format the price", "start the timer on click". */
function isOperation({ purpose, verb, text, words, specificWordCount }: Statement, type: RequestType): boolean {
  if (purpose === "fault" || purpose === "wish") return false;
  if (words[0]?.name === "command" || COMMITS.test(text)) return true;
  if (type !== "quick-task" && specificWordCount > 2) return false;
  const isChore = is(verb, "chore") && (verb === words[0] || verb === words.at(-1));
  const isPlain = !is(verb, "noun", "create") || words.length <= 3;
  const stops = /^(?:do an?|stop|kill|bounce|start) /i.test(text) && specificWordCount <= 3;
  return (RUNS.test(text) || stops || (isChore && isPlain)) && !has(words, "condition", "trouble");
}

function isLoss({ text }: Statement, { losses }: Reading): boolean {
  return losses.slice(0, 12).some(({ quote }) => text.includes(quote));
}

/** All that is asked for is a command, a loss or an answer, so the tree may stay as it is. */
export function leavesNoDiff(reading: Reading, type: RequestType): boolean {
  const { outcomes } = wantsOf(reading, type);
  const leavesNone = (each: Outcome): boolean =>
    each.purpose === "question" || isOperation(each, type) || isLoss(each, reading);
  return outcomes.length > 0 && outcomes.every(leavesNone);
}

/** "bump the timeout to 30" and "update retries to 5" name no package. */
function versionRule({ text, words }: Statement): DiffRule | undefined {
  const [, verb = "", name = "", version] = BUMP.exec(text) ?? [];
  if (!name || NO_PACKAGE.test(name) || words[1]?.name === "file" || is(words[1], "vague", "whole", "pronoun"))
    return undefined;
  const isRelease = /^\d+\.\d+\.\d/.test(version ?? "") || /latest/.test(text);
  return isRelease || (version && /grade/i.test(verb)) ? { type: "version", name, version } : undefined;
}

/**
 * The one file that an order says to change. A fault may show in one file and lie in another, and a file that is
 * tested, copied or followed is only read.
 */
export function fileToChange({ purpose, verb, words, text }: Statement): string | undefined {
  const [file, another] = words.filter(({ name }) => name === "file");
  if (purpose !== "request" || !verb || !file || another) return undefined;
  const path = file.text.replace(/^[`@]+|`$/g, "").replace(/:\d[\d:-]*$/, "");
  // Git's diff shows neither what it ignores nor what lies outside the project.
  if (/^(?:[/~.]|[a-z]:)|[*\\]/i.test(path) || WRITES_TESTS.test(text)) return undefined;
  const between = words.slice(words.indexOf(verb) + 1, words.indexOf(file));
  const before = words.slice(0, words.indexOf(file)).findLast((word) => !is(word, "article"));
  const isObject = before === verb && (is(verb, "revise", "overhaul", "improve") || verb.key === "create");
  const edits = /^(?:add|append|insert|remove|rename|change|set|replace|update)$/.test(verb.key);
  const link = /^(?:add|append|insert)$/.test(verb.key)
    ? /^(?:to|in)$/
    : verb.key === "remove"
      ? /^(?:from|in)$/
      : /^in$/;
  const isReference = (word: Word): boolean =>
    word.inflected ||
    is(word, "condition", "question") ||
    /^(?:as|like|that|which|ones?|link|reference)$/.test(word.key);
  const isPlace =
    edits &&
    link.test(before?.key ?? "") &&
    !between.slice(-4).some(isReference) &&
    !has(between, "trouble", "condition");
  return isObject || isPlace || (is(verb, "repair") && DOCUMENT.test(path) && before?.key === "in") ? path : undefined;
}

function restructures({ text, words }: Statement): boolean {
  const namesCode = words.some(({ name }) => name === "symbol" || isPath(name));
  const addsWork = has(words, "create", "repair", "trouble", "surface") || words.some(({ name }) => name === "route");
  return RESTRUCTURES.test(text) && !addsWork && (namesCode || !NEEDS_CODE.test(text));
}

/** What it takes to show an outcome, where its words say. `isAlone`: the prompt's type is this outcome's too. */
export function evidenceFor(
  outcome: Outcome,
  reading: Reading,
  type: RequestType,
  isAlone: boolean,
): Pick<Criterion, "kind" | "rule"> {
  const { purpose, words, text, verb } = outcome;
  if (purpose === "question" || isOperation(outcome, type) || isLoss(outcome, reading)) return {};
  const version = versionRule(outcome);
  if (version) return { kind: "diff", rule: version };
  const file = fileToChange(outcome);
  if (file && DOCUMENT.test(file))
    return { kind: "diff", rule: { type: "reach", paths: [file.includes(".") ? file : `${file}*`] } };
  if (WRITES_TESTS.test(text)) return {};
  const own = isAlone || purpose !== "request" ? type : classify(text).request_type;
  if (own === "documentation" || own === "research") return {};
  if (has(words, "speed") && (is(verb, "improve") || has(words, "better")) && own !== "feature")
    return { kind: "measure" };
  if (restructures(outcome)) return { kind: "keep" };
  // Nobody is asked to prove a `look`, so the type alone is not enough.
  if (own === "frontend" && (has(words, "looks") || VISUAL.test(text))) return { kind: "look" };
  return (own === "bug-fix" || own === "feature") && (purpose !== "remark" || outcome.listed) ? { kind: "change" } : {};
}
