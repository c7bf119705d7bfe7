import { isRecord } from "./document.js";
import { InputError } from "./input-error.js";
import { type Block, readMarkdown } from "./markdown.js";
import { requireText } from "./prompt.js";
import { criteriaIn, REPORTER } from "./ticket/criteria.js";
import { type Fields, fromText, SHAPE, WHAT } from "./ticket/fields.js";

export { fromObject } from "./ticket/fields.js";

interface Ticket {
  id: string | null;
  title: string;
  /** In Markdown, without comments, a form's boxes for the reporter, or its empty fields. */
  body: string;
  /** Word for word. Empty when the ticket states none. */
  criteria: string[];
  /** The headings of the task lists and requirements that were not taken for criteria. */
  passedOver: string[];
  /** Its title, and what it says is expected. */
  gist: string;
}

interface ResolvedTicket {
  kind: "ticket";
  data: {
    /** The ticket as it was given. */
    raw: string;
    /** Its title, description and criteria, as one text. */
    prompt: string;
    bypass: false;
    id: string | null;
    title: string;
    body: string;
    gist: string;
    acceptance_criteria: string[];
    passed_over: string[];
  };
}

const MOST_CRITERIA = 100;

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, " ").trim();
}

function isFormNoise({ kind, text, children }: Block, heading: string): boolean {
  if (kind === "html") return text.trimStart().startsWith("<!--") && text.indexOf("-->") === text.trimEnd().length - 3;
  if (kind !== "list") return text === "_No response_";
  const asked = children.filter((item) => item.checked !== undefined && REPORTER.test(item.children[0]?.text ?? ""));
  return asked.length >= (/checklist/i.test(heading) ? 1 : children.length);
}

/** A heading goes with its text, when all of that goes. */
function withoutFormNoise(body: string): string {
  const blocks = readMarkdown(body);
  let heading = "";
  const noise = blocks.map((block) => {
    if (block.level) heading = block.text;
    return isFormNoise(block, heading);
  });
  const isEmptied = ({ level }: Block, at: number): boolean =>
    level !== undefined && noise[at + 1] === true && (blocks[at + 2] ? (blocks[at + 2]?.level ?? 7) <= level : true);
  const kept = blocks.map((block, at) =>
    noise[at] || isEmptied(block, at) ? "" : body.slice(block.start, blocks[at + 1]?.start),
  );
  return kept.join("").trim();
}

export function ticketOf(fields: Fields): Ticket {
  const title = oneLine(fields.title);
  if (!title) throw new InputError("wrong-shape", `${WHAT} has no title; it must be ${SHAPE}`);
  const found = criteriaIn(fields.body, fields.criteria.length > 0);
  const criteria = [...new Set([...fields.criteria.map(oneLine), ...found.criteria])].filter(Boolean);
  if (criteria.length > MOST_CRITERIA) {
    const count = `${criteria.length} criteria, over the limit of ${MOST_CRITERIA}`;
    throw new InputError("too-large", `${WHAT} has ${count}; split it`);
  }
  const gist = [title, ...found.expected.slice(0, 3)].join("\n\n## Expected\n\n");
  return { id: fields.id, title, body: withoutFormNoise(fields.body), criteria, passedOver: found.passedOver, gist };
}

/** Reads a ticket from JSON, YAML or Markdown, or from what GitHub, Jira or Linear give. */
export function readTicket(text: string): Ticket {
  return ticketOf(fromText(requireText(text, WHAT)));
}

/** All that a ticket asks for, as one text. */
export function promptOf({ title, body, criteria }: Ticket): string {
  const bare = (text: string): string => text.replace(/[^\p{L}\d]+/gu, "");
  const described = bare(body);
  return [title, body, ...criteria.filter((text) => !described.includes(bare(text)))].filter(Boolean).join("\n\n");
}

/** A run's input, from a ticket as an object or as text. */
export function resolveTicket(input: unknown): ResolvedTicket {
  const raw = requireText(isRecord(input) ? JSON.stringify(input, null, 2) : input, WHAT);
  const ticket = readTicket(raw);
  const { id, title, body, gist, criteria, passedOver } = ticket;
  const fields = { id, title, body, gist, acceptance_criteria: criteria, passed_over: passedOver };
  return { kind: "ticket", data: { raw, prompt: promptOf(ticket), bypass: false, ...fields } };
}
