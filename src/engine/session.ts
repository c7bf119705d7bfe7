import type { DirectiveSet, Step, StepContext, WorkContext } from "../../directives/step.js";
import { findProjectRoot, type ProjectRoot } from "../../resolvers/project-root.js";
import type { Logger } from "../../skills/logger.js";
import type { Model } from "../../skills/model.js";
import { createLogger } from "../log.js";
import { createModel } from "../models/create-model.js";
import { guardModel } from "../models/guard-model.js";
import {
  type ConversationHome,
  conversationFromEnvironment,
  conversationHome,
  conversationId,
} from "../runs/conversation.js";
import type { RunRecord } from "../runs/record.js";
import { RunStore } from "../runs/run-store.js";
import { type LoadedSettings, loadSettings } from "../settings/load-settings.js";
import type { Environment } from "../settings/locations.js";
import type { SettingsOverrides } from "../settings/schema.js";

export interface EngineOptions {
  /** Any folder of the project. Defaults to the process's. */
  cwd?: string;
  env?: Environment;
  /** Outranks the files and the environment, as flags do. */
  settings?: SettingsOverrides;
  /** Added to the `work` workflow. */
  steps?: Step<WorkContext>[];
  /** Tried in order, before the built-in ones. */
  directiveSets?: DirectiveSet[];
  /** Takes the place of the provider in the settings. */
  model?: Model;
  /** Runs belong to it. Defaults to the one that the host names in the environment; `null` is none. */
  conversation?: string | null;
  /** How long one call waits for tests and checks. They then go on detached, and `resume` collects them. */
  waitSeconds?: number;
  logger?: Logger;
  now?: () => Date;
  onWarning?: (message: string) => void;
  onProgress?: (message: string) => void;
}

interface SessionOptions extends EngineOptions {
  /** How the agent calls workgate, when that is not plain `workgate`. */
  commandName?: string;
  /** Set by a host's hook, which speaks for the user and must not run the project's code. */
  hook?: string;
  /** The host's transcript, as it stood when the hook was called. */
  transcript?: RunRecord["transcript"];
  /** Set by the MCP server: the subcommands that its agent can call as tools. */
  tools?: readonly string[];
  /** Ends the wait for tests and checks, as `waitSeconds` would. */
  signal?: AbortSignal;
}

/** Under the two minutes that hosts allow a command. */
const WAIT_SECONDS = 90;

export function toolCall(tool: string, run: string): string {
  return `${tool}(run: "${run}")`;
}

function homeOf({ root }: ProjectRoot, conversation: string | undefined): ConversationHome | undefined {
  try {
    return conversation ? conversationHome(root, conversation) : undefined;
  } catch {
    // The store says what is wrong with a run that cannot be read.
    return undefined;
  }
}

/** The outside world as one engine sees it. */
export class Session {
  /** The worktree of the call. */
  readonly here: ProjectRoot;
  /** The one whose runs and settings count: the same, unless the conversation has its run in another. */
  readonly project: ProjectRoot;
  readonly env: Environment;
  readonly store: RunStore;
  readonly conversation: string | undefined;
  readonly logger: Logger;

  constructor(readonly options: SessionOptions) {
    this.here = findProjectRoot(options.cwd ?? process.cwd());
    this.env = options.env ?? process.env;
    const named =
      options.conversation === undefined ? conversationFromEnvironment(this.env) : conversationId(options.conversation);
    const home = homeOf(this.here, named);
    this.conversation = home?.conversation ?? named;
    this.project = !home || home.root === this.here.root ? this.here : findProjectRoot(home.root);
    this.store = new RunStore(this.project.root);
    this.logger = options.logger ?? createLogger(this.env);
  }

  private readonly warned = new Set<string>();

  /** Read afresh each time: an engine may outlive an edit, and looking at a run needs no settings at all. */
  loadSettings(flags: SettingsOverrides = {}): LoadedSettings {
    const loaded = loadSettings(this.project, this.env, this.options.settings, flags);
    for (const warning of loaded.warnings.filter((warning) => !this.warned.has(warning))) {
      this.warned.add(warning);
      this.warn(warning);
    }
    return loaded;
  }

  model(): Model | undefined {
    const { settings } = this.loadSettings();
    const { model } = this.options;
    return model ? guardModel(model, settings, this.logger) : createModel(settings, this.env, this.logger);
  }

  now(): Date {
    return this.options.now?.() ?? new Date();
  }

  waitUntil(): number {
    const fromEnvironment = Number.parseFloat(this.env.WORKGATE_WAIT_SECONDS ?? "");
    const seconds = fromEnvironment >= 0 ? fromEnvironment : (this.options.waitSeconds ?? WAIT_SECONDS);
    return Date.now() + seconds * 1000;
  }

  get door(): StepContext["door"] {
    return this.options.tools ? "tools" : "shell";
  }

  command(subcommand: string, run: string): string {
    const [name = ""] = subcommand.split(" ");
    return this.options.tools?.includes(name) ? toolCall(name, run) : this.commandLine(subcommand, run);
  }

  commandLine(subcommand: string, run: string): string {
    return `${this.options.commandName ?? "workgate"} ${subcommand} --run ${run}`;
  }

  warn(message: string): void {
    if (this.options.onWarning) this.options.onWarning(message);
    else this.logger.warn({}, message);
  }
}
