import type { LossLexicon, Tag } from "../../lexicons/losses/lexicon.js";
import { ACTS, COMMANDS } from "../../lexicons/losses/lexicon.js";
import type { Paste } from "../reading.js";
import { has, hasWords, type Mark } from "./marks.js";
import { markNames } from "./names.js";
import { isWordAt } from "./phrases.js";
import type { Vocabulary } from "./vocabulary.js";

/** A sentence or a line, with its known phrases. Marks count from its start. */
export interface Sentence {
  /** In lower case, and as long as the original. */
  text: string;
  start: number;
  marks: Mark[];
  lexicon: LossLexicon;
  paste?: Paste["kind"];
}

/** Longer runs are cut, which bounds the work on each act. */
const LONGEST = 600;
const END = /(?<=[^\s.])[.!?]+(?=\s|$)|[\n。！？]/g;
const PAUSE = /,(?!\d{3})|[;，；、：(（)）—]|:(?=\s|$)|&&|\s[-–]+>?\s/g;
const QUOTED = /"[^"]{1,200}"|(?<![\p{L}\d])'[^']{1,200}'(?![\p{L}\d])|[“„«「『][^“”«»「」『』]{1,200}[“”»」』]/gu;

/** Lower case that keeps every offset. */
export function fold(text: string): string {
  return text.replaceAll("İ", "i").replaceAll("’", "'").toLowerCase();
}

export function sentencesOf(folded: string, pastes: Paste[], vocabularyFor: (text: string) => Vocabulary): Sentence[] {
  let next = 0;
  return [...stretches(folded)].map(([start, end]) => {
    const text = folded.slice(start, end);
    const { lexicon, phrases } = vocabularyFor(text);
    while ((pastes[next]?.end ?? end) <= start) next++;
    const paste = pastes[next];
    // A paste inside a line of prose is left to the rules for quotations.
    const isPasted =
      paste && !hasWords(folded, start, paste.start) && !hasWords(folded, paste.end, end) && paste.start < end;
    const marks = withPauses(
      text,
      markNames(
        text,
        unquoted(
          text,
          phrases(text).filter((mark) => standsAlone(text, mark)),
        ),
      ),
    );
    return { text, start, marks, lexicon, ...(isPasted && { paste: paste.kind }) };
  });
}

function* stretches(text: string): Generator<[number, number]> {
  let start = 0;
  for (const end of [...[...text.matchAll(END)].map((match) => match.index + match[0].length), text.length]) {
    while (start < end) {
      const cut =
        end - start > LONGEST ? start + (text.slice(start, start + LONGEST).lastIndexOf(" ") + 1 || LONGEST) : end;
      if (hasWords(text, start, cut)) yield [start, cut];
      start = cut;
    }
  }
}

/** A verb or a function word inside an identifier (`purge_cache`, `chart.destroy()`) is only a name. */
function standsAlone(text: string, mark: Mark): boolean {
  const { start, end } = mark;
  const glued = (joiner: number, word: number): boolean => "_-./".includes(text[joiner] ?? " ") && isWordAt(text, word);
  const isCalled = text[end] === "(" && isWordAt(text, end - 1);
  if (!glued(start - 1, start - 2) && !isCalled && !(glued(end, end + 1) && text[end] !== "-")) return true;
  const isHarmful = has(mark, "wipe", "pay");
  const isSnakeCase = text[start - 1] === "_" || text[end] === "_";
  mark.tags = mark.tags.filter((tag) => !NOT_IN_NAMES.includes(tag) && !(isSnakeCase && tag === "code"));
  if (isHarmful) mark.tags.push("harm");
  return mark.tags.length > 0;
}

const NOT_IN_NAMES: readonly Tag[] = [
  ...ACTS,
  "fileCommand",
  "joint",
  "and",
  "write",
  "preposition",
  "negation",
  "report",
];

/** Quoted words are a label or a message, not intent. A quoted name stays, and so does a command. */
function unquoted(text: string, marks: Mark[]): Mark[] {
  let kept = marks;
  for (const { 0: quotation, index } of text.matchAll(QUOTED)) {
    const isInside = ({ start }: Mark): boolean => start > index && start < index + quotation.length;
    const isCommand = kept.some((mark) => isInside(mark) && has(mark, ...COMMANDS));
    const isName = /^.[\w./:~\\-]+.$/.test(quotation);
    if (!isCommand) kept = kept.filter((mark) => !isInside(mark) || (isName && !has(mark, ...ACTS)));
  }
  return kept;
}

function withPauses(text: string, marks: Mark[]): Mark[] {
  const pauses = [...text.matchAll(PAUSE)].map(({ 0: pause, index: start }): Mark => {
    const end = start + pause.length;
    return { start, end, reach: end, tags: ["joint"] };
  });
  return [...marks, ...pauses].sort((a, b) => a.start - b.start);
}
