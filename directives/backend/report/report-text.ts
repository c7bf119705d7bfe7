import { isStackAssumption } from "../../../skills/refine-prompt/schema.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { counted } from "../../../skills/wording.js";
import { maskedExcerpt } from "../proof/test-runs.js";
import { paragraphs } from "../submissions.js";
import type { Delivery } from "./delivery.js";
import { blockQuote, bullets, codeBlock, codeSpan, inline, section } from "./markdown.js";
import { gatesLine, headline, probeLine, proofSections, warnings } from "./proof-text.js";

const LONGEST_PROMPT = 4000;

function gateLine({ bypass, mode, confidence, refined_by, fallback }: Delivery): string | false {
  if (bypass) return "The gate was bypassed: the prompt went on as typed, with no criteria.";
  if (mode === "off") return "The gate was off: the request went on as it was written.";
  const writer =
    refined_by &&
    ` Criteria by ${refined_by === "rules" ? "rules" : `the ${refined_by}`}${fallback ? ` (${inline(fallback)})` : ""}.`;
  return confidence !== null && `**Confidence:** ${confidence.band} (${confidence.score.toFixed(2)}).${writer ?? ""}`;
}

function assumptionsSection({ assumptions, confirmed_by, amendments }: Delivery): string | undefined {
  const who = {
    user: "Confirmed by the user.",
    automatic: "Confirmed automatically, in `mini` mode.",
    nobody: "Nobody has confirmed these.",
  };
  // The stack was read from the project, and is no news to its reviewers.
  const shown = assumptions.filter((line) => !isStackAssumption(line));
  return shown.length > 0
    ? section(
        "Assumptions",
        bullets(shown.map(inline)),
        who[confirmed_by ?? "nobody"],
        amendments.length > 0 && "Where one differs from the user's later words, those hold.",
      )
    : undefined;
}

function requestSection(delivery: Delivery): string | undefined {
  const { prompt, ticket, answers, questions, settled, edited_at_gate } = delivery;
  return section(
    ticket === null ? "Prompt" : `Ticket ${inline(ticket)}`.trim(),
    codeBlock(maskedExcerpt(prompt, LONGEST_PROMPT)),
    bullets([
      ...settled.map(({ quote, by }) => `For “${inline(quote)}”, the agent went by the user's words “${inline(by)}”.`),
      ...answers.flatMap((answer, index) =>
        questions[index] ? [] : `The user added: ${inline(maskedExcerpt(answer, LONGEST_PROMPT))}`,
      ),
    ]),
    gateLine(delivery),
    edited_at_gate.length > 0 &&
      `Changed while the gate was halted, and not counted: ${edited_at_gate.map(codeSpan).join(", ")}.`,
  );
}

/** The goal may have been written before the user chose. */
function exchanges({ answers, questions }: Delivery): string[] {
  return answers.flatMap((answer, index) => {
    const question = questions[index];
    return question
      ? `**Asked:** ${inline(question)} **Answered:** ${inline(maskedExcerpt(answer, LONGEST_PROMPT))}`
      : [];
  });
}

function amendmentsSection({ amendments }: Delivery): string | undefined {
  const lines = amendments.flatMap(({ words, dropped }) => [
    `- “${inline(maskedExcerpt(words, LONGEST_PROMPT))}”`,
    ...dropped.map(({ text }) => `  - Dropped: ${inline(text)}`),
  ]);
  return section("The user changed the request", lines.join("\n"));
}

/** What a reviewer seldom needs is folded away. */
function background(delivery: Delivery, run: string): string {
  const { plan, brief } = delivery;
  return paragraphs(
    "<details><summary>The request, and how it was read</summary>",
    requestSection(delivery),
    assumptionsSection(delivery),
    section("The agent's plan", plan?.map(({ step }, index) => `${index + 1}. ${inline(step)}`).join("\n")),
    ...brief.map(({ title, lines }) => section(inline(title), bullets(lines.map(inline)))),
    `workgate run ${codeSpan(run)}`,
    "</details>",
  );
}

/** An answer is not work that fell short. */
function verdict(delivery: Delivery): string {
  const { request_type, outcomes, goal } = delivery;
  const isPlainQuestion = request_type === null && outcomes.refine === "SUCCESS" && goal !== "";
  return isPlainQuestion ? "This is a question, so there is nothing to verify." : headline(delivery);
}

/** Markdown for a pull request, and so with secrets masked. */
export function reportText(delivery: Delivery, run: string): string {
  const { goal, summary, request_type } = delivery;
  const title = `${request_type === "research" ? "Findings" : "Summary"}, in the agent's words`;
  const text = paragraphs(
    "## Delivery report",
    verdict(delivery),
    goal && `**Goal:** ${inline(goal)}`,
    ...exchanges(delivery),
    amendmentsSection(delivery),
    ...proofSections(delivery),
    ...Object.entries(delivery.step_texts).map(([step, text]) => section(`The ${inline(step)} step`, text)),
    section(title, summary && blockQuote(summary)),
    background(delivery, run),
  );
  return maskSecrets(text);
}

/** The few lines with which a run ends. */
export function closingText(delivery: Delivery, reportCommand: string): string {
  const changed = delivery.changes && `${counted(delivery.changed_files, "file")} changed.`;
  const facts = [changed, gatesLine(delivery), probeLine(delivery)].filter(Boolean).join(" ");
  return maskSecrets(
    paragraphs(
      `Finished. ${headline(delivery)}\n${facts}`.trim(),
      bullets(warnings(delivery)),
      `The full report, for a pull request: \`${reportCommand}\``,
    ),
  );
}
