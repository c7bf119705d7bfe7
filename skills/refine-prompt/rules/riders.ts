import type { Word } from "../../../scoring/reading/reading.js";
import { specificWordCount } from "../../../scoring/reading/specific-words.js";
import { has, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../../wording.js";
import type { Statement } from "./statements.js";

const COMMA = /^(?:[%"”’]?, |[”」]?，)$/;

function betweenCommas(words: Word[], prompt: string): Word[][] {
  const parts: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    const gap = prompt.slice(words[at - 1]?.end ?? word.start, word.start);
    if (COMMA.test(gap)) parts.push([]);
    parts.at(-1)?.push(word);
  }
  return parts;
}

/** A reason or a remark has a subject and a verb of its own: "…, the disk is full". */
function isRemark(part: Word[]): boolean {
  if (part[0]?.key === "only") return false;
  const reports = part.slice(1).some((word) => word.inflected && is(word, "plain", "asking") && /s$/.test(word.text));
  const opensRemark = is(part[0], "article", "preposition", "condition", "means", "question", "near", "far");
  const complains = has(part, "trouble") && !is(part[0], "edit");
  return reports || opensRemark || complains || has(part, "auxiliary", "speaker", "addressee", "pronoun", "chat");
}

/** The short requirements that follow a request after a comma: "…, newest first, 20 per page". */
export function ridersOf({ words, verb, anchor }: Statement, prompt: string): string[] {
  const [first = [], ...others] = betweenCommas(words, prompt);
  const rest = others.map((part) => (part.length > 3 && is(part[0], "joiner") ? part.slice(1) : part));
  const isList = rest.some(
    (part) => part.length < 2 || (part.length <= 4 && part.some((word) => is(word, "joiner") || word.key === "or")),
  );
  const hasBrackets = /[(（]/.test(prompt.slice(words[0]?.start, words.at(-1)?.end));
  if (anchor || isList || hasBrackets || (verb && !first.includes(verb)) || is(first[0], "condition", "preposition"))
    return [];
  return rest
    .filter((part) => !isRemark(part) && specificWordCount(part) > 0)
    .map((part) => {
      const end = part.at(-1)?.end ?? 0;
      return verbatim(prompt.slice(part[0]?.start, end + (/[%"”」]/.test(prompt.charAt(end)) ? 1 : 0)));
    });
}
