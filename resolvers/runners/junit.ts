import { SaxesParser } from "saxes";
import type { Heard, HeardTest } from "./sessions.js";

export interface JunitCase extends HeardTest {
  classname: string;
  /** The names of the suites around it, the outermost first. */
  suites: string[];
  /** What it printed. */
  printed: string;
}

/** The test cases of a JUnit report. One that is cut short gives those that it holds. */
function junitCases(xml: string): { cases: JunitCase[]; isWhole: boolean } {
  const cases: JunitCase[] = [];
  const suites: Record<string, string>[] = [];
  const parser = new SaxesParser();
  let [isWhole, depth] = [false, 0];
  let field: "stack" | "printed" | undefined;
  let current: JunitCase | undefined;
  const keep = (text: string): void => {
    if (current && field) current[field] += text;
  };
  // Runners write control characters that XML forbids.
  parser.on("error", () => {});
  parser.on("text", keep);
  parser.on("cdata", keep);
  parser.on("opentag", ({ name, attributes }) => {
    const { name: title = "", classname = "", file, status, type, message } = attributes;
    depth += 1;
    if (name === "testsuite") suites.push(attributes);
    else if (name === "testcase") {
      current = {
        name: title,
        classname,
        suites: suites.map((suite) => suite.name ?? ""),
        file: file ?? suites.at(-1)?.file,
        status: status === "disabled" ? "skipped" : "passed",
        stack: "",
        printed: "",
      };
      cases.push(current);
    } else if (current && name === "skipped") Object.assign(current, { status: "skipped", message });
    else if (current && name === "system-out") field = "printed";
    else if (current && (name === "failure" || name === "error")) {
      Object.assign(current, {
        status: "failed",
        type,
        message,
        kind: name === "failure" && !type ? "assertion" : null,
      });
      field = "stack";
    }
  });
  parser.on("closetag", ({ name }) => {
    depth -= 1;
    [isWhole, field] = [depth === 0, undefined];
    if (name === "testsuite") suites.pop();
    if (name === "testcase") current = undefined;
  });
  parser.write(xml);
  return { cases, isWhole };
}

function plainly({ classname, name, message, stack, ...test }: JunitCase): HeardTest {
  const title = classname && !name.includes(classname) ? `${classname} > ${name}` : name;
  // A JVM's frames name a file without its path, so only the class tells the test's own from the framework's.
  const frames = (stack ?? "").split("\n").filter((line) => line.includes(`${classname}.`) && /^\s+at /.test(line));
  const said = message?.startsWith(`${test.type}: `) ? message.slice(`${test.type}: `.length) : message;
  return { ...test, name: title, message: said || stack, stack: (classname && frames[0]) || stack };
}

/** `adapt` is for what one runner means by the format's fields. */
export function readJunit(reports: string[], adapt: (test: JunitCase) => HeardTest = plainly): Heard {
  const read = reports.map(junitCases);
  return {
    tests: read.flatMap(({ cases }) => cases.map(adapt)),
    complete: read.length > 0 && read.every(({ isWhole }) => isWhole),
  };
}
