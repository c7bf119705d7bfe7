/**
 * Comma-separated lists, each under a tag, kept as one text. A prompt needs a few dozen of a lexicon's thousands of
 * entries, and searching the text for those costs a tenth of splitting it.
 */
export class WordLists<Tag> {
  readonly #text: string;
  /** Each list's tag, and where it ends in the text. */
  readonly #lists: { tag: Tag; end: number }[] = [];

  constructor(lists: Iterable<readonly [Tag, string]>) {
    let text = "";
    for (const [tag, list] of lists) {
      text += `,${list}`.replace(/,\s+/g, ",");
      this.#lists.push({ tag, end: text.length });
    }
    this.#text = `${text},`;
  }

  /** The entries that start so, in the order in which they are listed. */
  startingWith(prefix: string): { tag: Tag; entry: string }[] {
    const text = this.#text;
    const sought = `,${prefix}`;
    const found: { tag: Tag; entry: string }[] = [];
    let at = text.indexOf(sought);
    for (const { tag, end } of at < 0 ? [] : this.#lists) {
      for (; at >= 0 && at < end; at = text.indexOf(sought, at + 1)) {
        found.push({ tag, entry: text.slice(at + 1, text.indexOf(",", at + 1)) });
      }
    }
    return found;
  }
}
