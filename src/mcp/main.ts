import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "./server.js";

/** Stdout belongs to the protocol. */
export async function main(_args: string[]): Promise<void> {
  serveStdio(createServer, { onerror: (error) => process.stderr.write(`workgate: ${error.message}\n`) });
}
