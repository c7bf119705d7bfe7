import { join } from "node:path";
import { type Call, medians, run } from "./measure.js";
import { CLEAR_PROMPT, GATE_ON, Project } from "./project.js";
import { atMost, ms, type Row } from "./row.js";

const PROMPT_SHAPES = {
  prose: "The export drops the last row. Remove the old filter in src/cart/total.ts, and keep the API as it is.\n",
  "one endless word": "a",
  "unclosed quotes": "delete “the `old ",
  "an apostrophe after each letter": "a'",
};
/** Two medians of the same call differ by about this much. */
const NOISE = 1.1;
const MOST_EXTRA_MS = 150;

function growthRow(what: string, small: number, large: number, most: number, target: string): Row {
  const measured = `${(large / small).toFixed(2)}× (${ms(small)} to ${ms(large)})`;
  return { what, measured, target: atMost(large / small, most, target) };
}

export function longPrompts(scratch: string): Row[] {
  const project = new Project(join(scratch, "long-prompts"));
  return Object.entries(PROMPT_SHAPES).map(([shape, unit]) => {
    const work = (bytes: number): Call => project.work(unit.repeat(bytes / Buffer.byteLength(unit)));
    const { small, large } = medians({ small: () => work(100_000), large: () => work(1_000_000) }, 3);
    return growthRow(`\`work\`, 100 kB to 1 MB: ${shape}`, small, large, 10, "10×");
  });
}

export function storedRuns(scratch: string): Row[] {
  const withRuns = (count: number): Project => {
    const project = new Project(join(scratch, `runs-${count}`), { settings: GATE_ON });
    run(project.work());
    run(project.command("abandon"));
    project.storeRuns(count);
    run(project.work());
    return project;
  };
  const [few, many] = [withRuns(200), withRuns(5000)];
  const compare = (what: string, call: (project: Project) => Call, rounds: number, most: number): Row => {
    const { small, large } = medians({ small: () => call(few), large: () => call(many) }, rounds);
    const target = most === NOISE ? `no slower (${NOISE}×)` : `${most}×`;
    return growthRow(`${what}, 200 to 5,000 stored runs`, small, large, most, target);
  };
  return [
    compare("`status`", (project) => project.command("status"), 15, NOISE),
    compare("`list`", (project) => project.command("list"), 3, 25),
    compare("`work`", (project) => project.work(), 15, NOISE),
    compare("Hook", (project) => project.hook(CLEAR_PROMPT), 15, NOISE),
  ];
}

export function largeRepository(scratch: string): Row[] {
  const project = new Project(join(scratch, "large"), { files: 100_000 });
  // Git reads again any file that is as new as the index, until a status has refreshed it.
  run(project.gitStatus());
  const { status, found, missing } = medians(
    {
      status: () => project.gitStatus(),
      found: () => project.work(),
      missing: () => project.work("Fix the off-by-one in src/cart/totals.ts"),
    },
    5,
  );
  const row = (what: string, time: number): Row => ({
    what: `\`work\` among 100,000 files, naming ${what}`,
    measured: `\`git status\` (${ms(status)}) and ${ms(time - status)}`,
    target: atMost(time - status, MOST_EXTRA_MS, `\`git status\` and ${MOST_EXTRA_MS} ms`),
  });
  return [row("one of them", found), row("a missing one", missing)];
}
