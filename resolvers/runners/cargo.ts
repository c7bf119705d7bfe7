import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { foldersUpward, fromRoot } from "../project-root.js";
import type { Runner } from "./runner.js";
import { withPresentRustTests } from "./rust-inline-tests.js";
import { type Heard, type HeardTest, jsonLines, type Session } from "./sessions.js";

/** A test's scope ends with the option that selects its target: `crates/cart --test prices`. */
const adapt: string = String.raw`
const at = args.findIndex((word) => !/^[+-]/.test(word));
if (!/^t(?:est)?$/.test(args[at]) || args.some((word) => /^--(?:no-run|list|help|message-format)\b/.test(word))) return;
if (chosen && chosen.length === 0) return { skip: true };
const end = args.includes("--") ? args.indexOf("--") : args.length;
// Quiet output names no test, and what tests print would break the lines that do.
const kept = (words) => words.filter((word) => !/^(?:-q|--quiet|--no-fail-fast|--no-?capture)$/.test(word));
const [own, passed] = [kept(args.slice(0, end)), kept(args.slice(end + 1))];
if (chosen && !chosen.some((test) => test.isLoad)) {
  const targets = [...new Set(chosen.map((test) => / (--\w+(?: \S+)?)$/.exec(test.id.split("::")[1])[1]))];
  const isSelected = own.some((word) => /^--(?:lib|bins?|tests?|doc|examples?|bench(?:es)?|all-targets)\b/.test(word));
  if (!isSelected && (targets.length === 1 || !targets.includes("--doc"))) own.push(...targets.flatMap((target) => target.split(" ")));
  const names = chosen.map((test) => test.name.split(" ").at(-1));
  if (names.length < 200 && !passed.includes("--exact") && chosen.every((test) => !test.id.endsWith("::"))) passed.push(...new Set(names));
}
const show = ({ reason, message }) => (reason === "compiler-message" ? message.rendered : "");
return { args: [...own, "--no-fail-fast", "--message-format=json", "--", ...passed], show };
`;

const buildSchema = z.object({
  manifest_path: z.string(),
  target: z.object({ kind: z.array(z.string()), name: z.string(), src_path: z.string() }),
  executable: z.string().nullish(),
  message: z.object({ level: z.string(), message: z.string(), rendered: z.string().nullish() }).optional(),
});
type Build = z.infer<typeof buildSchema>;

const RESULT = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (ok|FAILED|ignored)\b/gm;
const OVERFLOW = /^thread '([\w:]+)'(?: \(\d+\))? has overflowed its stack/m;
const STATUS: Record<string, HeardTest["status"]> = { ok: "passed", ignored: "skipped" };

function optionFor({ target: { kind, name } }: Build): string {
  const named = kind.find((word) => /^(?:bin|test|example|bench)$/.test(word));
  return named ? `--${named} ${name}` : "--lib";
}

/** Cargo's paths start at the workspace, which is the package's folder or one above. */
function locate(path: string, { manifest_path }: Build, root: string): string | undefined {
  const home = dirname(manifest_path);
  const found = foldersUpward(home, root)
    .map((folder) => join(folder, path))
    .filter((file) => existsSync(file));
  return found.find((file) => file.startsWith(home)) ?? found[0];
}

function moduleFile(name: string, { target }: Build): string {
  const modules = name.split("::").slice(0, -1);
  const stems = modules.map((_, index) => join(dirname(target.src_path), ...modules.slice(0, index + 1))).reverse();
  return (
    stems.flatMap((stem) => [`${stem}.rs`, join(stem, "mod.rs")]).find((file) => existsSync(file)) ?? target.src_path
  );
}

function placeIn(text: string, build: Build, root: string): string | undefined {
  const [, path = "", line] = /(?:panicked at (?:'[\s\S]*?', )?|--> )(\S+\.rs):(\d+)/.exec(text) ?? [];
  return line && `${locate(path, build, root) ?? path}:${line}`;
}

