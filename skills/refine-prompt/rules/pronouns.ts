import { has, is } from "../../../scoring/reading/words.js";
import type { Statement } from "./statements.js";

const LONGEST_NAME = 8;

function isNounPhrase({ words, verb, substance }: Statement): boolean {
  const isSentence = has(words, "auxiliary", "speaker", "negation", "pronoun", "should", "question", "trouble");
  const opensWithNoun = is(words[0], "article") || words[0]?.name !== undefined || words.length <= 3;
  return !verb && !isSentence && opensWithNoun && substance >= 1 && words.length <= LONGEST_NAME;
}

/** "remove it", answered with "the cookie banner", is one request: "remove the cookie banner". */
function joined(order: Statement, answer: Statement, prompt: string): Statement | undefined {
  const pronoun = order.words[1];
  if (order.purpose !== "request" || order.substance >= 1 || order.words[0] !== order.verb) return undefined;
  if (!pronoun || !is(pronoun, "pronoun", "near", "far") || is(order.words[2], "vague")) return undefined;
  const end = order.words.at(-1)?.end;
  const gap = prompt.slice(end, answer.words[0]?.start);
  if (!isNounPhrase(answer) || !/^[.!?]*\n\n$/.test(gap)) return undefined;
  return {
    ...order,
    text: `${order.verb?.text} ${answer.text}${prompt.slice(pronoun.end, end)}`,
    anchor: answer.text,
    words: [...order.words.slice(0, 1), ...answer.words, ...order.words.slice(2)],
    substance: answer.substance,
  };
}

/** Puts the name that a paragraph gives in place of the pronoun in the order before it. */
export function withPronounsResolved(statements: Statement[], prompt: string): Statement[] {
  const resolved: Statement[] = [];
  for (const statement of statements) {
    const order = resolved.at(-1);
    const whole = order && joined(order, statement, prompt);
    if (whole) resolved.pop();
    resolved.push(whole ?? statement);
  }
  return resolved;
}
