import { uncoveredRules } from "./checks/coverage.js";
import { droppedClauses, inventedLines } from "./checks/fidelity.js";
import { markupFaults } from "./checks/markup.js";
import { type Fault, type Job, PASS_NAMES, type Yield } from "./job.js";
import { splice } from "./revision/splice.js";
import { writeContract } from "./xml/write.js";

export interface Review {
  xml: string;
  /** Those of the earliest pass come first. */
  faults: Fault[];
}

/** Writes the XML and checks it. Whoever wrote the passes, only code writes markup and only code judges. */
export function review(job: Job, assembly: Yield<"xml-prompt-assembler">): Review {
  const { revision, root } = job;
  const xml = revision ? splice(revision.xml, assembly.edits, assembly.lines) : writeContract(root, assembly.lines);
  const faults = [
    ...droppedClauses(job, assembly),
    ...inventedLines(job, assembly),
    ...uncoveredRules(job, assembly),
    ...markupFaults(job, assembly, xml).map((message): Fault => ({ pass: "xml-prompt-assembler", message })),
  ];
  return { xml, faults: faults.sort((a, b) => PASS_NAMES.indexOf(a.pass) - PASS_NAMES.indexOf(b.pass)) };
}
