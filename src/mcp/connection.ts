import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { commandName } from "../command-name.js";
import { Engine } from "../engine/engine.js";
import type { RunView } from "../engine/run-view.js";
import { Session } from "../engine/session.js";
import { formReply, haltForm } from "./halt-form.js";

const capabilitiesSchema = z.object({
  elicitation: z.object({ form: z.unknown().optional(), url: z.unknown().optional() }),
});

/** Clients that read `structuredContent` show the model nothing else, so both parts say everything. */
export function toolResult(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: { ...value } };
}

const RUN_TOOLS = ["answer", "amend", "submit", "resume", "abandon", "status", "report"];
/** Under the minute after which clients give up on a call. */
const WAIT_SECONDS = 50;

/** A client gets progress only when its call asked for it. */
function progressTo({ mcpReq }: ServerContext): ((message: string) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) => {
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone must not stop the run.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

/** One client's use of the engine. */
export class Connection {
  /** What a call means when it names no run. */
  latestRun: string | undefined;
  private readonly warnings: string[] = [];

  constructor(private readonly server: McpServer) {}

  /** The server outlives conversations, so the one in its environment means nothing. */
  session(call?: ServerContext, conversation: string | null = null): Session {
    return new Session({
      conversation,
      tools: RUN_TOOLS,
      waitSeconds: WAIT_SECONDS,
      signal: call?.mcpReq.signal,
      onProgress: call && progressTo(call),
      commandName: commandName(),
      onWarning: (message) => this.warnings.push(message),
    });
  }

  /** The agent already has the prompt, and should not pay for it twice more. */
  runResult({ input, ...view }: RunView): CallToolResult {
    const { raw: _raw, prompt: _prompt, ...data } = input.data;
    const warnings = this.warnings.splice(0);
    return toolResult({ ...view, input: { ...input, data }, ...(warnings.length > 0 && { warnings }) });
  }

  private showsForms({ mcpReq }: ServerContext): boolean {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const declared = envelope[CLIENT_CAPABILITIES_META_KEY] ?? this.server.server.getClientCapabilities();
    const elicitation = capabilitiesSchema.safeParse(declared).data?.elicitation;
    return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
  }

  /** Moves a run on, and puts any halt that it reaches to the user where the client can. */
  async advance(context: ServerContext, act: () => Promise<RunView>): Promise<CallToolResult | InputRequiredResult> {
    const reply = formReply(context);
    const engine = new Engine(this.session(context));
    if (reply && reply.answer === undefined) return this.runResult(await engine.status(reply));
    const view = reply?.answer ? await engine.answer(reply.answer, reply) : await act();
    this.latestRun = view.run;
    // The same halt again means that the user asked something back, which is for the agent to answer.
    if (reply && view.halt?.id === reply.halt) this.warnings.push(`the user replied: ${reply.answer}`);
    else if (view.halt && this.showsForms(context)) return haltForm(view, view.halt);
    return this.runResult(view);
  }
}
