import { ACTS, COMMANDS } from "../../lexicons/losses/lexicon.js";
import type { Loss, Reading } from "../reading.js";
import { intentOf, opensClause } from "./intent.js";
import { any, has, hasWords, type Mark, type Range, within } from "./marks.js";
import { safeguardsIn } from "./safeguards.js";
import { fold, type Sentence, sentencesOf } from "./sentences.js";
import { stakeOf } from "./stakes.js";
import { type Target, targetOf } from "./target.js";
import { vocabularyFor } from "./vocabulary.js";

interface Finding {
  kind: Loss["kind"];
  target: Target;
}

/** The acts that a prompt asks for and that version control cannot undo. */
export function findLosses({ text, language, pastes }: Omit<Reading, "losses">): Loss[] {
  const folded = fold(text);
  if (vocabularyFor(folded, language).acts(folded).length === 0) return [];
  const sentences = sentencesOf(folded, pastes, (sentence) => vocabularyFor(sentence, language));
  const safeguardOf = safeguardsIn(sentences);
  const words = (range: Range): string =>
    text
      .slice(...range)
      .replace(/^[\s`*-]+\s|[\s.!?。！？]+$/g, "")
      .trim();
  const losses = new Map<string, Loss>();
  for (const { kind, target } of findings(sentences)) {
    const quote = words(target.span);
    const safeguard = safeguardOf(kind, target);
    if (!losses.has(quote)) losses.set(quote, { kind, quote, ...(safeguard && { safeguard: words(safeguard) }) });
  }
  return [...losses.values()];
}

function* findings(sentences: Sentence[]): Generator<Finding> {
  const prose = sentences.filter(({ paste }) => !paste);
  const runs = prose.filter(asksToRun);
  const runsLive = runs.some(({ marks }) => any(marks, "live"));
  const runsPastes = prose.length === 0 || runs.length > 0;
  let inDescription = false;
  let inQuotedList = false;
  for (const [index, sentence] of sentences.entries()) {
    const { marks, paste, text } = sentence;
    if (any(marks, "steps")) return;
    if (paste && !(paste === "code" && runsPastes)) continue;
    for (const act of marks) {
      inDescription ||= has(act, "describing");
      if (!has(act, ...COMMANDS) && (paste || !has(act, ...ACTS))) continue;
      const intent = intentOf(sentence, act);
      if (intent === "mentioned" || (intent === "described" && !runsLive)) continue;
      const isTurn = turnsToAgent(sentence, act);
      const target = targetOf(sentence, act, sentences[index - 1]);
      target.isLive ||= runsLive && !target.scratch && (paste !== undefined || intent === "described");
      const kind = stakeOf(act, target, inDescription && !isTurn);
      if (kind && (!inQuotedList || isTurn || runsLive)) yield { kind, target };
    }
    // "Block these commands:" and "the log says:" introduce lines that are no orders.
    if (!paste && /[:：]\s*$/.test(text))
      inQuotedList = any(marks, "write", "report", "asking", "negation") && !asksToRun(sentence);
  }
}

function asksToRun(sentence: Sentence): boolean {
  const { marks, lexicon } = sentence;
  return marks.some((mark) => {
    const isInForm =
      lexicon.verb === "first" ? opensClause(sentence, mark) : !has(within(marks, mark.end)[0], "negation", "report");
    return has(mark, "run") && isInForm && !has(within(marks, 0, mark.start).at(-1), "negation", "asking");
  });
}

/** "Then …", "also …" and "please …" leave a description and address the agent again. */
function turnsToAgent({ text, marks }: Sentence, act: Mark): boolean {
  const lead = within(marks, 0, act.start).findLast((mark) => has(mark, "joint", "request", "describing"));
  return lead !== undefined && !has(lead, "describing") && hasWords(text, lead.start, lead.end);
}
