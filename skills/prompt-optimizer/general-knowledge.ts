import { isPath } from "../../scoring/reading/name-kinds.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { fold } from "../../scoring/text/fold.js";
import { countWords } from "../../scoring/text/letters.js";
import type { Domain } from "./domains.js";

const MOST_CHARACTERS = 240;
const MOST_WORDS = 16;

/** Points at the user's project, or at something said before. */
const POINTER =
  /\b(?:our|ours|we|us|my|this|that|these|those|it|its|they|them|here|there|you|your|still|again|above|earlier|repo|project|codebase|app)\b/;
const POINTER_ELSEWHERE =
  /(?:^| )(?:est[aeo]s?|es[aeo]s?|nuestr\S+|mis?|aqui|isso|isto|noss\S+|meu|minha|ca|cette?|notre|mon|ici|dies\S*|unser\S*|mein\S*|hier|это\S*|наш\S*|нас|мои|тут|здесь)(?![^ ?!.,])|[这那我]|[こそあ][のれこ]/;
const DEFINITION =
  /^(?:what(?:'?s| is| are| does| was| were)|who|when|define|explain|(?:the )?difference between|que (?:es|significa)|o que (?:e|significa)|c'est quoi|was (?:ist|bedeutet)|что такое)(?![a-z])|什么是|是什么|区别|とは|違い/;
/** Done in the reply itself, with no project in sight. */
const ERRAND =
  /^(?:please |can you |could you )?(?:(?:convert|calculate|compute) -?[\d$€£]|(?:write|tell|give|compose|suggest)(?: me)? (?:a|an|some|another) (?:\w+ )?(?:haiku|poem|limerick|joke|story|riddle|synonym|antonym|rhyme|fact|quote)s?\b)/;
const WORKS_ON_ITS_OWN_TEXT =
  /^(?:please |can you |could you )?(?:format|reformat|prettify|minify|summari[sz]e|translate|proofread|rephrase|reword|spell-?check|sort|decode|encode|convert)\b[^:\n]{0,60}(?:: *\S| ["'“])/;

/** A one-liner that any assistant answers without the project. A hard request put as a question is not one. */
export function isGeneralKnowledge({ text, kind, mentions }: Reading, domains: readonly Domain[]): boolean {
  if (text.length > MOST_CHARACTERS) return false;
  const line = fold(text.trim()).replace(/^[¿¡]/, "");
  if (line.includes("\n") || mentions.some((mention) => isPath(mention.kind))) return false;
  if (ERRAND.test(line) || ((kind !== "task" || domains.length === 0) && WORKS_ON_ITS_OWN_TEXT.test(line))) return true;
  if (kind !== "question" || countWords(line, 0, line.length) > MOST_WORDS) return false;
  if (POINTER.test(line) || POINTER_ELSEWHERE.test(line)) return false;
  return domains.length === 0
    ? /^how (?:do|to|can|many|much)\b/.test(line) || DEFINITION.test(line)
    : DEFINITION.test(line);
}
