import { quote } from "../../wording.js";
import type { Job, Yield } from "../job.js";
import type { CueName } from "../source/cues.js";
import { placedPrompt, withFunction } from "./placed.js";

type Gap = Yield<"implicit-behavior-surfacer">["gaps"][number];

/** More gaps of one kind than this bury the prompt's own rules. */
const MOST = 3;

/** A gap becomes a default only where the prompt leaves one sane way. A real choice is left to its author. */
export function surface(job: Job): Yield<"implicit-behavior-surfacer"> {
  const { clauses, sentences, cues, say } = placedPrompt(job);
  const gaps: Gap[] = [];
  const add = (as: Gap["as"], kind: Gap["kind"], id: string, text: string): void => {
    if (gaps.filter((gap) => gap.kind === kind).length < MOST) gaps.push({ kind, as, text, from: [id] });
  };
  const says = (cue: CueName): boolean => clauses.some(({ text }) => cues.has(text, cue));
  const isAlone = job.run_style === "autonomous";
  const handlesFailure = says("onFailure");

  for (const { clause, words } of job.yields["philosophy-constraints-classifier"]?.ambiguities ?? [])
    add("follow_up", "ambiguity", clause, `What does ${quote(words)} mean?`);
  const [scope] = withFunction(sentences, "in_scope");
  if (scope && !says("newFinding"))
    add("follow_up", "new_findings", scope.id, `Should a problem found outside ${quote(scope.text)} be reported?`);
  const approval = isAlone && sentences.find(({ text }) => cues.has(text, "approval") && !cues.has(text, "neverAsks"));
  if (approval) {
    const text = say(
      "No approval can come during this run: leave what needs one undone, and report it.",
      "In diesem Lauf kommt keine Freigabe: Lass liegen, was eine braucht, und berichte es.",
    );
    add("default", "autonomy", approval.id, text);
  }
  for (const loss of isAlone ? job.losses.slice(0, MOST) : []) {
    const { id } = clauses.find(({ text }) => text.includes(loss)) ?? {};
    if (id)
      add("follow_up", "autonomy", id, `${quote(loss)} cannot be undone. Should a backup or a dry run come first?`);
  }
  for (const { id, text, function: own } of withFunction(sentences, "gate", "rule", "step")) {
    if (cues.has(text, "retry") && !cues.has(text, "count"))
      add("follow_up", "gates", id, `How many attempts does ${quote(text)} allow?`);
    else if (own === "gate" && !handlesFailure && !cues.has(text, "approval"))
      add("follow_up", "gates", id, `What should happen if ${quote(text)} cannot be met?`);
  }
  const [task] = withFunction(sentences, "task");
  if (
    task &&
    cues.has(task.text, "searches") &&
    !clauses.some(({ text }) => cues.has(text, "condition") && cues.has(text, "negation"))
  )
    add(
      "follow_up",
      "empty_output",
      task.id,
      `What should the agent hand over if ${quote(task.text)} turns up nothing?`,
    );
  return { gaps };
}
