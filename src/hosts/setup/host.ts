import { isAbsolute, join } from "node:path";
import { type Environment, homeFolder } from "../../settings/locations.js";
import type { FileEdit } from "../files/file-edit.js";
import type { Launcher } from "./launcher.js";

export const HOST_NAMES = ["claude", "codex", "gemini", "copilot", "cursor"] as const;
export type HostName = (typeof HOST_NAMES)[number];

export const SCOPES = ["project", "user"] as const;
export type Scope = (typeof SCOPES)[number];

/** Where workgate is being installed, and how it is started there. */
export interface Site {
  scope: Scope;
  root: string;
  env: Environment;
  launcher: Launcher;
  /** Pre-approve `submit`, where the host has such a list. */
  allowSubmit?: boolean;
}

/** A program and its arguments, or a line for the host's shell. */
export interface HookCommand {
  command: string;
  args?: string[];
}

export interface Hooks {
  edit: FileEdit;
  /** The event that a prompt fires, and what is registered for it. */
  promptEvent: string;
  promptCommand: HookCommand;
}

export interface Host {
  name: HostName;
  title: string;
  /** Files and folders, any of which shows that the host is in use. */
  signs(site: Site): string[];
  hooks?(site: Site): Hooks;
  commands(site: Site): FileEdit[];
  server(site: Site): FileEdit | undefined;
  /** What the user must do or know once it is installed. */
  notes(site: Site): string[];
}

/** A host's folder of the user's own: the one that `variable` names, else `name` in the home folder. */
export function userFolder(env: Environment, name: string, variable = ""): string {
  const named = env[variable];
  return named && isAbsolute(named) ? named : join(homeFolder(env), name);
}

export function scopeFolder({ scope, root, env }: Site, name: string, variable?: string): string {
  return scope === "project" ? join(root, name) : userFolder(env, name, variable);
}
