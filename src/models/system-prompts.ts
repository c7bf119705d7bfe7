import { lstatSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../resolvers/input-error.js";
import { foldersUpward } from "../../resolvers/project-root.js";
import { FILE_LIMIT, readTextFile } from "../../resolvers/text.js";

/** Beside the settings files, and not under `.workgate/`, so that a team can commit its prompts. */
const PROMPTS_FOLDER = ".agent-prompts";

/**
 * The text of `skills/<path>`, or the project's own `.agent-prompts/<path>`.
 * Throws an `InputError` when the project's file is there and cannot be used.
 */
export function systemPrompt(root: string, path: string, builtIn: string): string {
  const file = join(root, PROMPTS_FOLDER, path);
  const refuse = (why: string): InputError =>
    new InputError("system-prompt", `${PROMPTS_FOLDER}/${path} cannot be used as a system prompt: ${why}`);
  for (const step of foldersUpward(file, join(root, PROMPTS_FOLDER)).reverse()) {
    const entry = lstatSync(step, { throwIfNoEntry: false });
    if (!entry) return builtIn;
    // The text is sent to a provider, and a cloned repository's link could point at any of the user's files.
    if (entry.isSymbolicLink()) throw refuse("it is reached through a link");
    if (step === file && !entry.isFile()) throw refuse("it is not a file");
    if (step !== file && !entry.isDirectory()) return builtIn;
  }
  const text = readTextFile(file, FILE_LIMIT).replace(/\r\n?/g, "\n");
  if (!text.trim()) throw refuse("it is empty");
  return text;
}
