import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { firstIssue } from "../../../resolvers/document.js";
import { InputError } from "../../../resolvers/input-error.js";
import { findProjectRoot, PERSONAL_SETTINGS_FILE } from "../../../resolvers/project-root.js";
import { findOnPath } from "../../command-name.js";
import { loadSettings } from "../../settings/load-settings.js";
import { type Environment, homeFolder, userConfigFolder } from "../../settings/locations.js";
import type { FileEdit } from "../files/file-edit.js";
import { realPath } from "../files/text-file.js";
import { gateEdit } from "../files/yaml-edit.js";
import { SCOPES, type Scope, type Site } from "../host.js";
import { HOST_NAMES, HOSTS, type HostName, hostNamed, type KnownHost } from "../list.js";
import { additions, applyChanges, type Change, holdsOurs, isSame, removals } from "./changes.js";
import { editsFor, hooksEdit, serverEdits } from "./edits.js";
import { chooseLauncher } from "./launcher.js";
import { Receipts } from "./receipts.js";

const GATE_MODES = ["shadow", "advisory"] as const;

export interface SiteOptions {
  /** Any folder of the project. Defaults to the process's. */
  cwd?: string;
  env?: Environment;
}

export interface UninstallOptions extends SiteOptions {
  /** By default `init` takes the hosts that it finds, and `uninstall` all. */
  hosts?: (HostName | "all")[];
  /** Defaults to `project`. */
  scope?: Scope;
  /** Only say what would change. */
  dryRun?: boolean;
}

export interface InitOptions extends UninstallOptions {
  /** Also switch on the gate on every prompt. */
  gate?: (typeof GATE_MODES)[number];
  /** `false` leaves the MCP server out. */
  mcp?: boolean;
  /** In Claude Code, pre-approve `submit`, which runs the project's tests. */
  allowSubmit?: boolean;
}

export interface SetupResult {
  scope: Scope;
  hosts: HostName[];
  changes: { path: string; action: "create" | "update" | "delete"; summary: string }[];
  /** False for a dry run. */
  applied: boolean;
  notes: string[];
}

export interface SetupPlan {
  result: SetupResult;
  apply(): SetupResult;
}

const optionsSchema = z.object({
  hosts: z.array(z.string()).optional(),
  scope: z.enum(SCOPES).default("project"),
  gate: z.enum(GATE_MODES).optional(),
});

export function siteFor(program: string, options: InitOptions): Site {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success) throw new InputError("usage", firstIssue(parsed.error));
  const { cwd = process.cwd(), env = process.env, allowSubmit } = options;
  const { root } = findProjectRoot(cwd);
  // In the home folder, a project's files would be the user's own.
  const scope = root === resolve(homeFolder(env)) ? "user" : parsed.data.scope;
  return {
    scope,
    root,
    env,
    allowSubmit,
    launcher: chooseLauncher(program, env, scope === "project" ? root : undefined),
  };
}

function hostsNamed(names: readonly string[]): KnownHost[] {
  const unknown = names.find((name) => name !== "all" && !hostNamed(name));
  if (unknown !== undefined) {
    throw new InputError("usage", `there is no host "${unknown}": choose from ${HOST_NAMES.join(", ")}, or all`);
  }
  return HOSTS.filter(({ name }) => names.includes(name) || names.includes("all"));
}

/** Goes by files alone, and starts no program. */
export function hostsInUse(site: Site): KnownHost[] {
  return HOSTS.filter(
    (host) => findOnPath(host.name, site.env) || host.setup(site).signs.some((sign) => existsSync(sign)),
  );
}

function gateSwitch({ scope, root, env }: Site, mode: string): FileEdit {
  const path = scope === "project" ? join(root, PERSONAL_SETTINGS_FILE) : join(userConfigFolder(env), "settings.yml");
  return gateEdit(path, mode);
}

