import type { ClauseRole, Language, Word } from "./reading.js";
import { drivingVerb, isVerb } from "./verbs.js";
import { lexiconOf } from "./vocabulary.js";
import { has, is } from "./words.js";

interface Sense {
  role: ClauseRole;
  verb?: Word;
}

/** Politeness, filler and the like, which may stand before the body of a clause. */
export function isLeadIn(word: Word | undefined): boolean {
  return is(word, "filler", "asking", "joiner", "aside", "chat", "reply") && !word?.inflected;
}

/** What a clause is for. `marked` tells whether it has a question mark. */
export function senseOf(words: readonly Word[], marked: boolean, language: Language): Sense {
  const start = words.findIndex((word, at) => !isLeadIn(word) && !onlySteers(word, words[at + 1]));
  if (start < 0) return { role: "chat" };
  const body = words.slice(start);
  const polite = has(words.slice(0, start), "asking");

  if (forbids(body, language)) return { role: "prohibition" };
  if (!polite && opensQuestion(body, marked, language)) return { role: "question" };
  const verb = drivingVerb(body, polite, language);
  if (verb) return { role: is(verb, "inspect") && !describesBehaviour(verb, body) ? "question" : "request", verb };
  if (marked && !polite) return { role: "question" };
  if (has(body, "should")) return { role: "expectation" };
  if (has(words, "asking") || isBareCommand(body)) return { role: "request" };
  // The "no" of "no results" has been passed over as a reply.
  const isDenied = has(body, "negation") || is(words[start - 1], "negation");
  return { role: isDenied || has(body, "trouble") ? "symptom" : "context" };
}

/**
 * Some verbs of looking are also what software does. "check the logs" is for the agent, while "check the token before
 * saving", "check for null in parse()" and "show the total on the page" are for the product.
 */
function describesBehaviour(verb: Word, body: readonly Word[]): boolean {
  const object = body.slice(body.indexOf(verb) + 1);
  if (!is(verb, "behaviour") || is(object[0], "question", "condition") || has(object, "speaker")) return false;
  if (is(verb, "display")) return !object.some(isForReader);
  if (has(object, "trouble", "question")) return false;
  return object.some((word, at) => {
    if (/^(?:when|whenever|before|after|unless)$/.test(word.key)) return true;
    return word.key === "in" && object[at + 1]?.text.includes("()") === true;
  });
}

/** What the user would ask to be shown: "the diff", "an example", "what changed". */
export function isForReader(word: Word): boolean {
  if (word.name === "command" || /^(?:me|us)$/.test(word.key)) return true;
  return is(word, "whole", "chore", "question", "pronoun") && !is(word, "condition");
}

/** "retry" steers; "retry failed uploads" asks for something. */
function onlySteers(word: Word, next: Word | undefined): boolean {
  return is(word, "steer") && !word.inflected && (!isVerb(word) || !next || isLeadIn(next));
}

function forbids(body: readonly Word[], language: Language): boolean {
  if (lexiconOf(language).anywhere.includes("forbid")) return has(body, "forbid");
  const [head, next] = body;
  if (!head || head.inflected || !is(head, "forbid")) return false;
  // "no new dependencies" forbids; "no new messages are shown" reports.
  if (head.key.startsWith("no ") && is(head, "negation"))
    return !body.some((word) => is(word, "auxiliary", "trouble") || (is(word, "plain") && word.key !== "or"));
  // "never finished" and "keep getting" report; they do not forbid.
  return !(/^(?:never|keep)$/.test(head.key) && /^(?:get|\w+[^e]ed|\w*[^h]ing)$/i.test(next?.text ?? ""));
}

function opensQuestion(body: readonly Word[], marked: boolean, language: Language): boolean {
  if (lexiconOf(language).anywhere.includes("question")) return has(body, "question");
  const [head, next] = is(body[0], "preposition") && is(body[1], "question") ? body.slice(1) : body;
  if (!is(head, "question", "auxiliary")) return false;
  if (marked) return true;
  // "do the migration" and "did the migration" ask nothing. Nor do "does not work" and "will need", with no subject.
  if (!is(head, "question")) {
    const hasSubject =
      head?.key.includes(" ") || !(is(next, "negation", "trouble") || (isVerb(next) && !is(next, "noun")));
    return hasSubject && !isVerb(head) && !is(head, "negation", "should", "speaker");
  }
  // Nor do "when I save" and "what I need", though "when does" and "what is" do.
  return is(next, "auxiliary") || !(is(head, "condition") || (head?.key === "what" && is(next, "speaker", "asking")));
}

/** "git status" is a request; "npm install went fine" is not. */
function isBareCommand(body: readonly Word[]): boolean {
  return body[0]?.name === "command" && !has(body, "success", "trouble", "negation", "auxiliary");
}
