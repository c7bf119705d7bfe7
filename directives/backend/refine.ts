import { setup, transition } from "xstate";
import type { Band } from "../../scoring/confidence.js";
import type { RefineMode } from "../../skills/refine-prompt/schema.js";
import type { StepContext } from "../step.js";

export const GATE_PHASES = ["reconstructing", "confirming", "asking", "passed", "abandoned"] as const;
export type GatePhase = (typeof GATE_PHASES)[number];

interface Scored {
  band: Band;
  mode: RefineMode;
  /** Something would be lost for good, with no safeguard. */
  loss: boolean;
  /** The user corrected what they were shown, and did not settle it. A correction is not consent. */
  corrected: boolean;
}

type GateEvent =
  /** A bypass, or mode `off`. */
  | { type: "skip" }
  | ({ type: "scored" } & Scored)
  /** The user added words of their own. */
  | { type: "amend" }
  /** The user changed or dropped one assumption. */
  | { type: "edit" }
  /** The user took one of two readings. */
  | { type: "pick" }
  | { type: "confirm" }
  | { type: "abandon" };

function needsConfirmation({ band, mode, loss, corrected }: Scored): boolean {
  return loss || corrected || (band === "medium" && mode === "max");
}

/** From band to outcome: `passed` is SUCCESS, `confirming` is PARTIAL and `asking` is BLOCKED. */
export const refineMachine = setup({ types: { events: {} as GateEvent } }).createMachine({
  id: "refine",
  initial: "reconstructing",
  states: {
    reconstructing: {
      on: {
        skip: "passed",
        scored: [
          { guard: ({ event }) => event.band === "low", target: "asking" },
          { guard: ({ event }) => needsConfirmation(event), target: "confirming" },
          { target: "passed" },
        ],
      },
    },
    confirming: {
      on: { confirm: "passed", pick: "passed", edit: "confirming", amend: "reconstructing", abandon: "abandoned" },
    },
    asking: { on: { confirm: "passed", amend: "reconstructing", abandon: "abandoned" } },
    passed: { type: "final" },
    abandoned: { type: "final" },
  },
});

export function nextPhase({ logger, run }: StepContext, phase: GatePhase, event: GateEvent): GatePhase {
  const snapshot = refineMachine.resolveState({ value: phase, context: {} });
  if (!snapshot.can(event)) throw new Error(`the gate cannot take "${event.type}" while ${phase}`);
  const [{ value: to }] = transition(refineMachine, snapshot, event);
  logger.debug({ machine: refineMachine.id, run: run.id, from: phase, event: event.type, to }, "transition");
  return to;
}
