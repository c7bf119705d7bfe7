import { assign, setup, transition } from "xstate";
import type { Logger } from "../../skills/logger.js";
import type { RunRecord, RunStatus } from "../runs/record.js";

export type LifecycleEvent =
  | { type: "advance" | "halt" | "ask" | "finish" | "answer" | "submit" | "resume" | "abandon" }
  | { type: "rewind" | "reopen"; to: number };

interface Position {
  cursor: number;
  length: number;
}

/** Every run's life. It has no actors or timers, so its state is no more than a status and a cursor. */
export const lifecycle = setup({
  types: { context: {} as Position, input: {} as Position, events: {} as LifecycleEvent },
}).createMachine({
  id: "run",
  context: ({ input }) => input,
  initial: "running",
  // The user may take up any run but an abandoned one, at a step that it has reached.
  on: {
    reopen: {
      guard: ({ context, event }) => event.to >= 0 && event.to <= context.cursor,
      target: ".running",
      actions: assign({ cursor: ({ event }) => event.to }),
    },
  },
  states: {
    running: {
      on: {
        advance: [
          { guard: ({ context }) => context.cursor + 1 === context.length, target: "done" },
          { actions: assign({ cursor: ({ context }) => context.cursor + 1 }) },
        ],
        rewind: {
          guard: ({ context, event }) => event.to >= 0 && event.to <= context.cursor,
          actions: assign({ cursor: ({ event }) => event.to }),
        },
        halt: "halted",
        ask: "awaiting_agent",
        finish: "done",
        resume: "running",
        abandon: "abandoned",
      },
    },
    awaiting_agent: { on: { submit: "running", resume: "running", abandon: "abandoned" } },
    halted: { on: { answer: "running", submit: "running", resume: "running", abandon: "abandoned" } },
    done: {},
    abandoned: { type: "final", on: { reopen: {} } },
  },
});

/** The record after the event, or `undefined` when its state does not take that event. */
export function afterEvent(record: RunRecord, event: LifecycleEvent, logger?: Logger): RunRecord | undefined {
  const context = { cursor: record.cursor, length: record.steps.length };
  const snapshot = lifecycle.resolveState({ value: record.status, context });
  if (!snapshot.can(event)) return undefined;
  const [next] = transition(lifecycle, snapshot, event);
  const step = record.steps[next.context.cursor]?.id;
  logger?.debug(
    { machine: "run", run: record.id, from: record.status, event: event.type, to: next.value, step },
    "transition",
  );
  return { ...record, status: next.value satisfies RunStatus, cursor: next.context.cursor };
}
