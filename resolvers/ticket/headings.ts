/**
 * What a heading says of the text under it. `criteria` always count. `requirements` count in a ticket that has none,
 * and `tasks` in one that has neither. `aside` is never a criterion, wherever it stands.
 */
export type Topic = "criteria" | "requirements" | "tasks" | "aside";

const TOPICS: [Topic, RegExp][] = [
  [
    "aside",
    /^(?:out of scope|not in scope|non.?goals?|(?:\w+ )?notes?$|references?$|related(?: \w+)?$|links$|dependencies$|(?:additional )?(?:context|info(?:rmation)?)$|background$|(?:open )?questions$|(?:steps|how) to repro|to reproduce|repro|actual|current behav|environment$|screenshots?$|estimat|priority$|labels$|(?:technical|implementation) (?:details|approach|plan|hints)|(?:\w+ ){0,2}(?:review|pr|pull request|submission).*checklist|definition of ready|code of conduct)/,
  ],
  [
    "criteria",
    /^(?:\S+ ){0,2}(?:acceptance|(?:success|exit|completion|done|verification|pass) (?:criteri|conditions))|^(?:acs?|a\/c|dod|criteria|done|done means|scenarios?)$|^definition of (?:done|success)|^(?:\S+ ){0,3}(?:done|complete) when|^what done looks like|^(?:conditions|criteria) (?:of|for) (?:satisfaction|acceptance|completion|success)|akzeptanzkriterien|abnahmekriterien|crit[eé]rios? de (?:aceptaci|aceit)|critères d.accept|criteri di accett|acceptatiecriteria|kryteria akcept|критерии (?:при[её]мки|готовности)|验收(?:标准|条件)|驗收|受け?入れ?(?:条件|基準)|完了条件|成功基準|(?:완료|인수|수용) ?(?:조건|기준)/,
  ],
  [
    "requirements",
    /^(?:(?:(?:non.)?functional |key )?requirements|(?:(?:what is )?the )?(?:expected|desired)(?: behaviou?r| results?| outcomes?)?)$/,
  ],
  [
    "tasks",
    /^(?:(?:sub.?)?tasks?|task list|implementation (?:tasks|checklist)|to.?dos?|deliverables|goals?|scope|action items|work items)$/,
  ],
];

/** Numbers, emoji, emphasis and whatever follows in brackets or after a colon say nothing of the topic. */
export function topicOf(heading: string): Topic | undefined {
  const words = heading
    .slice(0, 200)
    .toLowerCase()
    .replace(/:\w+:|[*_`]/g, "")
    .replace(/^[^\p{L}]+/u, "")
    .replace(/(?:[(:：（]| [-–—] ).*/s, "")
    .replace(/[^\p{L}]+$/u, "");
  return TOPICS.find(([, pattern]) => pattern.test(words))?.[0];
}

const BOLD = /^[^\p{L}\d*_\s-]{0,4} ?(\*\*|__)([^*_]{1,80})\1:?$/u;

/** A line that does a heading's work: all bold, a few words and a colon, or the bare name of a section. */
export function isLabel(line: string): boolean {
  if (line.length > 90 || /^(?:\s|[-*+] |\d+[.)] |[#>|<])/.test(line)) return false;
  if (BOLD.test(line)) return !/[.!]\W*$/.test(line) && !/^\W*(?:given|when|then|and)\b/i.test(line);
  const words = line.split(" ").length;
  if (/[:：][*_]*$/.test(line)) return words <= 4 || topicOf(line) !== undefined;
  return words <= 3 && !/[:：.]/.test(line) && topicOf(line) !== undefined;
}
