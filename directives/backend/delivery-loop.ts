import { assign, setup, transition } from "xstate";
import * as z from "zod";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";

export const MOST_REPAIRS = 3;
/** A suite and a check that undo each other's output would otherwise go round for ever. */
const MOST_REWINDS = 2;

const countsSchema = z.object({
  /** The agent has been told once that nothing changed. */
  told_no_change: z.boolean().default(false),
  test_repairs: z.int().default(0),
  verify_repairs: z.int().default(0),
  /** Digests of the faults that verify last named, and of those that the agent has handed back unmended. */
  named: z.string().default(""),
  seen: z.string().default(""),
  /** How often the run has gone back for fresh evidence since it last waited for somebody. */
  rewinds: z.int().default(0),
  /** What the user said in sending the work back. */
  feedback: z.string().default(""),
  /** For each time that "done" went back to the agent, the ids of the causes. */
  returns: z.array(z.array(z.string())).default([]),
});
type LoopCounts = z.infer<typeof countsSchema>;

const loopSlot: Slot<LoopCounts> = { key: "loop", schema: countsSchema };
const format1Slot: Slot<LoopCounts> = { key: "progress", schema: countsSchema };

type LoopEvent =
  | { type: "submitted"; lacksChange?: boolean }
  /** `rounds` is how many repairs the failure is worth. `isRepeat` is a second look at the same failure. */
  | { type: "failed"; causes: string[]; rounds: number; isRepeat: boolean }
  /** `faults` names them all on one tree. `isNews` says that the agent has not heard of one. */
  | { type: "fell short"; causes: string[]; faults: string; isNews: boolean }
  | { type: "passed" | "stale" | "concluded" }
  | { type: "sent back"; feedback: string };

const returned = ({ returns }: LoopCounts, causes: string[]): string[][] => [...returns, [...new Set(causes)]];

/** What keeps the loop of test, verify, repair and report finite. The agent hears of a fault before the user does. */
export const deliveryLoop = setup({
  types: { context: {} as LoopCounts, events: {} as LoopEvent },
}).createMachine({
  id: "delivery",
  context: () => countsSchema.parse({}),
  initial: "implementing",
  on: {
    "sent back": {
      target: ".implementing",
      actions: assign(({ context, event }) =>
        countsSchema.parse({ feedback: event.feedback, returns: context.returns }),
      ),
    },
  },
  states: {
    implementing: {
      on: {
        submitted: [
          {
            guard: ({ context, event }) => Boolean(event.lacksChange) && !context.told_no_change,
            actions: assign({ told_no_change: true, returns: ({ context }) => returned(context, ["no-change"]) }),
          },
          { target: "testing", actions: assign({ feedback: "" }) },
        ],
      },
    },
    testing: {
      on: {
        passed: "verifying",
        failed: [
          { guard: ({ context, event }) => context.test_repairs >= event.rounds, target: "halted" },
          { guard: ({ event }) => event.isRepeat, target: "repairing" },
          {
            target: "repairing",
            actions: assign({ returns: ({ context, event }) => returned(context, event.causes) }),
          },
        ],
      },
    },
    repairing: {
      on: {
        submitted: { target: "testing", actions: assign({ test_repairs: ({ context }) => context.test_repairs + 1 }) },
      },
    },
    halted: { on: { submitted: "testing" } },
    verifying: {
      on: {
        passed: "reporting",
        "fell short": [
          {
            guard: ({ context, event }) => event.faults === context.seen || context.verify_repairs >= MOST_REPAIRS,
            target: "reporting",
          },
          { guard: ({ context, event }) => event.faults === context.named, target: "mending" },
          {
            guard: ({ event }) => event.isNews,
            target: "mending",
            actions: assign(({ context, event }) => ({
              named: event.faults,
              returns: returned(context, event.causes),
            })),
          },
          { target: "reporting" },
        ],
      },
    },
    mending: {
      on: {
        submitted: {
          target: "testing",
          actions: assign(({ context }) => ({ seen: context.named, verify_repairs: context.verify_repairs + 1 })),
        },
      },
    },
    reporting: {
      on: {
        submitted: "testing",
        concluded: { actions: assign({ rewinds: 0 }) },
        stale: [
          { guard: ({ context }) => context.rewinds >= MOST_REWINDS },
          { target: "testing", actions: assign({ rewinds: ({ context }) => context.rewinds + 1 }) },
        ],
      },
    },
  },
});

type LoopState = "implementing" | "testing" | "repairing" | "halted" | "verifying" | "mending" | "reporting";

export function countsOf({ memory }: StepContext): LoopCounts {
  return memory.get(loopSlot) ?? memory.get(format1Slot) ?? countsSchema.parse({});
}

/** The step says where it stands, since a step of the project's own may have moved the run. */
export function advance(context: StepContext, from: LoopState, event: LoopEvent): LoopState {
  const snapshot = deliveryLoop.resolveState({ value: from, context: countsOf(context) });
  const [{ value: to, context: counts }] = transition(deliveryLoop, snapshot, event);
  context.memory.set(loopSlot, counts);
  context.logger.debug({ machine: deliveryLoop.id, from, event: event.type, to }, "transition");
  return to;
}

/** The user wants more work, so every count starts again. */
export function sendBack(context: StepContext, feedback: string): { back: string } {
  advance(context, "reporting", { type: "sent back", feedback });
  return { back: "implement" };
}
