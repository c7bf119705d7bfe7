import { parseReply } from "../../directives/reply.js";
import type { RunInput, StepEvent } from "../../directives/step.js";
import { readDocument, unfenced } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { requireText, resolvePrompt } from "../../resolvers/prompt.js";
import type { Mode, Refiner } from "../../skills/mode.js";
import type { PruneOptions, PruneResult } from "../runs/prune.js";
import type { RunRecord, RunStatus } from "../runs/record.js";
import { isOpen } from "../runs/run-state.js";
import { selectRun } from "../runs/select-run.js";
import { inboundMode, type Settings } from "../settings/schema.js";
import { abandoned } from "./apply-result.js";
import type { CheckResult } from "./check.js";
import { drive, refusal } from "./drive.js";
import { checkCallOptions, checkEngineOptions } from "./options.js";
import { checkRelayedAbandon, checkRelayedAnswer, isWatched } from "./relayed-answer.js";
import { amend, isStale, verifyAgain } from "./reopen.js";
import type { Report } from "./report.js";
import { type RunSummary, type RunView, runView } from "./run-view.js";
import { type EngineOptions, Session } from "./session.js";
import { startRun } from "./start-run.js";
import type { Stats } from "./stats.js";
import { stepContext } from "./step-context.js";
import { setTrust, type Trust } from "./trust.js";
import { loadWorkflow } from "./workflows.js";

export interface WorkOptions {
  mode?: Mode;
  refiner?: Refiner;
}

export interface RunOptions {
  /** Defaults to this conversation's run, else the only open one, else the latest. */
  run?: string;
}

export interface AnswerOptions extends RunOptions {
  /** The `halt.id` that the user saw. A choice is refused if the halt has changed since. */
  halt?: string;
}

export interface AmendOptions extends RunOptions {
  /** Who reads the change. Defaults to the agent in a host, and else to the run's refiner. */
  refiner?: Refiner;
}

export interface CheckOptions extends RunOptions {
  /** Times the command on the starting source and on the present one. */
  faster?: boolean;
}

export interface ReportOptions extends RunOptions {
  /** `false` leaves out everything that the agent wrote as prose. */
  prose?: boolean;
}

export class Engine {
  constructor(private readonly session: Session) {}

  /** Starts a run, and drives it until it needs the user or the agent. */
  async work(prompt: string, options: WorkOptions = {}): Promise<RunView> {
    return this.start(options, ({ prompt_optimization }) =>
      resolvePrompt(prompt, { bypassPrefix: prompt_optimization.bypass_prefix }),
    );
  }

  /** Starts a run from a ticket: an object, or the text of a JSON, YAML or Markdown file. */
  async ticket(ticket: unknown, options: WorkOptions = {}): Promise<RunView> {
    return this.start(options, async () => (await import("../../resolvers/ticket.js")).resolveTicket(ticket));
  }

  /** The user's reply to a halt: an option's number, or text. */
  async answer(reply: string | number, options: AnswerOptions = {}): Promise<RunView> {
    const { run, halt } = checkCallOptions(options);
    const text = requireText(typeof reply === "number" ? String(reply) : reply, "the answer");
    const record = this.select(run, "halted");
    const shown = halt ?? record.halt?.id;
    const heard = isWatched(this.session, record) && { heard: record.user_reply };
    return this.send(record, { type: "answer", text, ...heard }, (latest) => {
      checkRelayedAnswer(this.session, latest, text);
      if (latest.halt && latest.halt.id !== shown && parseReply(text, record.halt?.options).kind !== "text") {
        throw new InputError("stale-halt", `run ${latest.id} has changed since it was shown; look at it again`);
      }
    });
  }

  /** Takes a run, open or finished, back through the gate with the user's new words. */
  async amend(words: string, options: AmendOptions = {}): Promise<RunView> {
    const { run, refiner } = checkCallOptions(options);
    const text = requireText(words, "the change").trim();
    return this.view(await amend(this.session, this.select(run).id, text, refiner));
  }

  /** Hands in what a step asked the agent for: an object, or YAML or JSON text. */
  async submit(submission: unknown, options: RunOptions = {}): Promise<RunView> {
    const { run } = checkCallOptions(options);
    const what = "the submission";
    const value =
      typeof submission === "string"
        ? readDocument(unfenced(requireText(submission, what)), what, true).value
        : submission;
    requireText(JSON.stringify(value), what);
    return this.send(this.select(run, "awaiting_agent"), { type: "submit", submission: value });
  }

