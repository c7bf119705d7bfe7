import type { Mention, Reading } from "./reading/reading.js";

/** What the scorer may know about the repository. It never looks for itself. */
export interface RepositoryFacts {
  /** Git's file names, relative to the root. Absent outside a git repository. */
  files?: readonly string[];
  /** The detected stack, such as `laravel@11`. */
  stack?: string;
}

/** The files that the prompt takes for granted and the repository does not have. */
export function missingFromRepository({ mentions }: Reading, { files }: RepositoryFacts = {}): Mention[] {
  if (!files) return [];
  return mentions.filter(
    ({ kind, text, created, pasted }) =>
      kind === "file" && text.includes("/") && !created && !pasted && !files.some((file) => file.endsWith(text)),
  );
}
