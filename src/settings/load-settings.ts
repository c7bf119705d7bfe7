import type { ProjectRoot } from "../../resolvers/project-root.js";
import { type Entry, environmentLayer, fileLayer, flagsLayer } from "./layers.js";
import { type Environment, settingsFiles } from "./locations.js";
import { type Settings, type SettingsOverrides, settingsSchema } from "./schema.js";
import { isTrusted, needsTrust } from "./trust.js";

const IGNORED_BECAUSE = {
  "user-only": "only the environment or your own settings file can set it",
  locked: "the team's settings lock it (locked_keys)",
  untrusted: "it counts only after `workgate trust`",
};
type IgnoredCause = keyof typeof IGNORED_BECAUSE;

export interface LoadedSettings {
  settings: Settings;
  /** Where each setting that is not at its default came from, by dotted key. */
  sources: Record<string, string>;
  warnings: string[];
  /** The entries that do not count. Each has its `warning` among the `warnings`. */
  ignored: { key: string; cause: IgnoredCause; warning: string }[];
  /** The project's entries that count only after `workgate trust`, and whether they do. */
  trust: { entries: Entry[]; granted: boolean };
}

/** They decide where a request and its key go, so a repository can neither set nor lock them. */
const USER_ONLY = ["model.base_url", "model.api_key"];
const MODE_OVERRIDES = ["prompt_optimization.inbound", "prompt_optimization.outbound"];

function isLocked(key: string, lockedKeys: string[]): boolean {
  if (USER_ONLY.includes(key)) return false;
  // A lock on the mode would mean nothing if `inbound` or `--mode` could step round it.
  const guards = MODE_OVERRIDES.includes(key) ? [key, "prompt_optimization.default"] : [key];
  return guards.some((guard) => lockedKeys.some((locked) => `${guard}.`.startsWith(`${locked}.`)));
}

function whyIgnored(entry: Entry, lockedKeys: string[], trusted: boolean): IgnoredCause | undefined {
  const fromProject = entry.origin === "team" || entry.origin === "personal";
  if (fromProject && USER_ONLY.includes(entry.key)) return "user-only";
  if (entry.origin !== "team" && isLocked(entry.key, lockedKeys)) return "locked";
  if (needsTrust(entry) && !trusted) return "untrusted";
  return undefined;
}

function nest(entries: Entry[]): unknown {
  const tree: Record<string, unknown> = {};
  for (const { key, value } of entries) {
    const names = key.split(".");
    let section = tree;
    for (const name of names.slice(0, -1)) {
      section[name] ??= {};
      section = section[name] as Record<string, unknown>;
    }
    section[names.at(-1) as string] = value;
  }
  return tree;
}

/** The cascade, weakest first: defaults, the user's file, the team's, the personal one, the environment, flags. */
export function loadSettings(
  project: ProjectRoot,
  env: Environment,
  ...overrides: (SettingsOverrides | undefined)[]
): LoadedSettings {
  const files = settingsFiles(project, env).map(({ origin, path }) => ({ origin, ...fileLayer(origin, path) }));
  const layers = [...files, environmentLayer(env), ...overrides.map(flagsLayer)];
  const lockedKeys = files.find(({ origin }) => origin === "team")?.lockedKeys ?? [];
  const entries = layers.flatMap((layer) => layer.entries);

  const guarded = entries.filter(needsTrust);
  const granted = guarded.length > 0 && isTrusted(project.root, guarded, env);
  const inForce: Entry[] = [];
  const ignored: LoadedSettings["ignored"] = [];
  for (const entry of entries) {
    const { key, where } = entry;
    const cause = whyIgnored(entry, lockedKeys, granted);
    if (cause) ignored.push({ key, cause, warning: `${where}: ${key} is ignored: ${IGNORED_BECAUSE[cause]}` });
    else inForce.push(entry);
  }
  return {
    settings: settingsSchema.parse(nest(inForce)),
    sources: Object.fromEntries(inForce.map(({ key, where }) => [key, where])),
    warnings: [...layers.flatMap((layer) => layer.warnings), ...ignored.map(({ warning }) => warning)],
    ignored,
    trust: { entries: guarded, granted },
  };
}
