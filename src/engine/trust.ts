import { loadSettings } from "../settings/load-settings.js";
import { grantTrust, revokeTrust } from "../settings/trust.js";
import type { Session } from "./session.js";

export interface Trust {
  trusted: boolean;
  /** The project's settings that count only while it is trusted. */
  settings: { key: string; value: unknown; where: string }[];
}

/** Grants or revokes trust in the project's settings as they now stand. */
export function setTrust({ project, env }: Session, trusted: boolean): Trust {
  const { entries } = loadSettings(project, env).trust;
  const grants = trusted && entries.length > 0;
  if (grants) grantTrust(project.root, entries, env);
  else revokeTrust(project.root, env);
  return { trusted: grants, settings: entries.map(({ key, value, where }) => ({ key, value, where })) };
}