function failureIn(text: string): Pick<HeardTest, "kind" | "message"> {
  const message = text
    .replace(/^[\s\S]*?thread '.*panicked at (?:\S+:\n)?/, "")
    .replace(/^(?:note: run with `RUST_BACKTRACE|stack backtrace:)[\s\S]*| at \S+\.rs:\d+:\d+$/gm, "");
  const isAssertion = /assertion\b.*failed|did not panic|panic did not contain/.test(text);
  // `assert!` with a message of its own cannot be told from any other panic.
  return { kind: isAssertion ? "assertion" : /^error\[E\d+\]/m.test(text) ? "missing" : "error", message };
}

function testsOf(text: string, build: Build, isDoc: boolean, root: string): Heard {
  const scope = `${fromRoot(root, dirname(build.manifest_path)) || "."} ${isDoc ? "--doc" : optionFor(build)}`;
  const [, ...blocks] = text.split(/^---- (.+) stdout ----\n/m);
  const lineOf = (name = ""): number => Number(/\(line (\d+)\)$/.exec(name)?.[1] ?? 0);
  const tests = [...text.matchAll(RESULT)]
    .sort((a, b) => lineOf(a[1]) - lineOf(b[1]))
    .map(([, given = "", outcome = ""]): HeardTest => {
      const name = given.replace(/(?: -)? \(line \d+\)$/, "");
      const file = isDoc ? locate(name.split(" - ")[0] ?? "", build, root) : moduleFile(name, build);
      const test = { name, scope, file, status: STATUS[outcome] ?? "failed" };
      if (test.status !== "failed") return test;
      const said = (blocks.includes(given) && blocks[blocks.indexOf(given) + 1]?.split(/^failures:$/m)[0]) || "";
      return { ...test, ...failureIn(said), stack: isDoc ? `${file}:${lineOf(given)}` : placeIn(said, build, root) };
    });
  const planned = [...text.matchAll(/^running (\d+) tests?$/gm)].map(([, count]) => Number(count));
  const hasFailed = /^error: (?:doc)?test failed/m.test(text);
  const whole = { name: "", scope, file: build.target.src_path, message: text };
  // A target with a harness of its own is one test.
  if (planned.length === 0 && !isDoc) {
    return { tests: [{ ...whole, status: hasFailed ? "failed" : "passed" }], complete: true };
  }
  const complete = tests.length === planned.reduce((sum, count) => sum + count, 0);
  // An overflow ends the process before the test's result is printed. Its thread bears the test's name.
  const [, name] = (!complete && !isDoc && OVERFLOW.exec(text)) || [];
  if (name && name !== "main") {
    const message = "it overflowed its stack";
    tests.push({ name, scope, file: moduleFile(name, build), status: "failed", kind: "error", message });
  }
  return { tests, complete };
}

function read(session: Session, root: string): Heard {
  const builds = jsonLines(session.text, buildSchema);
  const errors = builds.filter(({ message }) => message?.level === "error");
  const [broken] = errors;
  if (broken) {
    const message = [...new Set(errors.map((error) => error.message?.message))].sort().join("\n");
    const stack = placeIn(broken.message?.rendered ?? "", broken, root);
    const file = stack?.replace(/:\d+$/, "");
    return {
      tests: [{ name: "build", scope: "", file, status: "failed", kind: "load", message, stack }],
      complete: false,
    };
  }
  const text = stripVTControlCharacters(session.text.replace(/^\{"reason".*\n/gm, ""));
  const [, ...parts] = text.split(/^ +((?:Running|Doc-tests) .*)\n/m);
  const heard = parts.flatMap((heading, index): Heard[] => {
    if (index % 2 === 1) return [];
    const crate = /^Doc-tests (\S+)/.exec(heading)?.[1]?.replaceAll("-", "_");
    const build = builds.find((one) =>
      crate
        ? optionFor(one) === "--lib" && one.target.name.replaceAll("-", "_") === crate
        : one.executable && heading.includes(one.executable.replace(/.*[\\/](?=.*[\\/])/, "")),
    );
    return build ? [testsOf(parts[index + 1] ?? "", build, crate !== undefined, root)] : [];
  });
  return {
    tests: heard.flatMap(({ tests }) => tests),
    complete: session.complete && heard.length > 0 && heard.every(({ complete }) => complete),
  };
}

export const cargo: Runner = {
  name: "cargo",
  step: /\bcargo (?:[+-]\S+ )*t(?:est)?\b/,
  wraps: { programs: ["cargo"], adapt },
  read,
  // A target with a harness of its own, such as Criterion, announces no count.
  benchmarked: /^test .* \.\.\. bench:|^ +Running .*\bbenches[\\/].*\n(?!\s*running \d)|\btime: +\[\d/m,
  // Nothing runs until everything is built.
  standsFor: () => true,
  withPresentTests: (path, start, present) => (path.endsWith(".rs") ? withPresentRustTests(start, present) : undefined),
};
