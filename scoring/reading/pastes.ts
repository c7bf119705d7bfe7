import type { Paste } from "./reading.js";

/** A line is judged by how it opens, which also bounds the work that a pattern can do on it. */
const LOOKED_AT = 240;

/** Where a program's error starts. The user's own words may come before it on the line. */
const ERROR_START =
  /(?<![\w.])(?:(?:Uncaught |Unhandled )?[\w.]{1,60}(?:Error|Exception|Warning)(?: \[\w+\])?(?::| \{)|Traceback \(most|error(?:\[\w+\]| [A-Z]+\d+):|npm ERR!|net::ERR_|Exception in thread|Segmentation fault)/;
const ERROR_LINE =
  /^\W{0,6}(?:\[\w+\] )?(?:(?:fatal|panic|error|caused by)(?: error)?:|(?:uncaught|unhandled) \w+ (?:error|rejection)|npm error\b)/i;
const FRAME =
  /^\s*(?:at (?:async |new )?\S+ ?(?:\[as \w+\] )?\(.*(?::\d|<anon|native)|at \S+:\d+|File ".+", line \d|#\d+ +\S+[(:]|--> \S+:\d|\S+\.\w{1,5}(?::\d+:|\(\d+,\d+\):)\d*:?(?:\s*$| (?:error|warning|[A-Z]+\d+)))/;
const LOG_LINE =
  /^\s*(?:\[?\d{4}-\d\d-\d\d[ T]\d\d:|\[?\d\d?:\d\d:\d\d|\[(?:trace|debug|info|warn|warning|error|fail)\]|(?:TRACE|DEBUG|INFO|WARN|WARNING)(?::|\s\s)|(?:GET|POST|PUT|PATCH|DELETE) \S+ [1-5]\d\d\b|HTTP\/\d|(?:\(\w+\) )?[\w.-]+@[\w.-]+:[~/][^$#]*[$#]|PS [A-Z]:\\|[-=]{2,}> |.*\.{8}\S*(?:Passed|Failed|Skipped))/;
const CODE_LINE = /^\s*(?:>? ?\d+ [|│]|[|│╭╰┌└├+][-─=+ ]|[\]})]+[,;]?\s*$|"[\w.-]+": |\^+\s*$)|(?:[{[]|\);)\s*$/;
const FAILURE =
  /error|exception|fail|fatal|panic|traceback|cannot|can't|could ?n[o']t|not (?:found|assignable|exist|defined)|no such|denied|refused|undefined|warn|\b[45]\d\d\b/i;
const FENCE = /^\s*(?:```|~~~)[^`]*$/;
/** An indented line, a lone word of output, a field with its value, or a console's line with its source. */
const CONTINUATION =
  /^(?: {2}|\t)\s*[^\s*•\d-]|^\w+[_.:/-]\w\S*$|^\w+: (?:["'{[]|(?:undefined|null|true|false|\d+),?$)|^[\w.-]+\.\w{1,4}:\d+ [[A-Z]/;

/** Words and plain marks. Few programs write such a line, so most prompts never compile the patterns above. */
const PROSE = /^[A-Z]?[a-z]+,? [\w ,.'/?!-]*$/;
const PROGRAM_WORDS = /uncaught|unhandled|npm err|exception in|segmentation|\.\./i;

interface Block {
  start: number;
  end: number;
  kind: Paste["kind"];
  lines: number;
}

/** The stretches that a program wrote: fenced blocks, errors, logs and runs of code. */
export function findPastes(text: string): Paste[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let fenced = false;
  for (const { 0: whole, index } of text.matchAll(/\S[^\r\n]*|[ \t]{2}[^\r\n]*|\t[^\r\n]*/g)) {
    const line = whole.trimEnd();
    if (!line) continue;
    const head = line.slice(0, LOOKED_AT);
    const isFence = FENCE.test(head);
    const sign: Sign | undefined = fenced || isFence ? { kind: "code", at: 0 } : machineSign(head, open !== undefined);
    if (!sign || sign.at > 0) open = undefined;
    if (!sign) continue;
    if (!open) {
      open = { start: index + sign.at, end: 0, kind: sign.kind, lines: 0 };
      blocks.push(open);
    }
    if (sign.kind === "error" || open.kind === "code") open.kind = sign.kind;
    open.end = index + line.length;
    open.lines++;
    if (isFence) fenced = !fenced;
  }
  // One line that merely looks like code is more likely a command, or prose with a bracket in it.
  return blocks.filter(({ kind, lines }) => kind !== "code" || lines > 1).map((block) => toPaste(text, block));
}

interface Sign {
  kind: Paste["kind"];
  /** Where in the line the paste starts. */
  at: number;
}

function machineSign(line: string, afterPaste: boolean): Sign | undefined {
  if (PROSE.test(line) && !PROGRAM_WORDS.test(line)) return undefined;
  if (ERROR_LINE.test(line) || FRAME.test(line)) return { kind: "error", at: 0 };
  if (LOG_LINE.test(line)) return { kind: "log", at: 0 };
  const at = line.search(ERROR_START);
  if (at >= 0) return { kind: "error", at: afterPaste ? 0 : at };
  if (afterPaste && CONTINUATION.test(line)) return { kind: "code", at: 0 };
  if (!CODE_LINE.test(line)) return undefined;
  return { kind: "code", at: afterPaste ? 0 : Math.max(0, line.search(/[{[]\s*$/)) };
}

function toPaste(prompt: string, { start, end, kind }: Block): Paste {
  const text = prompt.slice(start, end);
  const failed = kind === "log" ? FAILURE.test(text) : kind === "code" && isMessage(text);
  return { text, start, end, kind: failed ? "error" : kind };
}

/** Source code speaks of errors too, but it has the punctuation of code, which a compiler's message lacks. */
function isMessage(block: string): boolean {
  return ERROR_START.test(block) || (FAILURE.test(block) && !/[{;=]/.test(block));
}
