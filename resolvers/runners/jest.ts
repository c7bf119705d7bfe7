import * as z from "zod";
import type { Runner } from "./runner.js";
import { type Heard, type HeardTest, jsonLines, type Session } from "./sessions.js";

const preload: string = String.raw`
if (!/\/(?:jest(?:-cli)?\/bin\/jest\.js|react-scripts\/scripts\/test\.js)$/.test(program)) return false;
leave();
const given = process.argv.slice(2);
if (given.some((word) => /^--(?:version|help|showConfig|listTests|clearCache)$/.test(word))) return true;
let [args, added] = [given, []];
const files = chosenFiles("jest");
if (files) {
  const own = given.some((word) => /^(?:--rootDir|--config|-c|--projects)\b/.test(word)) ? files : files.filter((file) => within(".", file));
  if (own.length === 0) process.exit(0);
  args = given.filter((word) => !/^--(?:coverage|collectCoverage|passWithNoTests)(?:=|$)/.test(word));
  added = [...own.map((file) => escaped(file.replace(/\\/g, "/")) + "$"), "--passWithNoTests", "--coverage=false"];
}
const report = open("jest").file("report.json");
const at = args.findIndex((word) => /^--output-?file\b/i.test(word));
if (at < 0) added.push("--outputFile=" + report);
else process.on("exit", () => { try { fs.copyFileSync(args[at].split("=")[1] || args[at + 1], report); } catch {} });
process.argv.splice(2, Infinity, ...added, ...(args.includes("--json") ? [] : ["--json=true"]), ...args);
// Jest has read its arguments by then, and tests may share its process.
setImmediate(() => process.argv.splice(2, Infinity, ...given));
return true;
`;

const reportSchema = z.object({
  numTotalTestSuites: z.number(),
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string(),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

function read({ reports: [text = ""] }: Session): Heard {
  const [report] = jsonLines(text, reportSchema);
  const tests = (report?.testResults ?? []).flatMap(({ name: file, status, message, assertionResults }) => {
    const own = assertionResults.map(({ ancestorTitles, title, status, failureMessages }): HeardTest => {
      const message = failureMessages?.[0];
      return {
        name: [...ancestorTitles, title].join(" > "),
        file,
        status: status === "passed" || status === "failed" ? status : "skipped",
        ...(message?.startsWith("assert") && { kind: "assertion" }),
        message,
      };
    });
    if (status !== "failed" || own.some((test) => test.status === "failed")) return own;
    const cause = message.replace(/^[\s\S]*\n +Details:\n|^.*Test suite failed to run.*\n|^.{0,20}\d* \|.*\n/gm, "");
    return [...own, { name: "", file, status: "failed", kind: "load", message: cause } satisfies HeardTest];
  });
  return { tests, complete: report !== undefined && report.testResults.length >= report.numTotalTestSuites };
}

export const jest: Runner = {
  name: "jest",
  step: /\bjest\b|\breact-scripts test\b/,
  testFiles: /(?:^|\/)(?:jest[.-]setup|setupTests)\.\w+$/,
  configuration: /^jest\.(?:[\w-]+\.)?config\.\w+$/,
  preload,
  read,
};
