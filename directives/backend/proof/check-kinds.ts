import { posix } from "node:path";
import { relativeFolder } from "../../../resolvers/project-root.js";
import { isCode, nameOf } from "../../../resolvers/runners/test-files.js";
import type { Change } from "../../../resolvers/tree/starting-tree.js";
import type { BoundCheck } from "./claim.js";

const IDLE_PROGRAM = /^(?:true|:|echo|printf|pwd|sleep|date|whoami)$/;
const INLINE_FLAG = /^(?:-[a-z]?[cepr]|--eval)$/;
const IDLE_CODE =
  /^(?:\d*|true|:|pass|exit(?: 0)?|(?:process\.|sys\.)?exit\(0?\)|echo [\w '".!]*|(?:console\.log|print)\((?:\d*|(["'])[\w .!]*\1)\));?$/;
const ENDS_WELL = /(?:\|\||;) ?(?:true|:|exit 0) ?;?$/;
const SHELL = /^(?:ba|da|z)?sh$/;
const READER = /^(?:[ef]?grep|rg|git|test|\[|cat|ls|stat|diff|cmp|jq|yq|find|findstr|head|tail|wc)$/;
const GIT_STATE = /\bgit\b[^|;&]{0,60}\b(?:diff|status|log|show|stash|rev-list)\b/;

/** It exits 0 whatever the project holds. Only the plain ways are known: this stops a shortcut, not a cheat. */
export function checksNothing([program = "", flag = "", code = ""]: readonly string[]): boolean {
  const name = nameOf(program);
  if (IDLE_PROGRAM.test(name)) return true;
  if (!INLINE_FLAG.test(flag)) return false;
  if (SHELL.test(name)) return IDLE_CODE.test(code.trim()) || (ENDS_WELL.test(code.trim()) && !failsEarly(code));
  return /^(?:node|bun|python[\d.]*|php|ruby|perl)$/.test(name) && IDLE_CODE.test(code.trim());
}

function failsEarly(script: string): boolean {
  return /\bexit [^0]|\bset -\w*e/.test(script);
}

/** The programs that a line of shell starts. */
function programsIn(script: string): string[] {
  const commands = script
    .replace(/'[^']*'|"(?:[^"$`]|\$(?!\())*"/g, "_")
    .replace(/\d?>&\d/g, "")
    .split(/[;|&(`\n]/);
  return commands.flatMap((command) => /^[\s!]*(\S+)/.exec(command)?.[1] ?? []);
}

/** It reads the files that it is given, whereas other programs run them. */
export function onlyReads([program = "", flag = "", code = ""]: readonly string[]): boolean {
  if (!SHELL.test(nameOf(program)) || !INLINE_FLAG.test(flag)) return READER.test(nameOf(program));
  return programsIn(code).every((name) => READER.test(name) || IDLE_PROGRAM.test(name) || name === "exit");
}

/** Any edit at all changes what it sees. */
export function readsGitState(argv: readonly string[]): boolean {
  const [program = "", flag = ""] = argv;
  return (nameOf(program) === "git" || INLINE_FLAG.test(flag)) && GIT_STATE.test(argv.join(" "));
}

const CHECK_SCRIPT = /(?:^|[/._-])(?:check|verify|repro|smoke|assert|prove|proof|bench)/i;

/** A script of the check's own. Taking it away would make any check fail before. */
export function isCheckScript({ path, before }: Change, { argv, cwd }: BoundCheck, root: string): boolean {
  if (onlyReads(argv) || !(isCode(path) || path === posix.join(cwd, argv[0] ?? ""))) return false;
  const isNamed = argv.some((word) =>
    [posix.join(cwd, word.replace(/::.*/, "")), relativeFolder(root, word)].includes(path),
  );
  const isMentioned = argv.some((word) => word.includes(nameOf(path).replace(/\.\w+$/, "")));
  return (isNamed && before === null) || (isMentioned && CHECK_SCRIPT.test(path));
}
