import { describe, expect, it } from "vitest";
import { failureKindOf } from "../../../resolvers/runners/failure-kinds.js";
import { detectTestCommand, withPresentTests } from "../../../resolvers/runners/list.js";
import { isTestConfiguration, isTestFile } from "../../../resolvers/runners/test-files.js";
import { StackFolder } from "../../../resolvers/stack/allowed-files.js";
import { folder } from "../../support/sandbox.js";

describe("the starting source with the present tests", () => {
  it("takes Rust's test modules and examples, and no other code", () => {
    const source = (body: string, example: string, tests: string) => `//! Prices.
use std::{fmt, io};
const BRACE: char = '{';
impl<'a> Cart<'a> {
    /// Adds.${example && `\n    /// \`\`\`\n    /// ${example}\n    /// \`\`\``}
    #[inline]
    pub fn total(&self) -> [i32; 1] { let _ = r#"}"#; ${body} }
}
#[cfg(test)]
mod tests { ${tests} }
`;
    const present = `${source("[3]", "assert!(cheap());", "#[test] fn b() {}")}pub fn added() {}\n`;
    expect(withPresentTests("src/lib.rs", source("[5]", "", "#[test] fn a() {}"), present)).toBe(
      source("[5]", "assert!(cheap());", "#[test] fn b() {}"),
    );
  });

  it("takes Python's docstrings that hold examples", () => {
    const source = (body: string, doc: string) =>
      `"""Prices."""\ndef total():\n    "Kept: ${body}"\nclass Cart:\n    def total(self, by: dict = {1: 2}):  # sum\n        ${doc}return ${body}\n`;
    const doc = '"""\n        >>> Cart().total()\n        3\n        """\n        ';
    expect(withPresentTests("shop.py", source("5", ""), source("3", doc))).toBe(source("5", doc));
  });

  it.each(["a.rs", "a.py", "a.js"])("has nothing to do for %s without tests", (path) => {
    expect(withPresentTests(path, "x", "y")).toBeUndefined();
  });
});

it.each([
  ["cart/cart_test.go", "test"],
  ["cart/testdata/prices.json", "test"],
  ["conftest.py", "test"],
  ["src/setupTests.ts", "test"],
  ["Shop.Tests/Cart.cs", "test"],
  ["vitest.unit.config.ts", "configuration"],
  ["phpunit.xml.dist", "configuration"],
  ["src/contest.py", "source"],
  ["src/latest/attest.ts", "source"],
])("sorts %s as %s", (path, kind) => {
  expect(isTestConfiguration(path) ? "configuration" : isTestFile(path) ? "test" : "source").toBe(kind);
});

it.each([
  ["java", { "pom.xml": "", mvnw: "" }, "./mvnw --batch-mode --fail-at-end test"],
  ["java", { "build.gradle.kts": "" }, "gradle cleanTest test --continue"],
  ["ruby", { ".rspec": "", Gemfile: "" }, "bundle exec rspec"],
  ["dotnet", { "Shop.sln": "Shop.Tests.csproj" }, "dotnet test Shop.sln"],
  ["php", { "composer.json": '{"require-dev":{"pestphp/pest":"3"}}' }, "vendor/bin/pest"],
  ["python", { "tests/test_a.py": "" }, "python -m unittest discover -s tests"],
  ["python", { "tests/test_a.py": "", "tests/__init__.py": "" }, "python -m unittest discover -s tests -t ."],
  ["python", { "pytest.ini": "", ".venv/bin/python": "" }, ".venv/bin/python -m pytest"],
  ["python", { "shop/__init__.py": "", "shop/tests/test_a.py": "" }, "python -m unittest discover -s shop/tests"],
  ["python", { "src/shop/__init__.py": "", "src/shop/test_a.py": "" }, "python -m unittest discover -s src"],
  ["python", { "api/tests/test_a.py": "" }, undefined],
  ["python", { "a/__init__.py": "", "a/test/test_a.py": "", "b/__init__.py": "", "b/test/test_b.py": "" }, undefined],
  [
    "python",
    { "shop/__init__.py": "", "shop/tests/test_a.py": "", "tox.ini": "deps = pytest", ".venv/bin/python": "" },
    ".venv/bin/python -m pytest",
  ],
  ["python", { ".pytest.ini": "", "venv/bin/python": "" }, "venv/bin/python -m pytest"],
  [
    "python",
    { "tests/test_a.py": "", "tests/requirements.txt": "pytest", "venv/bin/python": "" },
    "venv/bin/python -m pytest",
  ],
  ["cmake", { "CMakeLists.txt": "project(shop)" }, undefined],
] as const)("detects %s tests in %j", (language, files, command) => {
  const { root } = folder(files);
  expect(detectTestCommand(language, new StackFolder(root, root, () => {}), {})?.join(" ")).toBe(command);
});

it.each([
  ["AssertionError [ERR_ASSERTION]: 5 == 3", "assertion"],
  ["Error: Cannot find module './discount'", "missing"],
  ["SyntaxError: The requested module './a.js' does not provide an export named 'b'", "missing"],
  ["Error: Cannot find module 'playwright'", "missing-package"],
  ["SyntaxError: Unexpected token ')'", "syntax"],
  ["RangeError: too large", "error"],
  ["AttributeError: module 'cart' has no attribute 'total'", "missing"],
  ["AttributeError: 'NoneType' object has no attribute 'total'", "error"],
  ["NoMethodError: undefined method `total' for nil:NilClass", "error"],
])("reads %s as %s", (output, kind) => {
  expect(failureKindOf(output)).toBe(kind);
});
