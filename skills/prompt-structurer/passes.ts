import * as z from "zod";
import { clauseIds, lineSchema } from "./contract.js";
import { type Job, PASS_NAMES, type PassName, YIELDS, type Yield } from "./job.js";
import { synthesize } from "./passes/anti-pattern-synthesizer.js";
import { surface } from "./passes/implicit-behavior-surfacer.js";
import { sortRules } from "./passes/philosophy-constraints-classifier.js";
import { buildCriteria } from "./passes/success-criteria-builder.js";
import { assemble } from "./passes/xml-prompt-assembler.js";
import { parseEntries } from "./xml/entries.js";

interface Pass<Name extends PassName> {
  byRules(job: Job): Yield<Name>;
  /** Its instructions, then the references that they rely on. Loaded only for a model or the agent. */
  texts(): Promise<{ default: string }>[];
}

const PASSES: { [Name in PassName]: Pass<Name> } = {
  "semantic-decomposer": {
    // Code has already read each clause, as the flow depends on it.
    byRules: ({ clauses }) => ({
      clauses: clauses.map(({ id, function: own, phase, rule }) => ({ id, function: own, phase, rule })),
    }),
    texts: () => [import("./passes/semantic-decomposer.md")],
  },
  "philosophy-constraints-classifier": {
    byRules: sortRules,
    texts: () => [import("./passes/philosophy-constraints-classifier.md")],
  },
  "implicit-behavior-surfacer": {
    byRules: surface,
    texts: () => [import("./passes/implicit-behavior-surfacer.md")],
  },
  "anti-pattern-synthesizer": {
    byRules: synthesize,
    texts: () => [import("./passes/anti-pattern-synthesizer.md"), import("./references/failure-modes.md")],
  },
  "success-criteria-builder": {
    byRules: buildCriteria,
    texts: () => [import("./passes/success-criteria-builder.md")],
  },
  "xml-prompt-assembler": {
    byRules: assemble,
    texts: () => [import("./passes/xml-prompt-assembler.md"), import("./references/tags.md")],
  },
};

/** The instructions for these passes, and for the form of the reply. */
export async function instructionsOf(...names: PassName[]): Promise<string> {
  const form = names.length > 1 ? import("./references/all-at-once.md") : import("./references/one-pass.md");
  const texts = await Promise.all([
    ...names.flatMap((name) => PASSES[name].texts()),
    import("./references/replies.md"),
    form,
  ]);
  return texts.map((text) => text.default.trim()).join("\n\n");
}

export const PASS_STATUSES = ["PASS", "BLOCKED", "FAIL", "ERROR"] as const;

const reportShape = {
  status: z.enum(PASS_STATUSES),
  question: z.string().optional(),
  options: z.array(z.string()).optional(),
  /** The two clauses that contradict each other. */
  conflict: clauseIds.optional(),
  error: z.string().optional(),
};
/** Lines for the assembler to put after those of its draft, which then need not be typed again. */
const additions = { add: z.array(lineSchema).optional() };
export type Reply = z.infer<z.ZodObject<typeof reportShape & typeof additions>>;

/** A status, and those fields of the pass's yield that are to differ from the draft. */
export function replySchema(name: PassName): z.ZodType<Reply> {
  const fields: object = { ...YIELDS[name].partial().shape, ...(name === "xml-prompt-assembler" && additions) };
  return z
    .strictObject({ ...fields, ...reportShape })
    .refine((reply) => reply.status !== "BLOCKED" || reply.question?.trim(), "BLOCKED needs a question")
    .refine(
      (reply) => reply.status !== "FAIL" || reply.question?.trim() || reply.conflict?.length === 2,
      "FAIL needs a conflict of two clauses, or a question",
    );
}

/** The job once a pass has passed: its draft, with the fields of the reply in their place. */
export function afterPass(name: PassName, job: Job, { add = [], ...reply }: Reply): Job {
  const given = Object.entries(reply).filter(([field, value]) => value !== undefined && field in YIELDS[name].shape);
  const yielded = { ...PASSES[name].byRules(job), ...Object.fromEntries(given) };
  if ("lines" in yielded) {
    const { lines } = yielded;
    // A task for a document that has none opens it, since sections keep their place among the lines.
    const opening = lines.some(({ tag }) => tag === "task") ? [] : add.filter(({ tag }) => tag === "task");
    yielded.lines = [...opening, ...lines, ...add.filter((line) => !opening.includes(line))];
  }
  return { ...job, yields: { ...job.yields, [name]: yielded } };
}

function sharedBrief({ flow, run_style, terms, revision }: Job): object {
  const entries =
    revision &&
    parseEntries(revision.xml).map(({ id, path, text }) => ({ id, in: path.map(({ name }) => name).join("/"), text }));
  return { flow, run_style, terms, change: revision?.change, entries, editable_sections: revision?.sections };
}

/** What a model or the agent is given for a pass. The user's text travels as JSON, so it cannot pose as ours. */
export function briefFor(name: PassName, job: Job, faults: readonly string[]): object {
  const earlier = PASS_NAMES.slice(0, PASS_NAMES.indexOf(name)).map((pass) => [pass, job.yields[pass]]);
  return {
    pass: name,
    ...sharedBrief(job),
    clauses: job.clauses.map(({ id, text, topic }) => ({ id, text, topic })),
    earlier: Object.fromEntries(earlier),
    draft: PASSES[name].byRules(job),
    faults: faults.length > 0 ? faults : undefined,
  };
}

/** The same for all the passes at once. The first and the last draft would only repeat the clauses. */
export function briefForAll(job: Job): object {
  const { yields } = job.passes.reduce((done, name) => afterPass(name, done, { status: "PASS" }), job);
  const edits = job.revision && { edits: job.revision.edits };
  return {
    ...sharedBrief(job),
    clauses: job.clauses.map(({ id, function: own, phase, rule, topic, text }) => ({
      id,
      function: own,
      phase,
      rule,
      topic,
      text,
    })),
    drafts: { ...yields, "semantic-decomposer": undefined, "xml-prompt-assembler": edits },
  };
}
