import { type Stack, stackName } from "../../resolvers/stack/stack.js";
import {
  type Classification,
  type ClassifyOptions,
  classifyReading,
  type RequestType,
} from "../../scoring/classification/classify.js";
import { type Assessment, assess } from "../../scoring/confidence.js";
import { BLOCKING_KINDS, type Settlement } from "../../scoring/doubts.js";
import { findGaps } from "../../scoring/gaps/find-gaps.js";
import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { withCorrectedNames } from "./corrected-names.js";
import type { HardRule } from "./criterion.js";
import { assumedDespite, lossAssumption, unguardedLosses } from "./gap-assumptions.js";
import { completed, mended, renumbered, tidied } from "./mend.js";
import { findMismatches, type Mismatch, mismatchAssumption, pathMismatches } from "./mismatches.js";
import type { RepositoryLookup } from "./repository-lookup.js";
import { hardRulesOf } from "./rules/hard-rules.js";
import { refineByRules } from "./rules/reconstruct.js";
import { faultsOf } from "./scans.js";
import { assumption, isStackAssumption, type Reconstruction, type RefineMode } from "./schema.js";
import type { PlanStep, Submission, SubmittedDoubt } from "./submission.js";

export interface Request {
  prompt: string;
  /** What the user has added since, scored together with the prompt. */
  answers: string[];
  /** Of a ticket: its title and what it expects. The rest is evidence, in which the rules cannot find the request. */
  gist?: string;
  mode: RefineMode;
  classifier?: ClassifyOptions;
  /** The conversation's messages from before the request. */
  earlier?: string[];
  /** What was settled before the latest answer, and need not be again. */
  settled?: Settlement[];
}

/** A reconstruction, with the scorer's verdict on it. */
export interface Refinement extends Assessment {
  reconstruction: Reconstruction;
  doubts: SubmittedDoubt[];
  /** The refiner's word, which outranks the classifier's. */
  type: RequestType | undefined;
  classification: Classification;
  plainQuestion: boolean;
  hardRules: HardRule[];
  /** Empty, or it covers every criterion. */
  plan: PlanStep[];
  mismatches: Mismatch[];
  stack: Stack | undefined;
  /** Why it goes back to its refiner. */
  faults: string[];
}

const RESEARCH = /\b(?:investigat|research|audit|analy[sz]|review|evaluat|assess|look into|find out|dig into)/i;

/** It wants an answer and no more, whereas research wants findings that can be checked. */
function isPlainQuestion({ kind, clauses }: Reading): boolean {
  return (
    kind === "question" && !clauses.some(({ role, text }) => role === "question" && RESEARCH.test(text.slice(0, 40)))
  );
}

const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|__tests__)[/._-]|Test\.\w+$/;

/** What a refiner's own words name. A test file among them is one that the work will add. */
function readDraft({ goal, reconstructed_ac, assumptions }: Reconstruction): Reading {
  const reading = read([goal, ...reconstructed_ac.map(({ text }) => text), ...assumptions].join("\n\n"));
  return { ...reading, mentions: reading.mentions.filter(({ text }) => !TEST_FILE.test(text)) };
}

/** A refiner that gives no criteria, and does not say that it has no doubts, cannot tell what is wanted. */
function doubtsOf(
  { doubts, reconstructed_ac }: Submission,
  reading: Reading,
  answersFrom: number,
): SubmittedDoubt[] | undefined {
  if (doubts || reconstructed_ac.length > 0 || isPlainQuestion(reading)) return doubts;
  const seen = findGaps(reading, answersFrom).flatMap(({ kind, quotes }) =>
    BLOCKING_KINDS.flatMap((blocking) => (blocking === kind ? { kind: blocking, quote: quotes[0] ?? "" } : [])),
  );
  const unsure = seen.length > 0 ? seen : [{ kind: "no-outcome", quote: "" } as const];
  return unsure.map((doubt) => ({ ...doubt, question: "", options: [] }));
}

/** Reviews, mends and scores what a refiner handed in. Without that, the rules write it. */
export function refine(request: Request, repository: RepositoryLookup, given?: Submission): Refinement {
  const { mode, earlier = [] } = request;
  const [raw, ...answers] = withCorrectedNames(request.prompt, request.answers, repository);
  const all = read([raw, ...answers].join("\n\n"));
  const gist = request.gist ? read([request.gist, ...answers].join("\n\n")) : all;
  // A question in a ticket's body does not make the ticket one.
  const reading: Reading = all.kind === "question" && gist.kind !== "question" ? { ...all, kind: "task" } : all;
  const stack = repository.stack(reading);
  const draft = given && tidied(given);
  const draftReading = draft && readDraft(draft);
  const facts = repository.facts(reading, ...(draftReading ? [draftReading] : []));
  const doubts = draft && doubtsOf(draft, reading, raw.length);
  const settled = [...(draft?.settled ?? []), ...(request.settled ?? [])];
  // The rules add nothing that the prompt does not say, so their draft has nothing to tell the scorer.
  const written = { ac: draft?.reconstructed_ac, assumptions: draft?.assumptions };
  const assessment = assess({ raw, answers, ...written, doubts, settled, earlier }, facts, reading);
  const isLow = assessment.confidence.band === "low";

  const isRefinersOwn = (mismatch: Mismatch): boolean => !reading.text.includes(mismatch.name);
  const mismatches = [
    ...findMismatches(reading, facts, repository),
    ...(draftReading ? pathMismatches(draftReading, facts).filter(isRefinersOwn) : []),
  ];
  const classification = classifyReading(reading, request.classifier);
  const type = draft?.type ?? classification.request_type;
  const plainQuestion = isPlainQuestion(reading) && (draft?.type ?? "research") === "research";
  const needsCriteria = !isLow && !plainQuestion;
  // A low prompt is asked about its gaps, so nothing is assumed about them.
  const gaps = isLow ? [] : assessment.gaps;
  const hardRules = hardRulesOf(reading);
  const byRules = (): Reconstruction => refineByRules({ reading, gist, gaps, mode, type });
  const own = draft && mended(draft, reading, hardRules, mode);
  const { goal, constraints, reconstructed_ac, assumptions } = own ?? byRules();
  const assumedByGate = [
    ...unguardedLosses(reading).map(lossAssumption),
    ...mismatches.map(mismatchAssumption),
    ...(draft ? assumedDespite(gaps, doubts ?? [], reading) : []),
  ];
  const criteria = own?.numbers.length === 0 && needsCriteria ? byRules().reconstructed_ac : reconstructed_ac;
  const lines = [
    ...(mode === "max" ? assumedByGate : []),
    ...assumptions.filter((line) => !(stack && isStackAssumption(line))),
    ...(stack ? [assumption(`stack=${stackName(stack)}`)] : []),
  ];
  const whole = {
    goal,
    constraints,
    reconstructed_ac: needsCriteria ? criteria : [],
    assumptions: [...new Set(lines)],
  };
  const reconstruction = completed(whole, reading, mode);

  // What the user will not be shown is not worth sending back.
  const reviewed = draft && { ...draft, ...(!needsCriteria && { reconstructed_ac: [], constraints: [], plan: [] }) };
  return {
    ...assessment,
    reconstruction,
    doubts: doubts ?? [],
    type: draft?.type,
    classification,
    plainQuestion,
    hardRules,
    plan: needsCriteria
      ? renumbered(draft?.plan ?? [], own?.numbers ?? [], reconstruction.reconstructed_ac.length)
      : [],
    mismatches,
    stack,
    faults: reviewed ? faultsOf(reviewed, [request.prompt, reading.text].join("\n\n"), earlier) : [],
  };
}
