import { dirname, join } from "node:path";
import * as z from "zod";
import { INPUT_LIMIT, readTextFile } from "../../resolvers/text.js";
import { homeFolder } from "../settings/locations.js";
import type { HistoryHost } from "./choices.js";
import type { SourceRecord } from "./input/records.js";

export function historyFile(host: HistoryHost, env: NodeJS.ProcessEnv): string {
  const configured = host === "claude" ? env.CLAUDE_CONFIG_DIR : env.CODEX_HOME;
  return join(configured || join(homeFolder(env), `.${host}`), "history.jsonl");
}

const paste = z.object({ content: z.string().optional(), contentHash: z.string().regex(/^\w+$/).optional() }).catch({});

const claudeEntry = z.object({
  display: z.string(),
  pastedContents: z.record(z.string(), paste).catch({}),
  timestamp: z.number().catch(0),
  project: z.string().catch(""),
  sessionId: z.string().optional().catch(undefined),
});

const codexEntry = z.object({ text: z.string(), session_id: z.string() });

interface Turn {
  text: string;
  conversation: string;
}

const PASTE_MARK = /\[Pasted text #(\d{1,6})(?: \+\d{1,9} lines?)?\]/g;
const HOST_COMMAND = /^\s*\/[\w:-]+(?:\s|$)/;
/** Older entries name no conversation; after a pause this long in a project, a new one is taken to begin. */
const PAUSE_MS = 30 * 60 * 1000;

/** A host's history entries as rows, each marked as the first of its conversation or a follow-up. */
export async function* historyRecords(
  host: HistoryHost,
  file: string,
  entries: AsyncIterable<SourceRecord>,
): AsyncGenerator<SourceRecord> {
  const toTurn = host === "claude" ? claudeTurns(dirname(file)) : codexTurn;
  const begun = new Set<string>();
  for await (const entry of entries) {
    const turn = "value" in entry ? toTurn(entry.value) : undefined;
    if (!turn) {
      yield "error" in entry ? entry : { line: entry.line, error: `the row is not an entry of ${host}'s history` };
      continue;
    }
    // A line that starts with "!" goes to the shell, never to the gate.
    if (!turn.text.trim() || turn.text.startsWith("!")) continue;
    const position = begun.has(turn.conversation) ? "follow-up" : "first";
    if (!HOST_COMMAND.test(turn.text)) begun.add(turn.conversation);
    if (turn.text.trim() === "/clear") begun.delete(turn.conversation);
    yield { line: entry.line, value: { id: entry.line, text: turn.text, position } };
  }
}

function codexTurn(value: unknown): Turn | undefined {
  const { data } = codexEntry.safeParse(value);
  return data && { text: data.text, conversation: data.session_id };
}

function claudeTurns(folder: string): (value: unknown) => Turn | undefined {
  const sittings = new Map<string, { began: number; last: number }>();
  return (value) => {
    const { data } = claudeEntry.safeParse(value);
    if (!data) return undefined;
    const { display, pastedContents, timestamp, project, sessionId } = data;
    const previous = sittings.get(project);
    const began = previous && timestamp - previous.last < PAUSE_MS ? previous.began : timestamp;
    sittings.set(project, { began, last: timestamp });
    const text = display.replace(PASTE_MARK, (mark, number: string) => pasted(pastedContents[number], folder) ?? mark);
    return { text, conversation: sessionId ?? `${project}@${began}` };
  };
}

/** Long pastes are kept in a cache, which the host prunes. */
function pasted(entry: z.output<typeof paste> | undefined, folder: string): string | undefined {
  if (!entry?.contentHash || entry.content !== undefined) return entry?.content;
  try {
    return readTextFile(join(folder, "paste-cache", `${entry.contentHash}.txt`), INPUT_LIMIT);
  } catch {
    return undefined;
  }
}
