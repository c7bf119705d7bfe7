import { join } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord } from "../../../resolvers/document.js";
import { detectGates } from "../../../resolvers/gates/detect-gates.js";
import type { Gate } from "../../../resolvers/gates/gate.js";
import { InputError } from "../../../resolvers/input-error.js";
import { findProjectRoot } from "../../../resolvers/project-root.js";
import { type LoggedFailure, logFile, recentFailures } from "../../log.js";
import { loadSettings } from "../../settings/load-settings.js";
import { settingKeys } from "../../settings/schema.js";
import { CLAUDE_FOLDER } from "../claude.js";
import { UneditableFile } from "../files/file-edit.js";
import { decode, readBytes } from "../files/text-file.js";
import { type Hooks, SCOPES, type Site, userFolder } from "../host.js";
import { HOSTS, type HostName, type KnownHost } from "../list.js";
import { holdsOurs } from "./changes.js";
import { commandIn, hooksEdit, isOurHandler, skillEdits } from "./edits.js";
import { fireHook, type PromptHook } from "./fire-hook.js";
import { hostsInUse, isInstalled, type SiteOptions, siteFor } from "./install.js";
import { launcherOf } from "./launcher.js";

interface HostCheck {
  host: HostName;
  /** `null` for a host that is in use here without workgate. */
  scope: "project" | "user" | "plugin" | null;
  status: "ok" | "warning" | "problem";
  message: string;
}

export interface Diagnosis {
  /** No check found a problem, and the settings can be read. */
  ok: boolean;
  hosts: HostCheck[];
  settings: { key: string; value: unknown; source: string }[];
  /** What a run would hold the work to, as set or detected. */
  gates: Gate[];
  settings_error: string | null;
  warnings: string[];
  /** What failed in silence during the last week, the latest first. */
  failures: LoggedFailure[];
  log: string;
}

type Finding = Pick<HostCheck, "status" | "message">;

function valueAt(value: unknown, keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

function jsonAt(path: string, ...keys: string[]): unknown {
  const bytes = readBytes(path);
  return bytes && valueAt(parse(decode(bytes, path).text), keys);
}

function registeredCommands({ path }: Hooks, event: string): string[] {
  const items = [jsonAt(path, "hooks", event)].flat();
  const handlers = items.flatMap((item) => valueAt(item, ["hooks"]) ?? item);
  return handlers.filter(isOurHandler).map((handler) => JSON.stringify(commandIn(handler)));
}

/** Claude Code's settings files, the weakest first. */
function claudeSettings({ root, env }: Site): string[] {
  const ofProject = ["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name));
  return [join(userFolder(env, ...CLAUDE_FOLDER), "settings.json"), ...ofProject];
}

function fired(host: HostName, hook: PromptHook, site: Site): Finding {
  const failure = fireHook(hook, site);
  if (failure) return { status: "problem", message: `the hook was fired and did not answer: ${failure}` };
  const files = host === "claude" ? claudeSettings(site) : [];
  const deciding = files.findLast((file) => jsonAt(file, "disableAllHooks") !== undefined);
  if (deciding && jsonAt(deciding, "disableAllHooks") === true) {
    return { status: "problem", message: `disableAllHooks is set in ${deciding}` };
  }
  return { status: "ok", message: "the hook was fired and answered" };
}

/** A cloned repository may have written these files, so only a command that `init` could have written here is run. */
function checkHook(host: KnownHost, site: Site, hooks: Hooks, init: string): Finding {
  const registered = registeredCommands(hooks, hooks.promptEvent);
  const absolute = launcherOf("absolute", site.launcher.program, site.env);
  const forms = [hooks, host.setup({ ...site, launcher: absolute }).hooks];
  const known = forms.find(({ promptCommand }) => registered.includes(JSON.stringify(promptCommand)));
  if (!known) {
    const message = `the prompt hook in ${hooks.path} does not start this copy of workgate, and was not fired`;
    return { status: "problem", message: `${message}; run \`${init}\`` };
  }
  const finding = fired(host.name, known, site);
  const missing = Object.keys(hooks.events).filter((event) => registeredCommands(hooks, event).length === 0);
  if (finding.status !== "ok" || missing.length === 0) return finding;
  return { status: "warning", message: `${hooks.path} lacks the hook for ${missing.join(", ")}; run \`${init}\`` };
}

function checkInstalled(host: KnownHost, site: Site): Finding {
  const init = `workgate init --host ${host.name}${site.scope === "user" ? " --scope user" : ""}`;
  const missing = skillEdits(host, site).find((edit) => !holdsOurs(edit));
  if (missing) return { status: "problem", message: `${missing.path} is missing; run \`${init}\`` };
  const { hooks } = host.setup(site);
  if (holdsOurs(hooksEdit(hooks))) return checkHook(host, site, hooks, init);
  return { status: "warning", message: `the skills and the server are there, and no hooks; run \`${init}\`` };
}

function checkHost(host: KnownHost, site: Site): HostCheck[] {
  const where = { host: host.name, scope: site.scope };
  try {
    return isInstalled(host, site) ? [{ ...where, ...checkInstalled(host, site) }] : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ ...where, status: "problem", message: error instanceof UneditableFile ? error.problem : error.message }];
  }
}

