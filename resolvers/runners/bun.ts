import { stripVTControlCharacters } from "node:util";
import { readJunit } from "./junit.js";
import type { Runner } from "./runner.js";
import type { Heard, HeardTest, Session } from "./sessions.js";

const adapt: string = `
if (args[0] !== "test" || args.some((word) => word.startsWith("--reporter"))) return;
const files = chosenFiles("bun");
const own = (files || []).filter((file) => within(".", file));
if (files && own.length === 0) return { skip: true };
return { args: ["test", "--reporter=junit", "--reporter-outfile=" + session().file("report.xml"), ...own, ...args.slice(1)] };
`;

/** Only the output names a file that did not load in every version. */
function loadFailures(text: string): HeardTest[] {
  const [, ...parts] = text.split(/^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/m);
  return parts.flatMap((part, index) => {
    const cause = index % 2 === 1 && /^# Unhandled error between tests\n-+\n([\s\S]*?)\n-{5,}$/m.exec(part)?.[1];
    if (!cause) return [];
    const message = cause.replace(/^ *(?:\d+ \|.*|\^)\n/gm, "");
    return { name: "", file: parts[index - 1], status: "failed", kind: "load", message };
  });
}

function read({ reports, text, args, complete }: Session): Heard {
  const output = stripVTControlCharacters(text);
  const { tests } = readJunit(reports, ({ suites, name, ...test }) => ({
    ...test,
    name: [...suites.slice(1), name].join(" > "),
  }));
  const hasBailed = args.some((word) => word.startsWith("--bail")) && /^Bailed out/m.test(output);
  return {
    tests: [...tests.filter(({ name }) => name !== "(unhandled error)"), ...loadFailures(output)],
    complete: complete && /^Ran \d/m.test(output) && !hasBailed,
  };
}

export const bun: Runner = {
  name: "bun",
  step: /\bbun test\b/,
  configuration: /^bunfig\.toml$/,
  wraps: { programs: ["bun"], adapt },
  read,
};
