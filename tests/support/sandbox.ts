import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = join(CHECKOUT, "dist", "command", "workgate");

export type Files = Record<string, string | Uint8Array>;

export interface CallOptions {
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
  /** Relative to the project. */
  cwd?: string;
}

function result(status, stdout, stderr) {
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A project folder and a home of its own, with nothing of the machine's environment but the PATH. */
export class Sandbox {
  readonly base = realpathSync(mkdtempSync(join(tmpdir(), "workgate-")));
  readonly root = join(this.base, "project");
  readonly home = join(this.base, "home");
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.home,
    // Shared, so that the command is compiled once and not for every test.
    XDG_CACHE_HOME: join(CHECKOUT, ".cache"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };

  constructor() {
    mkdirSync(this.root);
    mkdirSync(this.home);
    onTestFinished(() => rmSync(this.base, { recursive: true, force: true, maxRetries: 3 }));
  }

  path(name: string) {
    return join(this.root, name);
  }

  write(files: Files, under = this.root) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(under, name)), { recursive: true });
      writeFileSync(join(under, name), content);
    }
    return this;
  }

  writeUserSettings(content: string) {
    return this.write({ ".config/workgate/settings.yml": content }, this.home);
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  commit(message = "commit") {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }

  private spawnOptions({ env, cwd = "." }: CallOptions) {
    return { cwd: this.path(cwd), env: { ...this.env, ...env } };
  }

  /** Runs the built command to its end. */
  run(args: string[], options: CallOptions = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
      ...this.spawnOptions(options),
      input: options.input ?? "",
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    return result(status, stdout, stderr);
  }

  /** The same without blocking, for races, kills and servers in the test's own process. */
  start(args: string[], options: CallOptions = {}) {
    const child = spawn(process.execPath, [COMMAND, ...args], this.spawnOptions(options));
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.stdin.on("error", () => {}).end(options.input ?? "");
    const finished = new Promise<ReturnType<typeof result>>((resolve) =>
      child.on("close", (status) => resolve(result(status, stdout, stderr))),
    );
    return { child, finished };
  }
}

/** A folder that is no git repository. */
export function folder(files: Files = {}) {
  return new Sandbox().write(files);
}

/** A git repository with these files committed. */
export function repository(files: Files = {}) {
  const sandbox = folder(files);
  sandbox.git("init", "-q", "-b", "main");
  return sandbox.commit();
}
