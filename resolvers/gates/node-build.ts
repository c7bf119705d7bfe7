import { type NodePackage, runScript } from "./node-commands.js";
import type { PackageCommand } from "./package.js";
import { textReached, writesOrWatches } from "./scripts.js";

const OUTPUT = /(?:^|["' (/])(?:dist|distribution|build|out)\//;
const BUILDS = /\b(?:build|compile|tsc(?! .*--noEmit)|tsup|tsdown|rollup|webpack|unbuild|tshy)(?![\w/.-])/;
const MOST_TESTS_READ = 12;

/** Whether importing the package by its name gives what its build script wrote. */
function isImportedBuilt({ folder, manifest, scripts }: NodePackage): boolean {
  const entries = JSON.stringify([manifest.exports ?? manifest.main ?? manifest.module, manifest.bin]);
  const isBesideSource = folder.has("src") && /"(?:\.\/)?(?!src\/|bin\/)[\w-]+\/[^"]*\.[cm]?js"/.test(entries);
  return OUTPUT.test(entries) || (isBesideSource && BUILDS.test(scripts.build ?? ""));
}

/** Judged by the first few files of the usual folders, since this runs at the start of every run. */
function testsImportOutput(node: NodePackage): boolean {
  const { folder, manifest } = node;
  const files = ["test", "tests", "__tests__", "spec"]
    .flatMap((tests) => folder.names(tests).map((name) => `${tests}/${name}`))
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  return files.slice(0, MOST_TESTS_READ).some((path) => {
    const text = folder.text(path) ?? "";
    const imported = [...text.matchAll(/(?:from |require\(|import\()["']([^"'\n]+)["']/g)].map(([, name = ""]) => name);
    const importsItself = imported.some((name) => ["..", "../", manifest.name].includes(name));
    const namesOutput =
      imported.some((name) => name.startsWith("../") && OUTPUT.test(`${name}/`)) || /\bnode (?:\.\/)?dist\//.test(text);
    return namesOutput || (importsItself && isImportedBuilt(node));
  });
}

/** Without its build, tests that import a package's output would judge the code as it was before the change. */
export function buildOf(node: NodePackage, isUsed: boolean, top: NodePackage = node): PackageCommand[] {
  const { scripts } = node;
  if (!scripts.build || writesOrWatches(textReached(scripts, "build"))) return [];
  // A member with no test script may have its tests run from the top of the workspace.
  const tests = textReached(scripts, "test") || textReached(top.scripts, "test");
  const isStale = tests !== "" && !BUILDS.test(tests) && (OUTPUT.test(tests) || testsImportOutput(node));
  return isStale || (isUsed && isImportedBuilt(node)) ? [{ kind: "build", argv: runScript(node, "build") }] : [];
}
