import { getNodeValue, type Node, stripComments } from "jsonc-parser";
import { isRecord } from "../../../resolvers/document.js";
import { type FileEdit, leftAlone, withParagraph } from "./file-edit.js";
import { append, cut, isBare, member, parseObject, replace } from "./json-text.js";

/** An item of the list at `at`. Without `item`, ours are only ever removed from that list. */
interface ListEntry {
  at: string[];
  item?: unknown;
  /** Knows ours as any version wrote it: an item, or a handler under an item's `hooks`. */
  isOurs(value: unknown): boolean;
}

/** The object at `at`, which is ours by its name. Keys that the user added to it stay. */
interface ObjectEntry {
  at: string[];
  object: Record<string, unknown>;
}

export type JsonEntry = ListEntry | ObjectEntry;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

class JsonFile {
  constructor(
    private readonly path: string,
    public text: string,
  ) {}

  nodeAt(keys: string[]): Node | undefined {
    return keys.reduce<Node | undefined>(member, parseObject(this.text, this.path));
  }

  private require(keys: string[], type: "array" | "object"): Node | undefined {
    const node = this.nodeAt(keys);
    if (!node || node.type === type) return node;
    throw leftAlone(this.path, `has something other than an ${type} under "${keys.join(".")}"`);
  }

  private create(keys: string[], value: unknown): void {
    const [above, key = ""] = [keys.slice(0, -1), keys.at(-1)];
    const parent = this.require(above, "object");
    if (parent) this.text = append(this.text, parent, value, key);
    else this.create(above, { [key]: value });
  }

  /** A group that also holds somebody else's handler loses only ours. */
  private ours({ at, isOurs }: ListEntry): Node[] {
    const list = this.nodeAt(at);
    const isOwn = (node: Node): boolean => isOurs(getNodeValue(node));
    return (list?.type === "array" ? (list.children ?? []) : []).flatMap((item) => {
      const handlers = member(item, "hooks")?.children ?? [];
      return isOwn(item) || (handlers.length > 0 && handlers.every(isOwn)) ? [item] : handlers.filter(isOwn);
    });
  }

  private cutOurs(entry: ListEntry): void {
    for (let [node] = this.ours(entry); node; [node] = this.ours(entry)) this.text = cut(this.text, node);
  }

  add(entry: JsonEntry): void {
    if ("object" in entry) {
      const node = this.require(entry.at, "object");
      const present: unknown = node && getNodeValue(node);
      const merged = { ...(isRecord(present) && present), ...entry.object };
      if (!node) this.create(entry.at, merged);
      else if (!same(present, merged)) this.text = replace(this.text, node, merged);
      return;
    }
    if (entry.item === undefined) return;
    const [only, ...more] = this.ours(entry);
    if (only && more.length === 0 && same(getNodeValue(only), entry.item)) return;
    this.cutOurs(entry);
    const list = this.require(entry.at, "array");
    if (list) this.text = append(this.text, list, entry.item);
    else this.create(entry.at, [entry.item]);
  }

  remove(entry: JsonEntry): void {
    const before = this.text;
    const property = this.nodeAt(entry.at)?.parent;
    if (!("object" in entry)) this.cutOurs(entry);
    else if (property) this.text = cut(this.text, property);
    if (this.text === before) return;
    for (let depth = entry.at.length; depth > 0; depth--) {
      const node = this.nodeAt(entry.at.slice(0, depth));
      if (node?.parent && isBare(this.text, node)) this.text = cut(this.text, node.parent);
    }
  }
}

/** Entries in a JSON file that others write too. `skeleton` is what such a file holds when it is empty. */
export function jsonEdit(path: string, summary: string, entries: JsonEntry[], skeleton: object = {}): FileEdit {
  const empty = `${JSON.stringify(skeleton, null, 2)}\n`;
  const compact = (text: string): string => text.replace(/\s+/g, "");
  return {
    path,
    summary,
    add(text = ""): string {
      const isBlank = stripComments(text).trim() === "";
      const file = new JsonFile(path, isBlank ? withParagraph(text.trim() && text, empty.trimEnd().split("\n")) : text);
      for (const entry of entries) file.add(entry);
      parseObject(file.text, path);
      return file.text;
    },
    remove(text): string | undefined {
      if (!stripComments(text).includes("workgate")) return text;
      const file = new JsonFile(path, text);
      for (const entry of entries) file.remove(entry);
      parseObject(file.text, path);
      return file.text !== text && compact(file.text) === compact(empty) ? undefined : file.text;
    },
  };
}
