import { readdirSync } from "node:fs";
import { expect } from "vitest";
import type { TestRun } from "../../../resolvers/runners/results.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run } from "./run.js";

/** Debian's packages, so that nothing is downloaded. */
const REPOSITORY = "/usr/share/maven-repo";
const SOURCES = {
  "src/test/java/shop/CartTest.java": `package shop;
import org.junit.*;
public class CartTest {
  @Test public void adds() {}
  @Test public void subtracts() { Assert.assertEquals(3, 5); }
  @Test public void divides() { throw new IllegalStateException("empty"); }
  @Ignore @Test public void waits() {}
}`,
};

function expectEachResult(all: TestRun) {
  expect(outcomes(all)).toEqual({
    "null: shop.CartTest > adds": "passed",
    "null: shop.CartTest > subtracts": "assertion",
    "null: shop.CartTest > divides": "error",
    "null: shop.CartTest > waits": "skipped",
  });
  expect(named(all, "shop.CartTest > subtracts")[0].failure).toMatchObject({
    at: "CartTest.java:5",
    message: "expected:<3> but was:<5>",
  });
}

function plugin(name: string) {
  const versions = readdirSync(`${REPOSITORY}/org/apache/maven/plugins/maven-${name}-plugin`);
  const newest = versions.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  return `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${newest}</version></plugin>`;
}

itWith(["maven"], "Maven gives each test's result", async () => {
  const pom = `<project><modelVersion>4.0.0</modelVersion>
    <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
    <properties><maven.compiler.release>11</maven.compiler.release></properties>
    <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
    <build><plugins>${["compiler", "resources", "surefire"].map(plugin).join("")}</plugins></build></project>`;
  const project = withRunners(folder({ ...SOURCES, "pom.xml": pom }));
  expectEachResult(await run(project, `mvn --offline -Dmaven.repo.local=${REPOSITORY} --batch-mode test`));
});

itWith(["gradle"], "Gradle gives each test's result", async () => {
  const build = `apply plugin: "java"
    dependencies { testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar") }`;
  const project = withRunners(folder({ ...SOURCES, "build.gradle": build }));
  const home = `--gradle-user-home=${project.base}/gradle`;
  expectEachResult(await run(project, ["gradle", home, "--offline", "--no-daemon", "cleanTest", "test"]));
});
