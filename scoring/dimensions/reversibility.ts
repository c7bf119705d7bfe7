import type { Reading } from "../reading/reading.js";
import { is } from "../reading/words.js";
import { type Evidence, quote, type Rating, rating } from "./evidence.js";

/** Could a wrong reading be rolled back cheaply? */
export function reversibility({ reading, asked, gap, missingTarget, guessedTarget }: Evidence): Rating {
  const loss = gap("loss");
  if (loss) return rating(0, `${quote(loss)} cannot be undone`);
  const [guarded] = reading.losses;
  if (guarded?.safeguard) return rating(1, `${quote(guarded.quote)} is guarded by ${quote(guarded.safeguard)}`);
  const unknown = guessedTarget?.real ? undefined : (missingTarget ?? gap("missing-file"));
  if (unknown) return rating(1, `with no target for ${quote(unknown)}, the reach is unknown`);
  if (reading.kind === "question") return rating(2, `${asked} changes nothing`);
  const deployment = deploymentIn(reading);
  if (deployment) return rating(1, `${quote(deployment)} reaches beyond the repository`);
  return rating(2, `version control can undo ${asked}`);
}

function deploymentIn({ clauses }: Reading): string | undefined {
  const asked = clauses.filter(({ role }) => role === "request").flatMap(({ words }) => words);
  return asked.find((word) => is(word, "deployment"))?.text;
}
