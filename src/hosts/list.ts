import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";

/** A new host is one file beside this one, and its place here. */
export const HOSTS = [claude, codex, gemini, copilot, cursor];

export type KnownHost = (typeof HOSTS)[number];
export type HostName = KnownHost["name"];
export const HOST_NAMES: HostName[] = HOSTS.map(({ name }) => name);

export function hostNamed(name: string | null | undefined): KnownHost | undefined {
  return HOSTS.find((host) => host.name === name);
}
