import { findProjectRoot } from "../../resolvers/project-root.js";
import { type LoadedSettings, loadSettings } from "../settings/load-settings.js";
import type { SettingsOverrides } from "../settings/schema.js";
import { printWarning } from "./output.js";

/** The settings for the current folder, with their warnings printed. */
export function projectSettings(overrides?: SettingsOverrides): LoadedSettings {
  const loaded = loadSettings(findProjectRoot(process.cwd()), process.env, overrides);
  for (const warning of loaded.warnings) printWarning(warning);
  return loaded;
}
