import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { requireText } from "../../resolvers/prompt.js";
import { classify } from "../../scoring/classification/classify.js";
import { RepositoryLookup, scoreInRepository } from "../../skills/refine-prompt/repository-lookup.js";
import { rewritePrompt } from "../rewrite/rewrite-prompt.js";
import { lessBypassPrefix } from "../settings/schema.js";
import { structureInSession } from "../structure/structure-prompt.js";
import { type Connection, toolResult } from "./connection.js";

const onePrompt = { inputSchema: z.object({ prompt: z.string() }), annotations: { readOnlyHint: true } };

/** The tools that look at a prompt and start no work. */
export function addPromptTools(server: McpServer, connection: Connection): void {
  server.registerTool(
    "score",
    { description: "Band a prompt high, medium or low, with the reasons.", ...onePrompt },
    ({ prompt }) => {
      const session = connection.session();
      const { project, env, logger } = session;
      const repository = new RepositoryLookup(project, env, (message) => logger.warn({}, message));
      return toolResult(scoreInRepository(repository, lessBypassPrefix(prompt, session.loadSettings().settings)));
    },
  );

  server.registerTool(
    "classify",
    { description: "Give a request's type and complexity, and whether to plan first.", ...onePrompt },
    ({ prompt }) => {
      const { settings } = connection.session().loadSettings();
      return toolResult(classify(lessBypassPrefix(prompt, settings), settings.classifier));
    },
  );

  server.registerTool(
    "rewrite",
    { description: "Rewrite a prompt as goal, constraints and expected output.", ...onePrompt },
    async ({ prompt }) => toolResult(await rewritePrompt(requireText(prompt))),
  );

  server.registerTool(
    "structure",
    {
      description:
        "Turn a prose prompt into an XML contract, or revise one. If the result has a `halt`, pass the user's reply to `answer`.",
      inputSchema: z.object({
        prompt: z.string().describe("The prose or, with `change`, the existing XML."),
        runStyle: z.enum(["interactive", "autonomous"]).optional(),
        suite: z.string().optional().describe("The conventions of the suite that the prompt belongs to."),
        terms: z.array(z.string()).optional().describe("Terms to keep exactly."),
        change: z.string().optional(),
      }),
    },
    async ({ prompt, ...request }, context) => {
      const { text: _repeatsTheXml, ...result } = await structureInSession(
        connection.session(context),
        prompt,
        request,
      );
      connection.latestRun = result.run ?? connection.latestRun;
      return toolResult(result);
    },
  );
}
