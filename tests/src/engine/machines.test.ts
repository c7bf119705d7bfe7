import { expect, it } from "vitest";
import { getAdjacencyMap } from "xstate/graph";
import { refineMachine } from "../../../directives/backend/refine.js";
import { lifecycle } from "../../../src/engine/lifecycle.js";

function edges(machine, options, nameOf, label) {
  return Object.values(getAdjacencyMap(machine, options))
    .flatMap(({ state, transitions }) =>
      Object.values(transitions)
        .filter(({ event }) => state.can(event))
        .map(({ event, state: next }) => `${nameOf(state)} ${label(event)} ${nameOf(next)}`),
    )
    .sort();
}

it("the gate has exactly these edges", () => {
  const plain = { type: "scored", loss: false, corrected: false };
  const scored = ["high", "medium", "low"].flatMap((band) => [
    { ...plain, band, mode: "max", name: `${band}/max` },
    { ...plain, band, mode: "mini", name: `${band}/mini` },
    { ...plain, band, mode: "mini", loss: true, name: `${band}/loss` },
    { ...plain, band, mode: "mini", corrected: true, name: `${band}/corrected` },
  ]);
  const events = [...scored, ...["skip", "amend", "edit", "confirm", "abandon"].map((type) => ({ type, name: type }))];
  const from = (state, names, to) => names.split(" ").map((name) => `${state} ${name} ${to}`);
  expect(
    edges(
      refineMachine,
      { events },
      (state) => state.value,
      (event) => event.name,
    ),
  ).toEqual(
    [
      ...from("reconstructing", "skip high/max high/mini medium/mini", "passed"),
      ...from("reconstructing", "medium/max medium/loss medium/corrected high/loss high/corrected", "confirming"),
      ...from("reconstructing", "low/max low/mini low/loss low/corrected", "asking"),
      "confirming confirm passed",
      "confirming edit confirming",
      "confirming amend reconstructing",
      "confirming abandon abandoned",
      "asking confirm passed",
      "asking amend reconstructing",
      "asking abandon abandoned",
    ].sort(),
  );
});

it("a run of two steps has exactly these edges", () => {
  const events = ["advance", "halt", "ask", "finish", "answer", "submit", "resume", "abandon"].map((type) => ({
    type,
  }));
  const options = {
    input: { cursor: 0, length: 2 },
    events: [...events, { type: "rewind", to: 0 }, { type: "reopen", to: 0 }],
  };
  const atEachStep = [
    ["running", "halt", "halted"],
    ["running", "ask", "awaiting_agent"],
    ["running", "finish", "done"],
    ["running", "resume", "running"],
    ["running", "abandon", "abandoned"],
    ["awaiting_agent", "submit", "running"],
    ["awaiting_agent", "resume", "running"],
    ["awaiting_agent", "abandon", "abandoned"],
    ["halted", "answer", "running"],
    ["halted", "submit", "running"],
    ["halted", "resume", "running"],
    ["halted", "abandon", "abandoned"],
  ];
  expect(
    edges(
      lifecycle,
      options,
      (state) => `${state.value}@${state.context.cursor}`,
      (event) => event.type,
    ),
  ).toEqual(
    [
      ...[0, 1].flatMap((at) => atEachStep.map(([state, event, next]) => `${state}@${at} ${event} ${next}@${at}`)),
      ...["running", "awaiting_agent", "halted", "done"].flatMap((state) =>
        [0, 1].map((at) => `${state}@${at} reopen running@0`),
      ),
      "running@0 advance running@1",
      "running@1 advance done@1",
      "running@0 rewind running@0",
      "running@1 rewind running@0",
    ].sort(),
  );
});
