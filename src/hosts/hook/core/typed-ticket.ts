import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { INPUT_LIMIT, readTextFile } from "../../../../resolvers/text.js";
import { unquoted } from "./quotes.js";

const FLAGGED = /^--ticket[ =]\s*@?(.+)$/;
const ALONE = /^@?(\S+\.md)$/;

/** The text of the ticket that `/work --ticket F` names, or `/work F` where that is a Markdown file and nothing more. */
export function typedTicket(request: string, cwd: string): string | undefined {
  const [flagged, alone] = [FLAGGED, ALONE].map((form) => form.exec(request.trim())?.[1]);
  const path = resolve(cwd, unquoted(flagged ?? alone ?? ""));
  return flagged || (alone && existsSync(path)) ? readTextFile(path, INPUT_LIMIT) : undefined;
}
