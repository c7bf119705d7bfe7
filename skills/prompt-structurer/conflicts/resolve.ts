import { comparable, quote, withoutEndMark } from "../../wording.js";
import { isFromSuite } from "../contract.js";
import type { Question } from "../question.js";

import type { Side } from "./claims.js";
import { type Conflict, conflictKey } from "./find-conflict.js";

export function conflictQuestion(conflict: Conflict): Question {
  const [a, b] = conflict;
  const named = (side: Side): string => `${isFromSuite(side.clause) ? "the suite's " : ""}${quote(side.quote)}`;
  const keep = (kept: Side, dropped: Side): Question["options"][number] => ({
    label: `Keep ${named(kept)}`,
    decision: { type: "drop", clause: dropped.clause.id, quote: dropped.quote, kept: kept.quote },
  });
  const settles = conflictKey(conflict);
  return {
    status: "FAIL",
    code: conflict.some(({ clause }) => isFromSuite(clause)) ? "suite-conflict" : "contradiction",
    question: `Which holds: ${named(a)} or ${named(b)}?`,
    options: [
      keep(a, b),
      keep(b, a),
      { label: "Keep both as written (or type when each applies)", decision: { type: "allow", settles } },
    ],
    typed: "add",
    settles,
  };
}

/** The text without one of its statements, and without the "and" or "but" that tied it in. */
export function withoutStatement(text: string, statement: string): string {
  const words = withoutEndMark(statement);
  const at = text.toLowerCase().lastIndexOf(words.toLowerCase());
  if (at < 0) return text;
  const lines = text.split("\n");
  const others = lines.filter((line) => comparable(line.replace(/^\S+ /, "")) !== comparable(words));
  if (others.length < lines.length) return others.join("\n");
  const before = withoutEndMark(
    text
      .slice(0, at)
      .trimEnd()
      .replace(/(?:\b(?:and|but|then|und|aber)|[—–-])$/i, ""),
  );
  const after = text.slice(at + words.length);
  return before ? before + after : after.replace(/^[\s.,;!]+(?:(?:and|but|und|aber) )?/i, "");
}
