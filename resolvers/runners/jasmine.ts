import { type Runner, standsForOwnTests } from "./runner.js";

/**
 * Files are loaded one at a time, which tells whose each spec is, and keeps one that does not load from hiding the
 * rest. Specs run in a random order, so they are told in the order of their files: namesakes then keep their ids.
 * Under `--parallel` the specs load in other processes, and nothing is heard.
 */
const preload: string = String.raw`
const home = /^(.*\/jasmine)\/bin\/jasmine\.js$/.exec(program);
if (!home) return false;
leave();
const files = chosenFiles("jasmine");
if (files && files.length === 0) process.exit(0);
let prototype;
try {
  prototype = require(path.join(home[1], "lib", "jasmine.js")).prototype;
} catch {}
// Before 3.5 jasmine does not wait for its files.
if (!prototype || !prototype.loadSpecs || prototype.loadSpecs.constructor.name !== "AsyncFunction") return true;
const { loadSpecs } = prototype;
prototype.loadSpecs = async function () {
  const { tell } = open("jasmine");
  const [all, known] = [this.specFiles, new Map()];
  const note = (children, file, names) => {
    for (const { id, description, children: inner } of children.filter(({ id }) => !known.has(id))) {
      known.set(id, { name: [...names, description].join(" > "), file });
      note(inner || [], file, [...names, description]);
    }
  };
  note(this.env.topSuite().children, null, []);
  // A file with no specs of its own may set the others up.
  const isNeeded = (file) => files.includes(fs.realpathSync(file)) || !/^\s*[fx]?(?:describe|it)\b/m.test(fs.readFileSync(file, "utf8"));
  for (const file of files ? all.filter(isNeeded) : all) {
    this.specFiles = [file];
    await loadSpecs.call(this).catch((error) => failToLoad(tell, file, error));
    note(this.env.topSuite().children, file, []);
  }
  this.specFiles = all;
  const ended = (id, status, { message, stack } = {}, kind) => Object.assign(known.get(id) || {}, { status, kind, message, stack });
  process.on("exit", () => known.forEach((test) => test.status && tell({ test })));
  this.env.addReporter({
    specDone({ id, status, failedExpectations: [first] }) {
      if (status !== "failed") ended(id, status === "passed" ? status : "skipped");
      // The failure of its suite stands for a spec that never ran.
      else if (!first || !/^Not run because a beforeAll/.test(first.message)) ended(id, status, first, first && first.matcherName ? "assertion" : undefined);
    },
    suiteDone({ id, failedExpectations: [first] }) {
      if (first) ended(id, "failed", first, "load");
    },
    jasmineDone: ({ overallStatus, failedExpectations }) => {
      const { stopOnSpecFailure, failFast } = this.env.configuration();
      const hasBailed = overallStatus === "failed" && Boolean(stopOnSpecFailure || failFast);
      tell({ done: true, stopped: hasBailed || failedExpectations.length > 0 });
    },
  });
};
return true;
`;

export const jasmine: Runner = {
  name: "jasmine",
  step: /(?:^|[\s/])jasmine(?:\.js)?(?:\s|$)/,
  configuration: /^jasmine\.(?:json|mjs)$/,
  preload,
  standsFor: standsForOwnTests,
};
