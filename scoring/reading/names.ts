import type { Mention, Span } from "./reading.js";
import { vocabularyOf } from "./vocabulary.js";

/** Something that the text names. The span takes in any quotes around it; `inner` leaves them out. */
export interface Name extends Span {
  kind: Mention["kind"] | "product";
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
const TAG = /<\/?[A-Za-z][\w.-]{0,60}(?: ?\/)?>/;
/** A run of the characters that paths and identifiers are made of. Chinese or Japanese counts only inside a path. */
const CHUNK =
  /[\u0300-\u036f\w@~$./\\:*[\]\u00c0-\u024f\u0400-\u04ff-]+(?:(?<=[/\\])[\u3040-\u9fff]{1,20}[./\\][\w./\\-]+)?(?:\([\w, ]{0,40}\))?/;
const CANDIDATE = new RegExp(
  `(${QUOTED.source})|(${URL.source})|(${COMMAND.source})|${TAG.source}|${CHUNK.source}`,
  "g",
);

const ORDINARY_WORD =
  /^(?![A-Z]?[a-z]+file|[Rr]eadme|[Cc]hangelog|localhost)[A-Za-z\u00c0-\u04ff][a-z\u00c0-\u04ff]*[.:]?$/;
const LONGEST_NAME = 300;
const EXTENSION =
  /[\w\]*\u00c0-\u9fff]\.(?:[cm]?[jt]sx?|py[ix]?|ipynb|rb|erb|go|rs|java|kts?|scala|swift|dart|php|cs|fs|c|cc|cpp|hp?p?|lua|exs?|erl|hs|clj|zig|gd|sol|pl|r|jl|sh|bash|zsh|ps1|bat|sql|prisma|graphql|proto|vue|svelte|astro|html?|s?css|sass|less|mdx?|rst|txt|tex|json[cl5]?|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|lock|mod|env|tf|tfvars|gradle|properties|plist|csproj|log|pdf|docx?|xlsx?|png|jpe?g|gif|svg|webp|ico|mp[34]|zip|parquet|db|sqlite)$/i;
/** These only look like files. */
const MEMBER = /^(?:res|req|resp|response|request|console|logger|process|this|self|Math)\.(?:json|log|env|db|lock)$/;
const WELL_KNOWN_FILE =
  /^(?:(?:Docker|Make|Gem|Proc|Jenkins|Rake|Pod|Caddy)file|README|CHANGELOG|\.(?:env(?:\.\w+)*|\w+(?:rc|ignore|config|attributes)))$/i;
const SYSTEM_ROOT = /^\/(?:home|Users|srv|var|etc|usr|opt|tmp|mnt|root)(?:\/|$)/;
const SOURCE_ROOT =
  /^(?:\.{0,2}\w*\.\w*|~|[A-Za-z]:|src|lib|app|apps|pkg|cmd|internal|packages|services|tests|docs|scripts)[/\\]/;
const SYMBOL =
  /^--[a-z]|^<.+>$|\w\(.*\)$|[A-Za-z\d]_+[A-Za-z\d]|\w::\w|[a-z]{2}[A-Z][a-z]|^[a-z]{2,}[A-Z]+$|^[A-Z]{2,}[a-z]{3}|^[A-Za-z]{2,}(?:\.[A-Za-z]\w+)+$/;

/** The names in `text`, which stands at `offset` in the prompt. */
export function findNames(text: string, offset: number): Name[] {
  const names: Name[] = [];
  for (let found = CANDIDATE.exec(text); found; found = CANDIDATE.exec(text)) {
    const { 0: match, 1: quoted, 2: url, 3: command, index } = found;
    if (ORDINARY_WORD.test(match)) continue;
    const start = offset + index;
    const name = quoted
      ? quotedName(match, start)
      : bareName(match, start, url ? "url" : command ? "command" : undefined);
    if (name) names.push(name);
  }
  return names;
}

function quotedName(text: string, start: number): Name {
  const content = text.slice(1, -1);
  const spaced = /\s/.test(content);
  const plain = text[0] !== "`" ? "quotation" : spaced && /^[a-z.][\w./-]* [^=]/.test(content) ? "command" : "symbol";
  const named = spaced ? undefined : bareName(content, start + 1, content.includes("://") ? "url" : undefined);
  return { ...spanOf(text, start), kind: named?.kind ?? plain, inner: named?.inner ?? spanOf(content, start + 1) };
}

function bareName(chunk: string, start: number, known?: Name["kind"]): Name | undefined {
  if (chunk.length > LONGEST_NAME && !known) return undefined;
  const text = withoutPunctuation(chunk, known === "url" ? ".,:;!?)]" : ".:*");
  const marked = text.startsWith("@");
  const body = marked ? text.slice(1) : text;
  const path = known ? body : body.replace(/:\d[\d:-]*$/, "");
  const kind = known ?? kindOf(path) ?? (marked && /^\w/.test(body) ? "symbol" : undefined);
  return kind && { ...spanOf(text, start), kind, inner: spanOf(path, start + (marked ? 1 : 0)) };
}

function kindOf(text: string): Name["kind"] | undefined {
  if (WELL_KNOWN_FILE.test(text)) return "file";
  const classes = vocabularyOf("en").exact(text.toLowerCase());
  if (classes) return classes.includes("product") ? "product" : undefined;
  if (!/[A-Za-z]/.test(text)) return undefined;
  if (/^(?:localhost:\d|www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))/.test(text) || text === "localhost")
    return "url";
  if (MEMBER.test(text)) return "symbol";
  if (EXTENSION.test(text)) return "file";
  if (/[/\\]/.test(text)) return pathKind(text);
  return SYMBOL.test(text) ? "symbol" : undefined;
}

/** A slash alone makes no path: prose has "and/or" and "read/write/delete". */
function pathKind(text: string): Name["kind"] | undefined {
  if (/[/\\](?:[\w-]*\.[a-z]\w{0,9}|[A-Z]\w+file)$/.test(text)) return "file";
  if (text.startsWith("/")) return SYSTEM_ROOT.test(text) ? "directory" : "route";
  if (/\w\w[/\\]$/.test(text) || SOURCE_ROOT.test(text)) return "directory";
  return SYMBOL.test(text) ? "symbol" : undefined;
}

function withoutPunctuation(text: string, marks: string): string {
  let end = text.length;
  while (end > 0 && marks.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function spanOf(text: string, start: number): Span {
  return { text, start, end: start + text.length };
}
