import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { MODES } from "../../skills/mode.js";
import { Engine } from "../engine/engine.js";
import type { RunStatus } from "../runs/record.js";
import { selectRun } from "../runs/select-run.js";
import { type Connection, toolResult } from "./connection.js";
import { submissionSchema } from "./submission-schema.js";

const run = z.string().optional().describe("The run's id. By default, the one last used here.");

/** None of them takes a command line: an agent's commands must pass its host's permission prompt. */
export function addRunTools(server: McpServer, connection: Connection): void {
  const engine = (call?: ServerContext): Engine => new Engine(connection.session(call));
  const chosen = (id: string | undefined): { run?: string } => ({ run: id ?? connection.latestRun });
  /** Speaking as the run's own conversation holds a call to what a hook there heard the user say. */
  const relayed = (id: string | undefined, wanted?: RunStatus, call?: ServerContext): [Engine, { run: string }] => {
    const record = selectRun(connection.session().store, { ...chosen(id), wanted });
    return [new Engine(connection.session(call, record.conversation)), { run: record.id }];
  };

  server.registerTool(
    "work",
    {
      description:
        "Start a run on a request that the user wants gated. A clear one goes on; a doubtful one halts for the user.",
      inputSchema: z.object({
        prompt: z.string().describe("The user's words, unchanged."),
        mode: z.enum(MODES).optional(),
        refiner: z
          .enum(["rules", "agent"])
          .optional()
          .describe("`agent` lets you write the goal and criteria yourself."),
      }),
    },
    ({ prompt, ...options }, context) => connection.advance(context, () => engine(context).work(prompt, options)),
  );

  server.registerTool(
    "answer",
    {
      description: "Pass on the user's reply to a halt: an option's number or their own words. Never answer for them.",
      inputSchema: z.object({ answer: z.string(), run }),
    },
    ({ answer, run }, context) =>
      connection.advance(context, () => {
        const [asAgent, options] = relayed(run, "halted", context);
        return asAgent.answer(answer, options);
      }),
  );

  server.registerTool(
    "amend",
    {
      description: "Pass on the user's change or addition to a run, open or finished. The work so far is kept.",
      inputSchema: z.object({
        words: z.string().describe("The user's whole message, unchanged."),
        refiner: z.enum(["rules", "agent"]).optional().describe("`agent` lets you revise the criteria yourself."),
        run,
      }),
    },
    ({ words, refiner, run }, context) =>
      connection.advance(context, () => {
        const [asAgent, options] = relayed(run, undefined, context);
        return asAgent.amend(words, { ...options, refiner });
      }),
  );

  server.registerTool(
    "submit",
    {
      description: "Hand in what `next` asked for. After the implement step this runs the project's tests.",
      inputSchema: z.object({ submission: submissionSchema, run }),
    },
    ({ submission, run }, context) =>
      connection.advance(context, () => engine(context).submit(submission, chosen(run))),
  );

  server.registerTool(
    "resume",
    { description: "Pick a run up where it stands. This may run the project's tests.", inputSchema: z.object({ run }) },
    ({ run }, context) => connection.advance(context, () => engine(context).resume(chosen(run))),
  );

  server.registerTool(
    "abandon",
    { description: "End a run for good, when the user says so.", inputSchema: z.object({ run }) },
    async ({ run }) => {
      const [asAgent, options] = relayed(run);
      return connection.runResult(await asAgent.abandon(options));
    },
  );

  server.registerTool(
    "status",
    { description: "Show where a run stands.", inputSchema: z.object({ run }), annotations: { readOnlyHint: true } },
    async ({ run }) => connection.runResult(await engine().status(chosen(run))),
  );

  server.registerTool(
    "report",
    {
      description: "The delivery report: each criterion with its evidence.",
      inputSchema: z.object({ run }),
      annotations: { readOnlyHint: true },
    },
    async ({ run }) => toolResult(await engine().report(chosen(run))),
  );

  server.registerTool(
    "ticket",
    {
      description: "Start a run on a ticket. Its acceptance criteria are kept; with none, it is read like a prompt.",
      inputSchema: z.object({
        ticket: z.string().describe("The ticket as JSON, YAML or a Markdown issue."),
        refiner: z.enum(["rules", "agent"]).optional().describe("`agent` lets you write the criteria that it lacks."),
      }),
    },
    ({ ticket, ...options }, context) => connection.advance(context, () => engine(context).ticket(ticket, options)),
  );
}
