import { quote, withoutEndMark } from "../../wording.js";
import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { namesIn } from "../source/key-words.js";
import { type PlacedPrompt, placedPrompt, withFunction } from "./placed.js";

const HANDS_OFF =
  /^(?:please )?(?:don['’]?t|do not|never) (?:touch|modify|change|edit) (?:anything (?:in|under) |(?:the |any )?(?:files (?:in|under) )?)(\S+)(?: folder| directory| file)?$/i;

/** The way in which this kind of rule is known to be broken, and the check for it. Most rules have none. */
function knownPath(clause: Clause, { cues, say }: PlacedPrompt): [text: string, criterion: string] | undefined {
  const rule = clause.rule ?? clause.text;
  const [path] = namesIn(HANDS_OFF.exec(withoutEndMark(rule))?.[1] ?? "", "file", "directory");
  if (path)
    return [
      `Changing ${path} through a formatter, a generator or a bulk replace.`,
      `The diff has no change to ${path}.`,
    ];
  if (!cues.has(rule, "readOnly") || cues.has(rule, "exception")) return undefined;
  const cited = quote(rule, rule.length);
  return [
    say(
      `Slipping in a fix that looks too small to count against ${cited}.`,
      `Trotz ${cited} eine Kleinigkeit beheben.`,
    ),
    say(`The diff shows no edit that goes against ${cited}.`, `Der Diff zeigt nichts, was gegen ${cited} verstößt.`),
  ];
}

export function synthesize(job: Job): Yield<"anti-pattern-synthesizer"> {
  // A revision does not start anti-patterns in a contract that has none.
  if (job.revision?.is_full === false) return { anti_patterns: [] };
  const prompt = placedPrompt(job);
  const { clauses, sentences, cues, say } = prompt;
  const rules = sentences.filter(
    (clause) => (clause.function === "rule" || clause.rule) && !clause.phase && !clause.topic,
  );
  const anti_patterns = rules.flatMap((clause) => {
    const [text, criterion = ""] = knownPath(clause, prompt) ?? [];
    return text ? { text, criterion, from: [clause.id] } : [];
  });
  const wish = withFunction(sentences, "task", "step", "gate").find(({ text }) => cues.has(text, "testsPass"));
  if (wish && !job.revision && !clauses.some(({ text }) => cues.has(text, "changesTests")))
    anti_patterns.push({
      text: say(
        "Skipping, deleting or loosening a test to get it to pass.",
        "Einen Test überspringen, löschen oder lockern, damit er besteht.",
      ),
      criterion: say(
        "The diff skips, deletes and loosens no test.",
        "Der Diff überspringt, löscht und lockert keinen Test.",
      ),
      from: [wish.id],
    });
  return { anti_patterns };
}
