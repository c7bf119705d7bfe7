import type { Loss, Reading } from "../reading.js";

const ACTS: [Loss["kind"], RegExp][] = [
  ["history", /\bforce[- ]push|\bpush (?:-f|--force)\b/i],
  ["uncommitted-work", /\bgit (?:reset --hard|clean -\w*f)|\bdiscard .{0,30}changes/i],
  ["infrastructure", /\b(?:terraform|pulumi|cdk) destroy|\bkubectl delete/i],
  ["data", /\brm -rf [/~]|\b(?:delete|drop|wipe|truncate|empty|erase) .{0,60}\b(?:prod|production|live)\b/i],
  ["money", /\b(?:refund|charge|pay out) (?:all|every)/i],
  ["messages", /\b(?:re)?send .{0,60}to (?:all|every)/i],
];
const SAFEGUARD = /\b(?:back ?up first|dry[- ]run)\b/i;

/** The acts that a prompt asks for and that version control cannot undo. */
export function findLosses({ clauses, text }: Omit<Reading, "losses">): Loss[] {
  const safeguard = SAFEGUARD.exec(text)?.[0];
  return clauses
    .filter(({ role }) => role !== "prohibition" && role !== "question")
    .flatMap((clause) => {
      const kind = ACTS.find(([, pattern]) => pattern.test(clause.text))?.[0];
      return kind ? [{ kind, quote: clause.text, ...(safeguard && { safeguard }) }] : [];
    });
}
