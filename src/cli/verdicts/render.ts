import type { Classification } from "../../../scoring/classification/classify.js";
import type { Confidence } from "../../../scoring/confidence.js";

export function renderScore({ band, score, dimensions, reasons }: Confidence): string {
  const points = Object.entries(dimensions).map(([name, value]) => `${name} ${value}`);
  return [`${band} (${score.toFixed(2)}) — ${points.join(" · ")}`, ...reasons.map((reason) => `- ${reason}`)].join(
    "\n",
  );
}

export function renderClassification(found: Classification): string {
  const { complexity, plan_type, override } = found;
  const rows = [
    ["Type", found.request_type],
    ["Complexity", `${complexity.level}: ${complexity.reasoning}`],
    ["Plan", `${plan_type ?? "none"}${override ? ", as the prompt asks" : ""}`],
    ["Keywords", found.keywords_matched.join(", ")],
    ["Files", found.files_mentioned.join(", ")],
    ["Domains", found.domain_signals.join(", ")],
  ];
  return rows.flatMap(([name, value]) => (value ? [`${name}:`.padEnd(12) + value] : [])).join("\n");
}
