import { join } from "node:path";
import { type Case, medians, peakMemory, run } from "./measure.js";
import { CLEAR_PROMPT, GATE_ON, Project } from "./project.js";
import { atMost, ms, type Row } from "./row.js";

type Timed = [what: string, call: Case, mostTimes: number];

const ROUNDS = 31;
/** The most that each may take, in starts of bare node. */
const [IDLE, FOLLOW_UP, FIRST_PROMPT, WORK] = [1.3, 1.45, 1.9, 3.5];
const MOST_EXTRA_MB = 20;

/** The calls that a user waits for all day, each against bare node. */
export function startUp(scratch: string): Row[] {
  const off = new Project(join(scratch, "gate-off"));
  const on = new Project(join(scratch, "gate-on"), { settings: GATE_ON });
  const silent: Timed[] = [
    ["Hook, gate off", () => off.hook(CLEAR_PROMPT), IDLE],
    ["Hook, a follow-up", () => on.hook("nice, now the same for the footer", "ongoing"), FOLLOW_UP],
    ["Hook, a follow-up that says “remove”", () => on.hook("also remove the unused import", "ongoing"), FOLLOW_UP],
    ["Hook, a first prompt, scored as clear", () => on.hook(CLEAR_PROMPT), FIRST_PROMPT],
    [
      "Hook, a first prompt in Spanish",
      () => on.hook("Corrige el error de redondeo en src/cart/total.ts"),
      FIRST_PROMPT,
    ],
  ];
  const advice: Timed[] = [
    [
      "Hook, a first prompt that gets advice",
      () => ({ ...on.hook("make it better"), prints: /Context/ }),
      FIRST_PROMPT,
    ],
  ];
  const work: Timed[] = [
    ["`work`, a clear prompt", () => off.work(), WORK],
    ["`work`, a halt", () => off.work("make it better"), WORK],
  ];
  const timed = [...silent, ...advice, ...work];
  run(on.hook(CLEAR_PROMPT, "ongoing"));
  const cases = Object.fromEntries(timed.map(([what, call]) => [what, call]));
  const times = medians<string>({ bare: () => off.bareNode(), ...cases }, ROUNDS);
  const bare = times.bare ?? Number.NaN;
  const bareMemory = peakMemory(off.bareNode(), scratch);
  const extraMemory = (what: string, calls: Timed[]): Row => {
    const extra = Math.max(...calls.map(([, call]) => peakMemory(call(), scratch))) - bareMemory;
    const target = atMost(extra, MOST_EXTRA_MB, `${MOST_EXTRA_MB} MB more`);
    return { what: `Peak memory: ${what}`, measured: `${extra.toFixed(1)} MB more`, target };
  };
  return [
    { what: "`node -e 0`", measured: `${ms(bare)}, ${Math.round(bareMemory)} MB` },
    ...timed.map(([what, , mostTimes]): Row => {
      const time = times[what] ?? Number.NaN;
      const target = atMost(time / bare, mostTimes, `${mostTimes}×`);
      return { what, measured: `${(time / bare).toFixed(2)}× (${ms(time)})`, target };
    }),
    extraMemory("a silent hook", silent),
    extraMemory("a hook that gives advice", advice),
    extraMemory("`work`", work),
  ];
}
