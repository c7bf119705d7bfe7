import { hasWords } from "../../../scoring/text/letters.js";
import { quote } from "../../wording.js";
import { blocked, type Question } from "../question.js";
import type { Entry } from "../xml/entries.js";

export function missingXml(prompt: string, change: string, error?: string): Question {
  const question = error
    ? `The XML prompt is not well-formed (${error}) What should it be?`
    : "Which XML prompt should be changed? None was given.";
  const asProse = {
    label: "Structure the text that was given, with the change added",
    decision: { type: "restate" as const, prompt: `${prompt}\n\n${change}`, change: "" },
  };
  return blocked("no-xml", question, "prompt", [
    { label: "Give the XML, as text or with --file" },
    ...(hasWords(prompt) ? [asProse] : []),
  ]);
}

export function newTask(change: string, task: string): Question {
  return blocked(
    "new-task",
    `That changes what the task means (${quote(task, 80)}), and the other sections were written for it. What is the whole new prompt?`,
    "prompt",
    [
      { label: "Type the whole new prompt" },
      {
        label: `Structure ${quote(change, 80)} as a new prompt`,
        decision: { type: "restate", prompt: change, change: "" },
      },
    ],
  );
}

export function unclearChange(change: string): Question {
  return blocked("unclear-change", `Which words should ${quote(change, 80)} change?`, "change", [
    { label: 'Type it as: replace "…" with "…", add a rule: …, or remove the rule "…"' },
    { label: "Add it to the task as written", decision: { type: "restate", change: `Add to the task: ${change}` } },
  ]);
}

export function whichEntry(among: Entry[], change: string, sentence: string): Question {
  const options = among.slice(0, 4).map(({ text }) => ({
    label: quote(text),
    decision: { type: "restate" as const, change: change.replace(sentence, () => `Remove “${text}”.`) },
  }));
  return blocked("which-entry", "Which one should go?", "change", options);
}
