import type { Language } from "../../../scoring/reading/reading.js";
import { masked, withoutEndMark } from "../wording.js";
import { type CueName, type CueTable, OPENING_CUES, WHOLE_CUES } from "./cues/cue-table.js";
import { de } from "./cues/de.js";
import { en } from "./cues/en.js";
import { others } from "./cues/others.js";

const LETTER = "[a-z0-9\\u00c0-\\u024f\\u0400-\\u04ff]";
/** Chinese and Japanese have no spaces, so there a word may start or end anywhere. */
const START = `(?:(?<!${LETTER}|[/_.-])|(?=[\\u3040-\\u9fff]))`;
const END = `(?:(?!${LETTER}|[/_]|\\.[a-z])|(?<=[\\u3040-\\u9fff]))`;
const FEW_WORDS = "(?:[^.;!?]|\\.(?=\\S)){0,70}?";

function alternatives(tables: CueTable[], name: keyof CueTable): string {
  const sources = tables.flatMap((table) => table[name]?.split("\n") ?? []);
  return `(?:${sources.map((source) => source.trim().replaceAll("~", FEW_WORDS)).join("|")})`;
}

/** The cues of one language, and of English, which developers mix into every other. Quotations and code hold none. */
export class Cues {
  readonly #tables: CueTable[];
  readonly #built = new Map<CueName, RegExp>();
  /** One clause is asked about many cues in a row. */
  #last = { text: "", plain: "" };

  constructor(readonly language: Language) {
    this.#tables = [en, language === "de" ? de : (others[language] ?? {})];
  }

  /** The words that give the cue. */
  find(name: CueName, text: string): string | undefined {
    if (this.#last.text !== text)
      this.#last = { text, plain: withoutEndMark(masked(text).trim()).replace(/ {2,}/g, " ") };
    return this.#pattern(name).exec(this.#last.plain)?.[0];
  }

  has(text: string, ...names: CueName[]): boolean {
    return names.some((name) => this.find(name, text) !== undefined);
  }

  /** Opens with "don't" or the like, and means it. */
  opensProhibition(text: string): boolean {
    return this.has(text, "forbids") && !this.has(text, "reminds");
  }

  prohibits(text: string): boolean {
    return this.opensProhibition(text) || this.has(text, "forbidden");
  }

  #pattern(name: CueName): RegExp {
    const pattern = this.#built.get(name) ?? new RegExp(this.#source(name), "i");
    this.#built.set(name, pattern);
    return pattern;
  }

  #source(name: CueName): string {
    const cue = alternatives(this.#tables, name);
    if (WHOLE_CUES.some((whole) => whole === name)) return `^${cue}$`;
    if (!OPENING_CUES.some((opening) => opening === name)) return `${START}${cue}${END}`;
    return `^[(¡]?(?:${alternatives(this.#tables, "lead")}${END}[ ,:!]{0,3}){0,3}${cue}${END}`;
  }
}

const built = new Map<Language, Cues>();

export function cuesFor(language: Language): Cues {
  const cues = built.get(language) ?? new Cues(language);
  built.set(language, cues);
  return cues;
}
