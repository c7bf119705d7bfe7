import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { type Cues, cuesFor } from "../source/cues.js";
import { quoted } from "../wording.js";
import { placedClauses, withFunction } from "./placed.js";

type Gap = Yield<"implicit-behavior-surfacer">["gaps"][number];

interface Prompt {
  job: Job;
  clauses: Clause[];
  cues: Cues;
  isUnattended: boolean;
}

/** More gaps of one kind than this bury the prompt's own rules. */
const MOST = 3;

function gap(kind: Gap["kind"], as: Gap["as"], { id }: Clause, text: string): Gap {
  return { kind, as, text, from: [id] };
}

function ambiguity({ job, clauses, isUnattended }: Prompt): Gap[] {
  if (withFunction(clauses, "ambiguity").length > 0) return [];
  const open = job.yields["philosophy-constraints-classifier"]?.ambiguities ?? [];
  return open.slice(0, MOST).flatMap(({ clause: id, words }) => {
    const clause = clauses.find((candidate) => candidate.id === id);
    if (!clause) return [];
    const subject = `${quoted(words)} in ${quoted(clause.text, 80)}`;
    return isUnattended
      ? gap(
          "ambiguity",
          "default",
          clause,
          `${subject} is not defined: choose a reading, and say which in your report.`,
        )
      : gap("ambiguity", "follow_up", clause, `What does ${subject} mean?`);
  });
}

function newFindings({ clauses }: Prompt): Gap[] {
  const [scope] = withFunction(clauses, "in_scope");
  if (!scope || withFunction(clauses, "new_finding").length > 0) return [];
  return [
    gap(
      "new_findings",
      "follow_up",
      scope,
      `Should a problem found outside ${quoted(scope.text, 80)} be reported or ignored?`,
    ),
  ];
}

function autonomy({ job, clauses, cues, isUnattended }: Prompt): Gap[] {
  if (!isUnattended) return [];
  const approvals = clauses.filter(({ text }) => cues.has(text, "approval")).slice(0, MOST);
  const losses = job.losses.slice(0, MOST).flatMap((loss) => {
    const clause = clauses.find(({ text }) => text.includes(loss));
    return clause && approvals.length === 0
      ? gap(
          "autonomy",
          "follow_up",
          clause,
          `${quoted(loss, 80)} cannot be undone, and nobody is watching. Should a backup or a dry run come first?`,
        )
      : [];
  });
  const stop = (clause: Clause): Gap =>
    gap(
      "autonomy",
      "default",
      clause,
      `Where ${quoted(clause.text, 100)} applies, no reply will come during the run: leave that part undone, and report what awaits approval.`,
    );
  return [...approvals.map(stop), ...losses];
}

function gates({ clauses, cues, isUnattended }: Prompt): Gap[] {
  const handled = new Set(clauses.filter(({ text }) => cues.has(text, "onFailure")).map(({ phase }) => phase));
  const open = withFunction(clauses, "gate").filter(
    ({ text, phase }) => !handled.has(phase) && !handled.has(undefined) && !cues.has(text, "approval"),
  );
  const unbounded = withFunction(clauses, "rule", "step").filter(
    ({ text }) => cues.has(text, "retry") && !/\d|once|twice|two|three|four|five/i.test(text),
  );
  return [
    ...open
      .slice(0, MOST)
      .map((gate) =>
        isUnattended
          ? gap(
              "gates",
              "default",
              gate,
              `If you cannot meet ${quoted(gate.text, 100)}, end the run there and report why.`,
            )
          : gap("gates", "follow_up", gate, `What should happen if ${quoted(gate.text, 80)} cannot be met?`),
      ),
    ...unbounded
      .slice(0, MOST)
      .map((retry) => gap("gates", "follow_up", retry, `How many attempts does ${quoted(retry.text, 80)} allow?`)),
  ];
}

function findings({ clauses, cues }: Prompt): Gap[] {
  const search = withFunction(clauses, "task").find(({ text }) => cues.has(text.slice(0, 24), "searches"));
  if (!search) return [];
  const says = (cue: "emptyResult" | "evidence"): boolean => clauses.some(({ text }) => cues.has(text, cue));
  return [
    ...(says("emptyResult")
      ? []
      : [
          gap(
            "empty_output",
            "default",
            search,
            `If ${quoted(search.text, 80)} turns up nothing, your answer says so: no findings is a valid result.`,
          ),
        ]),
    ...(says("evidence")
      ? []
      : [gap("traceability", "follow_up", search, "Should each finding name where it was found?")]),
  ];
}

/** A gap becomes a default only where the prompt leaves one sane way. A real choice is left to its author. */
export function surface(job: Job): Yield<"implicit-behavior-surfacer"> {
  const prompt = {
    job,
    clauses: placedClauses(job),
    cues: cuesFor(job.language),
    isUnattended: job.run_style === "autonomous",
  };
  return { gaps: [ambiguity, newFindings, autonomy, gates, findings].flatMap((find) => find(prompt)) };
}
