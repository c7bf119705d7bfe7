import { McpServer } from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import { Connection } from "./connection.js";
import { addPromptTools } from "./prompt-tools.js";
import { addRunTools } from "./run-tools.js";

const INSTRUCTIONS =
  "Call `work` with the user's request, word for word, before you change anything. " +
  "If the result has a `halt`, show its `text` to the user, stop, and pass their reply to `answer`. " +
  "Otherwise do what `next` says. Where it names `workgate submit`, `resume` or `report`, the tool of that name does the same; " +
  "`workgate check` runs only in your shell.";

export function createServer(): McpServer {
  const server = new McpServer({ name: "workgate", version: manifest.version }, { instructions: INSTRUCTIONS });
  const connection = new Connection(server);
  addRunTools(server, connection);
  addPromptTools(server, connection);
  return server;
}
