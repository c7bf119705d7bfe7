import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { messageOf } from "../../../../resolvers/input-error.js";
import type { Logger } from "../../../../skills/logger.js";
import { commandName } from "../../../command-name.js";
import { Engine } from "../../../engine/engine.js";
import { Session } from "../../../engine/session.js";
import { replaceFile } from "../../../runs/atomic-file.js";
import { isOpen, type RunRecord } from "../../../runs/record.js";
import { ensureStateFolder, statePath } from "../../../runs/state-folder.js";
import type { Settings } from "../../../settings/schema.js";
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
export type Turn = z.infer<typeof turnSchema>;

/** A run that has stood still for this many of the user's turns has been left behind, and is no longer brought up. */
export const SET_ASIDE = 3;

/** One conversation in a host: its run, and what the hook remembers of the user's turns. */
export class Conversation {
  readonly session: Session;
  readonly engine: Engine;
  readonly host: string;
  readonly warnings: string[] = [];
  private loaded: Settings | undefined;

  constructor({ host, conversation, cwd }: HookCall, logger: Logger) {
    this.host = host;
    this.session = new Session({
      hook: host,
      conversation: conversation ?? null,
      cwd,
      logger,
      commandName: commandName(process.env, process.argv[1] ?? "workgate"),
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
      const record = conversation ? store.ofConversation(conversation) : undefined;
      return record && isOpen(record) ? record : undefined;
    } catch (error) {
      logger.warn({ cause: messageOf(error) }, "the hook cannot read this conversation's run");
      return undefined;
    }
  }

  turn({ id, revision }: RunRecord): Turn {
    const stored = this.storedTurn();
    if (stored?.run !== id) return { run: id, revision, idle: 0, stops: 0 };
    return stored.revision === revision ? stored : { ...stored, revision, idle: 0 };
  }

  saveTurn(turn: Turn): void {
    this.save("turn", JSON.stringify(turn));
  }

  /** Keeps a file beside the conversation's pointer, and returns its path. */
  save(extension: string, content: string): string {
    const folder = ensureStateFolder(this.session.project.root, "conversations");
    const file = join(folder, `${this.session.conversation}.${extension}`);
    replaceFile(file, content);
    return file;
  }

  private storedTurn(): Turn | undefined {
    const { project, conversation } = this.session;
    try {
      const text = readFileSync(statePath(project.root, "conversations", `${conversation}.turn`), "utf8");
      return turnSchema.parse(JSON.parse(text));
    } catch {
      return undefined;
    }
  }
}
