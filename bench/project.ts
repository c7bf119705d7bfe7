import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Call } from "./measure.js";

const COMMAND = resolve("dist/command/workgate");
const MANIFEST = { name: "shop", scripts: { test: "vitest run" }, dependencies: { next: "15.1.0" } };
const SILENCE = /^$/;

export const CLEAR_PROMPT = "Fix the off-by-one in src/cart/total.ts so that the last item is counted";
export const GATE_ON = "prompt_optimizer:\n  enabled: true\n  mode: advisory\n";

let conversations = 0;

/** A git repository with a home folder of its own, and the calls that are timed in it. */
export class Project {
  readonly root: string;
  private readonly env: Record<string, string>;

  constructor(folder: string, { settings = "", files = 200 } = {}) {
    this.root = join(folder, "project");
    // Node reads variables such as NODE_EXTRA_CA_CERTS at start, so nothing is passed on but the way to git.
    this.env = { HOME: join(folder, "home"), PATH: process.env.PATH ?? "" };
    mkdirSync(this.env.HOME ?? "", { recursive: true });
    this.write("package.json", JSON.stringify(MANIFEST));
    this.write("src/cart/total.ts", "export const total = 0;\n");
    if (settings) this.write(".agent-settings.yml", settings);
    for (let file = 0; file < files; file++) this.write(`src/part${Math.floor(file / 100)}/module${file}.ts`, "");
    this.git("init", "--quiet");
    this.commit();
  }

  commit(): void {
    this.git("add", "--all");
    const config = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0"].flatMap((entry) => ["-c", entry]);
    this.git(...config, "commit", "--quiet", "-m", "Start");
  }

  write(name: string, content: string): string {
    const file = join(this.root, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  git(...args: string[]): void {
    execFileSync("git", args, { cwd: this.root, env: this.env, stdio: "ignore" });
  }

  /** Copies a stored run until there are this many. */
  storeRuns(count: number): void {
    const runs = join(this.root, ".workgate", "runs");
    const [first = ""] = readdirSync(runs);
    for (let copy = readdirSync(runs).length; copy < count; copy++) {
      cpSync(join(runs, first), join(runs, `20200101-000000-${copy}`), { recursive: true });
    }
  }

  bareNode(): Call {
    return { args: ["-e", "0"], cwd: this.root, env: this.env };
  }

  gitStatus(): Call {
    return { ...this.bareNode(), program: "git", args: ["status", "--porcelain"] };
  }

  command(...args: string[]): Call {
    return { ...this.bareNode(), args: [COMMAND, ...args] };
  }

  work(prompt: string = CLEAR_PROMPT): Call {
    return { ...this.command("work", "--json", "--stdin"), input: prompt, prints: /"band"/ };
  }

  /** The hook as `init` registers it. By default the prompt opens a new conversation. */
  hook(prompt: string, session_id: string = `conversation-${++conversations}`): Call {
    const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id, cwd: this.root, prompt });
    return { ...this.command("hook", "claude", "--from", "project"), input, prints: SILENCE };
  }
}
