import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { COMMAND } from "../../support/sandbox.js";

/** With `replies`, the client shows forms and answers each with the next reply. */
export async function connect(sandbox, { replies = undefined, options = {} } = {}) {
  const capabilities = replies ? { elicitation: { form: {} } } : {};
  const client = new Client({ name: "test", version: "1" }, { capabilities, ...options });
  const forms = [];
  if (replies) client.setRequestHandler("elicitation/create", ({ params }) => replies[forms.push(params) - 1]);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND, "mcp"],
      cwd: sandbox.root,
      env: sandbox.env,
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args }, { timeout: 120_000 });
    return result.isError ? { error: result.content[0].text } : result.structuredContent;
  };
  return { client, call, forms };
}
