import * as z from "zod";
import { comparable, listed, oneLine, quote } from "../wording.js";
import { linesByClause, opensWith } from "./checks/fidelity.js";
import { DEPENDENT_TAGS, isFromSuite, type Line, SECTIONS } from "./contract.js";
import { grouped } from "./grouped.js";
import { type Job, PASS_NAMES } from "./job.js";
import { PASS_STATUSES } from "./passes.js";
import { parseEntries } from "./xml/entries.js";
import { parseXml } from "./xml/read.js";

export const notesSchema = z.object({
  assumptions: z.array(z.string()),
  omitted_sections: z.array(z.string()),
  follow_ups: z.array(z.string()),
  sources: z.enum(["LOCAL_ONLY", "RATIONALE_OMITTED"]),
  /** A pass has a status once it has run, and a reason if it never will. */
  passes: z.array(
    z.object({
      pass: z.enum(PASS_NAMES),
      status: z.enum(PASS_STATUSES).optional(),
      OMITTED_PASS_REASON: z.string().optional(),
    }),
  ),
  /** Where each clause went, or why it was left out. */
  trace: z.array(
    z.object({ clause: z.string(), text: z.string(), tags: z.array(z.string()), omitted: z.string().optional() }),
  ),
  /** What a revision did. */
  changes: z.array(z.string()),
  /** The checks that still fail, or the error. */
  faults: z.array(z.string()),
  repairs: z.int(),
  refined_by: z.enum(["rules", "agent", "model"]),
  fallback: z.string().optional(),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});
export type Notes = z.infer<typeof notesSchema>;

type RunFacts = Pick<Notes, "faults" | "repairs" | "refined_by" | "fallback" | "tokens"> & {
  stopped?: { pass: string; status: (typeof PASS_STATUSES)[number] };
};

function traceOf({ clauses, overruled, yields }: Job): Notes["trace"] {
  const assembly = yields["xml-prompt-assembler"];
  if (!assembly) return [];
  const linesOf = linesByClause(assembly.lines);
  const reasons = new Map(assembly.omitted.map(({ clause, reason }) => [clause, reason]));
  return [
    ...clauses.map(({ id, text }) => {
      const tags = [...new Set(linesOf(id).map(({ tag }) => tag))];
      return { clause: id, text, tags, omitted: tags.length === 0 ? reasons.get(id) : undefined };
    }),
    ...overruled.map(({ clause, text, reason }) => ({ clause, text, tags: [], omitted: reason })),
  ];
}

/** Every line that is not the user's own is owned up to. */
function assumptionsOf(job: Job, lines: Line[]): string[] {
  const clauses = new Map(job.clauses.map((clause) => [clause.id, clause]));
  const isOwn = (line: Line): boolean =>
    line.from.some((id) => {
      const clause = clauses.get(id);
      return clause && (opensWith(line, clause) || (clause.rule !== undefined && line.text.endsWith(clause.rule)));
    });
  const isDependent = ({ tag }: Line): boolean => DEPENDENT_TAGS.includes(tag);
  const written = lines.filter((line) => !isOwn(line));
  const counts = [...grouped(written.filter(isDependent), ({ tag }) => tag)].map(
    ([tag, own]) => `${own.length} in ${tag}`,
  );
  const conventions = job.clauses.filter((clause) => isFromSuite(clause) && clause.function !== "none").length;
  const origin = ({ text, from }: Line): string =>
    from.some((id) => comparable(clauses.get(id)?.text ?? "").includes(comparable(text)))
      ? "Said again"
      : "Not your words";
  return [
    ...written
      .filter((line) => !isDependent(line))
      .map((line) => `${origin(line)}, in ${line.tag}: ${oneLine(line.text)}`),
    ...(counts.length > 0 ? [`Lines derived from your clauses: ${listed(counts, "and")}.`] : []),
    ...(conventions > 0 ? [`The suite's conventions (${conventions}) hold for this prompt too.`] : []),
  ];
}

function changesOf({ revision, yields }: Job): string[] {
  const assembly = yields["xml-prompt-assembler"];
  if (!assembly || !revision) return [];
  const entries = new Map(parseEntries(revision.xml).map(({ id, text }) => [id, quote(text)]));
  return [
    ...assembly.edits.map(({ entry, text }) =>
      text ? `Changed ${entries.get(entry)} to ${quote(text)}` : `Removed ${entries.get(entry)}`,
    ),
    ...assembly.lines.map(({ tag, text }) => `Added to ${tag}: ${quote(text)}`),
  ];
}

export function notesOf(job: Job, xml: string | null, { stopped, ...facts }: RunFacts): Notes {
  const assembly = job.yields["xml-prompt-assembler"];
  const parsed = xml === null || job.flow === "off" ? undefined : parseXml(xml);
  const present = parsed && "root" in parsed ? parsed.root.children.map(({ name }) => name) : SECTIONS;
  return {
    assumptions: assembly ? [...assembly.assumptions, ...assumptionsOf(job, assembly.lines)] : [],
    omitted_sections: SECTIONS.filter((section) => ![...present, "front_matter", "title", "section"].includes(section)),
    follow_ups: assembly?.follow_ups ?? [],
    sources: job.wants_backing ? "RATIONALE_OMITTED" : "LOCAL_ONLY",
    passes: PASS_NAMES.map((pass) => {
      if (!job.passes.includes(pass)) return { pass, OMITTED_PASS_REASON: job.omitted_because };
      return { pass, status: stopped?.pass === pass ? stopped.status : job.yields[pass] && "PASS" };
    }),
    trace: traceOf(job),
    changes: changesOf(job),
    ...facts,
  };
}

const SHOWN = 12;

function list(title: string, items: readonly string[]): string[] {
  const more = items.length > SHOWN ? [`… and ${items.length - SHOWN} more, under --json`] : [];
  return items.length === 0
    ? []
    : [`${title}:`, ...[...items.slice(0, SHOWN), ...more].map((item) => `- ${oneLine(item)}`)];
}

export function notesText(status: string, flow: string, notes: Notes): string {
  const { omitted_sections: sections, sources, fallback } = notes;
  const skipped = notes.passes.filter((pass) => pass.OMITTED_PASS_REASON !== undefined);
  const omitted = notes.trace.flatMap(({ text, omitted: reason }) => (reason ? `${quote(text, 60)}: ${reason}` : []));
  return [
    "## Notes",
    "",
    `Status: ${status}. Flow: ${flow}. Written by: ${notes.refined_by}${fallback ? ` (the model failed: ${oneLine(fallback)})` : ""}.`,
    ...list("Failed checks", notes.faults),
    ...list("Changes", notes.changes),
    ...list("Assumptions", notes.assumptions),
    ...list("Clauses left out", omitted),
    ...(sections.length > 0 ? [`Sections left out: ${sections.join(", ")}`] : []),
    ...list("Follow-ups", notes.follow_ups),
    ...(skipped[0]
      ? [`OMITTED_PASS_REASON (${skipped.map(({ pass }) => pass).join(", ")}): ${skipped[0].OMITTED_PASS_REASON}`]
      : []),
    `Sources: ${sources}${sources === "RATIONALE_OMITTED" ? " (outside backing was asked for, and nothing is fetched)" : ""}`,
  ].join("\n");
}
