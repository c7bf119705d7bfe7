import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DUMMY_KEY } from "../../support/messages-server.js";
import { CHECKOUT } from "../../support/sandbox.js";
import { geminiModel, messagesModel, responsesModel } from "./models.js";

// Only the copies that scripts/test-hosts.mjs installed are ever started.
const installed = (...parts) => join(CHECKOUT, ".cache", "hosts", "node_modules", ...parts);
const PLATFORM = `${process.platform}-${process.arch}`;

const described = (labels) => labels.map((label) => ({ label, description: label }));

export const claude = {
  name: "claude",
  work: "/work",
  raw: "/raw",
  model: messagesModel,
  shell: (command) => ({ tool: "Bash", input: { command } }),
  write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  ask: (question, labels) => ({
    tool: "AskUserQuestion",
    input: { questions: [{ question, header: "workgate", multiSelect: false, options: described(labels) }] },
  }),
  interactive: { args: ["--permission-mode", "default", "--allowedTools", "Bash,Write"], ready: "for shortcuts" },
  prepare(sandbox, url) {
    const session = randomUUID();
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [sandbox.root]: { hasTrustDialogAccepted: true } },
    };
    const settings = { enableAllProjectMcpServers: true };
    sandbox.write({ ".claude/.claude.json": JSON.stringify(state) }, sandbox.home);
    sandbox.write({ ".claude/settings.json": JSON.stringify(settings) }, sandbox.home);
    const off = [
      "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
      "DISABLE_TELEMETRY",
      "DISABLE_ERROR_REPORTING",
      "DISABLE_AUTOUPDATER",
    ];
    return {
      program: [installed("@anthropic-ai", `claude-code-${PLATFORM}`, "claude")],
      env: {
        CLAUDE_CONFIG_DIR: join(sandbox.home, ".claude"),
        ANTHROPIC_API_KEY: DUMMY_KEY,
        ANTHROPIC_BASE_URL: url,
        ...Object.fromEntries(off.map((name) => [name, "1"])),
      },
      args: (prompt, resume, allowed = "Bash,Write") => [
        ...["-p", prompt, resume ? "--resume" : "--session-id", session],
        ...["--permission-mode", "dontAsk", "--allowedTools", allowed],
      ],
    };
  },
};

/** The only hooks in a test's home and project are the ones that it installed. */
const OWN_HOOKS = "--dangerously-bypass-hook-trust";

export const codex = {
  name: "codex",
  work: "$work",
  raw: "$raw",
  model: responsesModel,
  interactive: { args: [OWN_HOOKS], ready: "Ask Codex" },
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false, yield_time_ms: 30_000 } }),
  write: (path, content) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`,
  }),
  prepare(sandbox, url) {
    const config = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
sandbox_mode = "workspace-write"
[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
[projects.${JSON.stringify(sandbox.root)}]
trust_level = "trusted"
`;
    sandbox.write({ ".codex/config.toml": config }, sandbox.home);
    const vendor = installed("@openai", `codex-${PLATFORM}`, "vendor");
    return {
      program: [join(vendor, readdirSync(vendor)[0], "bin", "codex")],
      env: { CODEX_HOME: join(sandbox.home, ".codex"), SCRIPTED_KEY: DUMMY_KEY },
      args: (prompt, resume) => ["exec", ...(resume ? ["resume", "--last"] : []), OWN_HOOKS, prompt],
    };
  },
};

export const gemini = {
  name: "gemini",
  work: "/work",
  raw: "/raw",
  model: geminiModel,
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  ask: (question, labels) => ({
    tool: "ask_user",
    input: { questions: [{ question, header: "workgate", type: "choice", options: described(labels) }] },
  }),
  interactive: { args: ["--yolo"], ready: "Type your message" },
  prepare(sandbox, url) {
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      model: { name: "gemini-2.5-flash" },
    };
    sandbox.write({ ".gemini/settings.json": JSON.stringify(settings) }, sandbox.home);
    return {
      program: [process.execPath, installed("@google", "gemini-cli", "bundle", "gemini.js")],
      env: {
        GEMINI_API_KEY: DUMMY_KEY,
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
      args: (prompt, resume) => ["--yolo", ...(resume ? ["--resume", "latest"] : []), "-p", prompt],
    };
  },
};

export const copilot = {
  name: "copilot",
  work: "/work",
  raw: "/raw",
  model: messagesModel,
  shell: (command) => ({ tool: "bash", input: { command, description: "workgate", initial_wait: 60 } }),
  write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
  ask: (message, labels) => ({
    tool: "ask_user",
    input: { message, requestedSchema: { properties: { choice: { type: "string", title: "Choice", enum: labels } } } },
  }),
  interactive: { args: ["--no-auto-update", "--allow-all-tools"], ready: "/ commands" },
  prepare(_sandbox, url) {
    const session = randomUUID();
    return {
      program: [installed("@github", `copilot-${PLATFORM}`, "copilot")],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_TYPE: "anthropic",
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
        COPILOT_MODEL: "claude-sonnet-5.6",
        COPILOT_ALLOW_ALL: "true",
        // It unpacks itself on its first start, which need not happen for every test.
        XDG_CACHE_HOME: installed("..", "unpacked"),
      },
      // It asks before a command names a path outside the project, as workgate's own does where it is not on the PATH.
      args: (prompt) => [
        "--no-auto-update",
        "--add-dir",
        join(CHECKOUT, "dist"),
        "--session-id",
        session,
        "-p",
        prompt,
      ],
    };
  },
};
