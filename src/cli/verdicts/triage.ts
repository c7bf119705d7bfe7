import { once } from "node:events";
import { InputError, systemErrorCode } from "../../../resolvers/input-error.js";
import type { FireOn } from "../../../skills/prompt-optimizer/tier0.js";
import { terminalJson } from "../../render/terminal-text.js";
import type { HistoryHost, TriageFormat } from "../../triage/choices.js";
import { renderSummary } from "../../triage/render-summary.js";
import type { TriageSource } from "../../triage/source.js";
import { summarizeTriage } from "../../triage/summary.js";
import { type TriageOptions, triage } from "../../triage/triage.js";
import { EXIT, type JsonFlag, printText, printWarning } from "../output.js";
import { projectSettings } from "../project-settings.js";
import { ProgressBar } from "./progress-bar.js";

export interface TriageFlags extends JsonFlag {
  stdin?: boolean;
  history?: HistoryHost;
  format?: TriageFormat;
  fireOn?: FireOn;
  show?: number;
}

const BATCH_CHARACTERS = 32_768;

export async function runTriage(file: string | undefined, flags: TriageFlags): Promise<void> {
  const source = chooseSource(file, flags);
  const { settings } = projectSettings();
  // Lines that scroll past on the same terminal are progress enough.
  const quiet = (flags.json && process.stdout.isTTY) || process.env.TERM === "dumb";
  const bar = new ProgressBar(quiet ? { write: () => {} } : process.stderr);
  const options: TriageOptions = {
    fireOn: flags.fireOn ?? settings.prompt_optimizer.fire_on,
    bypassPrefix: settings.prompt_optimization.bypass_prefix,
    classifier: settings.classifier,
    onWarning: (message) => {
      bar.clear();
      printWarning(message);
    },
    onProgress: (share) => {
      bar.share = share;
    },
  };
  process.stdout.prependListener("error", (error) => {
    // The reader has seen enough, as with `| head`.
    if (systemErrorCode(error) !== "EPIPE") return;
    bar.clear();
    process.exit(EXIT.success);
  });
  try {
    if (flags.json) return await printLines(source, options, bar);
    const summary = await summarizeTriage(source, {
      ...options,
      examples: flags.show,
      onRow: (rows) => bar.update(rows),
    });
    bar.clear();
    printText(renderSummary(summary));
  } finally {
    bar.clear();
  }
}

function chooseSource(file: string | undefined, { stdin, history, format }: TriageFlags): TriageSource {
  if ([file !== undefined, stdin, history].filter(Boolean).length !== 1) {
    throw new InputError("usage", "triage takes one source of prompts: a file, --stdin or --history");
  }
  if (history) return { history };
  return file === undefined || file === "-" ? { stream: process.stdin, format } : { file, format };
}

/** Lines go out in batches, and at once whenever the input pauses. A slow reader slows the work, so nothing piles up. */
async function printLines(source: TriageSource, options: TriageOptions, bar: ProgressBar): Promise<void> {
  let batch = "";
  let rows = 0;
  const flush = (): void => {
    if (batch) process.stdout.write(batch);
    batch = "";
  };
  try {
    for await (const result of triage(source, options)) {
      if (!batch) setImmediate(flush);
      batch += `${terminalJson(result)}\n`;
      if (batch.length >= BATCH_CHARACTERS) flush();
      if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
      bar.update(++rows);
    }
  } finally {
    flush();
  }
}
