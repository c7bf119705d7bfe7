interface Docstring {
  from: number;
  to: number;
  indent: string;
}

const TOKEN =
  /#.*|[rRuUbBfF]{0,2}(?:"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')/g;
const DEFINITION = /^([ \t]*)(?:async +)?(?:def|class) +(\w+)/gm;

function headerEnd(code: string, from: number): number {
  for (let [at, depth] = [from, 0]; at < code.length; at++) {
    if ("([{".includes(code.charAt(at))) depth += 1;
    else if (")]}".includes(code.charAt(at))) depth -= 1;
    else if (code[at] === ":" && depth === 0) return at + 1;
  }
  return code.length;
}

/** Where each definition's docstring is, or would be, by its dotted name. */
function docstringsIn(source: string): Map<string, Docstring> {
  const code = source.replace(TOKEN, (token) => (token.startsWith("#") ? " " : '"').repeat(token.length));
  const found = new Map<string, Docstring>();
  const add = (name: string, at: number): void => {
    const body = at === 0 ? /(\s*())("*)/y : /(\s*\n([ \t]*))("*)/y;
    body.lastIndex = at;
    const [, gap, indent = "", text = ""] = body.exec(code) ?? [];
    if (gap === undefined) return;
    const from = at + gap.length;
    // A property and its setter share a name.
    found.set(found.has(name) ? `${name}'` : name, { from, to: from + text.length, indent });
  };
  add("", 0);
  let outer: { depth: number; name: string }[] = [];
  for (const { 1: indent = "", 2: name = "", index } of code.matchAll(DEFINITION)) {
    outer = [...outer.filter(({ depth }) => depth < indent.length), { depth: indent.length, name }];
    add(outer.map((level) => level.name).join("."), headerEnd(code, index));
  }
  return found;
}

/** The starting source, with the present docstring wherever either has examples. */
export function withPresentDoctests(start: string, present: string): string | undefined {
  if (!start.includes(">>>") && !present.includes(">>>")) return undefined;
  const now = docstringsIn(present);
  return [...docstringsIn(start)].reverse().reduce((source, [name, { from, to, indent }]) => {
    const other = now.get(name);
    const text = other ? present.slice(other.from, other.to) : "";
    if (!other || !`${text}${start.slice(from, to)}`.includes(">>>")) return source;
    return `${source.slice(0, from)}${text || '""'}${from === to ? `\n${indent}` : ""}${source.slice(to)}`;
  }, start);
}
