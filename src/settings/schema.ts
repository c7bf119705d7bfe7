import * as z from "zod";
import { DEFAULT_BYPASS_PREFIX, resolvePrompt } from "../../resolvers/prompt.js";
import { MODES, type Mode } from "../../skills/mode.js";

/** YAML reads `off` as text and `false` as a boolean, and people mean the same by both. */
function choice<const Values extends readonly [string, ...string[]]>(
  values: Values,
  whenFalse?: Values[number],
): z.ZodType<Values[number]> {
  const spell = (value: unknown): string => {
    const word = String(value).trim().toLowerCase();
    return word === "false" || word === "off" ? (whenFalse ?? word) : word;
  };
  return z.preprocess(spell, z.enum(values, `one of ${values.join(", ")}`));
}

const flag = z.preprocess((value) => String(value).trim(), z.stringbool({ error: "true or false" }));
const text = z.string("text").trim().min(1, "text");
const SECONDS = "a number of seconds, above 0 and at most 86400";
const seconds = z.coerce.number(SECONDS).positive(SECONDS).max(86_400, SECONDS);
export const modeSchema = choice(MODES, "off");
const wordLists = z.record(z.string(), z.array(text, "a list of words"), "lists of words, by name");

const stepModule = z.union(
  [text, z.strictObject({ module: text, id: text.optional(), before: text.optional(), after: text.optional() })],
  "a module's path, or {module, id, before, after}",
);

const command = z.union([text, z.array(z.coerce.string()).min(1)], "a command, as text or a list");
const PROBE = "a number of seconds, or 0 for no probe";
const GATES = "a list of {name, run}, each with optional paths, junit and kind (build, tests, types or lint)";
const glob = z.string(GATES).min(1, GATES);
const gate = z.strictObject(
  {
    name: z.string(GATES).trim().min(1, GATES),
    run: z.union(command.options, GATES),
    kind: z.enum(["build", "tests", "types", "lint"], GATES).optional(),
    paths: z.preprocess((value) => [value].flat(), z.array(glob)).optional(),
    junit: glob.optional(),
  },
  GATES,
);

/** Every setting and its default. An error message here completes the sentence "… must be". */
export const settingsSchema = z.object({
  prompt_optimization: z
    .object({
      default: modeSchema.default("max"),
      inbound: modeSchema.optional(),
      outbound: modeSchema.optional(),
      bypass_prefix: text.regex(/^\S+$/, "one word, such as /raw").default(DEFAULT_BYPASS_PREFIX),
    })
    .prefault({}),
  prompt_optimizer: z
    .object({
      enabled: flag.default(false),
      mode: choice(["shadow", "advisory"]).default("shadow"),
      fire_on: choice(["loss", "unclear", "nontrivial"]).default("unclear"),
    })
    .prefault({}),
  agent: z.object({ promptRewrite: flag.default(false) }).prefault({}),
  model: z
    .object({
      provider: choice(["none", "anthropic", "claude-cli"], "none").default("none"),
      base_url: text.optional(),
      api_key: text.optional(),
      tiers: z.object({ fast: text.optional(), balanced: text.optional(), top: text.optional() }).prefault({}),
      timeouts: z
        .object({
          refine: seconds.optional(),
          rewrite: seconds.optional(),
          classify: seconds.optional(),
          optimize: seconds.optional(),
          dispatch: seconds.optional(),
          structure: seconds.optional(),
        })
        .prefault({}),
    })
    .prefault({}),
  work: z
    .object({
      test_command: command.optional(),
      gates: z.array(gate, GATES).optional(),
      probe_seconds: z.coerce.number(PROBE).min(0, PROBE).max(86_400, PROBE).default(10),
      test_timeout: seconds.default(1800),
      check_timeout: seconds.default(600),
      steps: z.array(stepModule, "a list of step modules").default([]),
      enforce: flag.default(true),
    })
    .prefault({}),
  classifier: z.object({ keywords: wordLists.default({}), domain_signals: wordLists.default({}) }).prefault({}),
});

export type Settings = z.output<typeof settingsSchema>;
export type StepModule = Settings["work"]["steps"][number];

type DeepPartial<Value> = Value extends readonly unknown[] | string | number | boolean | undefined
  ? Value
  : { [Key in keyof Value]?: DeepPartial<Value[Key]> };

/** Any part of a settings file, as an object. */
export type SettingsOverrides = DeepPartial<Settings>;

/** The schemas under a section, or `undefined` for a single setting. */
export function sectionShape(schema: z.ZodType): Record<string, z.ZodType> | undefined {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  return inner instanceof z.ZodObject ? inner.shape : undefined;
}

/** The dotted name of every setting. */
export function settingKeys(schema: z.ZodType = settingsSchema, prefix = ""): string[] {
  return Object.entries(sectionShape(schema) ?? {}).flatMap(([name, child]) =>
    sectionShape(child) ? settingKeys(child, `${prefix}${name}.`) : [prefix + name],
  );
}

export function inboundMode({ prompt_optimization }: Settings): Mode {
  return prompt_optimization.inbound ?? prompt_optimization.default;
}

export function outboundMode({ prompt_optimization }: Settings): Mode {
  return prompt_optimization.outbound ?? prompt_optimization.default;
}

/** What a verdict judges: the prefix is no part of the request, and would read as a path. */
export function lessBypassPrefix(raw: string, { prompt_optimization }: Settings): string {
  return resolvePrompt(raw, { bypassPrefix: prompt_optimization.bypass_prefix }).data.prompt;
}