function planOf(site: Site, hosts: KnownHost[], all: Change[], notes: string[]): SetupPlan {
  const changes = all.filter(({ before, after }) => !isSame(before, after));
  const result: SetupResult = {
    scope: site.scope,
    hosts: hosts.map(({ name }) => name),
    changes: changes.map(({ path, summary, before, after }) => {
      return { path, action: before && after ? "update" : after ? "create" : "delete", summary };
    }),
    applied: false,
    notes,
  };
  const apply = (): SetupResult => {
    applyChanges(changes, new Receipts(site.env));
    return { ...result, applied: true };
  };
  return { result, apply };
}

function launcherNotes({ scope, launcher }: Site): string[] {
  if (launcher.kind !== "absolute") return [];
  const install = "install workgate globally or as a dev dependency, and run `workgate init` again";
  if (/[\\/](?:_npx|dlx)[\\/]/.test(launcher.program))
    return [`This copy is in a cache that may be cleared: ${install}.`];
  return scope === "project" ? [`These files name a path on this machine. Before you commit them, ${install}.`] : [];
}

/** A team's lock would make `--gate` a change with no effect. */
function gateNotes({ root, env }: Site, mode: InitOptions["gate"]): string[] {
  const wanted = { prompt_optimizer: { enabled: true, mode } };
  const { ignored } = loadSettings(findProjectRoot(root), env, wanted);
  return ignored.some(({ key, cause }) => cause === "locked" && key.startsWith("prompt_optimizer."))
    ? ["The team's settings lock prompt_optimizer (locked_keys), so --gate may have no effect here."]
    : [];
}

/** Reads and checks every file, and writes none until `apply`. `program` is the script of the command to register. */
export function planInit(program: string, options: InitOptions = {}): SetupPlan {
  const site = siteFor(program, options);
  const hosts = options.hosts?.length ? hostsNamed(options.hosts) : hostsInUse(site);
  if (hosts.length === 0) {
    throw new InputError("usage", `no coding agent was found here; name one with --host: ${HOST_NAMES.join(", ")}`);
  }
  const { gate, mcp } = options;
  const edits = [...hosts.flatMap((host) => editsFor(host, site, mcp)), ...(gate ? [gateSwitch(site, gate)] : [])];
  const known = HOSTS.flatMap((host) => editsFor(host, site));
  return planOf(site, hosts, additions(edits, known, new Receipts(site.env)), [
    ...hosts.flatMap((host) => host.setup(site).notes.map((note) => `${host.title}: ${note}`)),
    ...launcherNotes(site),
    ...(gate ? gateNotes(site, gate) : []),
  ]);
}

/** Skills and lists of servers are shared among hosts, so the hooks tell. */
export function isInstalled(host: KnownHost, site: Site): boolean {
  const { hooks } = host.setup(site);
  return [hooksEdit(hooks), ...(hooks.optional ? serverEdits(host, site) : [])].some(holdsOurs);
}

function remainderNotes(hosts: KnownHost[], other: Site): string[] {
  try {
    if (!hosts.some((host) => isInstalled(host, other))) return [];
    return [
      `workgate stays installed at ${other.scope} scope: \`workgate uninstall --scope ${other.scope}\` removes that.`,
    ];
  } catch {
    // A broken file of the other scope is no reason to refuse this one.
    return [];
  }
}

/** A file that another installed host still needs stays, and so does the gate's setting. */
export function planUninstall(program: string, options: UninstallOptions = {}): SetupPlan {
  const site = siteFor(program, options);
  const hosts = hostsNamed(options.hosts?.length ? options.hosts : ["all"]);
  const staying = HOSTS.filter((host) => !hosts.includes(host) && isInstalled(host, site));
  const needed = staying.flatMap((host) => editsFor(host, site).map(({ path }) => realPath(path)));
  const edits = hosts.flatMap((host) => editsFor(host, site)).filter(({ path }) => !needed.includes(realPath(path)));
  const gate = staying.length === 0 ? [{ ...gateSwitch(site, ""), summary: "the gate on every prompt" }] : [];
  const installed = hosts.filter((host) => isInstalled(host, site));
  const other = siteFor(program, { ...options, scope: site.scope === "project" ? "user" : "project" });
  const notes = other.scope === site.scope ? [] : remainderNotes(hosts, other);
  return planOf(site, installed, removals([...edits, ...gate], new Receipts(site.env)), notes);
}
