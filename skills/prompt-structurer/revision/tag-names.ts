const NAMES: [RegExp, ...string[]][] = [
  [/\bout[- _]of[- _]scope\b/i, "out_of_scope"],
  [/\b(?:in[- _])?scope\b/i, "in_scope", "scope"],
  [/\banti[- _]?patterns?\b/i, "anti_patterns"],
  [/\b(?:success_)?criteri(?:a|on)\b/i, "success_criteria"],
  [/\bnew[- _]findings?(?:_rule)?\b/i, "new_finding_rule"],
  [/\bambiguity(?:_handling)?\b/i, "ambiguity_handling"],
  [/\b(?:autonomy_)?guardrails?\b|\bautonomy\b/i, "autonomy_guardrails"],
  [/\bgates?\b/i, "gate"],
  [/\bsteps?\b/i, "steps"],
  [/\bconstraints?\b/i, "constraints", "hard_rule"],
  [
    /\b(?:hard_)?rules?\b/i,
    "constraints",
    "hard_rule",
    "gate",
    "autonomy_guardrails",
    "ambiguity_handling",
    "new_finding_rule",
    "out_of_scope",
  ],
  [/\bphilosophy\b/i, "philosophy"],
  [/\bcontext\b/i, "context"],
  [/\bgoal\b/i, "goal"],
  [/\btask\b/i, "task"],
  [/\bphases?\b/i, "phases"],
];

/** The tags that a phrase such as "the success criteria" may mean, the likeliest first. */
export function namedTags(phrase: string): string[] {
  const [, ...tags] = NAMES.find(([pattern]) => pattern.test(phrase)) ?? [];
  return tags.filter((tag) => typeof tag === "string");
}
