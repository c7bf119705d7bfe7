import { read } from "../../../scoring/reading/read.js";
import type { Language } from "../../../scoring/reading/reading.js";
import { withoutTerminalCodes } from "../../../scoring/text/fold.js";
import type { Clause } from "../contract.js";
import { cuesFor } from "./cues.js";
import { readSections } from "./document.js";
import { secondRule } from "./functions.js";
import { blocksOf, type Piece } from "./layout.js";
import { readProse } from "./prose.js";

export interface Source {
  clauses: Clause[];
  language: Language;
  /** The user's words for each act that cannot be undone, and has no safeguard. */
  losses: string[];
}

export interface SourceOptions {
  /** Starts each clause's id. */
  prefix: string;
  terms: readonly string[];
  /** The text adds to a task that is stated elsewhere. */
  hasTask?: boolean;
}

/** Cuts a text into clauses, losing nothing but white space and layout marks, and reads the function of each. */
export function readSource(raw: string, { prefix, terms, hasTask = false }: SourceOptions): Source {
  const text = withoutTerminalCodes(raw).replace(/\r\n?/g, "\n");
  // Text from a web page has no-break spaces. They are read as spaces, and kept as typed.
  const spaced = text.replaceAll("\u00a0", " ");
  const reading = read(spaced);
  const cues = cuesFor(reading.language);
  const layout = { text, reading, cues, terms };
  const blocks = blocksOf(spaced);
  const matter = blocks[0]?.kind === "front-matter" ? blocks.splice(0, 1) : [];
  const pieces = [
    ...matter.map(({ text }): Piece => ({ function: "front_matter", text, paragraph: 0, is_block: true })),
    ...(blocks.some(({ level }) => level) ? readSections(blocks, layout) : readProse(blocks, layout, hasTask)),
  ];
  const clauses = pieces
    .filter((piece) => piece.text.trim())
    .map((piece, at): Clause => {
      const clause = { id: `${prefix}${at + 1}`, ...piece };
      if (clause.function === "none" && terms.some((term) => clause.text.includes(term))) clause.function = "context";
      if (!clause.is_block && ["task", "step", "context", "goal"].includes(clause.function))
        clause.rule = secondRule(clause.text, cues);
      return clause;
    });
  const losses = reading.losses.filter(({ safeguard }) => !safeguard).map(({ quote }) => quote);
  return { clauses, language: reading.language, losses };
}
