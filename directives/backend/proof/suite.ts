import * as z from "zod";
import { gateSchema } from "../../../resolvers/gates/gate.js";
import { PERSONAL_SETTINGS_FILE, TEAM_SETTINGS_FILE } from "../../../resolvers/project-root.js";

/** The remedy for gates that give no verdict. A machine that only runs `verify` has nothing but the team's file. */
export const SET_GATES: string = `set \`work.gates\` in ${PERSONAL_SETTINGS_FILE} or the team's ${TEAM_SETTINGS_FILE}`;

const STATUSES = ["failed", "could-not-run", "already-failing", "passed", "none", "skipped", "not-needed"] as const;

const findingsShape = {
  status: z.enum(STATUSES),
  note: z.string().default(""),
  new_failures: z.array(z.string()).default([]),
  /** They failed on the starting tree too. */
  known_failures: z.array(z.string()).default([]),
  /** They failed, and then passed on the same tree. */
  flaky: z.array(z.string()).default([]),
  /** How many tests passed. `null` when there are no results by test. */
  passed: z.int().nullable().default(null),
  output: z.string().default(""),
  timed_out: z.boolean().default(false),
};

export const gateResultSchema = z.object({
  name: z.string(),
  kind: gateSchema.shape.kind,
  command: z.string(),
  ...findingsShape,
});
export type GateResult = z.infer<typeof gateResultSchema>;

/** All the gates on one state of the tree. */
export const suiteSchema = z.object({
  ...findingsShape,
  tree: z.string(),
  /** Of the gate that gave the status. */
  command: z.string().nullable().default(null),
  /** The user chose to go on in spite of the failures. */
  accepted: z.boolean().default(false),
  /** The user held the tests to these paths. */
  narrowed_to: z.array(z.string()).default([]),
  gates: z.array(gateResultSchema).default([]),
});
export type Suite = z.infer<typeof suiteSchema>;

export function emptySuite(status: Suite["status"], tree: string): Suite {
  return suiteSchema.parse({ status, tree });
}

/** The worst gate speaks for all. One that is not the tests' counts only when the work broke it. */
export function suiteOf(gates: GateResult[], tree: string): Suite {
  const counted = gates.filter(({ kind, status }) => kind === "tests" || status === "failed");
  const [worst] = counted.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  const counts = counted.flatMap(({ passed }) => passed ?? []);
  return suiteSchema.parse({
    ...(worst ?? { status: "none" }),
    tree,
    gates,
    new_failures: counted.flatMap(({ new_failures }) => new_failures),
    known_failures: counted.flatMap(({ known_failures }) => known_failures),
    flaky: counted.flatMap(({ flaky }) => flaky),
    passed: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null,
  });
}
