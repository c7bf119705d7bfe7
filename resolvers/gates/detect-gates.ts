import { requireProgram, splitCommand } from "../commands/command-line.js";
import type { GitEnvironment } from "../git.js";
import type { ProjectRoot } from "../project-root.js";
import type { Gate } from "./gate.js";
import { inOrder } from "./gates-for.js";
import { nodePackages } from "./node-packages.js";
import {
  cargoPackages,
  goPackages,
  makePackages,
  phpPackages,
  pythonPackages,
  remainingPackages,
} from "./other-packages.js";
import type { Package } from "./package.js";
import { projectFolders } from "./project-folders.js";

type Run = string | string[];

export interface GateSettings {
  gates?: { name: string; run: Run; kind?: Gate["kind"]; paths?: string[]; junit?: string }[];
  test_command?: Run;
}

const SOURCES: Record<string, string> = {
  node: "{*.js,*.jsx,*.mjs,*.cjs,*.ts,*.tsx,*.mts,*.cts,*.vue,*.svelte,*.astro,*.css,*.scss,package.json}",
  python: "{*.py,*.pyi,pyproject.toml}",
  php: "{*.php,composer.json,composer.lock}",
  go: "{*.go,go.mod,go.sum}",
  rust: "{*.rs,Cargo.toml,Cargo.lock}",
};

const escaped = (path: string): string => path.replace(/[*?[\]{}()!+@|]/g, "\\$&");
const below = (path: string, glob = "**"): string => (path === "" ? glob : `${escaped(path)}/${glob}`);
const hasTests = ({ commands }: Package): boolean => commands.some(({ kind }) => kind === "tests");

/** A package with all that it uses, however indirectly. */
function reachOf(start: Package, byPlace: Map<string, Package>): string[] {
  const reached = new Set([start.folder.path]);
  for (const path of reached) {
    for (const used of byPlace.get(`${start.language} ${path}`)?.uses ?? []) reached.add(used);
  }
  return [...reached].filter((path) => !path.startsWith(".."));
}

function pathsOf(own: Package, reach: string[], tested: Package[]): string[] {
  // Source that another package's tests answer for is not this one's. Go and Cargo never look into a nested package.
  const others = tested.flatMap(({ folder, language }) => {
    const isNested = folder.path !== own.folder.path && own.folder.holds(folder.path);
    if (language === own.language) {
      const isApart = isNested && ["go", "rust"].includes(language) && !reach.some((path) => folder.holds(path));
      return isApart ? [below(folder.path, `**/${SOURCES[language]}`)] : [];
    }
    const isWithin = own.folder.holds(folder.path) && SOURCES[own.language] && SOURCES[language];
    return isWithin ? [below(folder.path, `**/${SOURCES[language]}`)] : [];
  });
  const wanted = reach.includes("") ? [] : [...reach.map((path) => below(path)), ...own.shared.map(escaped)];
  return [...wanted, ...others.map((glob) => `!${glob}`)];
}

function detected(project: ProjectRoot, env: GitEnvironment): Gate[] {
  const folders = projectFolders(project, env);
  const known = [phpPackages, nodePackages, pythonPackages, goPackages, cargoPackages, remainingPackages].flatMap(
    (find) => find(folders),
  );
  const packages = [...known, ...makePackages(folders, known)];
  const byPlace = new Map(packages.map((own) => [`${own.language} ${own.folder.path}`, own]));
  const tested = packages.filter(hasTests);
  // A package reaches further than any that it uses, so this is an order to build in.
  const reaching = packages
    .filter(({ commands }) => commands.length > 0)
    .map((own) => ({ own, reach: reachOf(own, byPlace) }))
    .sort((a, b) => a.reach.length - b.reach.length);
  return reaching.flatMap(({ own, reach }) => {
    const paths = pathsOf(own, reach, tested);
    const cwd = own.folder.path;
    const fallback = reach.includes("") ? undefined : SOURCES[own.language];
    const beside = packages.filter(({ folder }) => folder.path === cwd).flatMap(({ commands }) => commands);
    return own.commands.map(({ kind, argv, label, optional }) => {
      const isAlone = beside.filter((command) => command.kind === kind).length === 1;
      const detail = [cwd, isAlone ? "" : (label ?? own.language)].filter(Boolean).join(", ");
      return {
        name: detail ? `${kind} (${detail})` : kind,
        kind,
        argv,
        cwd,
        paths,
        ...(optional && { optional }),
        ...(fallback && (kind === "tests" || kind === "build") && { fallback: `**/${fallback}` }),
      };
    });
  });
}

function argvOf(run: Run, setting: string): string[] {
  return typeof run === "string" ? splitCommand(run, setting) : requireProgram(run, setting);
}

function kindNamed(name: string): Gate["kind"] {
  if (/^(?:type-?check|types?|tsc|mypy)\b/i.test(name)) return "types";
  if (/^(?:lint|format|style)\b/i.test(name)) return "lint";
  return /^build\b/i.test(name) ? "build" : "tests";
}

/** Every gate of the project, from the settings or else from its manifests. Nothing of the project's is run. */
export function detectGates(project: ProjectRoot, env: GitEnvironment, settings: GateSettings): Gate[] {
  const set = (settings.gates ?? []).map(({ name, run, kind = kindNamed(name), paths = [], junit }): Gate => {
    const argv = argvOf(run, `the gate "${name}" in work.gates`);
    return { name, kind, argv, cwd: "", paths, ...(junit && { junit }) };
  });
  const found = set.length > 0 ? set : detected(project, env);
  const argv = settings.test_command && argvOf(settings.test_command, "work.test_command");
  const gates: Gate[] = argv
    ? [
        { name: "tests", kind: "tests", argv, cwd: "", paths: [] },
        ...found.filter(({ kind }) => set.length > 0 || kind === "types" || kind === "lint"),
      ]
    : found;
  const seen = new Map<string, number>();
  return inOrder(gates).map((gate) => {
    const count = (seen.get(gate.name) ?? 0) + 1;
    seen.set(gate.name, count);
    return count === 1 ? gate : { ...gate, name: `${gate.name} ${count}` };
  });
}
