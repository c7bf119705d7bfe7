import { type Document, isMap, isNode, isScalar, parseDocument } from "yaml";
import { isRecord, readDocument } from "../../../resolvers/document.js";
import { type FileEdit, leftAlone, lineEnding, withParagraph } from "./file-edit.js";

const SECTION = "prompt_optimizer";

function afterLine(text: string, offset: number, line: string): string {
  const end = offset + text.slice(offset).search(/\r?\n|$/);
  return text.slice(0, end) + lineEnding(text) + line + text.slice(end);
}

/** Changes only the bytes of the value. The library's own writer, which may respace the file, is for the other layouts. */
function withValue(text: string, key: string, value: string | boolean): string {
  const document: Document = parseDocument(text);
  const root = document.contents;
  const pair = isMap(root) ? root.items.find((item) => String(item.key) === SECTION) : undefined;
  const isBlock = !isMap(root) || (!root.flow && text[(root.range?.[0] ?? 0) - 1] !== " ");
  if (!pair && isBlock && !/^\.\.\./m.test(text)) return withParagraph(text, [`${SECTION}:`, `  ${key}: ${value}`]);

  const section = pair?.value;
  const present = isMap(section) ? section.get(key, true) : undefined;
  if (isScalar(present) && present.range && present.source) {
    return text.slice(0, present.range[0]) + String(value) + text.slice(present.range[1]);
  }
  const keyEnd = isNode(pair?.key) ? pair.key.range?.[1] : undefined;
  const isEmpty = isScalar(section) && !section.source;
  if (keyEnd !== undefined && isBlock && !present && (isEmpty || (isMap(section) && !section.flow))) {
    const first = isMap(section) ? (section.range?.[0] ?? 0) : undefined;
    const indent = first === undefined ? 2 : first - text.lastIndexOf("\n", first) - 1;
    return afterLine(text, keyEnd, `${" ".repeat(indent)}${key}: ${value}`);
  }
  if (isMap(section)) section.set(key, value);
  else document.set(SECTION, document.createNode({ [key]: value }));
  return document.toString({ lineWidth: 0 }).replaceAll("\n", lineEnding(text));
}

function settingsIn(text: string, path: string): Record<string, unknown> {
  const settings = readDocument(text, path).value ?? {};
  if (!isRecord(settings)) throw leftAlone(path, "is not a mapping of settings");
  return settings;
}

/** Switches the gate on. The settings are the user's own, so `uninstall` undoes this only from its receipt. */
export function gateEdit(path: string, mode: string): FileEdit {
  return {
    path,
    summary: `the gate on every prompt, in ${mode} mode`,
    add(text = ""): string {
      const before = settingsIn(text, path);
      const section = { ...(isRecord(before[SECTION]) && before[SECTION]), enabled: true, mode };
      const unsafe = leftAlone(path, `has a layout that workgate cannot edit safely: set ${SECTION} by hand`);
      if (parseDocument(text).errors.length > 0) throw unsafe;
      const edited = withValue(withValue(text, "mode", mode), "enabled", true);
      const sorted = (_: string, value: unknown): unknown =>
        isRecord(value) ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value;
      const wanted = JSON.stringify({ ...before, [SECTION]: section }, sorted);
      if (JSON.stringify(settingsIn(edited, path), sorted) !== wanted) throw unsafe;
      return edited;
    },
    remove: (text) => text,
  };
}
