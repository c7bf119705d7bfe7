import { McpServer } from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import { Connection } from "./connection.js";
import { addPromptTools } from "./prompt-tools.js";
import { addRunTools } from "./run-tools.js";

/** A client shows these with every prompt, also with those that are none of workgate's business. */
const INSTRUCTIONS =
  "When the user asks for a task to go through workgate, call `work` with their request, word for word, before you change anything. " +
  "Start no run otherwise, nor when a `[workgate]` note already names one: pass that one as `run`. " +
  "If the result has a `halt`, show its `text` to the user, stop, and pass their reply to `answer`. " +
  "Otherwise do what `next` says. Where a note names a `workgate` command, the tool of that name does the same, " +
  "but for `check`, which needs a shell: name tests in `evidence` instead.";

export function createServer(): McpServer {
  const server = new McpServer({ name: "workgate", version: manifest.version }, { instructions: INSTRUCTIONS });
  const connection = new Connection(server);
  addRunTools(server, connection);
  addPromptTools(server, connection);
  return server;
}
