import type { Gap, GapKind } from "../../scoring/gaps/gap.js";
import { isPath } from "../../scoring/reading/name-kinds.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { has, is } from "../../scoring/reading/words.js";
import { code, listed, quote } from "../wording.js";
import { type Cited, cite } from "./citation.js";
import type { Mismatch } from "./mismatches.js";
import type { SubmittedDoubt } from "./submission.js";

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
  doubts: SubmittedDoubt[];
  /** The gaps that earlier questions went to. */
  asked: readonly string[];
  mismatches: Mismatch[];
  /** Asked for only when the question can use it, as it costs a walk of the tree. */
  changedFiles(): string[];
}

type Asker = (cited: Cited, input: QuestionInput) => Omit<Question, "gap">;

function invite(first: string, second: string): [Offer, Offer] {
  return [{ label: first }, { label: second }];
}

/** The verbs after which "what to …" is English. */
const PLAIN_VERB =
  /^(?:fix|change|update|improve|remove|delete|add|rename|refactor|test|check|review|move|revert|undo|run|build|optimi[sz]e|explain|document|rewrite|debug)$/i;

/** What the prompt does to its target, where that is plain. A report of trouble wants a fix. */
function verbOf({ clauses, kind }: Reading): string | undefined {
  const verb = clauses.find((clause) => clause.verb)?.verb;
  if (PLAIN_VERB.test(verb?.text ?? "")) return verb?.text.toLowerCase();
  const reportsTrouble = clauses.some(
    ({ role, words }) =>
      role === "symptom" &&
      (has(words, "trouble") || (has(words, "negation") && (words.length <= 4 || has(words, "again")))),
  );
  return is(verb, "repair") || (reportsTrouble && kind === "task") ? "fix" : undefined;
}

function changedFileOr(input: QuestionInput, otherwise: [Offer, Offer], other: string): [Offer, Offer] {
  const [file] = input.changedFiles();
  return file ? [{ label: `${file} (changed, not committed)`, answer: file }, { label: other }] : otherwise;
}

const LOOKS_OFFERS = invite("Name the screen, and what looks wrong on it", "Name a screen or a design to match");
const SAY_OR_PASTE = invite(
  "Say it in a sentence: what, and where",
  "Paste that message, or name a file that holds it",
);

/** What is missing depends on the kind of word that points back. */
function askAboutEarlier({ words, phrase, pointer }: Cited, input: QuestionInput): Omit<Question, "gap"> {
  if (is(pointer, "label", "ordinal")) {
    return {
      question: `What does ${phrase} stand for? The prompt has no list that says.`,
      offers: invite("Say it in a sentence: what, and where", "Paste the list, or name a file that holds it"),
    };
  }
  if (is(pointer, "steer") && input.reading.kind !== "question") {
    const kinds = invite("Say the task in a sentence: what, and where", "Name the plan or to-do file to follow");
    return {
      question: `${words} carries on from earlier work, and does not say which. What is the task?`,
      offers: changedFileOr(input, kinds, "Something else: say the task in a sentence"),
    };
  }
  if (verbOf(input.reading) === "fix") {
    const kinds = invite("Paste the error or the wrong output", "Say what you did, what you saw and what you expected");
    return {
      question: `${words} follows an earlier attempt. What goes wrong, and where?`,
      offers: changedFileOr(input, kinds, "Something else: paste the error, or say what goes wrong"),
    };
  }
  const question = is(pointer, "reply")
    ? `${words} replies to an earlier message. What should be done?`
    : is(pointer, "again")
      ? `${words} leans on what came before. What exactly should be done?`
      : is(pointer, "relative")
        ? `What does ${phrase} refer to? The prompt does not say.`
        : `${words} seems to build on an earlier conversation. What was said or done there?`;
  return { question, offers: SAY_OR_PASTE };
}

function askAboutAttachment({ words, phrase, pointer }: Cited, { reading }: QuestionInput): Omit<Question, "gap"> {
  if (!pointer) {
    return {
      question: `The prompt stops at ${words}. What was meant to follow?`,
      offers: invite("Type or paste the rest", "Name a file that holds it"),
    };
  }
  if (is(pointer, "near") && verbOf(reading) === "fix") {
    return {
      question: `The prompt does not include ${phrase}. What is the message?`,
      offers: invite("Paste the message", "Give the command or the steps that bring it up"),
    };
  }
  return {
    question: `${words} points to something that did not come with the prompt. What does it show?`,
    offers: invite("Paste it as text, or give its path", "Describe the part that matters"),
  };
}

