import * as z from "zod";
import { clauseIds } from "./contract.js";
import { type Job, PASS_NAMES, type PassName, YIELDS, type Yield } from "./job.js";
import { synthesize } from "./passes/anti-pattern-synthesizer.js";
import { surface } from "./passes/implicit-behavior-surfacer.js";
import { classify } from "./passes/philosophy-constraints-classifier.js";
import { decompose } from "./passes/semantic-decomposer.js";
import { buildCriteria } from "./passes/success-criteria-builder.js";
import { assemble } from "./passes/xml-prompt-assembler.js";
import { entriesOf } from "./xml/entries.js";
import { parseXml } from "./xml/read.js";

interface Pass<Name extends PassName> {
  byRules(job: Job): Yield<Name>;
  /** Its instructions, then the references that they rely on. Loaded only for a model or the agent. */
  texts(): Promise<{ default: string }>[];
}

export const PASSES: { [Name in PassName]: Pass<Name> } = {
  "semantic-decomposer": {
    byRules: decompose,
    texts: () => [import("./passes/semantic-decomposer.md")],
  },
  "philosophy-constraints-classifier": {
    byRules: classify,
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
    texts: () => [
      import("./passes/xml-prompt-assembler.md"),
      import("./references/tags.md"),
      import("./references/skeleton.md"),
    ],
  },
};

export async function instructionsOf(name: PassName): Promise<string> {
  const texts = await Promise.all([...PASSES[name].texts(), import("./references/replies.md")]);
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
export type Reply = z.infer<z.ZodObject<typeof reportShape>>;

/** A status, and those fields of the pass's yield that are to differ from the draft. */
export function replySchema(name: PassName): z.ZodType<Reply> {
  return z
    .strictObject({ ...YIELDS[name].partial().shape, ...reportShape })
    .refine((reply) => reply.status !== "BLOCKED" || reply.question?.trim(), "BLOCKED needs a question")
    .refine(
      (reply) => reply.status !== "FAIL" || reply.question?.trim() || reply.conflict?.length === 2,
      "FAIL needs a conflict of two clauses, or a question",
    );
}

function entries({ revision }: Job): object[] | undefined {
  const parsed = revision && parseXml(revision.xml);
  if (!revision || !parsed || !("root" in parsed)) return undefined;
  return entriesOf(revision.xml, parsed.root).map(({ id, path, text }) => ({
    id,
    in: path.map(({ name }) => name).join("/"),
    text,
  }));
}

/** What a model or the agent is given for a pass. The user's text travels as JSON, so it cannot pose as ours. */
export function briefFor(name: PassName, job: Job, faults: readonly string[]): object {
  const earlier = PASS_NAMES.slice(0, PASS_NAMES.indexOf(name)).map((pass) => [pass, job.yields[pass]]);
  return {
    pass: name,
    flow: job.flow,
    run_style: job.run_style,
    terms: job.terms,
    clauses: job.clauses.map(({ id, text, topic }) => ({ id, text, topic })),
    change: job.revision?.change,
    entries: entries(job),
    editable_sections: job.revision?.sections,
    earlier: Object.fromEntries(earlier),
    draft: PASSES[name].byRules(job),
    faults: faults.length > 0 ? faults : undefined,
  };
}
