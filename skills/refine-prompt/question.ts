import type { Gap, GapKind } from "../../scoring/gaps.js";
import type { Reading } from "../../scoring/reading/reading.js";
import type { Mismatch } from "./mismatches.js";
import { inContext, quote } from "./wording.js";

/** One way to fill a gap. With `answer`, choosing it says those words; without, it invites the user's own. */
export interface Offer {
  label: string;
  answer?: string;
}

export interface Question {
  gap: GapKind;
  question: string;
  offers: [Offer, Offer];
}

export interface QuestionInput {
  reading: Reading;
  gaps: Gap[];
  /** The gaps that earlier questions went to. */
  asked: readonly string[];
  mismatches: Mismatch[];
  /** Asked for only when the question can use it, as it costs a walk of the tree. */
  changedFiles(): string[];
}

type Asker = (words: string, input: QuestionInput) => Omit<Question, "gap">;

function invite(first: string, second: string): [Offer, Offer] {
  return [{ label: first }, { label: second }];
}

/** The verbs after which "what to …" is English. */
const PLAIN_VERB =
  /^(?:fix|change|update|improve|remove|delete|add|rename|refactor|test|check|review|move|revert|undo|run|build|optimi[sz]e|explain|document|rewrite|debug)$/i;

function verbOf({ clauses, kind }: Reading): string {
  const verb = clauses.find((clause) => clause.verb)?.verb?.text.toLowerCase() ?? "";
  if (PLAIN_VERB.test(verb)) return verb;
  if (clauses.some(({ role }) => role === "symptom")) return "fix";
  return kind === "question" ? "look at" : "change";
}

function changedFileOr(input: QuestionInput, otherwise: [Offer, Offer], other: string): [Offer, Offer] {
  const [file] = input.changedFiles();
  return file ? [{ label: `${file} (changed, not committed)`, answer: file }, { label: other }] : otherwise;
}

const ASKERS: Partial<Record<GapKind, Asker>> = {
  "no-request": (_, { reading }) => ({
    question: `${quote(reading.text, 60)} asks for nothing yet. What do you want done?`,
    offers: invite("A change: say what, and where", "An answer: ask the question"),
  }),
  "no-target": (_, input) => {
    const verb = verbOf(input.reading);
    const second =
      verb === "fix" ? "Paste the error, or say what you did and what you saw" : "Describe it by what it does or shows";
    const other = `Something else: name the file${verb === "fix" ? ", or paste the error" : ", function or screen"}`;
    return {
      question: `The prompt does not name what to ${verb}.`,
      offers: changedFileOr(input, invite("Name the file, function or screen", second), other),
    };
  },
  "no-outcome": (_, { reading }) =>
    verbOf(reading) === "fix"
      ? {
          question: "What goes wrong?",
          offers: invite("Paste the error or the failing test", "Say what you saw, and what you expected"),
        }
      : {
          question: `What should be different after ${quote(reading.clauses[0]?.text ?? reading.text, 60)}?`,
          offers: invite(
            "Something is wrong today: say what you see",
            "Something should be added or changed: describe the result",
          ),
        },
  "earlier-context": (words, input) => ({
    question: `${words} leans on something earlier, which this run has not seen. What is it?`,
    offers:
      verbOf(input.reading) === "fix"
        ? changedFileOr(
            input,
            invite("Paste the error", "Say what goes wrong, and where"),
            "Something else: paste the error, or say what goes wrong",
          )
        : invite("Say it in a sentence: what, and where", "Paste the earlier message, or name a file that holds it"),
  }),
  "missing-attachment": (words) => ({
    question: `${words} points to something that is not attached. What does it show?`,
    offers: invite("Paste it as text, or give its path", "Describe the part that matters"),
  }),
  "missing-file": (words, { mismatches }) => {
    const { name, likely = [], nearest = [] } = mismatches.find(({ kind }) => kind === "path") ?? {};
    const [best] = likely.length > 0 ? likely : nearest;
    const other = { label: "Another file: give its path" };
    return {
      question: `${name ?? words} is not in the repository. Which file is meant?`,
      offers: best
        ? [{ label: `${best} (the nearest name)`, answer: best }, other]
        : [other, { label: "A new file: say what it should hold" }],
    };
  },
  "open-scope": (words) => ({
    question: `${words} has no set end. What must the first version do?`,
    offers: invite("List the two or three things that it must do", "Name a spec or an issue that describes it"),
  }),
  "no-measure": (words) => ({
    question: `How would you tell that ${words} is done?`,
    offers: invite("Give a figure or a test to meet", "Name what bothers you most today"),
  }),
  "loose-looks": (words) => ({
    question: `What should ${words} change on screen?`,
    offers: invite("Name the screen, and what looks wrong on it", "Name a screen or a design to match"),
  }),
};

/** Every low prompt can be asked these, whichever gaps the scorer named. */
const ALWAYS_OPEN: GapKind[] = ["no-target", "no-outcome"];

/** The question for the gap that matters most among those not yet asked, if one is left. */
export function nextQuestion(input: QuestionInput): Question | undefined {
  const candidates = [...input.gaps, ...ALWAYS_OPEN.map((kind) => ({ kind, quotes: [] }))];
  for (const { kind, quotes } of candidates) {
    const ask = input.asked.includes(kind) ? undefined : ASKERS[kind];
    if (ask) return { gap: kind, ...ask(quote(inContext(quotes[0], input.reading), 70), input) };
  }
  return undefined;
}
