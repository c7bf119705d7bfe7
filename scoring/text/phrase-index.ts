import { withoutAccents } from "./fold.js";
import { isWordAt } from "./letters.js";

/**
 * Lower-case phrases, parted by commas, each list under a tag. `(a|b)` is a choice, `(s)` is optional, a final `*`
 * takes any ending, and `give ... back` allows words between. Accents and apostrophes may be left out when typing.
 */
export type PhraseLists<Tag> = Iterable<readonly [Tag, string]>;

/** One way to write a part of a phrase. */
export interface Spelling {
  letters: string;
  isStem: boolean;
}

export interface Entry<Tag> extends Spelling {
  tag: Tag;
  /** The parts that follow a gap. */
  later: Spelling[][];
}

interface Listed<Tag> {
  tag: Tag;
  phrase: string;
  /** What every spelling starts with. */
  head: string;
  /** Spelt out on first need. */
  entries: Entry<Tag>[] | undefined;
}

const GAP = " ... ";
const CHOICE = /\(([^()]+)\)/;
const END_OF_HEAD = /[(*'ß-\u1fff]| \.\.\. | ?$/;
const MAY_BE_RESPELT = /['ß-\u1fff]/;
const WITHOUT_UMLAUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

/**
 * Gives the entries that may match a word, from its first letters. A prompt needs a few dozen of a lexicon's thousands,
 * and the hook starts afresh on each prompt, so the lists stay one text that is searched, and are never split.
 */
export class PhraseIndex<Tag> {
  readonly #text: string;
  readonly #unaccented: string;
  /** Each list's tag, and where it ends in the text. */
  readonly #lists: { tag: Tag; end: number }[] = [];
  readonly #byPrefix = new Map<string, Listed<Tag>[]>();
  /** A phrase that opens with a choice cannot be searched for, so that choice is made at once. */
  readonly #chosen: Listed<Tag>[] = [];

  constructor(lists: PhraseLists<Tag>) {
    let text = "";
    for (const [tag, list] of lists) {
      text += `,${list}`.replace(/,\s+/g, ",");
      this.#lists.push({ tag, end: text.length });
    }
    this.#text = `${text},`;
    this.#unaccented = withoutAccents(this.#text);
    const add = (tag: Tag, phrase: string): void => {
      if (phrase.search(CHOICE) === 0) for (const option of choose(phrase)) add(tag, option);
      else if (phrase) this.#chosen.push(toListed(tag, phrase));
    };
    for (const { tag, phrase } of this.#search("(")) add(tag, phrase);
  }

  /** `start` is the first letters of a word, or one character that is no letter. */
  entriesStarting(start: string, isWholeWord: boolean): Entry<Tag>[] {
    const fits = (letters: string): boolean =>
      start.startsWith(letters) || (letters.startsWith(start) && !(isWholeWord && isWordAt(letters, start.length)));
    const entries: Entry<Tag>[] = [];
    for (const item of this.#listedUnder(withoutAccents(start.slice(0, 2)))) {
      if (!fits(item.head)) continue;
      item.entries ??= entriesOf(item);
      for (const entry of item.entries) if (entry.letters && fits(entry.letters)) entries.push(entry);
    }
    return entries;
  }

  #listedUnder(prefix: string): Listed<Tag>[] {
    const first = prefix.charAt(0);
    // The second letter as typed may not be the one listed: "im" for "i'm", "ueber" for "über".
    const isSure = isWordAt(prefix, 1) && !/^[aou]e/.test(prefix);
    if (first === "(") return this.#chosen;
    const searched = isSure ? [prefix, `${first}'`, `${first}(`] : [first];
    return this.#chosen.concat(...searched.map((each) => this.#search(each)));
  }

  #search(prefix: string): Listed<Tag>[] {
    const known = this.#byPrefix.get(prefix);
    if (known) return known;
    const sought = `,${prefix}`;
    const found: Listed<Tag>[] = [];
    this.#byPrefix.set(prefix, found);
    let at = this.#unaccented.indexOf(sought);
    for (const { tag, end } of at < 0 ? [] : this.#lists) {
      for (; at >= 0 && at < end; at = this.#unaccented.indexOf(sought, at + 1)) {
        found.push(toListed(tag, this.#text.slice(at + 1, this.#text.indexOf(",", at + 1))));
      }
    }
    return found;
  }
}

function toListed<Tag>(tag: Tag, phrase: string): Listed<Tag> {
  return { tag, phrase, head: phrase.slice(0, phrase.search(END_OF_HEAD)), entries: undefined };
}

function entriesOf<Tag>({ tag, phrase, head }: Listed<Tag>): Entry<Tag>[] {
  if (head === phrase) return [{ letters: phrase, isStem: false, tag, later: [] }];
  const [firsts = [], ...later] = phrase.trimEnd().split(GAP).map(spellings);
  return firsts.map(({ letters, isStem }) => ({ letters, isStem, tag, later }));
}

/** Spells out the first choice in a phrase. */
function choose(phrase: string): string[] {
  const match = CHOICE.exec(phrase);
  if (!match?.[1]) return [phrase];
  const options = match[1].includes("|") ? match[1].split("|") : [match[1], ""];
  return options.map((option) => phrase.slice(0, match.index) + option + phrase.slice(match.index + match[0].length));
}

function spellings(part: string): Spelling[] {
  const chosen = choose(part);
  if (chosen.length > 1) return chosen.flatMap(spellings);
  const isStem = part.endsWith("*");
  const written = isStem ? part.slice(0, -1) : part;
  if (!MAY_BE_RESPELT.test(written)) return [{ letters: written, isStem }];
  const plain = withoutAccents(written);
  const typed = [
    written,
    plain,
    plain.replace(/'(?=.)/g, ""),
    written.replace(/[äöüß]/g, (letter) => WITHOUT_UMLAUT[letter] ?? letter),
  ];
  return Array.from(new Set(typed), (letters) => ({ letters, isStem }));
}
