import { type ErrorCode, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { InputError, messageOf } from "./input-error.js";

const MAX_ALIASES = 100;
const MAX_DEPTH = 64;
/** Where the parser's own message would mean nothing to whoever wrote the file. */
const PLAIN_CAUSES: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: "a colon stands inside a value: put that text in quotes, or check the indentation",
  MULTIPLE_DOCS: "a second document starts here: remove the --- line",
};

interface Document {
  value: unknown;
  /** The line of the deepest key on this path. */
  lineOf(path: readonly PropertyKey[]): number;
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

function offsetOf(node: unknown, [key, ...rest]: readonly PropertyKey[]): number | undefined {
  if (!isMap(node)) return undefined;
  const pair = node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === key);
  return offsetOf(pair?.value, rest) ?? (isNode(pair?.key) ? pair.key.range?.[0] : undefined);
}

/** In "make it #fff" or "see #12", YAML takes the rest of the line for a comment. A real one has a space after its mark. */
function keepHashes(document: ReturnType<typeof parseDocument>): void {
  visit(document, {
    Scalar(_, node) {
      const [rest = ""] = node.comment?.split("\n") ?? [];
      if (node.type === "PLAIN" && typeof node.value === "string" && /^\w/.test(rest))
        node.value += ` #${rest.trimEnd()}`;
    },
  });
}

/** Reads YAML, and so JSON too, with aliases and depth bounded. `isProse` says that its values are somebody's sentences. */
export function readDocument(text: string, what: string, isProse = false): Document {
  const lineCounter = new LineCounter();
  // The library's check for repeated keys takes quadratic time; the last one wins, as in JSON.
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, merge: true, logLevel: "error" } as const;
  const refuse = (cause: string, offset?: number): InputError => {
    const where = offset === undefined ? what : `${what}, line ${lineCounter.linePos(offset).line}`;
    return new InputError("malformed", `${where}: not valid YAML or JSON: ${cause}`);
  };
  try {
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), options);
    const [error] = document.errors;
    if (error) throw refuse(PLAIN_CAUSES[error.code] ?? error.message, error.pos[0]);
    if (isProse) keepHashes(document);
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    if (isTooDeep(value)) throw refuse(`it nests more than ${MAX_DEPTH} levels deep`);
    return { value, lineOf: (path) => lineCounter.linePos(offsetOf(document.contents, path) ?? 0).line };
  } catch (error) {
    throw error instanceof InputError ? error : refuse(messageOf(error));
  }
}

/** Agents are shown YAML in a Markdown fence, and some hand it back in one. Line numbers stay as they were. */
export function unfenced(text: string): string {
  const opening = /^\s*```\w*(?=\r?\n)/.exec(text)?.[0];
  const body = text.trimEnd();
  if (!opening || !body.endsWith("\n```")) return text;
  return opening.replace(/[^\n]/g, "") + body.slice(opening.length, -3);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The first thing that zod found wrong, with where it is. */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  const path = issue?.path.map(String).join(".");
  return `${path ? `${path}: ` : ""}${issue?.message}`;
}