/** Only the user's own list says where the plugin is, so a repository cannot choose what is run. */
function checkPluginCopy(id: string, site: Site): Finding {
  const list = join(userFolder(site.env, ...CLAUDE_FOLDER), "plugins", "installed_plugins.json");
  const copy = [jsonAt(list, "plugins", id)]
    .flat()
    .filter(isRecord)
    .find(({ projectPath }) => !projectPath || projectPath === site.root);
  if (typeof copy?.installPath !== "string") {
    return {
      status: "warning",
      message: `the plugin is enabled and not installed; run \`claude plugin install ${id}\``,
    };
  }
  const args = [join(copy.installPath, "command", "workgate"), "hook", "claude", "--from", "plugin"];
  return fired("claude", { promptEvent: "UserPromptSubmit", promptCommand: { command: "node", args } }, site);
}

function checkPlugin(site: Site): HostCheck[] {
  try {
    const choices = Object.assign({}, ...claudeSettings(site).map((file) => jsonAt(file, "enabledPlugins")));
    const id = Object.keys(choices).find((name) => /^workgate@[\w.-]+$/.test(name) && choices[name]);
    return id ? [{ host: "claude", scope: "plugin", ...checkPluginCopy(id, site) }] : [];
  } catch {
    // The checks of the two scopes report a settings file that cannot be read.
    return [];
  }
}

function checkHosts(program: string, options: SiteOptions): HostCheck[] {
  const sites = SCOPES.map((scope) => siteFor(program, { ...options, scope })).filter(
    ({ scope }, at) => scope === SCOPES[at],
  );
  const site = siteFor(program, options);
  const found = [...HOSTS.flatMap((host) => sites.flatMap((each) => checkHost(host, each))), ...checkPlugin(site)];
  const without = hostsInUse(site).filter(({ name }) => !found.some(({ host }) => host === name));
  return [
    ...found,
    ...without.map(({ name }): HostCheck => {
      return {
        host: name,
        scope: null,
        status: "warning",
        message: `not set up; run \`workgate init --host ${name}\``,
      };
    }),
  ];
}

/** A key, or the credentials in a URL, must not end up in a bug report. */
function shownValue(key: string, value: unknown): unknown {
  if (value === undefined) return null;
  if (key === "model.api_key") return "(set)";
  return key === "model.base_url"
    ? String(value)
        .replace(/\/\/[^/]*@/, "//")
        .split("?")[0]
    : value;
}

function settingsInForce({
  cwd = process.cwd(),
  env = process.env,
}: SiteOptions): Pick<Diagnosis, "settings" | "gates" | "settings_error" | "warnings"> {
  try {
    const project = findProjectRoot(cwd);
    const { settings, sources, warnings } = loadSettings(project, env);
    const inForce = settingKeys().map((key) => {
      return { key, value: shownValue(key, valueAt(settings, key.split("."))), source: sources[key] ?? "default" };
    });
    return { settings: inForce, gates: detectGates(project, env, settings.work), settings_error: null, warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { settings: [], gates: [], settings_error: error.message, warnings: [] };
  }
}

/** Changes nothing in the project or the home folder. */
export function diagnose(program: string, options: SiteOptions = {}): Diagnosis {
  const env = options.env ?? process.env;
  const hosts = checkHosts(program, options);
  const settings = settingsInForce(options);
  const ok = settings.settings_error === null && hosts.every(({ status }) => status !== "problem");
  return { ok, hosts, ...settings, failures: recentFailures(env), log: logFile(env) };
}
