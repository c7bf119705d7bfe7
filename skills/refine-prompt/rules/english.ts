import { excerpt } from "../wording.js";
import type { ActionKind } from "./phrasing.js";

export interface EnglishRequest {
  kind: ActionKind;
  /** What the verb acts on. */
  object: string;
  /** What the object becomes, or where it goes. */
  result?: string;
}

/** A verb that takes "… to …" has the word that leads to its result. The first match wins. */
const FORMS: [kind: ActionKind, opening: RegExp, link?: RegExp][] = [
  ["rename", /^rename /i, / (?:to|as|into|->|=>|→) /i],
  ["replace", /^(?:replace|swap(?: out)?) /i, / (?:with|for|by) /i],
  ["replace", /^(?:switch|migrate|move|convert|port)(?: over)? from /i, / to /i],
  ["upgrade", /^(?:bump|upgrade|downgrade|pin|update) /i, / to (?=v?\d|(?:the )?latest)/i],
  [
    "set",
    /^(?:set|change|increase|decrease|raise|lower|reduce) /i,
    / to (?=["'`“#\d]|\S+(?: \S+)?$|\S+ (?:in|on|for) )/i,
  ],
  ["move", /^move /i, / (?:to|into|under) (?=\S*[/.]\S*)/i],
  [
    "test",
    /^(?:add|write|create) (?:[\w-]+ ){0,3}?(?:tests?|specs?|test cases?|coverage) (?:for|to|of|covering|around) /i,
  ],
  ["remove", /^(?:remove|delete|drop|erase|strip(?: out)?|purge|get rid of|take out|rip out) /i],
  [
    "add",
    /^(?:add|create|build|write|implement|introduce|generate|scaffold|set up|(?:make|put)(?: me| us)?(?= an? | some )) /i,
  ],
  ["fix", /^(?:fix|repair|resolve|debug|correct|patch|solve) /i],
  ["speed", /^(?:speed up|optimi[sz]e|accelerate) /i],
  ["restructure", /^(?:refactor|restructure|reorgani[sz]e|simplify|clean ?up|tidy(?: up)?) /i],
];

const COURTESY = /[\s,]+(?:please|pls|plz|thanks|thx|for me|for now|as well|too)$/i;
const PRONOUN = /^(?:it|this|that|them|these|those)\b/i;

/** Takes an English request apart, when it has one of the common forms. */
export function takeApart(request: string): EnglishRequest | undefined {
  const line = excerpt(request).replace(COURTESY, "");
  for (const [kind, opening, link] of FORMS) {
    const verb = opening.exec(line);
    const rest = verb ? line.slice(verb[0].length) : "";
    if (!verb || PRONOUN.test(rest)) continue;
    if (!link) return { kind, object: rest };
    const joint = link.exec(rest);
    if (joint) return { kind, object: rest.slice(0, joint.index), result: rest.slice(joint.index + joint[0].length) };
  }
  return undefined;
}
