import { join } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord } from "../../../resolvers/document.js";
import { InputError } from "../../../resolvers/input-error.js";
import { findProjectRoot } from "../../../resolvers/project-root.js";
import { type LoggedFailure, logFile, recentFailures } from "../../log.js";
import { loadSettings } from "../../settings/load-settings.js";
import { settingKeys } from "../../settings/schema.js";
import { decode, readBytes } from "../files/text-file.js";
import { CLAUDE_FOLDER } from "../setup/claude.js";
import { commandIn, isOurHandler } from "../setup/entries.js";
import { type Hooks, type Host, type HostName, SCOPES, type Site, userFolder } from "../setup/host.js";
import { HOSTS, hostsInUse } from "../setup/hosts.js";
import { holdsOurs } from "./changes.js";
import { fireHook } from "./fire-hook.js";
import { isInstalled, type SiteOptions, siteFor } from "./install.js";

export interface HostCheck {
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

function registeredCommands({ edit, promptEvent }: Hooks): string[] {
  const items = [jsonAt(edit.path, "hooks", promptEvent)].flat();
  const handlers = items.flatMap((item) => valueAt(item, ["hooks"]) ?? item);
  return handlers.filter(isOurHandler).map((handler) => JSON.stringify(commandIn(handler)));
}

/** A cloned repository may have written these files, so only a command that `init` could have written here is run. */
function checkHook(host: Host, site: Site, hooks: Hooks, init: string): Finding {
  const registered = registeredCommands(hooks);
  const forms = [site.launcher.kind, "absolute" as const].flatMap(
    (kind) => host.hooks?.({ ...site, launcher: { ...site.launcher, kind } }) ?? [],
  );
  const known = forms.find(({ promptCommand }) => registered.includes(JSON.stringify(promptCommand)));
  if (!known) {
    const message = `the prompt hook in ${hooks.edit.path} does not start this copy of workgate, and was not fired`;
    return { status: "problem", message: `${message}; run \`${init}\`` };
  }
  const failure = fireHook(known, site);
  if (failure) return { status: "problem", message: `the hook was fired and did not answer: ${failure}` };
  if (jsonAt(hooks.edit.path, "disableAllHooks") === true) {
    return { status: "problem", message: `disableAllHooks is set in ${hooks.edit.path}` };
  }
  return { status: "ok", message: "the hook was fired and answered" };
}

function checkInstalled(host: Host, site: Site): Finding {
  const init = `workgate init --host ${host.name}${site.scope === "user" ? " --scope user" : ""}`;
  const missing = host.commands(site).find((edit) => !holdsOurs(edit));
  if (missing) return { status: "problem", message: `${missing.path} is missing; run \`${init}\`` };
  const hooks = host.hooks?.(site);
  return hooks ? checkHook(host, site, hooks, init) : { status: "ok", message: "the skills and the server are there" };
}

function checkHost(host: Host, site: Site): HostCheck[] {
  const where = { host: host.name, scope: site.scope };
  try {
    return isInstalled(host, site) ? [{ ...where, ...checkInstalled(host, site) }] : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ ...where, status: "problem", message: error.message.replace("; nothing was changed", "") }];
  }
}

function checkPlugin({ root, env }: Site): HostCheck[] {
  const files = [
    join(userFolder(env, ...CLAUDE_FOLDER), "settings.json"),
    ...["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name)),
  ];
  try {
    const plugins = Object.entries(Object.assign({}, ...files.map((file) => jsonAt(file, "enabledPlugins"))));
    if (!plugins.some(([name, enabled]) => name.startsWith("workgate@") && enabled)) return [];
    return [
      { host: "claude", scope: "plugin", status: "ok", message: "the plugin is enabled; its hook was not fired" },
    ];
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
}: SiteOptions): Pick<Diagnosis, "settings" | "settings_error" | "warnings"> {
  try {
    const { settings, sources, warnings } = loadSettings(findProjectRoot(cwd), env);
    const inForce = settingKeys().map((key) => {
      return { key, value: shownValue(key, valueAt(settings, key.split("."))), source: sources[key] ?? "default" };
    });
    return { settings: inForce, settings_error: null, warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { settings: [], settings_error: error.message, warnings: [] };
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
