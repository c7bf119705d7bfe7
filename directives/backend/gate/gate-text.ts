import type { WorkData } from "../../work-input.js";

function confidenceLine({ confidence }: WorkData): string | undefined {
  if (!confidence) return undefined;
  const dimensions = Object.entries(confidence.dimensions ?? {}).map(([name, points]) => `${name} ${points}`);
  return `**Confidence:** ${confidence.band} (${confidence.score.toFixed(2)}) — ${dimensions.join(" · ")}`;
}

function section(title: string, lines: string[]): string | undefined {
  return lines.length > 0 ? [`**${title}:**`, ...lines].join("\n") : undefined;
}

/** What the user sees at a halt. A question takes the place of the criteria; a confirmation comes last. */
export function gateText(data: WorkData, halt: string, isQuestion: boolean): string {
  const criteria = section(
    "Acceptance criteria",
    data.reconstructed_ac.map(({ text }, index) => `${index + 1}. ${text}`),
  );
  return [
    "## Reconstructed prompt",
    `**Goal:** ${data.goal}`,
    isQuestion ? halt : criteria,
    section(
      "Assumptions",
      data.assumptions.map((line) => `- ${line}`),
    ),
    confidenceLine(data),
    isQuestion ? undefined : halt,
  ]
    .filter(Boolean)
    .join("\n\n");
}
