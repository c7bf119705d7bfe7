import { comparable } from "../wording.js";
import type { Clause } from "./contract.js";
import { readSource } from "./source/clauses.js";
import { entriesOf, entryAsClause, isIn } from "./xml/entries.js";
import { findXml } from "./xml/read.js";

export interface Suite {
  /** The root tag that the suite's prompts use. */
  root?: string;
  conventions: Clause[];
}

/** What a sibling prompt says of its own job is no convention. */
const OWN_JOB = [
  "front_matter",
  "title",
  "task",
  "scope",
  "goal",
  "context",
  "section",
  "phases",
  "anti_patterns",
  "success_criteria",
];
const ROOT =
  /\broot(?:[ _](?:tag|element))?\b[^<\n]{0,20}<([A-Za-z_][\w-]{0,60})>|^root(?:_tag)?: *["']?([A-Za-z_][\w-]{0,60})/im;

function asConvention(clause: Clause, at: number): Clause {
  const isWork = ["task", "step", "output", "section"].includes(clause.function) || clause.phase !== undefined;
  const own = isWork ? "rule" : clause.function === "goal" ? "context" : clause.function;
  return {
    ...clause,
    id: `s${at + 1}`,
    function: own,
    phase: undefined,
    rule: undefined,
    paragraph: -1 - clause.paragraph,
  };
}

/** Suite context is either its conventions in prose, or one of its prompts in XML. */
export function readSuite(text: string, terms: readonly string[], prompt: readonly Clause[]): Suite {
  const found = findXml(text);
  const stated = new Set(prompt.map((clause) => comparable(clause.text)));
  const conventions = (clauses: Clause[]): Clause[] =>
    clauses
      .filter((clause) => !["front_matter", "title"].includes(clause.function))
      .map(asConvention)
      .filter((clause) => !stated.has(comparable(clause.text)));
  if (found && "root" in found) {
    const shared = entriesOf(found.xml, found.root).filter((entry) => !isIn(entry, ...OWN_JOB));
    const isPrompt = found.root.children.some(({ name }) => name === "task");
    const clauses = shared
      .map(entryAsClause)
      .map((clause): Clause => (clause.function === "context" ? { ...clause, function: "rule" } : clause));
    return { root: isPrompt ? found.root.name : undefined, conventions: conventions(clauses) };
  }
  const [, tag, key] = ROOT.exec(text) ?? [];
  const { clauses } = readSource(text, { prefix: "s", terms, hasTask: true });
  const isFollowed = (clause: Clause): boolean => ROOT.test(clause.text) && clause.text.length < 80;
  return {
    root: tag ?? key,
    conventions: conventions(clauses.map((clause) => (isFollowed(clause) ? { ...clause, function: "none" } : clause))),
  };
}
