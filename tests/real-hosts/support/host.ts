import { spawn } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { PROJECT } from "../../src/hosts/prompts.js";
import { COMMAND, repository } from "../../support/sandbox.js";

function strings(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(strings) : [];
}

/**
 * A real client in a repository and a home of its own, whose model plays the moves that a test gives it.
 * `init` is the flags for `workgate init`, or `false` for none. With `global`, `workgate` is on the PATH.
 */
export async function startHost(client, { init = [], global = true, files = {} } = {}) {
  const sandbox = repository({ ...PROJECT, ...files });
  const bin = join(sandbox.base, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  symlinkSync(join(process.execPath, "..", "npm"), join(bin, "npm"));
  if (global) symlinkSync(COMMAND, join(bin, "workgate"));
  sandbox.env.PATH = `${bin}:/usr/bin:/bin`;

  let moves = [];
  const requests = [];
  const server = await client.model((body) => {
    // A request with no tools, or for JSON, is the client's own, such as one for a title.
    if (!body.tools?.length || body.text?.format) return { text: "Title" };
    requests.push(body);
    const move = moves.shift() ?? { text: "That is all." };
    return typeof move === "function" ? move(host) : move;
  });
  onTestFinished(() => server.close());
  const { program, env, args } = client.prepare(sandbox, server.url);
  Object.assign(sandbox.env, env);
  if (init) expect(sandbox.run(["init", "--host", client.name, "--yes", ...init]).stderr).toBe("");

  let turns = 0;
  const host = {
    sandbox,
    program,
    requests,
    extraArgs: [],
    allowed: undefined,
    /** Every text of the conversation, as the model was last sent it. */
    get seen() {
      const { messages, input, contents } = requests.at(-1) ?? {};
      return strings(messages ?? input ?? contents).join("\n");
    },
    get run() {
      return sandbox.run(["status", "--json"]).json;
    },
    get runs() {
      return sandbox.run(["list", "--json"]).json;
    },
    play(...next) {
      moves = next;
    },
    async exec(...words) {
      const options = { cwd: sandbox.root, env: sandbox.env, stdio: ["ignore", "pipe", "pipe"], timeout: 100_000 };
      const child = spawn(program[0], [...program.slice(1), ...words], options);
      const closed = new Promise((resolve) => child.on("close", resolve));
      const output = Buffer.concat((await Promise.all([child.stdout.toArray(), child.stderr.toArray()])).flat());
      expect(await closed, String(output)).toBe(0);
      return String(output);
    },
    /** One turn of the user's. Returns how often the model was called. */
    async say(prompt, ...next) {
      const before = requests.length;
      host.play(...next);
      host.output = await host.exec(...args(prompt, turns++ > 0, host.allowed), ...host.extraArgs);
      expect(moves, host.output).toEqual([]);
      return requests.length - before;
    },
  };
  return host;
}
