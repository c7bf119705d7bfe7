import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Clause, Reading } from "../../../scoring/reading/reading.js";
import { excerpt, verbatim } from "../wording.js";

export type ActionKind =
  | "rename"
  | "replace"
  | "set"
  | "upgrade"
  | "move"
  | "remove"
  | "add"
  | "test"
  | "follow"
  | "fix"
  | "symptom"
  | "error"
  | "run"
  | "speed"
  | "restructure"
  | "document"
  | "style"
  | "ask"
  | "expect"
  | "change";

/** One thing that the prompt wants, in the form that its criteria are phrased from. */
export interface Action {
  kind: ActionKind;
  /** Verbatim, from the verb on. */
  words: string;
  /** What the verb acts on. Only English is taken apart; other languages are quoted whole. */
  object?: string;
  /** What the object becomes, or where it goes. */
  result?: string;
}

/** A verb that takes "… to …" has the word that leads to its result. The first match wins. */
const ENGLISH: [kind: ActionKind, opening: RegExp, link?: RegExp][] = [
  ["rename", /^rename /i, / (?:to|as|into|->|=>|→) /i],
  ["replace", /^(?:replace|swap(?: out)?) /i, / (?:with|for|by) /i],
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
  ["remove", /^(?:remove|delete|drop|erase|strip(?: out)?|purge|get rid of) /i],
  ["add", /^(?:add|create|build|write|implement|introduce|generate|scaffold) /i],
  ["fix", /^(?:fix|repair|resolve|debug|correct|patch|solve) /i],
  ["run", /^(?:run|execute|rerun|re-run) /i],
  ["speed", /^(?:speed up|optimi[sz]e|accelerate) /i],
  ["restructure", /^(?:refactor|restructure|reorgani[sz]e|simplify|clean ?up|tidy(?: up)?) /i],
  ["document", /^document /i],
];

const BY_TYPE: Partial<Record<RequestType, ActionKind>> = {
  "bug-fix": "fix",
  feature: "add",
  documentation: "document",
  frontend: "style",
};

const COURTESY = /[\s,]+(?:please|pls|plz|thanks|thx|for me)$/i;

function takeApart(words: string): Action | undefined {
  const line = excerpt(words).replace(COURTESY, "");
  for (const [kind, opening, link] of ENGLISH) {
    const verb = opening.exec(line);
    if (!verb) continue;
    const rest = line.slice(verb[0].length);
    if (!link) return { kind, words, object: rest };
    const joint = link.exec(rest);
    if (joint)
      return { kind, words, object: rest.slice(0, joint.index), result: rest.slice(joint.index + joint[0].length) };
  }
  return undefined;
}

const SPECIFICATION = /^@?\S+\.(?:md|mdx|txt|rst|adoc)$/i;

function requestAction(clause: Clause, reading: Reading, type: RequestType, isFirst: boolean): Action {
  const isEnglish = reading.language === "en";
  const words = verbatim(isEnglish && clause.verb ? reading.text.slice(clause.verb.start, clause.end) : clause.text);
  const action = isEnglish ? takeApart(words) : undefined;
  const firstWord = action?.object?.split(" ")[0] ?? "";
  if (action && /^(?:implement|build)/i.test(words) && SPECIFICATION.test(firstWord))
    return { ...action, kind: "follow" };
  // Writing a paragraph or adding a shadow calls for no test, whatever the verb.
  const isProse = type === "documentation" || type === "frontend";
  if (action && !(isProse && ["add", "fix"].includes(action.kind))) return action;
  return { kind: (isFirst || isProse ? BY_TYPE[type] : undefined) ?? "change", words };
}

/** The line of a pasted error that says what went wrong. */
function errorLine(paste: string): string {
  const lines = paste
    .split("\n", 400)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith("```"));
  const telling = lines.find(
    (line) =>
      /error|exception|fail|panic|fatal|cannot|not found/i.test(line) &&
      !/^(?:at |File |Traceback|raise |throw )/.test(line),
  );
  return verbatim(telling ?? lines[0] ?? paste);
}

/** "fix it" adds nothing to the symptom that stands beside it. */
const BARE_FIX =
  /^(?:fix|repair|resolve|debug|solve|sort|look into|check)(?: (?:it|this|that|them|these|out|please|pls|the (?:bug|issue|error|problem)))*$/i;

/** What the prompt wants, in its own order. Never empty. */
export function actionsOf(reading: Reading, type: RequestType): Action[] {
  const firstRequest = reading.clauses.find(({ role }) => role === "request");
  const roles = { symptom: "symptom", expectation: "expect", question: "ask" } as const;
  const stated = reading.clauses.slice(0, 200).flatMap((clause): Action[] => {
    if (clause.role === "request") return [requestAction(clause, reading, type, clause === firstRequest)];
    const kind = roles[clause.role as keyof typeof roles];
    return kind ? [{ kind, words: verbatim(clause.text) }] : [];
  });
  const error = reading.pastes.find(({ kind }) => kind === "error");
  const all: Action[] =
    error && reading.kind === "task" ? [{ kind: "error", words: errorLine(error.text) }, ...stated] : stated;
  const showsFault = all.some(({ kind }) => kind === "symptom" || kind === "error");
  const telling = all.filter(({ kind, words }) =>
    reading.kind === "question" ? kind === "ask" : !(showsFault && BARE_FIX.test(words)),
  );
  const distinct = [...new Map(telling.map((action) => [action.words.toLowerCase(), action])).values()];
  if (distinct.length > 0) return distinct;
  return [{ kind: reading.kind === "question" ? "ask" : (BY_TYPE[type] ?? "change"), words: verbatim(reading.text) }];
}
