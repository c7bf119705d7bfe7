import { existsSync } from "node:fs";
import { InputError } from "../../../resolvers/input-error.js";
import { findOnPath } from "../../command-name.js";
import type { FileEdit } from "../files/file-edit.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import { HOST_NAMES, type Host, type Site } from "./host.js";

export const HOSTS: Host[] = [claude, codex, gemini, copilot, cursor];

export function hostsNamed(names: readonly string[]): Host[] {
  const unknown = names.find((name) => name !== "all" && !HOSTS.some((host) => host.name === name));
  if (unknown !== undefined) {
    throw new InputError("usage", `there is no host "${unknown}": choose from ${HOST_NAMES.join(", ")}, or all`);
  }
  return HOSTS.filter(({ name }) => names.includes(name) || names.includes("all"));
}

/** Goes by files alone, and starts no program. */
export function hostsInUse(site: Site): Host[] {
  return HOSTS.filter((host) => findOnPath(host.name, site.env) || host.signs(site).some((sign) => existsSync(sign)));
}

export function editsFor(host: Host, site: Site, mcp = true): FileEdit[] {
  return [host.hooks?.(site).edit, ...host.commands(site), mcp ? host.server(site) : undefined].flatMap(
    (edit) => edit ?? [],
  );
}

/** The edit that no other host shares, and so tells whether this one is installed. */
export function ownEdit(host: Host, site: Site): FileEdit | undefined {
  return host.hooks?.(site).edit ?? host.server(site);
}
