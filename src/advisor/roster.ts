import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readDocument } from "../../resolvers/document.js";
import { foldersUpward, type ProjectRoot } from "../../resolvers/project-root.js";
import { FILE_LIMIT, readTextFile } from "../../resolvers/text.js";
import type { Agent } from "../../skills/prompt-optimizer/emissions.js";
import { type Environment, homeFolder } from "../settings/locations.js";

const MOST_AGENTS = 200;
const MOST_FOLDERS = 200;
/** A name reaches the agent's context unscreened, so it may not be a sentence. */
const AGENT_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.:-]{0,79}$/u;

const BUILT_IN: Agent[] = [
  { name: "general-purpose", description: "Carries out any task of several steps, edits included." },
  { name: "Explore", description: "Searches and reads the code. Changes nothing." },
  { name: "Plan", description: "Works out how a change should be made. Changes nothing." },
];

const headerSchema = z.object({ name: z.string().trim(), description: z.string().trim().min(1) });
const enabledSchema = z.object({ enabledPlugins: z.record(z.string(), z.unknown()) });
const installSchema = z.object({ installPath: z.string(), projectPath: z.string().optional() });
const installedSchema = z.object({ plugins: z.record(z.string(), z.union([installSchema, z.array(installSchema)])) });

/** A file that the host cannot use either takes nothing from the rest of the roster. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** People link their agents in from elsewhere, so links are followed, each folder once. */
function markdownUnder(folder: string, seen: Set<string> = new Set()): string[] {
  const real = attempt(() => realpathSync(folder));
  if (!real || seen.has(real) || seen.size >= MOST_FOLDERS) return [];
  seen.add(real);
  return (attempt(() => readdirSync(folder)) ?? []).sort().flatMap((name) => {
    const path = join(folder, name);
    const entry = attempt(() => statSync(path));
    if (entry?.isDirectory()) return markdownUnder(path, seen);
    return entry?.isFile() && /\.md$/i.test(name) ? [path] : [];
  });
}

/** Descriptions often hold a bare colon, which the host accepts and YAML does not. */
function looseHeader(header: string): unknown {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)`, "m")
      .exec(header)?.[1]
      ?.trim()
      .replace(/^["']|["']$/g, "");
  return { name: field("name"), description: field("description") };
}

function agentIn(file: string): Agent {
  const text = readTextFile(file, FILE_LIMIT).replace(/\r\n?/g, "\n").trimStart();
  const header = text.startsWith("---") ? text.slice(3, Math.max(text.indexOf("\n---"), 3)) : "";
  const { name, description } = headerSchema.parse(
    attempt(() => readDocument(header, file).value) ?? looseHeader(header),
  );
  return { name, description: description.replace(/\s+/g, " ") };
}

function agentsUnder(folder: string, prefix = ""): Agent[] {
  return markdownUnder(folder)
    .slice(0, MOST_AGENTS)
    .flatMap((file) => attempt(() => agentIn(file)) ?? [])
    .map((agent) => ({ ...agent, name: prefix + agent.name }));
}

function jsonFile<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  return existsSync(path) ? attempt(() => schema.parse(JSON.parse(readTextFile(path, FILE_LIMIT)))) : undefined;
}

function pluginAgents(config: string, projectFolders: string[]): Agent[] {
  const settingsFiles = projectFolders
    .toReversed()
    .flatMap((folder) => ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name)));
  const choices = [join(config, "settings.json"), ...settingsFiles].flatMap((path) =>
    Object.entries(jsonFile(path, enabledSchema)?.enabledPlugins ?? {}),
  );
  const enabled = new Map(choices);
  const installed = jsonFile(join(config, "plugins", "installed_plugins.json"), installedSchema)?.plugins ?? {};
  return Object.entries(installed).flatMap(([id, installs]) => {
    const install = [installs].flat().find(({ projectPath }) => !projectPath || projectFolders.includes(projectPath));
    return install && enabled.get(id) ? agentsUnder(join(install.installPath, "agents"), `${id.split("@")[0]}:`) : [];
  });
}

/** The sub-agents that the host can start now, the nearest first. Only Claude Code's are known. */
export function readRoster(host: string, { cwd, root }: ProjectRoot, env: Environment): Agent[] {
  if (host !== "claude") return [];
  const config = env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");
  const projectFolders = foldersUpward(cwd, root);
  const own = [
    ...projectFolders.flatMap((folder) => agentsUnder(join(folder, ".claude", "agents"))),
    ...agentsUnder(join(config, "agents")),
    ...pluginAgents(config, projectFolders),
  ];
  const byName = new Map<string, Agent>();
  for (const agent of [...own.slice(0, MOST_AGENTS), ...BUILT_IN]) {
    if (AGENT_NAME.test(agent.name) && !byName.has(agent.name)) byName.set(agent.name, agent);
  }
  return [...byName.values()];
}
