/** Stdout belongs to the protocol. */
export async function main(_args: string[]): Promise<void> {
  // Imported statically, the SDK would run before the bundle has set up zod, which the engine loads lazily.
  const { createServer } = await import("./server.js");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(createServer, { onerror: (error) => process.stderr.write(`workgate: ${error.message}\n`) });
}
