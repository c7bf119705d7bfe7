import type { Clause, ClauseRole, Mention, Reading } from "./reading.js";

const CLAUSE = /(?:[^.!?;\n]|[.!?](?=\S))+[.!?]?/g;
const NAME = /[\w@.-]{1,80}(?:\/[\w.-]{1,80}){0,12}\.[a-z]{1,5}\b/g;

/** Reads a prompt into clauses, names and signals. */
export function read(text: string): Reading {
  const clauses = [...text.matchAll(CLAUSE)].flatMap((match): Clause[] => {
    const words = match[0].trim();
    const start = match.index + match[0].indexOf(words);
    if (!words) return [];
    const role = roleOf(words);
    const verb = words.split(/\s/, 1)[0] ?? "";
    const span = { text: words, start, end: start + words.length };
    return [
      role === "request" ? { ...span, role, verb: { text: verb, start, end: start + verb.length } } : { ...span, role },
    ];
  });
  const mentions = [...text.matchAll(NAME)].map(({ 0: name, index: start }): Mention => {
    const flags = { created: false, prohibited: false, pasted: false };
    return { kind: "file", text: name, start, end: start + name.length, ...flags };
  });
  const has = (role: ClauseRole): boolean => clauses.some((clause) => clause.role === role);
  const kind = has("request") || has("symptom") ? "task" : has("question") ? "question" : "chat";
  return { text, language: "en", clauses, mentions, pastes: [], losses: [], kind };
}

function roleOf(clause: string): ClauseRole {
  if (/^(ok|yes|no|thanks|hi|hello|continue)\W*$/i.test(clause)) return "chat";
  if (/^(don't|do not|never|keep)\b/i.test(clause)) return "prohibition";
  if (/^(what|why|how|where|which|explain)\b/i.test(clause)) return "question";
  if (/\bshould\b/i.test(clause)) return "expectation";
  return /^(the|my|it)\b/i.test(clause) ? "symptom" : "request";
}
