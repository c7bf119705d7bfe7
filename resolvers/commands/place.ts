import type { GitEnvironment } from "../git.js";

/** The project, or a copy of it, as somewhere to run commands. */
export interface Place {
  root: string;
  /** Makes the place ready. It is called just before a command starts, and not for one that has already run. */
  prepare(): void;
  environment(): GitEnvironment;
  /** Turns a path into the project, as a word of a command, into one that leads here. */
  relocate(word: string): string;
  /** A folder to remove if a command is stopped with nobody left to wait for it. */
  scratch?: string;
}

export function projectPlace(root: string, env: GitEnvironment): Place {
  return { root, prepare: () => {}, environment: () => env, relocate: (word) => word };
}
