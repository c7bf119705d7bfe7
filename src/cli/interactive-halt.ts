import { styleText } from "node:util";
import { haltText } from "../../directives/halt-text.js";
import { InputError } from "../../resolvers/input-error.js";
import { Engine } from "../engine/engine.js";
import type { RunView } from "../engine/run-view.js";
import type { Session } from "../engine/session.js";
import { terminalText } from "../render/terminal-text.js";
import { printNotice, usesColour } from "./output.js";

type ShownHalt = NonNullable<RunView["halt"]>;

function highlighted(markdown: string): string {
  if (!usesColour()) return markdown;
  return markdown
    .replace(/^#+ (.+)$/gm, (_, heading: string) => styleText("bold", styleText("cyan", heading)))
    .replace(/^\*\*([^*\n]+)\*\*/gm, (_, label: string) => styleText("bold", label))
    .replace(/^- assumes:/gm, `- ${styleText("yellow", "assumes:")}`);
}

/** `undefined` means that the user left without answering. */
async function askUser(halt: ShownHalt): Promise<string | undefined> {
  const { isCancel, select, text } = await import("@clack/prompts");
  const message = terminalText(halt.question);
  const options = halt.options.map((label, index) => ({ value: index + 1, label: terminalText(label) }));
  const choice = options.length > 0 ? await select({ message, options }) : 0;
  if (isCancel(choice)) return undefined;
  if (choice !== 0 && !halt.needs_text.includes(choice)) return String(choice);
  const typed = await text({
    message: options[choice - 1]?.label ?? message,
    validate: (value) => (value?.trim() ? undefined : "Type an answer, or press Esc to leave the run halted."),
  });
  return isCancel(typed) ? undefined : typed;
}

/** Asks until the run goes on, or the user leaves it halted. */
export async function answerInteractively(session: Session, halted: RunView): Promise<RunView> {
  const engine = new Engine(session);
  let view = halted;
  while (view.halt) {
    const background = view.text
      .replace(haltText(view.halt), "")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
    if (background) process.stdout.write(`${highlighted(terminalText(background))}\n`);
    const answer = await askUser(view.halt);
    if (answer === undefined) break;
    try {
      view = await engine.answer(answer, { run: view.run, halt: view.halt.id });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printNotice(error.message);
      view = await engine.status({ run: view.run });
    }
  }
  return view;
}
