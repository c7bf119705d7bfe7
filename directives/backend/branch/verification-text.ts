import { bullets, codeSpan, inline, section } from "../report/markdown.js";
import { atMost, headline, proofSections } from "../report/proof-text.js";
import { paragraphs } from "../submissions.js";
import type { Verification } from "./verification.js";

const ON_BASE = {
  fails: "fails on the base",
  "needs-new-code": "needs a name that the base lacks",
  passes: "passes on the base too",
  unknown: "could not be tried on the base",
};

function baseLine({ base, criteria_from, criteria, verified }: Verification): string {
  return [
    `Compared with ${codeSpan(base.commit.slice(0, 7))}${base.branch && !base.commit.startsWith(base.branch) ? ` (${codeSpan(base.branch)})` : ""}.`,
    criteria_from === "ticket" && "The criteria are the ticket's.",
    criteria_from === "receipt" && "The criteria are the receipt's; every result is from this run.",
    verified && criteria.length === 0 && "No code has changed, so the gates decide.",
  ]
    .filter(Boolean)
    .join(" ");
}

function testsSection({ branch_tests, branch_test_count }: Verification): string | undefined {
  // One new row in a table changes every test that is made from it.
  const telling = branch_tests.filter(({ change, on_base }) => change !== "changed" || on_base !== "passes");
  const lines = (telling.length > 0 ? telling : branch_tests).map(
    ({ name, change, on_base }) => `${codeSpan(name)} (${change})${on_base ? ` ${ON_BASE[on_base]}` : ""}`,
  );
  return section(
    "The branch's tests",
    bullets(atMost(lines, branch_test_count - (branch_tests.length - lines.length))),
  );
}

export function verificationText(verification: Verification): string {
  const [criteria, ...others] = proofSections(verification);
  return paragraphs(
    "## Verification",
    [headline(verification), ...verification.caveats.map((caveat) => `**${inline(caveat)}**`)].join(" "),
    baseLine(verification),
    criteria,
    testsSection(verification),
    ...others,
  );
}
