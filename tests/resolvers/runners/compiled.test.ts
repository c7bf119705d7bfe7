import { describe, expect } from "vitest";
import { detectTestCommand, standsFor } from "../../../resolvers/runners/list.js";
import { StackFolder } from "../../../resolvers/stack/allowed-files.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run } from "./run.js";

describe("go", () => {
  const file = (name: string, body: string) => ({
    [`${name}/${name}_test.go`]: `package ${name}\nimport "testing"\n${body}\n`,
  });
  const MODULE = { "go.mod": "module example.com/shop\ngo 1.18\n", Makefile: "test:\n\tgo test ./...\n" };

  itWith(["go"], "takes a benchmark that is run alone for a command that passes", async () => {
    const project = withRunners(
      folder({ ...MODULE, ...file("cart", 'func BenchmarkSum(b *testing.B) { b.ReportMetric(1, "ns/op") }') }),
    );
    for (const words of ["-run none -bench Sum ./cart", "-bench=. ./..."]) {
      const { exit, could_not_run } = await run(project, `go test -benchtime 1x ${words}`);
      expect([exit, could_not_run]).toEqual([0, undefined]);
    }
  });

  itWith(["go", "make"], "gives tests, and packages that do not build or start", async () => {
    const project = withRunners(
      folder({
        ...MODULE,
        ...file(
          "cart",
          `func TestAdds(t *testing.T) {}
          func TestSubtracts(t *testing.T) { t.Run("a half", func(t *testing.T) { t.Error("got 5") }) }
          func TestWaits(t *testing.T) { t.Skip() }`,
        ),
        ...file("tax", 'func init() { panic("no rates") }\nfunc TestTax(t *testing.T) {}'),
        ...file("ship", "func TestShip(t *testing.T) { gone() }"),
      }),
    );
    const all = await run(project, "make test");
    expect(outcomes(all)).toEqual({
      "cart/cart_test.go: TestAdds": "passed",
      "cart/cart_test.go: TestSubtracts": "assertion",
      "cart/cart_test.go: TestSubtracts/a_half": "assertion",
      "cart/cart_test.go: TestWaits": "skipped",
      "null: tax": "load",
      "null: ship": "load",
    });
    expect(all.incomplete).toBe(false);
    expect(named(all, "TestSubtracts")[0].failure).toMatchObject({ message: "got 5", at: "cart/cart_test.go:4" });
    expect(named(all, "tax")[0].failure?.message).toBe("panic: no rates");
    expect(named(all, "ship")[0].failure?.message).toContain("undefined: gone");
    const only = named(all, "TestAdds");
    expect(standsFor(named(all, "tax")[0], only[0])).toBe(false);

    project.write(file("cart", "func TestAdds(t *testing.T) { gone() }"));
    const broken = await run(project, "go test ./...", { only });
    expect(broken.tests?.map((load) => standsFor(load, only[0]))).toEqual([true]);
  });

  itWith(["go"], "tells that a panic hid later tests, and runs those when they are chosen", async () => {
    const tests =
      'func TestAdds(t *testing.T) {}\nfunc TestBoom(t *testing.T) { panic("boom") }\nfunc TestLast(t *testing.T) {}';
    const project = withRunners(folder({ ...MODULE, ...file("cart", tests) }));
    const all = await run(project, "go test ./...");
    expect(outcomes(all)).toEqual({ "cart/cart_test.go: TestAdds": "passed", "cart/cart_test.go: TestBoom": "error" });
    expect(all.incomplete).toBe(true);
    const only = named(all, "TestAdds");
    expect(await run(project, "go test ./...", { only })).toMatchObject({ exit: 0, tests: only });
  });
});

describe("cargo", () => {
  itWith(["cargo"], "takes a benchmark for a command that passes, unless none ran", async () => {
    const project = withRunners(
      folder({
        "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\n[[bench]]\nname = "sum"\nharness = false',
        "src/lib.rs": "",
        "benches/sum.rs": 'fn main() { println!("3 ns"); }',
      }),
    );
    const { exit, could_not_run } = await run(project, "cargo bench");
    expect([exit, could_not_run]).toEqual([0, undefined]);
    expect((await run(project, "cargo bench --lib")).could_not_run).toBe("it ran no tests");
  });

  const manifest = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;

  itWith(["cargo"], "blames the test that overflows its stack", async () => {
    const source = "fn depth(n: u64) -> u64 { 1 + depth(n + 1) }\n#[test] fn deep() { depth(0); }";
    const project = withRunners(folder({ "Cargo.toml": manifest("shop"), "src/lib.rs": source }));
    const { tests } = await run(project, "cargo test");
    expect(tests).toMatchObject([{ name: "deep", status: "failed", failure: { kind: "error" } }]);
  });

  itWith(["cargo"], "gives a workspace's inline, integration and doc tests, and runs chosen ones", async () => {
    const project = withRunners(
      folder({
        "Cargo.toml": '[workspace]\nmembers = ["my-cart"]\nresolver = "2"\n',
        "my-cart/Cargo.toml": manifest("my-cart"),
        "my-cart/src/lib.rs":
          "mod tax;\n/// ```\n/// assert_eq!(my_cart::total(5), 3);\n/// ```\npub fn total(p: i32) -> i32 { p }\n",
        "my-cart/src/tax.rs": `#[cfg(test)]
          mod tests {
            #[test] #[should_panic] fn refuses() { panic!() }
            #[test] fn rounds() { assert_eq!(1, 2) }
            #[test] #[ignore] fn waits() {}
          }`,
        "my-cart/tests/prices.rs": "#[test] fn adds() {}",
      }),
    );
    const all = await run(project, "cargo test -q");
    expect(outcomes(all)).toEqual({
      "my-cart/src/tax.rs: tax::tests::refuses": "passed",
      "my-cart/src/tax.rs: tax::tests::rounds": "assertion",
      "my-cart/src/tax.rs: tax::tests::waits": "skipped",
      "my-cart/tests/prices.rs: adds": "passed",
      "my-cart/src/lib.rs: my-cart/src/lib.rs - total": "assertion",
    });
    expect(all.incomplete).toBe(false);
    const only = named(all, "tax::tests::rounds");
    expect(only[0].failure?.at).toBe("my-cart/src/tax.rs:4");
    expect(await run(project, "cargo test -q", { only })).toMatchObject({ tests: only, incomplete: false });
  });

  itWith(["cargo"], "tells a build that failed", async () => {
    const project = withRunners(
      folder({ "Cargo.toml": manifest("cart"), "src/lib.rs": "\npub fn total() { gone() }" }),
    );
    const { tests } = await run(project, "cargo test");
    expect(tests).toMatchObject([{ file: "src/lib.rs", failure: { kind: "load", at: "src/lib.rs:2" } }]);
  });
});

describe("CTest", () => {
  itWith(["ctest", "make"], "is detected, built, and gives each test", async () => {
    const tests = Object.entries({ adds: "true", subtracts: "false", rounds: "never-built" });
    const project = withRunners(
      folder({
        "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)\nproject(shop NONE)\nenable_testing()
          ${tests.map(([name, command]) => `add_test(NAME ${name} COMMAND ${command})`).join("\n")}`,
      }),
    );
    const argv = detectTestCommand("cmake", new StackFolder(project.root, project.root, () => {}), project.env) ?? [];
    const all = await run(project, argv);
    expect(outcomes(all)).toEqual({
      "null: adds": "passed",
      "null: subtracts": "assertion",
      "null: rounds": "missing",
    });
    expect(all.incomplete).toBe(false);
    const only = named(all, "adds");
    expect((await run(project, argv, { only })).tests).toEqual(only);
  });
});
