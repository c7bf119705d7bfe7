import type { ClauseRole, Reading, Word } from "../reading/reading.js";
import { isWork } from "../reading/statements.js";
import { is } from "../reading/words.js";
import { type Evidence, quote, type Rating, rating } from "./evidence.js";

/** Is it known which stack, data or screen the work touches? */
export function stackData({
  reading,
  asked,
  gap,
  missingTarget,
  guessedTarget,
  guessedOutcome,
  stack,
}: Evidence): Rating {
  const looks = gap("loose-looks");
  if (looks) return rating(0, `${quote(looks)} is about looks and names no element; the ui directive set suits it`);
  const loss = gap("loss");
  if (loss) return rating(1, `${quote(loss)} puts something at risk with no safeguard`);
  const unknown = missingTarget ?? gap("missing-file", "no-outcome") ?? (guessedTarget ?? guessedOutcome)?.assumption;
  if (unknown) return rating(1, `what ${quote(unknown)} touches is unknown`);
  const onlyAsks = reading.kind === "question" && !reading.clauses.some(({ role }) => role === "symptom");
  if (onlyAsks) return rating(2, `${asked} touches no stack or data`);
  const surface = surfaceOf(reading) ?? stack;
  if (surface) return rating(2, `${quote(surface)} shows what is touched`);
  return rating(1, `${asked} names no file, data or technology`);
}

/** A name that comes up in passing says nothing about what the work touches. */
function surfaceOf({ clauses, pastes, losses }: Reading): string | undefined {
  const work = clauses.filter(isWork);
  if (work.length === 0) return pastes[0]?.text;
  const isSurface = (word: Word, role: ClauseRole): boolean =>
    (word.name !== undefined && word.name !== "url" && word.name !== "quotation") ||
    (role === "request" && is(word, "product", "deployment", "chore"));
  return work.flatMap(({ words, role }) => words.filter((word) => isSurface(word, role)))[0]?.text ?? losses[0]?.quote;
}
