import { kindOfName, type NameKind } from "./name-kinds.js";
import type { Span } from "./reading.js";

/** Something that the text names. The span takes in any quotes around it; `inner` leaves them out. */
export interface Name extends Span {
  kind: NameKind;
  inner: Span;
}

const QUOTED =
  /`[^`\n]{1,300}`|"[^"\n]{1,300}"|“[^“”\n]{1,300}”|„[^„“\n]{1,300}“|«[^«»\n]{1,300}»|「[^「」\n]{1,300}」|‘[^‘’\n]{1,300}’|(?<![\w\u00c0-\u04ff])'[^'\n]{1,120}'(?!\w)/;
const URL = /@?\b(?:https?|wss?|ftp):\/\/[!#-&(-;=?-_a-~]+/;
const PROGRAMS =
  "git|gh|npm|npx|pnpm|yarn|bun|deno|pip3?|poetry|uv|cargo|docker|kubectl|helm|terraform|composer|dotnet|mvn|gradle|brew|flutter";
const SUBCOMMANDS =
  "add|apply|audit|build|check|checkout|ci|clippy|clone|commit|compose (?:up|down|build)|destroy|dev|diff|fetch|fmt|init|install|lint|log|logs|merge|plan|ps|publish|pull|push|rebase|reset|run [\\w:-]+|start|stash|status|test|update|upgrade";
const COMMAND = new RegExp(
  `\\b(?:(?:${PROGRAMS}) (?:${SUBCOMMANDS})(?![\\w-])|(?:ls|rm|du|df|ps|cp|mv|grep|curl|tar|chmod|pytest|tsc|node)(?= -))(?: --?[a-zA-Z][\\w=-]*){0,12}`,
);
const PICTURE = /\[Image #\d{1,3}\]/;
const TAG = /<\/?[A-Za-z][\w.-]{0,60}(?: ?\/)?>/;
/** A run of the characters that paths and identifiers are made of. Chinese or Japanese counts only inside a path. */
const CHUNK =
  /[\u0300-\u036f\w@~$./\\:*[\]\u00c0-\u024f\u0400-\u04ff-]+(?:(?<=[/\\])[\u3040-\u9fff]{1,20}[./\\][\w./\\-]+)?(?:\([\w, ]{0,40}\))?/;
const CANDIDATE = new RegExp(
  `(${QUOTED.source})|(${URL.source})|(${COMMAND.source})|(${PICTURE.source})|${TAG.source}|${CHUNK.source}`,
  "g",
);

const ORDINARY_WORD =
  /^(?![A-Z]?[a-z]+file|[Rr]eadme|[Cc]hangelog|localhost)[A-Za-z\u00c0-\u04ff][a-z\u00c0-\u04ff]*[.:]?$/;
const LONGEST_NAME = 300;
const COMMAND_LINE = /^[a-z.][\w./-]* [^=]/;
/** A host's "@", Markdown, a list's dash or a label, run into the name. */
const OPENING = /^(?:@|\*\*(?![/.])|\[(?![^/]*\][/.])|-(?=\w+[./])|(?!localhost)[A-Za-z]{2,}:(?=[\w.]+\/))/;
/** A place within a file: ":12:3", "::test_total". */
const POSITION = /:\d[\d:-]*$|(?<=\.\w{1,4})::[\w:]+$/;

/** The names in `text`, which stands at `offset` in the prompt. */
export function findNames(text: string, offset: number): Name[] {
  const names: Name[] = [];
  for (let found = CANDIDATE.exec(text); found; found = CANDIDATE.exec(text)) {
    const { 0: match, 1: quoted, 2: url, 3: command, 4: picture, index } = found;
    if (ORDINARY_WORD.test(match)) continue;
    const start = offset + index;
    const known = url ? "url" : command ? "command" : picture ? "picture" : undefined;
    const name = quoted ? quotedName(match, start) : bareName(match, start, known);
    if (name) names.push(name);
  }
  return names;
}

/** Whether a word is written like a file, a folder or a glob. */
export function namesPath(word: string): boolean {
  return /[/*]|\.[a-z]\w{0,9}$|^(?:Makefile|Dockerfile|LICENSE|README|CHANGELOG)$/.test(word) && /^[!-~]+$/.test(word);
}

/** The paths and globs in a text that is known to speak of files, where "config/locales" cannot be an "and/or". */
export function findPaths(text: string): Span[] {
  return [...text.matchAll(new RegExp(CHUNK.source, "g"))].flatMap(({ 0: chunk, index }) => {
    const written = withoutPunctuation(chunk, ".:");
    const path = written.replaceAll("\\", "/").replace(/^\*\*(\w.*[^/])\*\*$/, "$1");
    return namesPath(path) ? [{ ...spanOf(written, index), text: path }] : [];
  });
}

function quotedName(text: string, start: number): Name {
  const content = spanOf(text.slice(1, -1), start + 1);
  const isWord = !/\s/.test(content.text);
  const named = isWord
    ? bareName(content.text, content.start, content.text.includes("://") ? "url" : undefined)
    : undefined;
  const inBackticks = COMMAND_LINE.test(content.text) ? "command" : "symbol";
  const kind = named?.kind ?? (text.startsWith("`") ? inBackticks : "quotation");
  return { ...spanOf(text, start), kind, inner: named?.inner ?? content };
}

function bareName(chunk: string, start: number, known?: NameKind): Name | undefined {
  if (chunk.length > LONGEST_NAME && !known) return undefined;
  const closing = known === "url" ? ".,:;!?)]" : /\[[^/]*\]\W*$/.test(chunk.slice(1)) ? ".:*" : ".:*]";
  const text = known === "picture" ? chunk : withoutPunctuation(chunk, closing);
  const skipped = (known ? /^@/ : OPENING).exec(text)?.[0].length ?? 0;
  const body = known ? text.slice(skipped) : text.slice(skipped).replace(POSITION, "");
  const kind = known ?? kindOfName(body) ?? (/^@\w/.test(text) ? "symbol" : undefined);
  return kind && { ...spanOf(text, start), kind, inner: spanOf(body, start + skipped) };
}

function withoutPunctuation(text: string, marks: string): string {
  let end = text.length;
  while (end > 0 && marks.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function spanOf(text: string, start: number): Span {
  return { text, start, end: start + text.length };
}
