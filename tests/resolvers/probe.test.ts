import { expect, it } from "vitest";
import { mutationsOf } from "../../resolvers/probe/mutations.js";
import { isCode } from "../../resolvers/runners/test-files.js";

const mutated = (path: string, after: string, before: string | null = null) => mutationsOf([{ path, before, after }]);

it.each([
  ["a.js", "if (a < b) go();", "if (a <= b) go();"],
  ["a.js", "if (ok(a)) go();", "if (!(ok(a))) go();"],
  ["a.js", "exports.total = (p, d) => p - d;", "exports.total = (p, d) => p + d;"],
  ["a.js", "const name = (user) => user.name;", "const name = (user) => undefined;"],
  ["a.js", "function f(a) { return g(a); }", "function f(a) { return undefined; }"],
  ["a.ts", "  return {\n    a,\n  };", "  return undefined && {\n    a,\n  };"],
  ["a.ts", "const limit: Array<number> = [10];", "const limit: Array<number> = [11];"],
  ["a.ts", '  return "none"; // a < b', '  return "XXnone"; // a < b'],
  ["a.py", "    if a and b:", "    if a or b:"],
  ["a.py", "    if items:", "    if not (items):"],
  ["a.py", "    return text.strip()", "    return None"],
  ["a.go", "\tif v, ok := m[k]; ok {", "\tif v, ok := m[k]; !(ok) {"],
  [
    "a.go",
    "func (c *Cart) Get(k string) (*Item, error) {\n",
    "func (c *Cart) Get(k string) (*Item, error) { if true { return *new(*Item), *new(error) };\n",
  ],
  [
    "a.rs",
    "fn name<'a>(u: &'a User) -> &'a str { &u.name }",
    "fn name<'a>(u: &'a User) -> &'a str { if true { return Default::default(); } &u.name }",
  ],
  [
    "a.rs",
    "fn all<T>(\n    f: fn(&str) -> T,\n) -> io::Result<Vec<T>>\nwhere\n    T: Clone,\n{\n    read(f)\n}\n",
    "fn all<T>(\n    f: fn(&str) -> T,\n) -> io::Result<Vec<T>>\nwhere\n    T: Clone,\n{ if true { return Ok(Default::default()); }\n    read(f)\n}\n",
  ],
  ["a.php", "    return $a === $b;", "    return $a !== $b;"],
  ["a.rb", "  raise Empty if items.empty?", "  raise Empty unless items.empty?"],
  ["A.java", "    return name;", "    return null;"],
  ["a.c", "  total += price;\r\n", "  total -= price;\r\n"],
])("%s: %j becomes %j", (path, after, content) => {
  expect(mutated(path, after).map((mutation) => mutation.content)).toContain(content);
});

it.each([
  ["a.ts", "// a < b\n/* 1 +\n 2 */\n"],
  ["a.ts", 'import {\n  a,\n} from "a";\nconst b = require("b");\nexport * from "c";\n'],
  ["a.ts", "export type A =\n  | 1\n  | true;\ninterface B {\n  a: 1;\n  b: () => A;\n}\n"],
  ["a.d.ts", "export const a = 1;\n"],
  ["a.py", '"""Adds.\n\n>>> 1 + 1\n2\n"""\nfrom a import (\n    b,\n)\n# 1 + 1\n'],
  ["a.go", 'import (\n\t"fmt"\n)\n'],
  ["a.rs", '/// 1 + 1\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn a() { assert!("}" != "" && 1 < 2); }\n}\n'],
])("%s: nothing is made of %j", (path, added) => {
  expect(mutated(path, `${added}\nrun\n`, "run\n")).toEqual([]);
});

it("leaves formatting alone, but not a text's spaces or Python's indentation", () => {
  expect(mutated("a.js", 'f(\n  "a",\n  1 + 2,\n);\r\n', "f('a', 1+2)\n")).toEqual([]);
  expect(mutated("a.js", 'f("a b");\n', 'f("ab");\n')[0].kind).toBe("undo");
  expect(mutated("a.py", "for a in b:\n    c\nd\n", "for a in b:\n    c\n    d\n")[0].kind).toBe("undo");
});

it("undoes each hunk alone, and takes the files and hunks in turns", () => {
  const mutations = mutationsOf([
    { path: "a.js", before: "a;\nkeep;\ngone;\nkeep;\nb;\n", after: "a < 1;\nkeep;\nkeep;\nb == c;\n" },
    { path: "b.js", before: null, after: "x > y;\n" },
  ]);
  expect(mutations.map(({ path, line, change }) => `${path}:${line} ${change}`)).toEqual([
    "a.js:1 `a < 1;` back to `a;`",
    "b.js:1 `>` to `>=`",
    "a.js:4 `b == c;` back to `b;`",
    "a.js:3 `gone;` put back",
    "a.js:1 `<` to `<=`",
    "a.js:4 `==` to `!=`",
    "a.js:1 `1` to `2`",
  ]);
  expect(mutations[3].content).toBe("a < 1;\nkeep;\ngone;\nkeep;\nb == c;\n");
});

it.each(["hpp", "cxx", "m", "mm", "scala", "dart", "rake"])("a .%s file counts as code, and so is probed", (ending) => {
  expect([isCode(`a.${ending}`), mutated(`a.${ending}`, "return a + b;").length > 0]).toEqual([true, true]);
});
