import type { Halt } from "./step.js";

export function haltText({ question, options }: Pick<Halt, "question" | "options">): string {
  const lines = [
    ...question.split("\n"),
    ...(options.length > 0 ? [""] : []),
    ...options.map((option, index) => `${index + 1}. ${option}`),
  ];
  return lines.map((line) => `> ${line}`.trimEnd()).join("\n");
}
