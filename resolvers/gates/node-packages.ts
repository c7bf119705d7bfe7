import picomatch from "picomatch";
import { readDocument } from "../document.js";
import { isExample } from "../runners/test-files.js";
import { buildOf } from "./node-build.js";
import { managerIn, NODE_LOCKS, type NodePackage, nodeCommands, scriptsIn } from "./node-commands.js";
import { filesAbove, type Package, type PackageCommand } from "./package.js";
import { type Folder, type ProjectFolders, stringsIn, tableAt } from "./project-folders.js";
import { IN_OTHER_PACKAGES, textReached } from "./scripts.js";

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

/** Whether a step only runs, in the packages below, scripts that are already their own commands. */
function fansOut(text: string, below: [NodePackage, PackageCommand[]][]): boolean {
  if (/&&|[|;]/.test(text) || !IN_OTHER_PACKAGES.test(text)) return false;
  const called = text
    .split(/[\s=,]+/)
    .flatMap((word) =>
      below
        .filter(([{ scripts }]) => Object.hasOwn(scripts, word))
        .map(
          ([, commands]) =>
            word === "test" || commands.some(({ label, argv }) => label === word || argv.at(-1) === word),
        ),
    );
  return called.length > 0 && called.every(Boolean);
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
  const commandsOf = new Map<NodePackage, PackageCommand[]>();
  for (const node of nodes.toReversed()) {
    const below = [...commandsOf].filter(([inner]) => node.folder.holds(inner.folder.path));
    const commands = nodeCommands(node, (text) => fansOut(text, below));
    const builds = commands.some(({ kind }) => kind === "build")
      ? []
      : buildOf(node, used.has(node.folder.path), tops.get(node));
    commandsOf.set(node, [...builds, ...commands]);
  }
  return nodes.map((node) => {
    const { folder, scripts, manifest } = node;
    const top = tops.get(node);
    const isRunAtTop = top && covers.get(top)?.(node);
    const commands = commandsOf.get(node)?.filter(({ kind }) => kind !== "tests" || !isRunAtTop) ?? [];
    const isBunAlone =
      managerIn(folder, manifest) === "bun" && !scripts.test && !top && !commands.some(({ kind }) => kind === "tests");
    // An example often has a lock of its own, which says nothing of tests.
    if (isBunAlone && !covers.has(node) && !isExample(`${folder.path}/`))
      commands.push({ kind: "tests", argv: ["bun", "test"] });
    const shared = top ? filesAbove(folder, SHARED_FILES) : [];
    return { folder, language: "node", commands, uses: uses.get(node) ?? [], shared };
  });
}
