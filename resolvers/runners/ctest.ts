import { join } from "node:path";
import { readJunit } from "./junit.js";
import type { Runner } from "./runner.js";
import { type Heard, type Session, textOf } from "./sessions.js";

const adapt: string = `
if (args.some((word) => /^(?:--output-junit|--version|--show-only|--build-and-test|-N$|-S$)/.test(word))) return;
if (chosen && chosen.length === 0) return { skip: true };
const filter = chosen ? ["-R", "^(" + chosen.map((test) => escaped(test.name)).join("|") + ")$"] : [];
return { args: [...args, "--output-junit", session().file("report.xml"), ...filter] };
`;

function read({ reports, text, complete }: Session): Heard {
  const { tests } = readJunit(reports, ({ name, status, message, printed }) =>
    // The report calls a test skipped whose program was never built.
    /^Unable to find executable|^Required Files Missing/.test(message ?? "")
      ? { name, scope: "", status: "failed", kind: "missing", message }
      : { name, scope: "", status, kind: "assertion", message: printed.trim() || message },
  );
  const planned = Number(/^ *\d+\/(\d+) Test /m.exec(text)?.[1] ?? 0);
  return { tests, complete: complete && tests.length >= planned };
}

/** CTest builds nothing, and a build folder holds the path of its source, so no two trees can share one. */
const BUILD_AND_TEST =
  'b=$(mktemp -d) && trap \'rm -rf "$b"\' EXIT && cmake -S . -B "$b" && cmake --build "$b" && ctest --test-dir "$b" --output-on-failure';

export const ctest: Runner = {
  name: "ctest",
  step: /\bctest\b/,
  configuration: /^CTest(?:Config|Custom)\.cmake$/,
  wraps: { programs: ["ctest"], adapt },
  read,
  language: "cmake",
  detect(folder): string[] | undefined {
    if (!folder.has("CMakeLists.txt")) return undefined;
    const text = textOf(join(folder.path, "CMakeLists.txt"));
    const hasTests = /^\s*project\s*\(/im.test(text) && /^\s*(?:enable_testing\s*\(|include\s*\(\s*CTest)/im.test(text);
    return hasTests ? ["sh", "-c", BUILD_AND_TEST] : undefined;
  },
};
