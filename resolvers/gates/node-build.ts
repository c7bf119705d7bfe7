import { posix } from "node:path";
import { type NodePackage, runScript } from "./node-commands.js";
import type { PackageCommand } from "./package.js";
import { textReached, writesOrWatches } from "./scripts.js";

const OUTPUT = /(?:^|["' (/])(?:dist|distribution|build|out)\//;
const BUILDS = /\b(?:build|compile|tsc(?! .*--noEmit)|tsup|tsdown|rollup|webpack|unbuild|tshy)(?![\w/.-])/;
const MOST_TESTS_READ = 12;

function pathsIn(entry: unknown): string[] {
  if (typeof entry === "string") return [posix.normalize(entry)];
  return typeof entry === "object" && entry !== null ? Object.values(entry).flatMap(pathsIn) : [];
}

/** The folders that the package's name leads into, and that its build script writes. */
function builtFolders({ folder, manifest, scripts }: NodePackage): string[] {
  const compilesSource = folder.has("src") && BUILDS.test(scripts.build ?? "");
  return pathsIn([manifest.exports ?? manifest.main ?? manifest.module, manifest.bin]).flatMap((path) => {
    const [top = ""] = path.split("/");
    // Node completes `lib`, `lib/` and `lib/index` by itself, so only another ending tells that this is no code.
    const isCode = !/\.(?:json|[cm]?tsx?|s?css|md)$/.test(path);
    const isFolder = path.includes("/") || !(path.includes(".") || folder.has(`${path}.js`));
    const isBesideSource = compilesSource && isCode && !/^(?:src|bin|\.*)$/.test(top);
    return isFolder && (OUTPUT.test(`${path}/`) || isBesideSource) ? [top] : [];
  });
}

/** Judged by the first few files of the usual folders, since this runs at the start of every run. */
function testsImportOutput(node: NodePackage): boolean {
  const { folder, manifest } = node;
  const built = builtFolders(node);
  const files = ["test", "tests", "__tests__", "spec"]
    .flatMap((tests) => folder.names(tests).map((name) => `${tests}/${name}`))
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  return files.slice(0, MOST_TESTS_READ).some((path) => {
    const text = folder.text(path) ?? "";
    const imported = [...text.matchAll(/(?:from |require\(|import\()["']([^"'\n]+)["']/g)].map(([, name = ""]) => name);
    const importsItself = imported.some((name) => ["..", "../", manifest.name].includes(name));
    const isOutput = (name: string): boolean =>
      name.startsWith("../") && (OUTPUT.test(`${name}/`) || built.includes(name.split("/")[1] ?? ""));
    return imported.some(isOutput) || /\bnode (?:\.\/)?dist\//.test(text) || (importsItself && built.length > 0);
  });
}

/** Without its build, tests that import a package's output would judge the code as it was before the change. */
export function buildOf(node: NodePackage, isUsed: boolean, top: NodePackage = node): PackageCommand[] {
  const { scripts } = node;
  if (!scripts.build || writesOrWatches(textReached(scripts, "build"))) return [];
  // A member with no test script may have its tests run from the top of the workspace.
  const tests = textReached(scripts, "test") || textReached(top.scripts, "test");
  const isStale = tests !== "" && !BUILDS.test(tests) && (OUTPUT.test(tests) || testsImportOutput(node));
  return isStale || (isUsed && builtFolders(node).length > 0)
    ? [{ kind: "build", argv: runScript(node, "build") }]
    : [];
}
