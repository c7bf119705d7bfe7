import { type Stack, stackName } from "../../resolvers/stack/stack.js";
import { type Assessment, assess } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { missingFromRepository } from "../../scoring/repository-facts.js";
import { comparable, oneLine } from "../wording.js";
import { prohibitionsOf, withConstraintsCovered } from "./constraints.js";
import { gapAssumptions, lossAssumption, unguardedLosses } from "./gap-assumptions.js";
import { findMismatches, type Mismatch, mismatchAssumption, pathMismatches } from "./mismatches.js";
import { refineByRules } from "./rules/reconstruct.js";
import { placeholderFaults, selfReview } from "./scans.js";
import { assumption, type Criterion, isStackAssumption, type Reconstruction, type RefineMode } from "./schema.js";
import { isPath, type Surroundings } from "./surroundings.js";

export interface Request {
  prompt: string;
  /** What the user has added since, scored together with the prompt. */
  answers: string[];
  mode: RefineMode;
}

/** A reconstruction, with the scorer's verdict on it. */
export interface Refinement extends Assessment {
  reconstruction: Reconstruction;
  mismatches: Mismatch[];
  stack: Stack | undefined;
  /** Why the self-review blocks it. */
  faults: string[];
}

const RESEARCH = /\b(?:investigat|research|audit|analy[sz]|review|evaluat|assess|look into|find out|dig into)/i;

/** It wants an answer and no more, whereas research wants findings that can be checked. */
export function isPlainQuestion({ kind, clauses }: Reading): boolean {
  return (
    kind === "question" && !clauses.some(({ role, text }) => role === "question" && RESEARCH.test(text.slice(0, 40)))
  );
}

/** An answer that names a real file takes the place of a missing one, so that the old name stops counting. */
function withCorrectedNames({ prompt, answers }: Request, surroundings: Surroundings): [string, ...string[]] {
  let texts = [prompt];
  for (const answer of answers) {
    const [before, reply] = [read(texts.join("\n\n")), read(answer)];
    const facts = surroundings.facts(before, reply);
    const unknown = missingFromRepository(reply, facts);
    const real = reply.mentions.filter(
      (mention) => isPath(mention) && !mention.prohibited && !unknown.includes(mention),
    );
    for (const [index, { text }] of missingFromRepository(before, facts).slice(0, Math.min(real.length, 5)).entries()) {
      texts = texts.map((earlier) => earlier.split(text).join(real[index]?.text));
    }
    texts.push(answer);
  }
  return texts as [string, ...string[]];
}

function inferredAnchor({ text, anchor }: Criterion, constraints: string[]): string {
  return anchor.trim() || (constraints.find((constraint) => comparable(text).includes(comparable(constraint))) ?? "");
}

/** Mends what is only a matter of form, which is not worth a round trip to whoever wrote it. */
function tidied(
  { goal, constraints, reconstructed_ac, assumptions }: Reconstruction,
  mode: RefineMode,
): Reconstruction {
  const named = constraints.filter((constraint) => comparable(constraint) !== "");
  const lines = assumptions.filter((line) => line.trim()).map((line) => assumption(oneLine(line)));
  return {
    goal: oneLine(goal),
    constraints: named,
    reconstructed_ac: reconstructed_ac.map((criterion) => ({
      text: oneLine(criterion.text),
      anchor: inferredAnchor(criterion, named),
    })),
    assumptions: mode === "mini" ? lines.filter(isStackAssumption) : lines,
  };
}

const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|__tests__)[/._-]|Test\.\w+$/;

/** What a refiner's own words name. A test file among them is one that the work will add. */
function readDraft({ goal, reconstructed_ac, assumptions }: Reconstruction): Reading {
  const reading = read([goal, ...reconstructed_ac.map(({ text }) => text), ...assumptions].join("\n\n"));
  return { ...reading, mentions: reading.mentions.filter(({ text }) => !TEST_FILE.test(text)) };
}

/** Reviews and scores a draft. Without one, the rules write it. */
export function refine(request: Request, surroundings: Surroundings, given?: Reconstruction): Refinement {
  const { mode } = request;
  const [raw, ...answers] = withCorrectedNames(request, surroundings);
  const reading = read([raw, ...answers].join("\n\n"));
  const stack = surroundings.stack(reading);
  const draftReading = given && readDraft(given);
  const facts = surroundings.facts(reading, ...(draftReading ? [draftReading] : []));
  const draft = given && tidied(given, mode);
  // The rules add nothing that the prompt does not say, so their draft has nothing to tell the scorer.
  // A guess costs points in `mini` too, where it is not kept.
  const guesses = given && tidied(given, "max").assumptions;
  const assessment = assess({ raw, answers, ac: draft?.reconstructed_ac, assumptions: guesses }, facts, reading);

  const named = (mismatch: Mismatch): boolean => !reading.text.includes(mismatch.name);
  const mismatches = [
    ...findMismatches(reading, facts, surroundings),
    ...(draftReading ? pathMismatches(draftReading, facts).filter(named) : []),
  ];
  const needsCriteria = assessment.confidence.band !== "low" && !isPlainQuestion(reading);
  // A low prompt is asked about its gaps, so nothing is assumed about them.
  const gaps = assessment.confidence.band === "low" ? [] : assessment.gaps;
  const written = draft ?? refineByRules({ reading, gaps, mode, stack });
  const stackLine = stack ? [assumption(`stack=${stackName(stack)}`)] : [];
  const seen = [
    ...unguardedLosses(reading).map(lossAssumption),
    ...mismatches.map(mismatchAssumption),
    ...(draft ? gapAssumptions(gaps, reading, ["several-outcomes", "loose-looks"]) : []),
  ];
  const whole: Reconstruction = {
    ...written,
    reconstructed_ac: needsCriteria ? written.reconstructed_ac : [],
    assumptions: [
      ...new Set([
        ...(mode === "max" ? seen : []),
        ...written.assumptions.filter((line) => !(stack && isStackAssumption(line))),
        ...stackLine,
      ]),
    ],
  };
  const reconstruction = completed(whole, reading, mode);
  if (!draft) return { ...assessment, reconstruction, mismatches, stack, faults: [] };

  const reviewed = { ...whole, assumptions: [...whole.assumptions, ...draft.assumptions] };
  const faults = needsCriteria ? selfReview(reviewed, reading.text, mode) : placeholderFaults(whole, reading.text);
  return { ...assessment, reconstruction, mismatches, stack, faults };
}

/** A refiner may leave out a name, but never a rule of the user's. */
function completed(reconstruction: Reconstruction, reading: Reading, mode: RefineMode): Reconstruction {
  const kept = reconstruction.constraints.map(comparable);
  const dropped = prohibitionsOf(reading).filter(
    (words) => !kept.some((constraint) => constraint.includes(comparable(words))),
  );
  const restored = { ...reconstruction, constraints: [...reconstruction.constraints, ...dropped] };
  return restored.reconstructed_ac.length > 0 ? withConstraintsCovered(restored, reading, mode) : restored;
}
