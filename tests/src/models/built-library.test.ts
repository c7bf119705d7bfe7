import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CHECKOUT } from "../../support/sandbox.js";

it("imports no package that an install lacks, and finds the SDK in the command's files", async () => {
  const { dependencies } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  const library = readFileSync(join(CHECKOUT, "dist", "index.js"), "utf8");
  const imported = [...library.matchAll(/(?:^(?:import .*|\}) from |await import\()"([^"]+)"/gm)].map(
    (match) => match[1],
  );
  const unlisted = imported.filter((name) => !isBuiltin(name) && !(name.split("/")[0] in dependencies));
  expect(unlisted).toEqual(["./command/vendor-anthropic.cjs"]);
  expect((await import(join(CHECKOUT, "dist", unlisted[0]))).Anthropic).toBeTypeOf("function");
});
