import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { requireText } from "../../resolvers/prompt.js";
import { classify } from "../../scoring/classification/classify.js";
import { assess } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import { Surroundings } from "../../skills/refine-prompt/surroundings.js";
import { type Connection, toolResult } from "./connection.js";

const onePrompt = { inputSchema: z.object({ prompt: z.string() }), annotations: { readOnlyHint: true } };

/** The tools that look at a prompt and start no work. */
export function addPromptTools(server: McpServer, connection: Connection): void {
  server.registerTool(
    "score",
    { description: "Band a prompt high, medium or low, with the reasons.", ...onePrompt },
    ({ prompt }) => {
      const session = connection.session();
      const reading = read(requireText(prompt));
      const facts = new Surroundings(session.project, session.env, (message) => session.warn(message)).facts(reading);
      return toolResult(assess({ raw: prompt }, facts, reading).confidence);
    },
  );

  server.registerTool(
    "classify",
    { description: "Give a request's type and complexity, and whether to plan first.", ...onePrompt },
    ({ prompt }) => toolResult(classify(requireText(prompt), connection.session().loadSettings().settings.classifier)),
  );
}
