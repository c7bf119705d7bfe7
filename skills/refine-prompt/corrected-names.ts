import { isPath } from "../../scoring/reading/name-kinds.js";
import { read } from "../../scoring/reading/read.js";
import { missingFromRepository } from "../../scoring/repository-facts.js";
import type { RepositoryLookup } from "./repository-lookup.js";

const MOST_CORRECTED = 5;

/** Only where the name stands whole: "totals.ts" is also the end of "src/subtotals.ts". */
function withNameReplaced(text: string, name: string, replacement: string): string {
  return text.replaceAll(name, (_, at: number) => {
    const startsInside = /[\w./\\-]/.test(text.charAt(at - 1));
    const endsInside = /^\w(?:[\w-]|\.\w)/.test(text.slice(at + name.length - 1, at + name.length + 2));
    return startsInside || endsInside ? name : replacement;
  });
}

/** An answer that names a real file takes the place of a missing one, so that the old name stops counting. */
export function withCorrectedNames(
  prompt: string,
  answers: string[],
  repository: RepositoryLookup,
): [string, ...string[]] {
  let texts = [prompt];
  for (const answer of answers) {
    const [before, reply] = [read(texts.join("\n\n")), read(answer)];
    const facts = repository.facts(before, reply);
    const unknown = missingFromRepository(reply, facts);
    const real = reply.mentions.filter(
      (mention) => isPath(mention.kind) && !mention.prohibited && !unknown.includes(mention),
    );
    for (const [index, { text }] of missingFromRepository(before, facts)
      .slice(0, Math.min(real.length, MOST_CORRECTED))
      .entries()) {
      texts = texts.map((earlier) => withNameReplaced(earlier, text, real[index]?.text ?? text));
    }
    texts.push(answer);
  }
  return texts as [string, ...string[]];
}
