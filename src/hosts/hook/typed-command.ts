export interface TypedCommand {
  name: "work" | "raw";
  /** What follows the name, less the white space between them. */
  text: string;
}

/** `$` is how Codex calls a skill. The plugin's skills also answer under its name. */
const TYPED = /^\s*[/$](?:workgate:)?(work|raw)(?:\s+|$)/;
const WRAPPED =
  /^\s*(?:<command-message>[^<]{0,200}<\/command-message>\s*)?<command-name>\/?(?:workgate:)?(work|raw)<\/command-name>/;
const [OPEN, CLOSE] = ["<command-args>", "</command-args>"];

function wrappedArguments(prompt: string): string {
  const [start, end] = [prompt.indexOf(OPEN), prompt.lastIndexOf(CLOSE)];
  return start >= 0 && end > start ? prompt.slice(start + OPEN.length, end) : "";
}

/** Our own command at the start of a prompt, as typed or as a host wraps it. */
export function typedCommand(prompt: string): TypedCommand | undefined {
  const typed = TYPED.exec(prompt);
  const name = (typed ?? WRAPPED.exec(prompt))?.[1];
  if (name !== "work" && name !== "raw") return undefined;
  return { name, text: typed ? prompt.slice(typed[0].length) : wrappedArguments(prompt) };
}
