import * as z from "zod";
import type { Runner } from "./runner.js";
import { type Heard, type HeardTest, jsonLines, type Session } from "./sessions.js";

const adapt: string = `
if (![path.basename(program), ...args].includes("rspec") || args.includes("--version")) return;
if (chosen && chosen.length === 0) return { skip: true };
const shown = args.some((word) => /^(?:-f|--format)/.test(word)) ? [] : ["--format", "progress"];
return { args: [...args, ...(chosenFiles("rspec") || []), ...shown, "--format", "json", "--out", session().file("report.json")] };
`;

const reportSchema = z.object({
  messages: z.array(z.string()).default([]),
  summary: z.object({ errors_outside_of_examples_count: z.number().default(0) }),
  examples: z.array(
    z.object({
      full_description: z.string(),
      file_path: z.string(),
      status: z.string(),
      exception: z
        .object({ class: z.string(), message: z.string(), backtrace: z.array(z.string()).nullish() })
        .optional(),
    }),
  ),
});

function read({ reports: [text = ""], args }: Session): Heard {
  const [report] = jsonLines(text, reportSchema);
  if (!report) return { tests: [], complete: false };
  const tests = report.examples.map(
    ({ full_description, file_path, status, exception }): HeardTest => ({
      name: full_description.replace(/ example at \S+$/, ""),
      file: file_path,
      status: status === "passed" || status === "failed" ? status : "skipped",
      type: exception?.class,
      message: exception?.message,
      stack: exception?.backtrace?.join("\n"),
    }),
  );
  const loads = report.messages.flatMap((message): HeardTest[] => {
    const file = /An error occurred while loading (.+?\.rb)\./m.exec(message)?.[1];
    return file ? [{ name: "", file, status: "failed", kind: "load", message }] : [];
  });
  const hasStopped = args.includes("--fail-fast") && tests.some(({ status }) => status === "failed");
  return {
    tests: [...tests, ...loads],
    complete: report.summary.errors_outside_of_examples_count === 0 && !hasStopped,
  };
}

export const rspec: Runner = {
  name: "rspec",
  step: /\brspec\b/,
  configuration: /^\.rspec$/,
  wraps: { programs: ["rspec", "bundle"], adapt },
  read,
  // One file that does not load stops them all.
  standsFor: () => true,
  language: "ruby",
  detect(folder): string[] | undefined {
    if (!folder.has(".rspec") && !folder.has("spec/spec_helper.rb")) return undefined;
    return folder.has("Gemfile") ? ["bundle", "exec", "rspec"] : ["rspec"];
  },
};
