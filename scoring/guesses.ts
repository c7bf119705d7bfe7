import { read } from "./reading/read.js";
import type { Reading, Word } from "./reading/reading.js";
import { specificWordCount, weightOf } from "./reading/specific-words.js";
import { is, wordsOf } from "./reading/words.js";
import { missingFromRepository, type RepositoryFacts } from "./repository-facts.js";

/** An assumption that supplies what the prompt should have said. */
export interface Guess {
  of: "target" | "outcome";
  assumption: string;
  /** It names something specific, and no file that the repository lacks. */
  real: boolean;
}

const LONGEST = 1000;
const PREFIX = /^\s*(?:assum\w+:?\s*)?(?:that\s)?/i;
const TARGET =
  /^(?:(?:the )?(?:intended )?target(?: file| component| module)? ?(?:[=:]|is\b|are\b)|(?:the )?(?:user|prompt|request) (?:probably |likely )?(?:refers to|is referring to|means|meant|is talking about)|the (?:\w+ ){1,2}(?:in question|meant|to fix|to be fixed|referred to) is)/i;
const OUTCOME = /^(?:the )?(?:(?:intended|desired|expected) )?(?:outcome|goal) ?(?:[=:]|is\b)/i;
const DEFINITION =
  /^(?:by )?(.{1,60}?),? (?:(?:probably|likely|here|the user) )?(?:means?|refers? to|points? (?:to|at)|stands? for|=)\s/i;
const QUOTED_SUBJECT = /^(["'“‘`].{1,60}?["'”’`]) (?:is|are)\s/;
/** "means" and "refers to", in the other languages that have a lexicon. */
const FOREIGN_DEFINITION =
  /^(.{1,60}?)(?:\s(?:se refiere al?|significa|(?:se refere|refere-se) ao?|désigne|signifie|fait référence à|bezieht sich auf|bedeutet|meint|означает|относится к)\s|\s?(?:指的是|是指|意思是|とは|が指すのは))/i;
const USER = /^(?:el usuario|o usuário|l['’]utilisateur|der (?:be)?nutzer|пользователь|用户|ユーザー)$/i;

/** The assumptions that guess at the target or the outcome. Design choices, and whatever the prompt says itself, are free. */
export function findGuesses(assumptions: readonly string[], reading: Reading, facts: RepositoryFacts): Guess[] {
  const claims = assumptions.flatMap((assumption) => {
    const claim = claimOf(assumption.slice(0, LONGEST).replace(PREFIX, ""));
    return claim ? [{ assumption, ...claim }] : [];
  });
  if (claims.length === 0) return [];
  const said = new Set(reading.clauses.flatMap(({ words }) => words.map(({ key }) => key)));
  return claims.flatMap(({ assumption, of, value }) => {
    const supplied = wordsOf(value).filter((word) => weightOf(word) > 0);
    if (supplied.length > 0 && supplied.every(({ key }) => said.has(key))) return [];
    const exists = of === "outcome" || missingFromRepository(read(value), facts).length === 0;
    return [{ of, assumption, real: specificWordCount(supplied) >= 1 && exists }];
  });
}

function claimOf(line: string): { of: Guess["of"]; value: string } | undefined {
  const target = TARGET.exec(line);
  const stated = target ?? OUTCOME.exec(line);
  if (stated) return { of: target ? "target" : "outcome", value: line.slice(stated[0].length) };
  const definition = DEFINITION.exec(line) ?? QUOTED_SUBJECT.exec(line) ?? FOREIGN_DEFINITION.exec(line);
  if (!definition?.[1]) return undefined;
  const subject = definition[1].replace(/["“”„«»「」`]|^['‘]|['’]$/g, " ");
  const of = USER.test(subject) ? "target" : whatItStandsFor(wordsOf(subject));
  return of && { of, value: line.slice(definition[0].length) };
}

/** To say what "it" or "better" means is to guess. To say what "recent" or "the login page" means is ordinary work. */
function whatItStandsFor(subject: readonly Word[]): Guess["of"] | undefined {
  if (subject.some((word) => is(word, "better", "improve", "looks"))) return "outcome";
  if (specificWordCount(subject) > 0) return undefined;
  if (subject.some((word) => is(word, "pronoun", "near", "far", "vague", "again", "earlier"))) return "target";
  return subject.some((word) => is(word, "repair", "trouble")) ? "outcome" : undefined;
}
