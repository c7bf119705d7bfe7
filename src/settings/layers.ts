import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";
import { isRecord, readDocument } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { FILE_LIMIT, readTextFile } from "../../resolvers/text.js";
import type { Environment } from "./locations.js";
import { sectionShape, settingKeys, settingsSchema } from "./schema.js";

type Origin = "user" | "team" | "personal" | "environment" | "flags";

/** One setting, as one source gave it. */
export interface Entry {
  key: string;
  value: unknown;
  origin: Origin;
  /** The file and line, the variable or the flag. */
  where: string;
}

interface Layer {
  entries: Entry[];
  lockedKeys: string[];
  warnings: string[];
}

/** Another tool may well own a top-level key of one of these names. */
const COMMON_NAMES = ["agent", "model", "work", "classifier"];
const LOCKED_KEYS = "locked_keys";

const spelling = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");
const shown = (value: unknown): string => String(JSON.stringify(value)).slice(0, 60);

function wrongValue(where: string, key: string, expected: string | undefined, value: unknown): InputError {
  const found = key.endsWith("api_key") ? "" : `, not ${shown(value)}`;
  return new InputError("settings", `${where}: ${key} must be ${expected}${found}`);
}

class LayerReader {
  readonly layer: Layer = { entries: [], lockedKeys: [], warnings: [] };

  constructor(
    private readonly origin: Origin,
    private readonly locate: (path: string[]) => string,
  ) {}

  /** `typed` is the path as the source spelt it, and `known` as we do. */
  read(schema: z.ZodType, value: unknown, typed: string[] = [], known: string[] = []): void {
    if (value === null || value === undefined) return;
    const key = known.join(".");
    const shape = sectionShape(schema);
    if (!shape) {
      const parsed = schema.safeParse(value);
      if (!parsed.success) throw wrongValue(this.locate(typed), key, parsed.error.issues[0]?.message, value);
      this.layer.entries.push({ key, value: parsed.data, origin: this.origin, where: this.locate(typed) });
    } else if (isRecord(value)) {
      for (const [name, child] of Object.entries(value)) this.readKey(shape, name, child, typed, known);
    } else if (!COMMON_NAMES.includes(key)) {
      const expected = `a section with keys such as ${Object.keys(shape).slice(0, 4).join(", ")}`;
      throw wrongValue(this.locate(typed), key || "the file", expected, value);
    }
  }

  private readKey(
    shape: Record<string, z.ZodType>,
    name: string,
    value: unknown,
    typed: string[],
    known: string[],
  ): void {
    const path = [...typed, name];
    const match = Object.entries(shape).find(([ours]) => spelling(ours) === spelling(name));
    if (match) this.read(match[1], value, path, [...known, match[0]]);
    else if (known.length === 0 && spelling(name) === spelling(LOCKED_KEYS)) this.readLocks(value, path);
    else if (known.length === 0 && settingKeys().includes(name)) this.readDotted(name, value, path);
    else this.warnOfUnknown(name.slice(0, 80), Object.keys(shape), path);
  }

  readDotted(key: string, value: unknown, typed: string[]): void {
    const known = key.split(".");
    const schema = known.reduce<z.ZodType>((parent, name) => sectionShape(parent)?.[name] ?? parent, settingsSchema);
    this.read(schema, value, typed, known);
  }

  private readLocks(value: unknown, path: string[]): void {
    const keys = [value ?? []].flat();
    if (!keys.every((key) => typeof key === "string")) {
      throw wrongValue(this.locate(path), LOCKED_KEYS, "a list of dotted keys", value);
    }
    this.layer.lockedKeys = keys;
    for (const key of keys.filter((key) => key.includes("."))) {
      const siblings = settingKeys().filter((ours) => ours.split(".")[0] === key.split(".")[0]);
      if (siblings.length > 0 && !siblings.some((ours) => `${ours}.`.startsWith(`${key}.`))) {
        const nearest = closest(key.slice(0, 80), siblings);
        this.layer.warnings.push(`${this.locate(path)}: cannot lock unknown key ${key}; did you mean ${nearest}?`);
      }
    }
  }

  private warnOfUnknown(name: string, ours: string[], path: string[]): void {
    const nearest = closest(name, ours);
    const isForeign = path.length === 1 && (COMMON_NAMES.includes(nearest) || distance(name, nearest) > 2);
    if (isForeign || this.layer.warnings.length >= 10) return;
    const suggestion = [...path.slice(0, -1), nearest].join(".");
    this.layer.warnings.push(`${this.locate(path)}: unknown key ${path.join(".")}; did you mean ${suggestion}?`);
  }
}

export function fileLayer(origin: Origin, path: string): Layer {
  const document = readDocument(readTextFile(path, FILE_LIMIT), path);
  const reader = new LayerReader(origin, (keys) => `${path}, line ${document.lineOf(keys)}`);
  reader.read(settingsSchema, document.value);
  return reader.layer;
}

export function flagsLayer(overrides: unknown): Layer {
  const reader = new LayerReader("flags", () => "the options given");
  reader.read(settingsSchema, overrides);
  return reader.layer;
}

/** Later names win, so the short forms come before the full ones. */
const SHORT_VARIABLES: [variable: string, key: string][] = [
  ["WORKGATE_MODE", "prompt_optimization.inbound"],
  ["WORKGATE_MODE", "prompt_optimization.outbound"],
  ["ANTHROPIC_BASE_URL", "model.base_url"],
  ["ANTHROPIC_API_KEY", "model.api_key"],
];

/** `work.test_command` is `WORKGATE_WORK_TEST_COMMAND`. */
function variableFor(key: string): string {
  return `WORKGATE_${key.replace(/\.|(?=[A-Z])/g, "_").toUpperCase()}`;
}

export function environmentLayer(env: Environment): Layer {
  const reader = new LayerReader("environment", ([variable]) => String(variable));
  const fullNames = settingKeys().map((key): [string, string] => [variableFor(key), key]);
  for (const [variable, key] of [...SHORT_VARIABLES, ...fullNames]) {
    if (env[variable]?.trim()) reader.readDotted(key, env[variable], [variable]);
  }
  return reader.layer;
}
