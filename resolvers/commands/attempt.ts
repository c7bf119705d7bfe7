import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../text.js";
import { readIfThere } from "../tree/worktree.js";
import { livenessOf, markOf, type ProcessMark, processSchema } from "./liveness.js";

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/**
 * One start of a job. Attempts are numbered and a number is never freed, so of all who find that a job must be started
 * (again), exactly one gets the next. Its files lie under a name of their own, where no earlier supervisor can write.
 */
export class Attempt {
  private constructor(
    private readonly job: string,
    readonly number: number,
    readonly id: string,
  ) {}

  static latestIn(job: string): Attempt | undefined {
    let names: string[];
    try {
      names = readdirSync(job);
    } catch {
      return undefined;
    }
    const number = Math.max(0, ...names.filter((name) => /^\d+$/.test(name)).map(Number));
    return number > 0 ? new Attempt(job, number, readIfThere(join(job, `${number}`, "id")) || "lost") : undefined;
  }

  /** `undefined` when another process was first, or the job was stopped meanwhile. */
  static claim(job: string, last: Attempt | undefined): Attempt | undefined {
    const attempt = new Attempt(job, (last?.number ?? 0) + 1, randomUUID());
    const [draft, place] = [join(job, `draft-${attempt.id}`), join(job, `${attempt.number}`)];
    try {
      mkdirSync(join(draft, attempt.id), { recursive: true, mode: 0o700 });
      writeFileSync(join(draft, attempt.id, "starter"), JSON.stringify(markOf(process.pid)));
      writeFileSync(join(draft, "id"), attempt.id);
      renameSync(draft, place);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (existsSync(draft)) remove(draft);
      if (existsSync(place) || ["ENOENT", "ENOTEMPTY"].includes(code)) return undefined;
      throw error;
    }
    last?.end();
    return attempt;
  }

  file(name: "starter" | "supervisor" | "command" | "pulse" | "result" | "delivered" | ""): string {
    return join(this.job, `${this.number}`, this.id, name);
  }

  process(role: "starter" | "supervisor" | "command"): ProcessMark | undefined {
    return processSchema.safeParse(parseJson(readIfThere(this.file(role)) ?? "")).data;
  }

  /** A supervisor that still lives notices, and ends its command. One that was killed has left that to us. */
  end(): void {
    const command = this.process("command");
    try {
      if (command && livenessOf(command) === "alive") process.kill(-command.pid, "SIGKILL");
    } catch {}
    remove(this.file(""));
  }
}
