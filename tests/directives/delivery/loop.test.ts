import { expect, it } from "vitest";
import { getAdjacencyMap } from "xstate/graph";
import { deliveryLoop } from "../../../directives/backend/delivery-loop.js";

it("the loop of test, verify, repair and report has exactly these edges", () => {
  const events = [
    ...[true, false].flatMap((flag) => [
      { type: "submitted", lacksChange: flag },
      { type: "failed", causes: [], rounds: 1, isRepeat: flag },
      { type: "fell short", causes: [], faults: "a", isNews: flag },
    ]),
    ...["passed", "stale", "concluded"].map((type) => ({ type })),
    { type: "sent back", feedback: "" },
  ];
  // The record of returns only grows, and decides nothing.
  const serializeState = ({ value, context }) => JSON.stringify([value, { ...context, returns: 0 }]);
  const edges = Object.values(getAdjacencyMap(deliveryLoop, { events, serializeState })).flatMap(
    ({ state, transitions }) =>
      Object.values(transitions)
        .filter(({ event }) => state.can(event) && event.type !== "sent back")
        .map(({ event, state: next }) => `${state.value}, ${event.type}: ${next.value}`),
  );
  expect([...new Set(edges)].sort()).toEqual([
    "halted, submitted: testing",
    "implementing, submitted: implementing",
    "implementing, submitted: testing",
    "mending, submitted: testing",
    "repairing, submitted: testing",
    "reporting, concluded: reporting",
    "reporting, stale: testing",
    "reporting, submitted: testing",
    "testing, failed: halted",
    "testing, failed: repairing",
    "testing, passed: verifying",
    "verifying, fell short: mending",
    "verifying, fell short: reporting",
    "verifying, passed: reporting",
  ]);
});
