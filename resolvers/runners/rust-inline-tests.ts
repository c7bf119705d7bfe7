interface Item {
  /** With its comments and attributes. */
  text: string;
  /** Its kind and name, such as `fn total` or `impl Cart`. */
  key: string;
  isTest: boolean;
  /** Where in `text` the items of a module, impl or trait begin. */
  body?: number;
}

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^\\"])*"|'(?:\\(?:u\{\w+\}|x\w\w|.)|[^\\'])'/gu;
const TEST_ATTRIBUTE = /#\[(?:cfg\((?:all\()?(?:doc)?test\b|(?:\w+::)*test\b)/;
const HEAD = /^(?:\s|#!?\[(?:[^[\]]|\[[^\]]*\])*\])*/;
const [OUTER_DOC, INNER_DOC] = [/^[ \t]*\/\/\/.*\n/gm, /^[ \t]*\/\/!.*\n/gm];

function itemOf(text: string, code: string): Item {
  const head = HEAD.exec(code)?.[0] ?? "";
  const signature = (/^[^{;]*/.exec(code.slice(head.length))?.[0] ?? "").replace(/^pub(?:\([^)]*\))?\s+/, "");
  const holdsItems = /^(?:unsafe )?(?:mod|impl|trait)\b/.test(signature) && code.endsWith("}");
  const named = /\b(?:fn|struct|enum|type|mod|macro_rules!|const(?! fn| unsafe)|static) +\w+/.exec(signature)?.[0];
  return {
    text,
    key: (holdsItems ? signature : (named ?? signature)).replace(/\s+/g, " ").trim(),
    isTest: TEST_ATTRIBUTE.test(head),
    ...(holdsItems && { body: code.indexOf("{", head.length) + 1 }),
  };
}

/** Joined, the items' texts are the source again. */
function itemsIn(source: string): Item[] {
  const code = source.replace(TOKEN, (token) => " ".repeat(token.length));
  const items: Item[] = [];
  let [from, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/\}\s*;|[{}()[\];]/g)) {
    if (mark !== ";") depth += "{([".includes(mark) ? 1 : -1;
    if (depth !== 0 || !/[};]$/.test(mark)) continue;
    const to = index + mark.length;
    items.push(itemOf(source.slice(from, to), code.slice(from, to)));
    from = to;
  }
  return [...items, { text: source.slice(from), key: "", isTest: false }];
}

function withDocs(start: string, present: string, lines: RegExp): string {
  const [old, now] = [start, present].map((text) => text.match(lines)?.join("") ?? "");
  if (old === now || !`${old}${now}`.includes("```")) return start;
  const first = start.search(lines);
  const at =
    first >= 0 ? first : lines === INNER_DOC ? 0 : (/^(?:[ \t]*(?:\/\/.*|#!\[.*)?\r?\n)*/.exec(start)?.[0].length ?? 0);
  return `${start.slice(0, at)}${now}${start.slice(at).replace(lines, "")}`;
}

function mergeItem(old: Item, now: Item): string {
  // What stands above the item is all comments and attributes.
  const split = ({ text }: Item): [string, string] => {
    const at = HEAD.exec(text.replace(TOKEN, (token) => " ".repeat(token.length)))?.[0].length ?? 0;
    return [text.slice(0, at), text.slice(at)];
  };
  const [[head, rest], [presentHead]] = [split(old), split(now)];
  const documented = withDocs(withDocs(head, presentHead, INNER_DOC), presentHead, OUTER_DOC);
  if (old.body === undefined || now.body === undefined) return documented + rest;
  const inner = merge(old.text.slice(old.body, -1), now.text.slice(now.body, -1));
  return `${documented}${old.text.slice(head.length, old.body)}${inner}}`;
}

function merge(start: string, present: string): string {
  const now = itemsIn(present);
  const unmatched = now.filter(({ isTest }) => !isTest);
  const kept = itemsIn(start).map((item) => {
    // The file's own comments and attributes stand above its first item, even if that is a test.
    if (item.isTest) return item.text.match(/^(?:\/\/!|#!\[).*\n/gm)?.join("") ?? "";
    const at = unmatched.findIndex(({ key }) => key === item.key);
    const [match] = at < 0 ? [] : unmatched.splice(at, 1);
    return match ? mergeItem(item, match) : item.text;
  });
  const tests = now.filter(({ isTest }) => isTest).map(({ text }) => text.replace(/^(?:\/\/!|#!\[).*\n/gm, ""));
  const end = kept.pop() ?? "";
  return [...kept, ...tests, end].join("");
}

/** The starting source, with the present `#[cfg(test)]` items, `#[test]` functions and examples in comments. */
export function withPresentRustTests(start: string, present: string): string | undefined {
  const holdsTests = (source: string): boolean => TEST_ATTRIBUTE.test(source) || /^\s*\/\/[/!] *```/m.test(source);
  return holdsTests(start) || holdsTests(present) ? merge(start, present) : undefined;
}
