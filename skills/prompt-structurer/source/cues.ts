import type { Language } from "../../../scoring/reading/reading.js";
import { fold } from "../../../scoring/text/fold.js";
import { PhraseMatcher } from "../../../scoring/text/phrases.js";
import { de } from "./cues/de.js";
import { type CueName, en, OPENING } from "./cues/en.js";
import { others } from "./cues/others.js";
import { masked } from "./masked.js";

export type { CueName };

const NAME = /(?<!\S)\S{0,200}?(?:[/_]|[a-z]\.[a-z]{2})\S*?(?=[.,;:!?]?(?:\s|$))/g;
const PAUSE = / ?(?:[.,;:!?)—–。，：]| -(?= ))+/g;
const MOST_LEADS = 3;

/** The text as the tables spell it: `^` for its start, `.` for any pause, `0` for any number and `_` for a name. */
function spelt(text: string): string {
  const words = fold(masked(text))
    .replace(/^[^\p{L}\p{N}_]+/u, "")
    .replace(NAME, "_")
    .replace(/\d+/g, "0")
    .replace(/\s+/g, " ");
  return `^${`${words.trimEnd()}.`.replace(PAUSE, ".")}`;
}

/** The cues of one language, and of English, which developers mix into every other. Quotations and code hold none. */
export class Cues {
  readonly #matchers = new Map<CueName, PhraseMatcher<boolean>>();
  /** One clause is asked about many cues in a row. */
  #last = { text: "", plain: "^." };

  constructor(readonly language: Language) {}

  /** The words that give the cue, as the tables spell them. */
  find(name: CueName, text: string): string | undefined {
    if (this.#last.text !== text) this.#last = { text, plain: spelt(text) };
    const { plain } = this.#last;
    const matcher = this.#matcher(name);
    if (name.endsWith("Label")) return matcher.at(plain, 1)?.end === plain.length - 1 ? plain.slice(1, -1) : undefined;
    const found = name in OPENING ? this.#starts(plain).map((at) => matcher.at(plain, at)) : matcher.find(plain);
    const match = found.find((one) => one && !one.tags.includes(false));
    return match && plain.slice(match.start, match.reach);
  }

  has(text: string, ...names: CueName[]): boolean {
    return names.some((name) => this.find(name, text) !== undefined);
  }

  prohibits(text: string): boolean {
    return this.has(text, "forbids", "forbidden");
  }

  /** Where the clause may open: at its start, or after words such as "please". */
  #starts(plain: string): number[] {
    const starts = [1];
    for (let lead = this.#matcher("lead").at(plain, 1); lead && starts.length <= MOST_LEADS; ) {
      const at = lead.end + plain.slice(lead.end, lead.end + 3).search(/[^. ]|$/);
      starts.push(at);
      lead = this.#matcher("lead").at(plain, at);
    }
    return starts;
  }

  #matcher(name: CueName): PhraseMatcher<boolean> {
    const built = this.#matchers.get(name);
    if (built) return built;
    const lists = [en, this.language === "de" ? de : others[this.language]].flatMap((table) => {
      const [wanted = "", unwanted = ""] = table?.[name]?.split(/\s+BUT\s+/) ?? [];
      return [[true, wanted] as const, [false, unwanted] as const].filter(([, list]) => list);
    });
    const matcher = new PhraseMatcher(lists);
    this.#matchers.set(name, matcher);
    return matcher;
  }
}

const built = new Map<Language, Cues>();

export function cuesFor(language: Language): Cues {
  const cues = built.get(language) ?? new Cues(language);
  built.set(language, cues);
  return cues;
}
