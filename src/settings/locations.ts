import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import {
  foldersUpward,
  PERSONAL_SETTINGS_FILE,
  type ProjectRoot,
  TEAM_SETTINGS_FILE,
} from "../../resolvers/project-root.js";

export type Environment = Readonly<Record<string, string | undefined>>;

export function homeFolder(env: Environment): string {
  return env.HOME || env.USERPROFILE || homedir();
}

/** A relative `XDG_CONFIG_HOME` is ignored: it would let a repository pose as the user. */
export function userConfigFolder(env: Environment): string {
  const base = env.XDG_CONFIG_HOME;
  return join(base && isAbsolute(base) ? base : join(homeFolder(env), ".config"), "workgate");
}

/** What workgate keeps for the user rather than for a project. */
export function userStateFolder(env: Environment): string {
  const base = env.XDG_STATE_HOME;
  return join(base && isAbsolute(base) ? base : join(homeFolder(env), ".local", "state"), "workgate");
}

interface SettingsFile {
  origin: "user" | "team" | "personal";
  path: string;
}

/** The files that exist, weakest first. */
export function settingsFiles({ cwd, root }: ProjectRoot, env: Environment): SettingsFile[] {
  const folders = foldersUpward(cwd, root);
  const candidates: [SettingsFile["origin"], string[]][] = [
    ["user", [join(userConfigFolder(env), "settings.yml")]],
    ["team", folders.map((folder) => join(folder, TEAM_SETTINGS_FILE))],
    ["personal", folders.map((folder) => join(folder, PERSONAL_SETTINGS_FILE))],
  ];
  return candidates.flatMap(([origin, paths]) => {
    const path = paths.find((candidate) => existsSync(candidate));
    return path ? [{ origin, path }] : [];
  });
}
