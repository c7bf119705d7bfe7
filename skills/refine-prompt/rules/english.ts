import { oneLine } from "../../wording.js";
import type { ActionKind } from "./phrasing.js";

export interface EnglishRequest {
  kind: ActionKind;
  /** What the verb acts on. */
  object: string;
  /** What the object becomes, or where it goes. */
  result?: string;
}

const VALUE = `(?:"[^"]{1,80}"|'[^']{1,80}'|\`[^\`]{1,80}\`|“[^”]{1,80}”|[#$]?\\d[\\w.%]*(?: (?!in |on |for )[a-z]+)?|[\\w#.-]+)`;
const NAME = /^(?:"[^"]+"|'[^']+'|`[^`]+`|\S+)/;
const PLACE = "(?: (?:in|on|for|across|throughout) .*| everywhere)?$";

/** The forms that say what something becomes: the verb, the word that leads to the result, and the result. */
const FORMS: [kind: ActionKind, opening: RegExp, link: RegExp, result: RegExp][] = [
  ["rename", /^rename /i, / (?:to|as|into|->|=>|→) /i, new RegExp(`(${NAME.source})${PLACE}`)],
  ["replace", /^(?:replace|swap(?: out)?) /i, / (?:with|for) /i, new RegExp(`^((?:\\S+ ){0,3}?\\S+)${PLACE}`)],
  ["replace", /^(?:switch|migrate|move)(?: over)? from /i, / to /i, new RegExp(`^(\\S+)${PLACE}`)],
  ["upgrade", /^(?:bump|upgrade|downgrade|pin|update) /i, / to /i, new RegExp(`^(v?\\d+\\.[\\w.-]+)${PLACE}`)],
  ["upgrade", /^(?:upgrade|downgrade) /i, / to /i, /^(v?\d+|(?:the )?latest(?: version)?)$/],
  ["set", /^(?:set|change|increase|decrease|raise|lower|reduce|bump) /i, / to /i, new RegExp(`^(${VALUE})${PLACE}`)],
  ["move", /^move /i, / (?:to|into|under) /i, /^(\S*[/.]\S*)$/],
];

/** The verbs that say what kind of work it is, whatever follows. */
const VERBS: [kind: ActionKind, opening: RegExp][] = [
  [
    "test",
    /^(?:add|write|create) (?:[\w-]+ ){0,3}?(?:tests?|specs?|test cases?|coverage)(?: (?:for|of|covering|around) |$|(?= (?:that|to) ))/i,
  ],
  ["green", /^(?:make|get) (?:\S+ ){0,2}(?:tests?|specs?|suite|build|ci|lint(?:er)?) (?:to )?(?:pass|green)/i],
  [
    "green",
    /^fix (?:\S+ ){0,2}(?:failing|broken|red) (?:\w+ )?(?:tests?|specs?|build)\b|^run (?:the )?tests and fix /i,
  ],
  ["remove", /^(?:remove|delete|get rid of|take out|rip out) /i],
  ["add", /^(?:add|create|implement|introduce|scaffold|(?:build|make|write)(?: me| us)?(?= an? )) /i],
  ["fix", /^(?:fix|repair|debug) /i],
  ["speed", /^(?:speed up|accelerate) /i],
  ["restructure", /^(?:refactor|restructure|reorgani[sz]e|extract|split|deduplicate|inline) /i],
];

const COURTESY = /[ ,]{1,2}(?:please|pls|plz|thanks|thx|for me|for now|as well|too)$/i;
const PRONOUN = /^(?:it|this|that|them|these|those)\b/i;
/** With one of these, the object is a clause of its own, and a sentence of ours around it could be false. */
const NOT_A_NOUN_PHRASE =
  /[,;:] | (?:and|or|but|that|which|where|when|if|unless|so|except|instead|only|because|then) /i;

function withResult(line: string): EnglishRequest | undefined {
  for (const [kind, opening, link, shape] of FORMS) {
    const rest = opening.test(line) ? line.replace(opening, "") : "";
    const joint = link.exec(rest);
    if (!joint || PRONOUN.test(rest) || NOT_A_NOUN_PHRASE.test(rest)) continue;
    const after = rest.slice(joint.index + joint[0].length);
    const result = shape.exec(after)?.[1];
    // "in the toolbar" says which one is meant, so it goes with the object.
    const place = after.slice(result?.length).replace(/^ (?:everywhere|across .*|throughout .*)/, "");
    if (result) return { kind, object: rest.slice(0, joint.index).replace(/ from \S+(?: \S+)?$/, "") + place, result };
  }
  return undefined;
}

/** Takes an English request apart, when it has one of the common forms. The object is left empty when it is in doubt. */
export function takeApart(request: string): EnglishRequest | undefined {
  const line = oneLine(request).replace(COURTESY, "");
  const changed = withResult(line);
  if (changed) return changed;
  const [kind, opening] = VERBS.find(([, verb]) => verb.test(line)) ?? [];
  if (!kind || !opening) return undefined;
  const whole = line.replace(opening, "");
  // What is split or extracted ends where its source or its new place starts.
  const rest = kind === "restructure" ? whole.replace(/ (?:up )?(?:into|from|out of|to|as) .*/, "") : whole;
  const isPlain = !PRONOUN.test(rest) && !NOT_A_NOUN_PHRASE.test(` ${rest}`) && rest.split(" ").length <= 10;
  return { kind, object: isPlain && !rest.startsWith(" ") ? rest : "" };
}
