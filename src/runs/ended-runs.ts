import { readFileSync, rmSync } from "node:fs";
import { replaceFile } from "./atomic-file.js";
import { ensureStateFolder, statePath } from "./state-folder.js";

/** Fewer runs than this are quickly read, and not worth a write. */
const WORTH_NOTING = 32;

/**
 * The runs that are known to have ended, each with its conversation, so that a search for open ones need not read them.
 * It is only a shortcut: a run that it lacks is read, and the file may be deleted.
 */
export class EndedRuns {
  private readonly file: string;

  constructor(private readonly root: string) {
    this.file = statePath(root, "ended-runs");
  }

  private text(): string {
    try {
      return readFileSync(this.file, "utf8");
    } catch {
      return "";
    }
  }

  /** By run: its conversation, or `""`. */
  read(): Map<string, string> {
    const ended = new Map<string, string>();
    for (const line of this.text().split("\n")) {
      const space = line.indexOf(" ");
      if (space > 0) ended.set(line.slice(0, space), line.slice(space + 1));
    }
    return ended;
  }

  add(known: Map<string, string>, found: [id: string, conversation: string][]): void {
    if (found.length < WORTH_NOTING) return;
    try {
      ensureStateFolder(this.root);
      replaceFile(this.file, [...known, ...found].map((entry) => `${entry.join(" ")}\n`).join(""));
    } catch {
      // Looking at runs must work on a read-only disk.
    }
  }

  /** Drops the list if it holds this run, which is open again or gone. */
  forget(id: string): void {
    if (this.text().includes(`${id} `)) rmSync(this.file, { force: true });
  }
}
