import type { Clause, Reading, Word } from "../reading/reading.js";
import { specificWordCountIn, weightOf } from "../reading/specific-words.js";
import { isWork } from "../reading/statements.js";
import { is, isAnyOf } from "../reading/words.js";
import type { Gap } from "./gap.js";
import { POINTER_RULES, type PointerRule, type WordInContext } from "./pointer-rules.js";

/** Words that refer to something which the prompt does not hold. */
interface Pointer extends Gap {
  /** How many specific words the prompt needs in order to stand on its own all the same. */
  specificWordsNeeded: number;
}

const POINTING = POINTER_RULES.flatMap(({ on }) => on);
/** A prompt that stops short needs this many specific words to stand all the same. */
const NEEDED_WHEN_CUT_OFF = 12;
/** Beside a request with this many specific words, the pronouns of small talk do not matter. */
const CLEAR_REQUEST = 2;
/** What a colon introduces starts within this many characters. */
const AFTER_COLON = 12;

/** The pointers in some clauses of a prompt. Each rule counts once. */
export function findPointers(reading: Reading, clauses: readonly Clause[]): Pointer[] {
  const found = new Map<PointerRule, Pointer>();
  for (const context of candidatesIn(reading, clauses)) {
    const rule = POINTER_RULES.find(({ on, when }) => isAnyOf(context.word, on) && (when?.(context) ?? true));
    if (!rule || found.has(rule)) continue;
    const { end } = (rule.quotesNext && context.after) || context.word;
    found.set(rule, {
      kind: rule.gap,
      specificWordsNeeded: rule.specificWordsNeeded,
      quotes: [reading.text.slice(context.word.start, end)],
    });
  }
  const last = clauses.at(-1);
  if (!last || !isCutOff(last, reading.text)) return [...found.values()];
  return [
    { kind: "missing-attachment", specificWordsNeeded: NEEDED_WHEN_CUT_OFF, quotes: [last.text] },
    ...found.values(),
  ];
}

export function specificWordsNeeded(pointers: readonly Pointer[]): number {
  return pointers.reduce((sum, pointer) => sum + pointer.specificWordsNeeded, 0);
}

function* candidatesIn({ text, mentions }: Reading, clauses: readonly Clause[]): Generator<WordInContext> {
  const namesFile = mentions.some(({ kind }) => kind === "file");
  const hasClearRequest = clauses.some(
    (clause) => clause.role === "request" && specificWordCountIn(clause) >= CLEAR_REQUEST,
  );
  // "why does this fail? npm run build"
  const endsInName = clauses.length > 1 && clauses.at(-1)?.words.every(({ name }) => name) === true;
  let antecedent = false;
  for (const clause of clauses) {
    const isSmallTalk = hasClearRequest && !isWork(clause);
    const { words } = clause;
    const first = clause === clauses[0];
    const shown = endsInName || /[:：]\s+\S/.test(text.slice(clause.start, clause.end + AFTER_COLON));
    for (const [at, word] of words.entries()) {
      const [before, after, beyond] = [words[at - 1], words[at + 1], words[at + 2]];
      const noun = beyond && (is(after, "plain", "totality") || beyond.name) ? beyond : after;
      if (isSmallTalk ? is(word, "earlier", "attachment", "reply", "steer", "addressee") : isAnyOf(word, POINTING))
        yield { word, at, before, after, noun, clause, first, antecedent, shown, namesFile };
      antecedent ||= canBeAntecedent(word, before, clause);
    }
  }
}

/** A specific noun, or a verb such as "commit" that brings its own object. */
function canBeAntecedent(word: Word, before: Word | undefined, { verb }: Clause): boolean {
  const isAction = word === verb || (is(word, "edit", "chore") && is(before, "speaker", "addressee", "auxiliary"));
  return weightOf(word) >= 1 && (!isAction || is(word, "topic"));
}

/** The prompt stops where its content should start: "add these:", "start with the". */
function isCutOff({ words, end }: Clause, text: string): boolean {
  const rest = text.slice(end).trim();
  if (rest === ":" || rest === "：") return true;
  const last = words.at(-1);
  return rest === "" && last?.end === end && /^(?:the|an|and|my|your)$/.test(last.key);
}
