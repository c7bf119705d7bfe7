import { join, posix } from "node:path";
import { type Folder, projectFolders, tableAt, tableIn, textIn } from "../gates/project-folders.js";
import type { GitEnvironment } from "../git.js";
import { findProjectRoot } from "../project-root.js";
import { manifestReader } from "./declared.js";
import { LOCK_LIMIT, lockReader } from "./locked.js";
import { pythonName } from "./python.js";
import { allows, isVersion, lowestOf } from "./ranges.js";

interface VersionState {
  holds: boolean;
  /** What was found, or what disagrees, as a sentence without its full stop. */
  note: string;
}

interface Ecosystem {
  manifests: string[];
  locks: string[];
  /** `undefined` when the folder has no installed packages to look at, and `null` when this is not among them. */
  installed?(folder: Folder, name: string): string | null | undefined;
}

function inVirtualEnvironment(folder: Folder, name: string): string | null | undefined {
  const sites = [".venv", "venv"].flatMap((venv) =>
    ["Lib", ...folder.names(`${venv}/lib`).map((python) => `lib/${python}`)].map(
      (lib) => `${venv}/${lib}/site-packages`,
    ),
  );
  const entries = sites
    .flatMap((site) => folder.names(site))
    .map((entry) => /^(.+)-([^-]+)\.dist-info$/.exec(entry) ?? []);
  if (entries.length === 0) return undefined;
  return entries.find(([, found = ""]) => pythonName(found) === pythonName(name))?.[2] ?? null;
}

const ECOSYSTEMS: Ecosystem[] = [
  {
    manifests: ["package.json", "pnpm-workspace.yaml"],
    locks: ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"],
    installed: (folder, name) => {
      if (!folder.has("node_modules") || folder.has(".pnp.cjs")) return undefined;
      const { version } = folder.table(`node_modules/${name}/package.json`);
      return typeof version === "string" ? version : null;
    },
  },
  {
    manifests: ["pyproject.toml", "requirements.txt", "requirements-dev.txt", "setup.py", "setup.cfg", "Pipfile"],
    locks: ["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"],
    installed: inVirtualEnvironment,
  },
  {
    manifests: ["composer.json"],
    locks: ["composer.lock"],
    installed: (folder, name) => {
      const text = textIn(join(folder.root, folder.at("vendor/composer/installed.json")), LOCK_LIMIT);
      return text && (lockReader("composer.lock")?.(text).find(([found]) => found === name)?.[1] ?? null);
    },
  },
  // Go and Cargo fetch what the lock says, so nothing else can be installed.
  { manifests: ["go.mod"], locks: ["go.sum"] },
  { manifests: ["Cargo.toml"], locks: ["Cargo.lock"] },
];

const fails = (note: string): VersionState => ({ holds: false, note });

function versionsIn(folder: Folder, file: string, name: string): string[] {
  const read = manifestReader(file) ?? lockReader(file);
  const found = read?.(textIn(join(folder.root, folder.at(file)), LOCK_LIMIT) ?? "") ?? [];
  const isNamed = (other: string): boolean =>
    pythonName(other) === pythonName(name) ||
    (file.startsWith("go.") && other.replace(/\/v\d+$/, "").endsWith(`/${name}`));
  return found.filter(([other]) => isNamed(other)).map(([, version]) => version);
}

