import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { quoted } from "../wording.js";
import { type Prompt, pointOf, promptOf, withFunction } from "./placed.js";

type Gap = Yield<"implicit-behavior-surfacer">["gaps"][number];

/** More gaps of one kind than this bury the prompt's own rules. */
const MOST = 3;

function byDefault(kind: Gap["kind"], { id }: Clause, text: string): Gap {
  return { kind, as: "default", text, from: [id] };
}

function followUp(kind: Gap["kind"], { id }: Clause, text: string): Gap {
  return { kind, as: "follow_up", text, from: [id] };
}

function ambiguity({ job, clauses, cues, say }: Prompt): Gap[] {
  if (withFunction(clauses, "ambiguity").length > 0) return [];
  const open = job.yields["philosophy-constraints-classifier"]?.ambiguities ?? [];
  const gaps = open.slice(0, MOST).flatMap(({ clause: id, words }) => {
    const clause = clauses.find((candidate) => candidate.id === id);
    if (!clause) return [];
    const [term, place] = [quoted(words), pointOf(clause, cues)];
    if (!job.run_style) return followUp("ambiguity", clause, `What does ${term} in ${place} mean?`);
    return byDefault(
      "ambiguity",
      clause,
      (job.run_style === "autonomous" ? say.chooseReading : say.askReading)(term, place),
    );
  });
  const [task] = withFunction(clauses, "task", "step");
  if (gaps.length > 0 || !task || job.run_style !== "autonomous" || job.revision) return gaps;
  return [
    followUp(
      "ambiguity",
      task,
      "Nobody can be asked. When something is unclear, should the agent assume and go on, or stop?",
    ),
  ];
}

function newFindings({ clauses, cues }: Prompt): Gap[] {
  const [scope] = withFunction(clauses, "in_scope");
  if (!scope || withFunction(clauses, "new_finding").length > 0) return [];
  return [
    followUp("new_findings", scope, `Should a problem found outside ${pointOf(scope, cues)} be reported or ignored?`),
  ];
}

function autonomy({ job, clauses, cues, say }: Prompt): Gap[] {
  if (job.run_style !== "autonomous") return [];
  const approvals = clauses.filter(({ text }) => cues.has(text, "approval")).slice(0, MOST);
  if (approvals.length > 0)
    return approvals.map((clause) => byDefault("autonomy", clause, say.noApproval(pointOf(clause, cues))));
  return job.losses.slice(0, MOST).flatMap((loss) => {
    const clause = clauses.find(({ text }) => text.includes(loss));
    const question = `${quoted(loss)} cannot be undone, and nobody is watching. Should a backup or a dry run come first?`;
    return clause ? followUp("autonomy", clause, question) : [];
  });
}

function gates({ job, clauses, cues, say }: Prompt): Gap[] {
  const handled = new Set(clauses.filter(({ text }) => cues.has(text, "onFailure")).map(({ phase }) => phase));
  const isOpen = ({ text, phase }: Clause): boolean =>
    !handled.has(phase) && !handled.has(undefined) && !cues.has(text, "approval");
  const isUnbounded = ({ text }: Clause): boolean => cues.has(text, "retry") && !cues.has(text, "count");
  const closed = (gate: Clause): Gap =>
    job.run_style === "autonomous"
      ? byDefault("gates", gate, say.closedGate(pointOf(gate, cues)))
      : followUp("gates", gate, `What should happen if ${pointOf(gate, cues)} cannot be met?`);
  const endless = (retry: Clause): Gap =>
    followUp("gates", retry, `How many attempts does ${pointOf(retry, cues)} allow?`);
  return [
    ...withFunction(clauses, "gate").filter(isOpen).slice(0, MOST).map(closed),
    ...withFunction(clauses, "rule", "step").filter(isUnbounded).slice(0, MOST).map(endless),
  ];
}

function findings({ clauses, cues, say }: Prompt): Gap[] {
  const [task] = withFunction(clauses, "task");
  if (!task || !cues.has(task.text, "searches")) return [];
  const says = (cue: "emptyResult" | "evidence"): boolean => clauses.some(({ text }) => cues.has(text, cue));
  return [
    ...(says("emptyResult") ? [] : [byDefault("empty_output", task, say.nothingFound(pointOf(task, cues)))]),
    ...(says("evidence") ? [] : [followUp("traceability", task, "Should each finding name where it was found?")]),
  ];
}

/** A gap becomes a default only where the prompt leaves one sane way. A real choice is left to its author. */
export function surface(job: Job): Yield<"implicit-behavior-surfacer"> {
  const prompt = promptOf(job);
  return { gaps: [ambiguity, newFindings, autonomy, gates, findings].flatMap((find) => find(prompt)) };
}
