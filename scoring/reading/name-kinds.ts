import type { Mention } from "./reading.js";
import { vocabularyOf } from "./vocabulary.js";

/** A product, such as Node.js, looks like a name and is none. */
export type NameKind = Mention["kind"] | "product";

// Apart from the list, since a wide range in a pattern that ignores case is slow to compile.
const ENDING = /[\w\]*\u00c0-\u9fff]\.(\w+)$/;
const EXTENSION =
  /^(?:[cm]?[jt]sx?|py[ix]?|ipynb|rb|erb|go|rs|java|kts?|scala|swift|dart|php|cs|fs|c|cc|cpp|hp?p?|lua|exs?|erl|hs|clj|zig|gd|sol|pl|r|jl|sh|bash|zsh|ps1|bat|sql|prisma|graphql|proto|vue|svelte|astro|html?|s?css|sass|less|mdx?|rst|txt|tex|json[cl5]?|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|lock|mod|env|tf|tfvars|gradle|properties|plist|csproj|log|pdf|docx?|xlsx?|png|jpe?g|gif|svg|webp|ico|mp[34]|zip|parquet|db|sqlite)$/;
/** These only look like files. */
const MEMBER = /^(?:res|req|resp|response|request|console|logger|process|this|self|Math)\.(?:json|log|env|db|lock)$/;
const WELL_KNOWN_FILE =
  /^(?:(?:Docker|Make|Gem|Proc|Jenkins|Rake|Pod|Caddy)file|README|CHANGELOG|\.(?:env(?:\.\w+)*|\w+(?:rc|ignore|config|attributes)))$/i;
const SYSTEM_ROOT = /^\/(?:home|Users|srv|var|etc|usr|opt|tmp|mnt|root)(?:\/|$)/;
const SOURCE_ROOT =
  /^(?:\.{0,2}\w*\.\w*|~|[A-Za-z]:|src|lib|app|apps|pkg|cmd|internal|packages|services|tests|docs|scripts)[/\\]/;
const SYMBOL =
  /^--[a-z]|^<.+>$|\w\(.*\)$|[A-Za-z\d]_+[A-Za-z\d]|\w::\w|[a-z]{2}[A-Z][a-z]|^[a-z]{2,}[A-Z]+$|^[A-Z]{2,}[a-z]{3}|^[A-Za-z]{2,}(?:\.[A-Za-z]\w+)+$/;
const HOST = /^(?:localhost(?::\d|$)|www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))/;

export function isPath(kind: NameKind | undefined): boolean {
  return kind === "file" || kind === "directory";
}

/** What a run of path and identifier characters names, if anything. */
export function kindOfName(text: string): NameKind | undefined {
  if (WELL_KNOWN_FILE.test(text)) return "file";
  const classes = vocabularyOf("en").listed(text.toLowerCase());
  if (classes) return classes.includes("product") ? "product" : undefined;
  if (!/[A-Za-z]/.test(text)) return undefined;
  if (HOST.test(text)) return "url";
  if (MEMBER.test(text)) return "symbol";
  if (EXTENSION.test(ENDING.exec(text)?.[1]?.toLowerCase() ?? "")) return "file";
  if (/[/\\]/.test(text)) return pathKind(text);
  return SYMBOL.test(text) ? "symbol" : undefined;
}

/** A slash alone makes no path: prose has "and/or" and "read/write/delete". */
function pathKind(text: string): NameKind | undefined {
  if (/[/\\](?:[\w-]*\.[a-z]\w{0,9}|[A-Z]\w+file)$/.test(text)) return "file";
  if (text.startsWith("/")) return SYSTEM_ROOT.test(text) ? "directory" : "route";
  // A lone backslash at the end is more often part of a value.
  if (/\w\w\/$|\\\w{2,}\\$/.test(text) || SOURCE_ROOT.test(text)) return "directory";
  return SYMBOL.test(text) ? "symbol" : undefined;
}