function stateIn(
  folder: Folder,
  file: string,
  range: string,
  system: Ecosystem,
  name: string,
  wanted?: string,
): VersionState {
  const asks = `${folder.at(file)} asks for ${name} ${range}`;
  const fits = (version: string): boolean => allows(range, version, file) !== false;
  const [lock] = folder
    .upward()
    .flatMap((above) => system.locks.filter((name) => above.has(name)).map((name) => ({ above, name })));
  const pinned = lock ? [...new Set(versionsIn(lock.above, lock.name, name))] : [];
  const locked = pinned.filter(fits);
  const inLock =
    lock && `${lock.above.at(lock.name)} has ${(locked.length > 0 ? locked : pinned).join(", ") || "none"}`;
  const isLocal = /^(?:workspace|file|link|portal):|"path"|^=>/.test(range);
  if (lock && locked.length === 0 && !isLocal) return fails(`${asks}, but ${inLock}; install again`);

  const places = folder.upward().map((above) => system.installed?.(above, name));
  const installed = places.find(Boolean) ?? undefined;
  if (!installed && places.includes(null)) return fails(`${asks}, but it is not installed`);
  if (installed && (!fits(installed) || (locked.length > 0 && !locked.includes(installed)))) {
    return fails(`${[asks, inLock].filter(Boolean).join(" and ")}, but ${installed} is installed; install again`);
  }
  const used = installed ? [installed] : locked.length > 0 ? locked : [lowestOf(range) ?? range];
  if (wanted && !used.some((version) => isVersion(version, wanted)))
    return fails(`${asks}, which gives ${used.join(", ")}, not ${wanted}`);
  const seen = installed ? `${installed} is installed` : system.installed && "no installed copy was found to compare";
  return { holds: true, note: [asks, inLock, seen].filter(Boolean).join("; ") };
}

function ownVersions(folder: Folder): { file: string; name: unknown; version: string }[] {
  const [python, cargo] = [folder.table("pyproject.toml"), folder.table("Cargo.toml")];
  const tables = [
    ["package.json", folder.table("package.json")],
    ["composer.json", folder.table("composer.json")],
    ["pyproject.toml", { ...tableAt(python, "tool", "poetry"), ...tableAt(python.project) }],
    ["Cargo.toml", { ...tableAt(cargo.package), ...tableAt(cargo, "workspace", "package") }],
  ] as const;
  return tables.flatMap(([file, { name, version }]) => (typeof version === "string" ? [{ file, name, version }] : []));
}

/** Python's locks write `1.0-dev` as `1.0.dev0`. */
const spelling = (version: string): string => version.replace(/[.-]?([a-z]+)[.-]?0?/gi, "$1");

function ownState(
  folder: Folder,
  { file, name, version }: ReturnType<typeof ownVersions>[number],
  wanted?: string,
): VersionState {
  const says = `${folder.at(file)} has version ${version}`;
  if (wanted && !isVersion(version, wanted)) return fails(`${says}, not ${wanted}`);
  const lock = { "package.json": "package-lock.json", "Cargo.toml": "Cargo.lock", "pyproject.toml": "uv.lock" }[file];
  const home = lock && folder.upward().find((above) => above.has(lock));
  if (!lock || !home) return { holds: true, note: says };
  const text = textIn(join(home.root, home.at(lock)), LOCK_LIMIT) ?? "";
  const locked =
    file === "package.json"
      ? tableAt(tableIn(lock, text), "packages", posix.relative(home.path, folder.path)).version
      : /^version = "(.+)"/.exec(text.replaceAll("\r", "").split(`\nname = "${name}"\n`)[1] ?? "")?.[1];
  if (typeof locked === "string" && spelling(locked) !== spelling(version))
    return fails(`${says}, but ${home.at(lock)} has ${locked}; install again`);
  return { holds: true, note: locked ? `${says}, and so has ${home.at(lock)}` : says };
}

/** Whether manifest, lock and what is installed agree on a dependency. An empty name, or the project's, is the project. */
export function versionState(
  root: string,
  name: string,
  wanted?: string,
  env: GitEnvironment = process.env,
): VersionState {
  const { standalone } = projectFolders({ ...findProjectRoot(root), root, cwd: root }, env);
  const own = standalone.flatMap((folder) =>
    ownVersions(folder)
      .filter((found) => (name === "" ? folder.path === "" : found.name === name))
      .map((found) => ownState(folder, found, wanted)),
  );
  const used = (): VersionState[] =>
    standalone.flatMap((folder) =>
      ECOSYSTEMS.flatMap((system) =>
        system.manifests.flatMap((file) =>
          versionsIn(folder, file, name).map((range) => stateIn(folder, file, range, system, name, wanted)),
        ),
      ),
    );
  const states = own.length > 0 ? own : used();
  return (
    states.find(({ holds }) => !holds) ?? states[0] ?? fails(`no manifest names ${name || "the project's version"}`)
  );
}
