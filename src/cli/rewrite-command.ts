import type { Command } from "commander";
import { messageOf } from "../../resolvers/input-error.js";
import { findProjectRoot } from "../../resolvers/project-root.js";
import { resolvePrompt } from "../../resolvers/prompt.js";
import type { Mode } from "../../skills/mode.js";
import { maskSecrets } from "../../skills/secrets.js";
import { createLogger } from "../log.js";
import { modeOption } from "./mode-option.js";
import { type JsonFlag, printNotice, printResult, printWarning } from "./output.js";
import { projectSettings } from "./project-settings.js";
import { readText, type TextFlags, takesText } from "./text-input.js";

interface RewriteFlags extends TextFlags, JsonFlag {
  mode?: Mode;
}

async function rewrite(words: string[], flags: RewriteFlags): Promise<void> {
  const message = await readText(words, flags);
  const { settings } = projectSettings({ prompt_optimization: { outbound: flags.mode } });
  // Bad input is refused here; every fault after this passes the original through.
  resolvePrompt(message, { bypassPrefix: settings.prompt_optimization.bypass_prefix });

  const { passThrough, rewriteIn } = await import("../rewrite/rewrite-prompt.js");
  const logger = createLogger(process.env);
  const context = { project: findProjectRoot(process.cwd()), settings, env: process.env, logger };
  const result = await rewriteIn(message, context).catch((error: unknown) => {
    printWarning(`the prompt is unchanged: ${maskSecrets(messageOf(error))}`);
    return passThrough(message, error, logger);
  });
  if (result.nothing_to_add && !flags.json) printNotice("rules have nothing to add: these are the prompt's own words");
  printResult(flags, result, result.rewritten);
  await logger.flush();
}

export function addRewriteCommand(program: Command): void {
  takesText(program.command("rewrite"))
    .description("classify a prompt and rewrite it as goal, constraints and expected output")
    .addOption(modeOption("off echoes, mini only restructures"))
    .option("--json", "print {rewritten, metadata}")
    .action(rewrite);
}
