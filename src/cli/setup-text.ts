import { isAbsolute, relative } from "node:path";
import { commandLine } from "../../resolvers/commands/command-line.js";
import { oneLine } from "../../skills/wording.js";
import type { Diagnosis } from "../hosts/install/doctor.js";
import type { SetupResult } from "../hosts/install/install.js";

function shortPath(path: string): string {
  const fromHere = relative(process.cwd(), path);
  return fromHere.startsWith("..") || isAbsolute(fromHere) ? path : fromHere;
}

function columns(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd());
}

export function changesText({ scope, hosts, changes }: SetupResult): string {
  if (changes.length === 0) return `Nothing to change at ${scope} scope.`;
  const rows = changes.map(({ action, path, summary }) => [action, shortPath(path), summary]);
  return [`At ${scope} scope${hosts.length > 0 ? `, for ${hosts.join(", ")}` : ""}:`, ...columns(rows)].join("\n");
}

export function outcomeText({ applied, changes, notes }: SetupResult): string {
  if (changes.length === 0) return "";
  return applied ? ["Done.", ...notes].join("\n") : "This was a dry run: nothing was changed.";
}

function section(title: string, lines: string[], whenEmpty: string): string {
  return [title, ...(lines.length > 0 ? lines : [`  ${whenEmpty}`])].join("\n");
}

export function diagnosisText({ hosts, gates, settings, settings_error, warnings, failures, log }: Diagnosis): string {
  const hostRows = hosts.map(({ status, host, scope, message }) => [
    status,
    scope ? `${host} (${scope})` : host,
    message,
  ]);
  const gateRows = gates.map(({ name, argv }) => [name, commandLine(argv)]);
  const settingRows = settings
    .filter(({ value }) => value !== null)
    .map(({ key, value, source }) => [key, typeof value === "string" ? value : JSON.stringify(value), source]);
  const failureRows = failures.map(({ time, message, fields: { cause, ...rest } }) => [
    time,
    oneLine(`${message}: ${cause ?? JSON.stringify(rest)}`),
  ]);
  return [
    section("Hosts", columns(hostRows), "No coding agent was found. `workgate init --host <host>` sets one up."),
    section(
      "Gates",
      columns(gateRows),
      settings_error ? "They cannot be told until the settings are mended." : "None was found. `work.gates` sets them.",
    ),
    section(
      "Settings",
      [...columns(settingRows), ...warnings.map((text) => `  warning: ${text}`)],
      `problem: ${settings_error}`,
    ),
    section(`Silent failures in the last week (${log})`, columns(failureRows), "None."),
  ].join("\n\n");
}
