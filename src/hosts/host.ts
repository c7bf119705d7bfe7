import { isAbsolute, join } from "node:path";
import { HOOK_TIMEOUT_SECONDS } from "../advisor/deadline.js";
import { type Environment, homeFolder } from "../settings/locations.js";
import type { JsonEntry } from "./files/json-edit.js";
import type { Payload, Protocol } from "./hook/protocol.js";

export const SCOPES = ["project", "user"] as const;
export type Scope = (typeof SCOPES)[number];

/** Seconds. Only the prompt hook may wait for a model. */
export const TIMEOUTS = { prompt: HOOK_TIMEOUT_SECONDS, other: 10 };

/** How workgate is started at a site. `projectFolder` is the host's name for the project's root. */
export interface Launcher {
  /** Only `absolute` is bound to this machine. */
  kind: "dependency" | "global" | "absolute";
  /** The command's script. */
  program: string;
  /** For a host that starts it with no shell. */
  words(projectFolder: string): [string, ...string[]];
  /** For a shell. `projectFolder` must be safe there as it stands. */
  line(projectFolder?: string): string;
  /** What the hook tells an agent to type, which an approval must match to the letter. */
  agentCommand(): string;
}

/** Where workgate is being installed. */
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
  /** A JSON file, which gets one item for each event under `hooks`. */
  path: string;
  events: Record<string, object>;
  /** What else goes into that file, and what it holds when it is empty. */
  more?: JsonEntry[];
  skeleton?: object;
  summary?: string;
  /** The event that a prompt fires, and what is registered for it. `doctor` fires that. */
  promptEvent: string;
  promptCommand: HookCommand;
  /** The line that takes its place on Windows. */
  windowsCommand?: string;
  /** An installation with the skills and the server alone works too. */
  optional?: boolean;
}

export interface Skill {
  name: string;
  /** Without its front matter. */
  body: string;
  /** The line that marks a file as workgate's. */
  mark: string;
}

export interface Setup {
  /** Files and folders, any of which shows that the host is in use. */
  signs: string[];
  hooks: Hooks;
  /** A folder of skills, or the file that the host takes in place of each. */
  skills: string | ((skill: Skill) => { path: string; content: string });
  /** The JSON or TOML file that lists MCP servers, and what the host wants besides the command. */
  server?: { path: string; more?: object };
  /** What the user must do or know once it is installed. */
  notes: string[];
}

/**
 * All that workgate knows of one coding agent. Every call of the hook loads it,
 * so it describes its files as data and imports nothing heavy.
 */
export interface Host<Name extends string = string> extends Protocol {
  name: Name;
  title: string;
  /** Skills are called as `$name`. Elsewhere `$work` is a variable in somebody's script. */
  dollarCommands?: boolean;
  /** What a command can tell from its agent's shell. */
  shell: {
    /** The variables that name the conversation. */
    conversation?: string[];
    /** One that is set to 1 there. */
    mark?: string;
    /** A subagent's shell names a conversation that no hook has heard of, and so passes for another's. */
    hidesSubagents?: boolean;
  };
  /** What the user or the main agent said, if this row of a transcript holds such a message. */
  saidIn?(row: Payload): string[];
  setup(site: Site): Setup;
}

/** A host's folder of the user's own: the one that `variable` names, else `name` in the home folder. */
export function userFolder(env: Environment, name: string, variable = ""): string {
  const named = env[variable];
  return named && isAbsolute(named) ? named : join(homeFolder(env), name);
}

export function scopeFolder({ scope, root, env }: Site, name: string, variable?: string): string {
  return scope === "project" ? join(root, name) : userFolder(env, name, variable);
}

/** The folder of skills that several hosts read. */
export function sharedSkills(site: Site): string {
  return join(scopeFolder(site, ".agents"), "skills");
}
