import { fileURLToPath } from "node:url";
import { type Diagnosis, diagnose } from "./install/doctor.js";
import {
  type InitOptions,
  planInit,
  planUninstall,
  type SetupResult,
  type SiteOptions,
  type UninstallOptions,
} from "./install/install.js";

export type { Diagnosis, InitOptions, SetupResult, UninstallOptions };

/** The built library lies beside the built command. */
const program = (): string => fileURLToPath(new URL("command/workgate", import.meta.url));

/** Installs workgate into coding agents. It asks nothing: pass `dryRun` to look first. */
export async function init(options: InitOptions = {}): Promise<SetupResult> {
  const plan = planInit(program(), options);
  return options.dryRun ? plan.result : plan.apply();
}

export async function uninstall(options: UninstallOptions = {}): Promise<SetupResult> {
  const plan = planUninstall(program(), options);
  return options.dryRun ? plan.result : plan.apply();
}

/** Fires the installed hooks, and tells the settings in force and the recent silent failures. */
export async function doctor(options: SiteOptions = {}): Promise<Diagnosis> {
  return diagnose(program(), options);
}
