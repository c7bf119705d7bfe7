import { expect } from "vitest";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run } from "./run.js";

itWith(["phpunit"], "PHPUnit gives each test, runs chosen ones, and tells an early stop", async () => {
  const project = withRunners(
    folder({
      "tests/CartTest.php": `<?php class CartTest extends PHPUnit\\Framework\\TestCase {
        function testAdds() { $this->assertSame(1, 1); }
        function testSubtracts() { $this->assertSame(3, 5); }
        function testRounds() { nearest(1); }
        function testWaits() { $this->markTestSkipped(); }
      }`,
    }),
  );
  const all = await run(project, "phpunit tests");
  expect(outcomes(all)).toEqual({
    "tests/CartTest.php: CartTest::testAdds": "passed",
    "tests/CartTest.php: CartTest::testSubtracts": "assertion",
    "tests/CartTest.php: CartTest::testRounds": "missing",
    "tests/CartTest.php: CartTest::testWaits": "skipped",
  });
  expect(all.incomplete).toBe(false);
  const only = named(all, "CartTest::testSubtracts");
  expect(only[0].failure).toMatchObject({
    message: "Failed asserting that 5 is identical to 3.",
    at: "tests/CartTest.php:3",
  });
  expect((await run(project, "phpunit tests", { only })).tests).toEqual(only);
  expect((await run(project, "phpunit --stop-on-failure tests")).incomplete).toBe(true);
});

itWith(["rspec"], "RSpec gives each example, and a file that does not load", async () => {
  const project = withRunners(
    folder({
      "spec/cart_spec.rb": `RSpec.describe "cart" do
        it("adds") { expect(1).to eq 1 }
        it("subtracts") { expect(5).to eq 3 }
      end`,
    }),
  );
  expect(outcomes(await run(project, "rspec"))).toEqual({
    "spec/cart_spec.rb: cart adds": "passed",
    "spec/cart_spec.rb: cart subtracts": "assertion",
  });
  project.write({ "spec/broken_spec.rb": 'require "gone"' });
  expect(outcomes(await run(project, "rspec"))).toEqual({ "spec/broken_spec.rb: spec/broken_spec.rb": "load" });
});
