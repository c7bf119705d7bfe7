import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { StepContext } from "../../../../directives/step.js";
import { messageOf } from "../../../../resolvers/input-error.js";
import { parseJson } from "../../../../resolvers/text.js";
import type { Logger } from "../../../../skills/logger.js";
import { commandName } from "../../../command-name.js";
import { Engine } from "../../../engine/engine.js";
import { Session } from "../../../engine/session.js";
import { stepContext } from "../../../engine/step-context.js";
import { replaceFile } from "../../../runs/atomic-file.js";
import { conversationFile } from "../../../runs/conversation.js";
import type { RunRecord } from "../../../runs/record.js";
import { isOpen } from "../../../runs/run-state.js";
import { ensureStateFolder, writing } from "../../../runs/state-folder.js";
import type { Settings } from "../../../settings/schema.js";
import { markTranscript } from "../../transcript.js";
import type { HookCall } from "../protocol.js";

const turnSchema = z.object({
  run: z.string(),
  /** The run's revision when the user last spoke. */
  revision: z.int(),
  /** How often the user has spoken since the run last moved. */
  idle: z.int(),
  /** How often the agent has tried to stop since the user last spoke. */
  stops: z.int(),
  /** The user's last message said no more than "go on". */
  urged: z.boolean().optional(),
});
type Turn = z.infer<typeof turnSchema>;

/** A run that has stood still for this many of the user's turns has been left behind, and is no longer brought up. */
export const IDLE_TURNS = 3;

/** One conversation in a host: its run, and what the hook remembers of the user's turns. */
export class Conversation {
  readonly session: Session;
  readonly engine: Engine;
  readonly warnings: string[] = [];
  private loaded: Settings | undefined;

  constructor(
    readonly call: HookCall,
    logger: Logger,
  ) {
    this.session = new Session({
      hook: call.host,
      conversation: call.conversation ?? null,
      cwd: call.cwd,
      transcript: markTranscript(call.transcript),
      logger,
      commandName: commandName(),
      onWarning: (message): void => void this.warnings.push(message),
    });
    this.engine = new Engine(this.session);
  }

  /** As they are now, not as the run fixed them: switching enforcement off must work at once. */
  get settings(): Settings {
    this.loaded ??= this.session.loadSettings().settings;
    return this.loaded;
  }

  /** A damaged run holds nothing up. */
  openRun(): RunRecord | undefined {
    const { store, conversation, logger } = this.session;
    try {
      const record = conversation ? (store.ofConversation(conversation) ?? this.sharedRun()) : undefined;
      return record && isOpen(record) ? record : undefined;
    } catch (error) {
      logger.warn({ cause: messageOf(error) }, "the hook cannot read this conversation's run");
      return undefined;
    }
  }

  turn({ id, revision }: RunRecord, conversation?: string): Turn {
    const stored = this.storedTurn(conversation);
    if (stored?.run !== id) return { run: id, revision, idle: 0, stops: 0 };
    return stored.revision === revision ? stored : { ...stored, revision, idle: 0 };
  }

  isSetAside(record: RunRecord): boolean {
    return this.turn(record).idle >= IDLE_TURNS;
  }

  saveTurn(turn: Turn): void {
    this.save("turn", JSON.stringify(turn));
  }

  /** Changes the record on the hook's own account, which does not count as the run moving. */
  amend(record: RunRecord, change: (latest: RunRecord) => RunRecord, remember?: (context: StepContext) => void): void {
    const { session } = this;
    const turn = this.turn(record);
    const { revision } = session.store.amend(record.id, session.now(), (latest) => {
      const changed = change(latest);
      const context = stepContext(session, changed);
      remember?.(context);
      return { ...changed, memory: context.memory.values };
    });
    this.saveTurn({ ...turn, revision });
  }

  /** Keeps a file beside the conversation's pointer, and returns its path. */
  save(extension: string, content: string, conversation?: string): string {
    const file = this.file(extension, conversation);
    writing(ensureStateFolder(this.session.project.root, "conversations"), () => replaceFile(file, content));
    return file;
  }

  read(extension: string, conversation?: string): string | undefined {
    try {
      return readFileSync(this.file(extension, conversation), "utf8");
    } catch {
      return undefined;
    }
  }

  forget(extension: string): void {
    rmSync(this.file(extension), { force: true });
  }

  /** Why the user's next message could not be stored in this run, if it could not. */
  whyUnwritable(record: RunRecord): string | undefined {
    try {
      const folder = ensureStateFolder(this.session.project.root, "runs", record.id);
      const trial = join(folder, `${process.pid}.tmp`);
      writing(folder, () => replaceFile(trial, JSON.stringify(record)));
      rmSync(trial, { force: true });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  private file(extension: string, conversation = this.session.conversation): string {
    return conversationFile(this.session.project.root, `${conversation}`, extension);
  }

  private storedTurn(conversation?: string): Turn | undefined {
    return turnSchema.safeParse(parseJson(this.read("turn", conversation) ?? "")).data;
  }

  /** A fork shares its parent's run as it stood. Whichever of them takes it further has it alone. */
  private sharedRun(): RunRecord | undefined {
    const turn = this.storedTurn();
    const record = turn && this.session.store.find(turn.run);
    return record?.revision === turn?.revision ? record : undefined;
  }
}
