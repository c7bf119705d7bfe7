import picomatch from "picomatch";
import { readDocument } from "../document.js";
import { managerIn, NODE_LOCKS, type NodePackage, nodeCommands, runScript, scriptsIn } from "./node-commands.js";
import { filesAbove, type Package, type PackageCommand } from "./package.js";
import { type Folder, type ProjectFolders, stringsIn, tableAt } from "./project-folders.js";
import { textReached, writesOrWatches } from "./scripts.js";

const SHARED_FILES = ["package.json", ...NODE_LOCKS, "tsconfig.json", "tsconfig.base.json", ".npmrc"];
export const DEPENDENCY_TABLES = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

function workspaceGlobs({ folder, manifest }: NodePackage): string[] {
  const pnpm = folder.text("pnpm-workspace.yaml");
  try {
    if (pnpm) return stringsIn(tableAt(readDocument(pnpm, "").value).packages);
  } catch {}
  const listed = [manifest.workspaces, tableAt(manifest.workspaces).packages, folder.table("lerna.json").packages];
  return listed.flatMap(stringsIn);
}

function membersOf(top: NodePackage, all: NodePackage[]): NodePackage[] {
  const globs = workspaceGlobs(top);
  const rooted = (glob: string): string => top.folder.at(glob.replace(/^!/, ""));
  const wanted = globs
    .filter((glob) => !glob.startsWith("!"))
    .map(rooted)
    .filter(Boolean);
  if (wanted.length === 0) return [];
  const isMember = picomatch(wanted, { ignore: globs.filter((glob) => glob.startsWith("!")).map(rooted) });
  return all.filter((node) => node !== top && isMember(node.folder.path));
}

function usedBy({ folder, manifest }: NodePackage, siblings: NodePackage[]): string[] {
  return DEPENDENCY_TABLES.flatMap((table) => Object.entries(tableAt(manifest, table))).flatMap(([name, range]) => {
    const linked = /^(?:file|link|portal):(.+)/.exec(String(range))?.[1];
    if (linked) return [folder.at(linked)];
    return siblings.filter((sibling) => sibling.manifest.name === name).map((sibling) => sibling.folder.path);
  });
}

const OUTPUT = /(?:^|["' (/])(?:dist|build|out)\//;
const BUILDS = /\b(?:build|compile|tsc(?! .*--noEmit)|tsup|tsdown|rollup|webpack|unbuild|tshy)(?![\w/.-])/;

/** Whether importing the package by its name gives what its build script wrote. */
function isImportedBuilt({ folder, manifest, scripts }: NodePackage): boolean {
  const entries = JSON.stringify([manifest.exports ?? manifest.main ?? manifest.module, manifest.bin]);
  return OUTPUT.test(entries) || (/["/]lib\//.test(entries) && folder.has("src") && BUILDS.test(scripts.build ?? ""));
}

function buildOf(node: NodePackage, isUsed: boolean): PackageCommand[] {
  const { scripts } = node;
  if (!scripts.build || writesOrWatches(textReached(scripts, "build"))) return [];
  const tests = textReached(scripts, "test");
  const isNeeded = (isUsed && isImportedBuilt(node)) || (!BUILDS.test(tests) && OUTPUT.test(tests));
  return isNeeded ? [{ kind: "build", argv: runScript(node, "build") }] : [];
}

const IN_EVERY_PACKAGE =
  /\b(?:pnpm\b.* (?:-r|--recursive|--filter|-F)|npm\b.* (?:--workspaces?|-ws?)|bun\b.* (?:--filter|--workspaces)|yarn workspaces?|lerna run|turbo|nx (?:run-many|affected)|wsrun)(?![\w-])/;

/** Whether a step only runs, in each member, a script that is one of that member's own commands. */
function fansOut(text: string, members: NodePackage[]): boolean {
  const words = text.split(/[\s=]+/);
  const runsTheirs = ["test", "lint", "typecheck"].some(
    (name) => words.includes(name) && members.some(({ scripts }) => scripts[name]),
  );
  return runsTheirs && !/&&|[|;]/.test(text) && IN_EVERY_PACKAGE.test(text);
}

/** Whether the runner at the top of a workspace finds this member's tests by itself. */
function runsTestsOf(top: NodePackage): (member: NodePackage) => boolean {
  const text = textReached(top.scripts, "test");
  const runner = /(?:^|&& )(vitest|jest)(?: run)?(?: --(?!project|dir|root|config)[\w=.-]+)*(?: &&|$)/.exec(text)?.[1];
  if (!runner) return ({ scripts }) => text === "node --test" && textReached(scripts, "test") === text;
  const files = ["ts", "mts", "js", "mjs", "cjs", "json"].flatMap((ending) =>
    [`${runner}.config`, "vitest.workspace"].map((name) => `${name}.${ending}`),
  );
  const settings = files.map((name) => top.folder.text(name)).join() + JSON.stringify(top.manifest.jest);
  const globs = [...settings.matchAll(/["'](?:<rootDir>\/|\.\/)?([\w@/-]+\/(?:\*|[\w-]+))\/?["']/g)];
  const isListed = picomatch(globs.map(([, glob = ""]) => top.folder.at(glob)));
  const hasProjects =
    /\bprojects\b|\bworkspace\b/.test(settings) ||
    files.some((name) => name.includes("workspace") && top.folder.has(name));
  return ({ folder, scripts }) =>
    hasProjects && isListed(folder.path) && new RegExp(`^${runner}[\\w =.-]*$`).test(textReached(scripts, "test"));
}

function read(folders: Folder[]): NodePackage[] {
  const managers = new Map<string, string>();
  return folders
    .filter((folder) => folder.has("package.json"))
    .map((folder) => {
      const manifest = folder.table("package.json");
      const inherited = folder.upward().map(({ path }) => managers.get(path));
      const manager = managerIn(folder, manifest) ?? inherited.find(Boolean) ?? "npm";
      managers.set(folder.path, manager);
      return { folder, manifest, manager, scripts: scriptsIn(manifest) };
    });
}

export function nodePackages({ all, standalone }: ProjectFolders): Package[] {
  const found = read(all);
  const members = new Map(found.map((node) => [node, membersOf(node, found)]));
  const tops = new Map([...members].flatMap(([top, own]) => own.map((member) => [member, top] as const)));
  const covers = new Map([...new Set(tops.values())].map((top) => [top, runsTestsOf(top)]));
  const nodes = found.filter((node) => tops.has(node) || standalone.includes(node.folder));
  const uses = new Map(nodes.map((node) => [node, usedBy(node, members.get(tops.get(node) ?? node) ?? [])]));
  const used = new Set([...uses.values()].flat());
  return nodes.map((node) => {
    const { folder, scripts } = node;
    const [top, own] = [tops.get(node), members.get(node) ?? []];
    const isElsewhere = (text: string): boolean => fansOut(text, own);
    const isRunAtTop = top && covers.get(top)?.(node);
    const commands = nodeCommands(node, isElsewhere).filter(({ kind, argv }) =>
      kind === "tests" ? !isRunAtTop : !isElsewhere(scripts[argv.at(-1) ?? ""] ?? ""),
    );
    const isBunAlone = node.manager === "bun" && !scripts.test && !top && own.length === 0;
    if (isBunAlone && !commands.some(({ kind }) => kind === "tests"))
      commands.push({ kind: "tests", argv: ["bun", "test"] });
    return {
      folder,
      language: "node",
      commands: [...buildOf(node, used.has(folder.path)), ...commands],
      uses: uses.get(node) ?? [],
      shared: top ? filesAbove(folder, SHARED_FILES) : [],
    };
  });
}