  /** Binds a command to criteria, counted from 1, and runs it with no shell. */
  async check(criteria: number | number[], command: string[], options: CheckOptions = {}): Promise<CheckResult> {
    const { run, faster } = checkCallOptions(options);
    return (await import("./check.js")).check(this.session, this.select(run), {
      criteria: [criteria].flat(),
      argv: command,
      faster,
    });
  }

  /** What the run has to show for the tree as it is now. It runs none of the project's commands. */
  async report(options: ReportOptions = {}): Promise<Report> {
    const { run, prose = true } = checkCallOptions(options);
    return (await import("./report.js")).report(this.session, this.select(run), prose);
  }

  /** Picks a run up where it stands, as after a kill. A finished one whose tree has changed is verified again. */
  async resume(options: RunOptions = {}): Promise<RunView> {
    const { run } = checkCallOptions(options);
    const record = this.select(run);
    if (record.status !== "done") return this.send(record, { type: "resume" });
    if (this.session.options.hook) return this.look(record);
    return this.view((await isStale(this.session, record)) ? await verifyAgain(this.session, record) : record);
  }

  async abandon(options: RunOptions = {}): Promise<RunView> {
    const { run } = checkCallOptions(options);
    const record = this.session.store.amend(this.select(run).id, this.session.now(), (latest) => {
      if (latest.status === "done") throw refusal(this.session, latest, "abandon");
      checkRelayedAbandon(this.session, latest);
      return isOpen(latest) ? abandoned(latest, this.session.logger) : latest;
    });
    if (record.workflow === "work") (await loadWorkflow("work")).release?.(stepContext(this.session, record));
    return this.view(record);
  }

  async status(options: RunOptions = {}): Promise<RunView> {
    const { run } = checkCallOptions(options);
    return this.look(this.select(run));
  }

  /** Every run of this worktree, the latest first. */
  async list(): Promise<RunSummary[]> {
    return (await import("./stats.js")).runSummaries(this.session);
  }

  /** What this worktree's runs came to. It reads only their records. */
  async stats(): Promise<Stats> {
    return (await import("./stats.js")).projectStats(this.session);
  }

  /** Removes old runs that have ended, and never an open one. */
  async prune(options: PruneOptions = {}): Promise<PruneResult> {
    return (await import("../runs/prune.js")).prune(this.session.store, this.session.now(), options);
  }

  /** Lets the project's step modules and model provider count, as they now stand. `false` takes that back. */
  async trust(trusted = true): Promise<Trust> {
    return setTrust(this.session, trusted);
  }

  private async start(
    options: WorkOptions,
    inputFor: (settings: Settings) => RunInput | Promise<RunInput>,
  ): Promise<RunView> {
    const { mode, refiner } = checkCallOptions(options);
    const { settings } = this.session.loadSettings({ prompt_optimization: { inbound: mode } });
    const [input, workflow] = [await inputFor(settings), await loadWorkflow("work")];
    return this.view(await startRun(this.session, { workflow, input, settings, mode: inboundMode(settings), refiner }));
  }

  private select(run: string | undefined, wanted?: RunStatus): RunRecord {
    return selectRun(this.session.store, { run, conversation: this.session.conversation, wanted });
  }

  private async send(record: RunRecord, event: StepEvent, admit?: (record: RunRecord) => void): Promise<RunView> {
    return this.view(await drive(this.session, await loadWorkflow(record.workflow), record, event, admit));
  }

  /** What a delivered run said at its end may have stopped being true. */
  private async look(record: RunRecord): Promise<RunView> {
    const view = this.view(record);
    if (!(await isStale(this.session, record))) return view;
    const resume = this.session.command("resume", record.id);
    return {
      ...view,
      text: `Finished, but the tree has changed since, so its evidence no longer holds. \`${resume}\` verifies it again.`,
    };
  }

  private view(record: RunRecord): RunView {
    return runView(this.session, record);
  }
}

export function createEngine(options: EngineOptions = {}): Engine {
  return new Engine(new Session(checkEngineOptions(options)));
}
