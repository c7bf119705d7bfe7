import { basename, join, relative, sep } from "node:path";
import * as z from "zod";
import { parseJson } from "../text.js";
import { packageManifest, packagesAbove, packagesIn } from "./packages.js";
import type { StartingTree } from "./starting-tree.js";
import { entriesIn, isPythonEnvironment, kindOfIgnored, sitePackagesOf, surveyOf } from "./survey.js";
import { readIfThere, statOf } from "./worktree.js";

const BUILT = /\.(?:[cm]?[jt]sx?|css|wasm|node|py|pyd|php|rb|go|class|jar|o|a|so|dylib|dll|exe)$/;
/** What they declare is installed beside the project or outside it. Cargo and Go read their locks at each build. */
const DECLARES_PACKAGES =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(?:yarn|uv|poetry|pdm|Pipfile|Gemfile|composer)\.lock|.*requirements.*\.txt)$/;
const npmLockSchema = z.object({ packages: z.record(z.string(), z.object({ version: z.string().optional() })) });

function isNewer(file: string, { snapshot }: StartingTree): boolean {
  return (statOf(file)?.mtimeMs ?? 0) > snapshot.at;
}

/** The ignored files and folders that hold code written since the snapshot: output of the new source, to be rebuilt in a copy. */
export function rebuiltSinceStart(start: StartingTree): string[] {
  const holdsNewCode = (file: string): boolean => {
    const stats = statOf(file);
    if (stats?.isFile()) return isNewer(file, start) && (BUILT.test(file) || (stats.mode & 0o100) > 0);
    if (!stats?.isDirectory() || kindOfIgnored(file) !== "ignored") return false;
    return entriesIn(file).some(({ name }) => holdsNewCode(join(file, name)));
  };
  return surveyOf(start.tree)
    .ignored.filter((path) => holdsNewCode(join(start.tree.root, path)))
    .sort();
}

/** The changed files that say which packages to install. */
function changedDeclarations(start: StartingTree): string[] {
  const declared = (text: string | undefined): string =>
    JSON.stringify({ ...packageManifest(text), version: undefined });
  const declares = (path: string): boolean =>
    basename(path) === "package.json"
      ? declared(start.content(path)?.toString()) !== declared(readIfThere(join(start.tree.root, path)))
      : DECLARES_PACKAGES.test(basename(path));
  return start
    .compare()
    .changes.map(({ path }) => path)
    .filter(declares);
}

/** Installing what the starting lock names, as in a fresh worktree, changes nothing. */
function hasOtherNodePackages(start: StartingTree, folders: string[]): boolean {
  const { root } = start.tree;
  const fresh = folders
    .flatMap(packagesIn)
    .filter(
      (path) => statOf(path)?.isDirectory() && [path, join(path, "package.json")].some((file) => isNewer(file, start)),
    );
  if (fresh.length === 0) return false;
  const installedLock = readIfThere(join(root, "node_modules", ".pnpm", "lock.yaml"));
  if (installedLock !== undefined) return installedLock !== start.content("pnpm-lock.yaml")?.toString();
  const locked = npmLockSchema.safeParse(parseJson(String(start.content("package-lock.json")))).data?.packages ?? {};
  return fresh.some((path) => {
    const { version } = packageManifest(readIfThere(join(path, "package.json")));
    return !version || version !== locked[relative(root, path).replaceAll(sep, "/")]?.version;
  });
}

/** Whether the installed packages may be others than the start had, so that a copy, which borrows them, is not the start. */
export function installedSinceStart(start: StartingTree): boolean {
  const { root, env } = start.tree;
  if (changedDeclarations(start).length > 0) return true;
  if (start.snapshot.at === 0) return false;
  const folders = [...surveyOf(start.tree).installed.map((path) => join(root, path)), ...packagesAbove(root)];
  const environments = [...folders, env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap((folder) =>
    folder && isPythonEnvironment(folder) ? [folder] : [],
  );
  const records = environments
    .flatMap(sitePackagesOf)
    .flatMap((site) => entriesIn(site).map(({ name }) => join(site, name)))
    .filter((path) => path.endsWith(".dist-info") && !statOf(join(path, "direct_url.json")));
  return (
    [...records, ...folders.map((folder) => join(folder, "composer", "installed.json"))].some((file) =>
      isNewer(file, start),
    ) ||
    hasOtherNodePackages(
      start,
      folders.filter((folder) => basename(folder) === "node_modules"),
    )
  );
}

const INSTALLERS = [
  { lock: "pnpm-lock.yaml", command: "pnpm install --offline --frozen-lockfile --ignore-scripts --ignore-pnpmfile" },
  { lock: "package-lock.json", command: "npm ci --offline --ignore-scripts --no-audit --no-fund" },
];
/** Takes the borrowed packages away first, since an installer would write through the links to them. */
const INSTALL = `const [command, cwd, ...folders] = process.argv.slice(1);
for (const folder of folders) fs.rmSync(path.join(cwd, folder), { recursive: true, force: true });
process.exit(child_process.spawnSync(command, { cwd, shell: true, stdio: "inherit" }).status ?? 1);`;

/** The command that installs the starting lock's packages in the copy at `root`, where that would undo every change of packages. */
export function startingInstall(start: StartingTree, root: string): string[] | undefined {
  const installer = INSTALLERS.find(({ lock }) => start.fingerprint(lock));
  const isCovered = (path: string): boolean => path === installer?.lock || basename(path) === "package.json";
  if (!installer || !changedDeclarations(start).every(isCovered)) return undefined;
  const folders = surveyOf(start.tree).installed.filter((path) => basename(path) === "node_modules");
  return [process.execPath, "-e", INSTALL, installer.command, root, ...folders];
}
