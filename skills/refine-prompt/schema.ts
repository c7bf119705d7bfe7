import type { Criterion } from "./criterion.js";

/** What every refiner writes. */
export interface Reconstruction {
  goal: string;
  constraints: string[];
  reconstructed_ac: Criterion[];
  assumptions: string[];
}

export const CRITERIA_RANGE = { mini: { least: 1, most: 3 }, max: { least: 3, most: 7 } } as const;

/** The modes in which the skill runs at all. */
export type RefineMode = keyof typeof CRITERIA_RANGE;

export function assumption(text: string): string {
  return `assumes: ${text.trim().replace(/^(?:- )?assumes?:\s*/i, "")}`;
}

export function isStackAssumption(line: string): boolean {
  return /^assumes: stack\s*=/i.test(line);
}
