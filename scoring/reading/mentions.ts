import { findNames, type Name } from "./names.js";
import type { Clause, Language, Mention, Paste, Word } from "./reading.js";
import { has, is } from "./words.js";

/** Each name once, in order, with what its clause says about it. `names` holds those of the prose, by their start. */
export function findMentions(
  clauses: readonly Clause[],
  names: ReadonlyMap<number, Name>,
  pastes: readonly Paste[],
  language: Language,
): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = ({ kind, inner }: Name, flags: Pick<Mention, "created" | "prohibited" | "pasted">): void => {
    const known = mentions.get(inner.text);
    if (known) known.created ||= flags.created;
    else if (kind !== "product") mentions.set(inner.text, { ...inner, kind, ...flags });
  };
  let listsOutput = false;
  for (const clause of clauses) {
    // After "create these files:", the lines that follow have no verb of their own.
    if (clause.verb) listsOutput = is(clause.verb, "output");
    const created = createdNames(clause, listsOutput, language);
    let prohibited = clause.role === "prohibition";
    for (const word of clause.words) {
      prohibited ||= is(word, "forbid") && is(word, "negation");
      const name = names.get(word.start);
      if (name) add(name, { created: !prohibited && created.has(word), prohibited, pasted: false });
    }
  }
  for (const paste of pastes) {
    const files = findNames(paste.text, paste.start).filter(({ kind }) => kind === "file");
    for (const file of files) add(file, { created: false, prohibited: false, pasted: true });
  }
  return [...mentions.values()].sort((a, b) => a.start - b.start);
}

/** The object of a verb that creates ("add a.ts"), and the place where a result goes ("move it to b.ts"). */
function createdNames({ words, verb, role }: Clause, listsOutput: boolean, language: Language): Set<Word> {
  const created = new Set<Word>();
  // In "rename a to b in x.ts", the new name is a symbol, so the file must exist.
  const renamesSymbol =
    is(verb, "edit") && words.some(({ name }, at) => name === "symbol" && is(words[at - 1], "destination"));
  if (renamesSymbol) return created;
  const creates = verb
    ? is(verb, "create") && !is(verb, "implement")
    : listsOutput || (role === "request" && has(words, "asking"));
  let outputs = listsOutput;
  let place: "object" | "destination" | "source" = "object";
  for (const word of words) {
    if (word.name) {
      // Japanese marks the place with a particle, which is not read, so any creating verb may mean this name.
      const isNew = place === "object" ? creates : place === "destination" && outputs;
      if (isNew && (language !== "ja" || outputs)) created.add(word);
    } else if (is(word, "destination")) place = "destination";
    else if (is(word, "preposition", "means", "condition")) place = "source";
    else if (is(word, "output") && !is(verb, "repair", "inspect")) outputs = true;
  }
  return created;
}
