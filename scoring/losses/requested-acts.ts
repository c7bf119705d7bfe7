import { COMMANDS } from "../lexicons/loss-tags.js";
import type { Loss } from "../reading/reading.js";
import { hasWords } from "../text/letters.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { intentOf } from "./intent.js";
import type { Sentence } from "./marked-sentences.js";
import { clauseAround, type Mark, tagsOf, within } from "./marks.js";
import { actsAtStake, stakeOf } from "./stakes.js";
import { type Target, targetOf } from "./target.js";

/** An act that the agent is told to carry out, and that would lose something. */
interface RequestedAct {
  kind: Loss["kind"];
  target: Target;
}

/** What the rest of the prompt says about how a sentence is meant. */
interface Context {
  previous: Sentence | undefined;
  /** Something is to be run on production, so what the prompt describes or pastes will happen there. */
  runsLive: boolean;
  /** Its paragraph, or the one that its list belongs to, tells what software is to do. */
  afterDescription: boolean;
  inQuotedList: boolean;
}

export function* requestedActsIn(sentences: Sentence[]): Generator<RequestedAct> {
  const prose = sentences.filter(({ paste }) => !paste);
  const runsLive = prose.some((sentence) => anyTagged(sentence.marks, "live") && asksToRun(sentence));
  const runsPastes = prose.length === 0 || (prose.length < sentences.length && prose.some(asksToRun));
  const context: Context = { previous: undefined, runsLive, afterDescription: false, inQuotedList: false };
  for (const sentence of sentences) {
    const { marks, paste, opens } = sentence;
    const { previous } = context;
    const endsList = opens === "line" && previous?.opens === "item";
    if (!paste && (previous?.paste || endsList)) context.inQuotedList = false;
    if (opens === "line") context.afterDescription = false;
    if (!paste || (paste === "code" && runsPastes)) yield* requestedActsOf(sentence, context);
    if (!paste) {
      context.afterDescription ||= anyTagged(marks, "describing");
      context.inQuotedList = introducesQuotedList(sentence) ?? context.inQuotedList;
    }
    context.previous = sentence;
  }
}

function* requestedActsOf(sentence: Sentence, context: Context): Generator<RequestedAct> {
  const { marks, paste } = sentence;
  const { previous, runsLive } = context;
  const nearby = tagsOf([...marks, ...(previous?.marks ?? [])]);
  if (runsLive) nearby.add("live");
  const acts = actsAtStake(nearby);
  for (const act of marks.filter((mark) => isTagged(mark, ...acts) && (!paste || isTagged(mark, ...COMMANDS)))) {
    const intent = intentOf(sentence, act);
    if (intent === "mentioned" || (intent === "described" && !runsLive && !runsWhatItDescribes(sentence, act)))
      continue;
    const target = targetOf(sentence, act, previous);
    target.isLive ||= runsLive && !target.scratch && (paste !== undefined || intent === "described");
    const isTurn = turnsToAgent(sentence, act);
    if (context.inQuotedList && !isTurn && (!target.isLive || isTagged(act, ...COMMANDS))) continue;
    const [start, end] = clauseAround(marks, act);
    const followsDescription = context.afterDescription || anyTagged(within(marks, 0, start), "describing");
    const isConditional = within(marks, start, end).some(
      (mark) => isTagged(mark, "describing") && !isTagged(mark, "relative"),
    );
    const inDescription = intent === "asked" && (isConditional || (followsDescription && !isTurn));
    const kind = stakeOf(act, target, nearby, inDescription);
    if (kind) yield { kind, target };
  }
}

/** "Block these commands:" and "Steps to reproduce" introduce lines that are no orders; "Do this:" does not. */
function introducesQuotedList(sentence: Sentence): boolean | undefined {
  const { text, marks } = sentence;
  if (anyTagged(marks, "steps") && !anyTagged(marks, "negation")) return true;
  if (!/[:：]\s*$/.test(text)) return undefined;
  return anyTagged(marks, "write", "report", "asking", "negation", "describing") && !asksToRun(sentence);
}

/** "Run the script that deletes …", "write a script that deletes … and run it". */
function runsWhatItDescribes(sentence: Sentence, act: Mark): boolean {
  const { marks } = sentence;
  const isItsRun = (mark: Mark, index: number): boolean =>
    isTagged(mark, "run") &&
    (mark.start < act.start
      ? !anyTagged(within(marks, mark.end, act.start), "joint", "and")
      : isTagged(marks[index + 1], "pronoun"));
  return (
    !anyTagged(marks, "scratch") &&
    marks.some((mark, index) => isItsRun(mark, index) && intentOf(sentence, mark) === "asked")
  );
}

function asksToRun(sentence: Sentence): boolean {
  return sentence.marks.some((mark) => isTagged(mark, "run") && intentOf(sentence, mark) === "asked");
}

/** "Then …", "also …" and "please …" leave a description and address the agent again. */
function turnsToAgent({ text, marks }: Sentence, act: Mark): boolean {
  const lead = within(marks, 0, act.start).findLast((mark) => isTagged(mark, "joint", "request", "describing"));
  return lead !== undefined && !isTagged(lead, "describing") && hasWords(text, lead.start, lead.end);
}
