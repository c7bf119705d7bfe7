import type { PassName } from "../job.js";

export interface Fault {
  /** The earliest pass that can mend it. */
  pass: PassName;
  message: string;
}

export function assemblyFault(message: string): Fault {
  return { pass: "xml-prompt-assembler", message };
}