function askAboutTarget({ words, phrase, pointer }: Cited, input: QuestionInput): Omit<Question, "gap"> {
  const { clauses, kind } = input.reading;
  const verb = verbOf(input.reading);
  const second =
    verb === "fix"
      ? "Paste the error, or say what you did and what you saw"
      : kind === "question"
        ? "Paste the code, output or message in question"
        : "Describe it by what it does or shows";
  const other = `Something else: name the file${verb === "fix" ? ", or paste the error" : ", function or screen"}`;
  const offers = changedFileOr(input, invite("Name the file, function or screen", second), other);
  if (!pointer && clauses.some((clause) => has(clause.words, "looks"))) {
    return { question: `Which screen is ${words} about, and what looks wrong on it?`, offers: LOOKS_OFFERS };
  }
  if (!is(pointer, "pronoun", "near", "far") && clauses.some((clause) => is(clause.verb, "create"))) {
    return {
      question: `${words} does not say what it is for. What must it do?`,
      offers: invite(
        "Say who uses it, and the two or three things that it must do",
        "Name a spec or an issue that describes it",
      ),
    };
  }
  const isBare = clauses.length === 1 && (clauses[0]?.words.length ?? 0) <= 3 && verb !== undefined;
  if (isBare || !is(pointer, "pronoun", "near", "far")) {
    const unsure = kind === "question" ? `What is ${words} about?` : `Which part of the project is ${words} about?`;
    return { question: verb ? `The prompt does not name what to ${verb}.` : unsure, offers };
  }
  return { question: `What does ${phrase} refer to${phrase === words ? "" : ` in ${words}`}?`, offers };
}

function askAboutOutcome({ words }: Cited, { reading }: QuestionInput): Omit<Question, "gap"> {
  const named = reading.mentions.find((mention) => isPath(mention.kind) && !mention.prohibited);
  const place = named ? ` in ${code(named.text)}` : "";
  if (verbOf(reading) === "fix") {
    return {
      question: `What goes wrong${place}?`,
      offers: invite("Paste the error or the failing test", "Say what you saw, and what you expected"),
    };
  }
  return {
    question: named
      ? `What should change${place}?`
      : `${words} does not say what the result should be. What do you want to see?`,
    offers: invite("Describe the result, or give the new value", "Say what is wrong with it today"),
  };
}

/** The question for each gap, where no refiner gave one. */
export const ASKERS: Partial<Record<GapKind, Asker>> = {
  "no-request": (_, { reading }) => ({
    question: reading.clauses.some(({ words }) => has(words, "steer") || is(words[0], "reply"))
      ? `${quote(reading.text, 120)} follows an earlier message. What do you want done?`
      : `What do you want done? ${quote(reading.text, 120)} does not say.`,
    offers: invite("A change: say what, and where", "An answer: ask the question"),
  }),
  "no-target": askAboutTarget,
  "no-outcome": askAboutOutcome,
  "earlier-context": askAboutEarlier,
  "missing-attachment": askAboutAttachment,
  "missing-file": ({ words }, { mismatches }) => {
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
  "two-readings": ({ words }) => ({
    question: `${words} can be read in two ways. Which is meant?`,
    offers: invite("Say it in other words", "Give an example of the result"),
  }),
  "several-outcomes": (_, { gaps, reading }) => {
    const outcomes = gaps.find(({ kind }) => kind === "several-outcomes")?.quotes.slice(0, 4) ?? [];
    const jobs = listed(outcomes.map((words) => cite(words, reading).words));
    return {
      question: `${jobs} ${outcomes.length > 1 ? "are" : "holds"} separate jobs. Do they belong in one run?`,
      offers: invite("Yes: say in which order", "No: say which one this run is for"),
    };
  },
  loss: ({ words }) => ({
    question: `${words} cannot be undone. What makes it safe to do?`,
    offers: invite("A backup or a dry run: say which", "Nothing needs keeping: say why"),
  }),
  "open-scope": ({ words }) => ({
    question: `${words} has no set end. What must the first version do?`,
    offers: invite("List the two or three things that it must do", "Name a spec or an issue that describes it"),
  }),
  "no-measure": ({ words }) => ({
    question: `How would you tell that ${words} is done?`,
    offers: invite("Give a figure or a test to meet", "Name what bothers you most today"),
  }),
  "loose-looks": ({ words }) => ({
    question: `What should ${words} change on screen?`,
    offers: LOOKS_OFFERS,
  }),
};
