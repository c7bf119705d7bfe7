import { headAndTail } from "../../../resolvers/commands/verdict.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { designLines } from "../../ui/design-brief.js";
import type { CriterionStanding } from "../evidence/standing.js";
import { paragraphs } from "../submissions.js";
import type { Delivery } from "./delivery.js";
import { blockQuote, codeBlock, codeSpan, inline, tableRow } from "./markdown.js";

const LONGEST_PROMPT = 4000;
const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");
const section = (title: string, ...parts: (string | false | null | undefined)[]): string | undefined =>
  parts.some(Boolean) ? paragraphs(`### ${title}`, ...parts) : undefined;

function tally({ criteria }: Delivery): string {
  const counts = new Map<string, number>();
  for (const { status } of criteria) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].map(([status, count]) => `${count} ${status}`).join(", ");
}

function headline(delivery: Delivery): string {
  const { verified, reasons, criteria } = delivery;
  const verdict = verified ? "**Verified.**" : `**Not verified:** ${reasons.join("; ")}.`;
  return criteria.some(({ status }) => status !== "unverified") ? `${verdict} Criteria: ${tally(delivery)}.` : verdict;
}

function criterionRow({ text, status, evidence, accepted }: CriterionStanding, index: number): string {
  const shown = [evidence?.command && codeSpan(evidence.command), evidence ? inline(evidence.note) : "none"];
  const standing = accepted ? `${status}, accepted by the user` : status;
  return tableRow([String(index + 1), inline(text), standing, shown.filter(Boolean).join(": ")]);
}

function criteriaTable({ criteria }: Delivery): string | false {
  const header = [tableRow(["#", "Criterion", "Status", "Evidence"]), "|---|---|---|---|"];
  return criteria.length > 0 && [...header, ...criteria.map(criterionRow)].join("\n");
}

function testsLine({ tests }: Delivery): string | undefined {
  if (!tests) return undefined;
  const command = codeSpan(tests.command ?? "");
  const said = {
    passed: `${command} passed`,
    failed: `${command} failed${tests.accepted ? ", and the user chose to go on" : ""}`,
    "already-failing": `${command} fails only where it failed before the work began`,
    "could-not-run": `${command} could not run`,
    skipped: "The user skipped the tests",
    none: tests.command
      ? `${command} found no tests`
      : "No tests were run: no test command was found, and `work.test_command` is not set",
    "not-needed": "No tests were run, as no code changed",
  }[tests.status];
  const narrowed =
    tests.narrowed_to.length > 0
      ? ` The user narrowed the suite to ${tests.narrowed_to.map(codeSpan).join(", ")}.`
      : "";
  return `${said}${tests.note && ` (${inline(tests.note)})`}.${narrowed}`;
}

function testsSection(delivery: Delivery): string | undefined {
  const { new_failures = [], known_failures = [] } = delivery.tests ?? {};
  const failures = [
    ...new_failures.map((name) => `new failure: ${codeSpan(name)}`),
    ...known_failures.map((name) => `already failing: ${codeSpan(name)}`),
  ];
  return section("Tests", testsLine(delivery), bullets(failures));
}

function changesSection({ changes, changed_files, edited_at_gate }: Delivery): string | undefined {
  if (!changes) return undefined;
  const more = changed_files > changes.length ? [`and ${changed_files - changes.length} more`] : [];
  return section(
    "Changes",
    bullets([...changes.map(({ path, status }) => `${codeSpan(path)} (${status})`), ...more]) || "No file changed.",
    edited_at_gate.length > 0 &&
      `Changed while the gate was halted, and not counted: ${edited_at_gate.map(codeSpan).join(", ")}.`,
  );
}

function warnings({ problems, flags, directive_set }: Delivery): string[] {
  const isRepeated = (flag: string): boolean =>
    problems.some(({ text }) => text.replace(", which nobody asked for", "") === flag);
  return [
    ...problems.map(({ text, accepted }) => `${inline(text)}${accepted ? " The user accepted this." : ""}`),
    ...flags.filter((flag) => !isRepeated(flag)).map(inline),
    ...(directive_set === "ui" ? ["No check judges looks: see the screen for yourself."] : []),
  ];
}

function gateLine({ bypass, mode, confidence, refined_by, fallback }: Delivery): string | false {
  if (bypass) return "The gate was bypassed: the prompt went on as typed, with no criteria.";
  if (mode === "off") return "The gate was off: the request went on as it was written.";
  const writer =
    refined_by &&
    ` Criteria by ${refined_by === "rules" ? "rules" : `the ${refined_by}`}${fallback ? ` (${inline(fallback)})` : ""}.`;
  return confidence !== null && `**Confidence:** ${confidence.band} (${confidence.score.toFixed(2)}).${writer ?? ""}`;
}

function assumptionsSection({ assumptions, confirmed_by }: Delivery): string | undefined {
  const who = {
    user: "Confirmed by the user.",
    automatic: "Confirmed automatically, in `mini` mode.",
    nobody: "Nobody has confirmed these.",
  };
  return assumptions.length > 0
    ? section("Assumptions", bullets(assumptions.map(inline)), who[confirmed_by ?? "nobody"])
    : undefined;
}

function agentSections({ summary, plan, design, request_type }: Delivery): (string | undefined)[] {
  const steps = plan?.map(({ step }, index) => `${index + 1}. ${inline(step)}`).join("\n");
  return [
    section(
      `${request_type === "research" ? "Findings" : "Summary"}, in the agent's words`,
      summary && blockQuote(summary),
    ),
    section("The agent's plan", steps),
    section("The agent's design brief", design && bullets(designLines(design).map(inline))),
  ];
}

/** Markdown for a pull request, and so with secrets masked. */
export function reportText(delivery: Delivery, run: string): string {
  const { prompt, ticket, goal, answers } = delivery;
  const text = paragraphs(
    "## Delivery report",
    headline(delivery),
    goal && `**Goal:** ${inline(goal)}`,
    section("Criteria", criteriaTable(delivery)),
    section("Needs a look", bullets(warnings(delivery))),
    changesSection(delivery),
    testsSection(delivery),
    ...agentSections(delivery),
    assumptionsSection(delivery),
    section(
      ticket === null ? "Prompt" : `Ticket ${inline(ticket)}`.trim(),
      codeBlock(headAndTail(prompt, LONGEST_PROMPT)),
      bullets(answers.map((answer) => `The user added: ${inline(headAndTail(answer, LONGEST_PROMPT))}`)),
      gateLine(delivery),
    ),
    `workgate run ${codeSpan(run)}`,
  );
  return maskSecrets(text);
}

/** The few lines with which a run ends. */
export function closingText(delivery: Delivery, reportCommand: string): string {
  const { changes, changed_files } = delivery;
  const changed = changes && `${changed_files} ${changed_files === 1 ? "file" : "files"} changed.`;
  return paragraphs(
    [`Finished. ${headline(delivery)}`, [changed, testsLine(delivery)].filter(Boolean).join(" ")].join("\n").trim(),
    bullets(warnings(delivery)),
    `The full report, for a pull request: \`${reportCommand}\``,
  );
}
