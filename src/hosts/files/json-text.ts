import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { leftAlone, lineEnding } from "./file-edit.js";

// jsonc-parser's own `modify` reformats the lines around an edit and can drop the comments there. These edits only
// insert or cut, so every other byte stays.

function treeOf(text: string, errors: ParseError[], path: string): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? leftAlone(path, "nests too deep") : error;
  }
}

export function parseObject(text: string, path: string): Node {
  const errors: ParseError[] = [];
  const root = treeOf(text, errors, path);
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw leftAlone(path, `is not valid JSON (line ${line}: ${printParseErrorCode(error.error)})`);
  }
  if (root?.type !== "object") throw leftAlone(path, "is not a JSON object");
  return root;
}

/** Of a repeated key the last counts, as it does for the hosts. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** The text between two values holds only white space, comments and a comma. */
function commaBetween(text: string, from: number, to: number): number | undefined {
  const found = [...text.slice(from, to).matchAll(/\/\/.*|\/\*[\s\S]*?\*\/|,/g)].find(([token]) => token === ",");
  return found && from + found.index;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Adds a last item to an array, or with `key` a last property to an object, in the layout of what is there. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const close = endOf(container) - 1;
  const last = container.children?.at(-1);
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const at = text.slice(0, close).trimEnd().length;
  const spansLines = text.slice(container.offset, close).includes("\n");
  const eol = lineEnding(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const lastStartsLine = last && text.slice(container.offset, last.offset).includes("\n");
  const indent = lastStartsLine ? indentAt(text, last.offset) : outer + unit;
  const block = `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll("\n", eol + indent);

  if (!last) return `${text.slice(0, at)}${block}${spansLines ? "" : eol + outer}${text.slice(at)}`;
  const added = spansLines ? block : ` ${name}${JSON.stringify(value)}`;
  if (commaBetween(text, endOf(last), close) !== undefined) return `${text.slice(0, at)}${added},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${added}${text.slice(at)}`;
}

/** Cuts an item or a property, with its comma and the white space before it. */
export function cut(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  const close = endOf(container) - 1;
  const ownComma = commaBetween(text, endOf(node), siblings[index + 1]?.offset ?? close);
  const previous = siblings[index - 1];
  const comma = ownComma ?? (previous && commaBetween(text, endOf(previous), node.offset));
  const without = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);

  const start = text.slice(0, node.offset).trimEnd().length;
  const after = without(endOf(node), text.length);
  // A line break must stay where it may be what ends a comment.
  const keepsBreak = text.slice(start, node.offset).includes("\n") && !/^[ \t]*[\r\n]/.test(after);
  return without(0, keepsBreak ? node.offset : start) + after;
}

export function replace(text: string, node: Node, value: unknown): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const written = JSON.stringify(value, null, unit).replaceAll("\n", lineEnding(text) + indentAt(text, node.offset));
  return text.slice(0, node.offset) + written + text.slice(endOf(node));
}

/** Holds nothing at all, not even a comment. */
export function isBare(text: string, node: Node): boolean {
  return node.children?.length === 0 && text.slice(node.offset + 1, endOf(node) - 1).trim() === "";
}
