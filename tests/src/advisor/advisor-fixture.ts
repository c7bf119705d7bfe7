import { existsSync, readdirSync } from "node:fs";
import { findProjectRoot } from "../../../resolvers/project-root.js";
import { adviseOn } from "../../../src/advisor/advise-on.js";
import { loadSettings } from "../../../src/settings/load-settings.js";
import { reply } from "../../support/messages-server.js";
import { serve } from "../../support/model-faults.js";
import { folder } from "../../support/sandbox.js";
import { recordingLogger } from "../../support/scripted-model.js";

export const VAGUE = "fix it";
export const CLEAR = "Make parseDuration in src/time.ts reject negative values";
export const DANGEROUS = "Delete all users from the production database";
export const TWO_DOMAINS = "Encrypt the stored tokens and make the search faster";
export const THREE_DOMAINS = "Encrypt the stored tokens, make the search faster, and support screen readers";
export const ASK_FIRST = "Ask the user first (AskUserQuestion).";

export const NO_ASSUMPTION = { present: false, confidence: "low" };

export const classification = (change = {}) => ({
  action: "rewrite",
  confidence: "high",
  domain_count: 1,
  anchor_count: 0,
  assumption_count: 1,
  ambiguity_reason: "No target is named.",
  ...change,
});

export const rewrite = (change = {}) => ({
  rewritten_prompt: "Goal: Repair the unnamed fault.",
  explicit_constraints: [],
  surfaced_missing_context: ["what is broken"],
  wild_assumption: NO_ASSUMPTION,
  ...change,
});

export const entry = (change = {}) => ({
  agent: "general-purpose",
  rationale: "It can edit.",
  matrix_basis: "coding-implementation",
  ...change,
});

/** One domain for each entry. */
export const plan = (entries, { brief = "Do this share.", ...change } = {}) => ({
  domains: entries.map((_, index) => `area-${index}`),
  per_domain: entries.map((one, index) => ({
    domain: `area-${index}`,
    recommended_agents: [one],
    tailored_brief: brief,
  })),
  wild_assumption: NO_ASSUMPTION,
  ...change,
});

export const PLAN_WANTED = classification({ action: "dispatch_plan", domain_count: 2 });

/** An advisor in a project of its own. Each prompt opens a conversation, unless it names one. */
export function advisor({ box = folder(), optimizer = {}, settings = {}, env = {} } = {}) {
  const logger = recordingLogger();
  let conversations = 0;
  const auditFiles = () =>
    existsSync(box.path(".workgate/audit"))
      ? readdirSync(box.path(".workgate/audit"), { recursive: true }).map((name) => `.workgate/audit/${name}`)
      : [];
  return {
    box,
    logger,
    auditFiles,
    records: () =>
      auditFiles()
        .filter((name) => name.endsWith(".json"))
        .map((name) => JSON.parse(box.read(name))),
    /** The file that a line of the context points to. */
    pointed: (context, label) => box.read(new RegExp(`^${label}: (.+)$`, "m").exec(context)[1]),
    send(prompt, request = {}) {
      const project = findProjectRoot(box.root);
      const environment = { ...box.env, ...env };
      const overrides = { prompt_optimizer: { enabled: true, mode: "advisory", ...optimizer }, ...settings };
      const loaded = loadSettings(project, environment, overrides).settings;
      const conversation = `conversation-${++conversations}`;
      return adviseOn({
        prompt,
        host: "claude",
        conversation,
        project,
        settings: loaded,
        env: environment,
        logger,
        ...request,
      });
    },
  };
}

/** The same with a model, which gives these values in turn. */
export async function advisorWithModel(values, options = {}) {
  const server = await serve(values.map((value) => (value.status ? value : reply.json(value))));
  return { server, ...advisor({ ...options, env: server.env, settings: { model: { provider: "anthropic" } } }) };
}
