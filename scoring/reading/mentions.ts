import { lastPart } from "../text/paths.js";
import { findNames, type Name } from "./names.js";
import type { Clause, Language, Mention, Paste, Word } from "./reading.js";
import { has, hasName, is } from "./words.js";

/** What can be all that a file holds. A "null check" needs code around it. */
const DECLARATION = /^(?:helper|function|util(?:ity)?|class|component|module|hook|type|interface|constant|test)s?$/;

/** Each name once, in order, with what its clause says about it. `names` holds those of the prose, by their start. */
export function findMentions(
  clauses: readonly Clause[],
  names: ReadonlyMap<number, Name>,
  pastes: readonly Paste[],
  language: Language,
): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = ({ kind, inner }: Name, flags: Pick<Mention, "created" | "addedTo" | "prohibited" | "pasted">): void => {
    const known = mentions.get(inner.text);
    if (known) known.created ||= flags.created;
    else if (kind !== "product") mentions.set(inner.text, { ...inner, kind, ...flags });
  };
  let listsOutput = false;
  for (const clause of clauses) {
    // After "create these files:", the lines that follow have no verb of their own.
    if (clause.verb) listsOutput = is(clause.verb, "output");
    if (!hasName(clause.words)) continue;
    const { created, addedTo } = newNames(clause, listsOutput, language);
    let prohibited = clause.role === "prohibition";
    for (const word of clause.words) {
      prohibited ||= is(word, "forbid") && is(word, "negation");
      const name = names.get(word.start);
      if (name)
        add(name, { created: !prohibited && created.has(word), addedTo: addedTo.has(word), prohibited, pasted: false });
    }
  }
  for (const paste of pastes) {
    const files = findNames(paste.text, paste.start).filter(({ kind }) => kind === "file");
    for (const file of files) add(file, { created: false, addedTo: false, prohibited: false, pasted: true });
  }
  return [...mentions.values()].sort((a, b) => a.start - b.start);
}

/** The object of a verb that creates ("add a.ts"), and the place where a result goes ("move it to b.ts"). */
function newNames(clause: Clause, listsOutput: boolean, language: Language): Record<"created" | "addedTo", Set<Word>> {
  const { words, verb, role } = clause;
  const isWanted = !verb && role === "request" && has(words, "asking");
  const creates = verb ? is(verb, "create") && !is(verb, "implement") : listsOutput || isWanted;
  const created = new Set<Word>();
  const addedTo = new Set<Word>();
  const said = new Set<string>();
  let outputs = listsOutput || (isWanted && has(words, "indefinite"));
  let place: Place = "object";
  let declares = false;
  for (const word of words) {
    // Japanese marks the place with a particle, which is not read, so only a verb that makes files counts there.
    const isObject = place === "object" && creates && (language !== "ja" || outputs);
    // "add a Badge component in Badge.tsx" names the file after what is new.
    const isDestination = place === "destination" && (outputs || (creates && said.has(baseName(word))));
    if (word.name && (isObject || isDestination)) created.add(word);
    else if (word.name && creates && place === "destination" && declares) addedTo.add(word);
    outputs ||= is(word, "output") && !is(verb, "repair", "inspect");
    place = placeAfter(word, place, clause);
    // "add a helper to the parser in a.ts" takes the parser, and so its file, for granted.
    if (place === "object") declares ||= DECLARATION.test(word.key);
    else if (!word.name && !is(word, "destination")) declares = false;
    said.add(word.key.split("(", 1)[0] ?? word.key);
  }
  return { created, addedTo };
}

type Place = "object" | "destination" | "source";

/** An edit has one destination: in "rename a to b in c.ts", the file must exist. */
function placeAfter(word: Word, place: Place, { verb }: Clause): Place {
  if (!is(word, "destination")) return is(word, "preposition", "means", "condition") ? "source" : place;
  return place === "destination" && is(verb, "edit") && !is(word, "output") ? "source" : "destination";
}

function baseName({ key }: Word): string {
  return lastPart(key).split(".", 1)[0] ?? key;
}
