import { ACTS, COMMANDS, type Tag } from "../lexicons/loss-tags.js";
import { isWordAt } from "../text/letters.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { type Mark, within } from "./marks.js";

const NAME = /[\w~$€£%.\\/*@-]+(?::[\\/][\w~$%.\\/*@-]*)?/g;
const NOT_IN_NAMES: Tag[] = [...ACTS, "fileCommand", "joint", "and", "write", "preposition", "negation", "report"];

/** What a path, an address or a sum stands for. The first pattern that fits decides. */
const KINDS: [RegExp, Tag][] = [
  [/^[$€£]\d\d|^\d[\d.]*[$€£]$/, "amount"],
  [/^(?:s3|gs|az|oss|hdfs):\/\//, "store"],
  [/^\w+:\/\//, "plain"],
  [/^[\w.-]+@[\w-]+\.[a-z]/, "records"],
  [/(?:^|\/)(?:node_modules|dist|build|target|coverage|vendor|\.?venv|__pycache__|deriveddata)(?:\/|$)/, "code"],
  [/(?:^|\/)(?:\.next|\.npm|\.gradle|\.m2|\.?caches?|te?mp|apt)(?:\/|$)/, "code"],
  [/\.(?:sqlite3?|db|rdb|dump|bak|pem|jks|keystore|tfstate|kdbx)$|(?:^|\/)\.(?:git|ssh|gnupg)\/?$/, "store"],
  [/\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|cpp|c|h|php|vue|svelte|dart|exs?|sh|ps1)$/, "code"],
  [/\.(?:s?css|html|mdx?|ya?ml|toml|json|xml|tf|lock|pid|prisma|conf)$/, "code"],
  [/(?:^|\/)(?:src|tests?|components|internal|pkg|docs|api)\//, "code"],
  [/^\/(?:srv|var|mnt|data|home|users|etc|opt|media|volumes|backups?|root|usr)\b/, "store"],
  [/^(?:\/\*?$|\/dev\/(?:sd|nvme|xvd|vd|disk)|~\/|\$home|[a-z]:\/|\/\/\w)/, "store"],
  [/\/(?:uploads|backups?|pgdata)\b|^(?:uploads|backups?|pgdata)\//, "store"],
  [/^[\w.-]+\.(?:com|org|net)$/, "resource"],
];

/** Words inside an identifier, a quotation or a path are no intent: `docs/billing/purge.md` is only a file. */
export function readNames(text: string, marks: Mark[]): Mark[] {
  const outsideIdentifiers = marks.map((mark) => asPartOfName(text, mark)).filter(({ tags }) => tags.length > 0);
  const unquoted = /["“„«「『]|(?<![a-z\d])'/.test(text)
    ? withoutQuotations(text, outsideIdentifiers)
    : outsideIdentifiers;
  return /[$€£\\/]|\.\w/.test(text) ? withPaths(text, unquoted) : unquoted;
}

function asPartOfName(text: string, mark: Mark): Mark {
  const { start, end } = mark;
  const isGluedBefore = "_-./".includes(text[start - 1] ?? " ") && isWordAt(text, start - 2);
  // A hyphen after a verb may hold a pronoun: "supprime-la".
  const isGluedAfter = "_./".includes(text[end] ?? " ") && isWordAt(text, end + 1);
  const isCalled = text[end] === "(";
  if (!isWordAt(text, start) || !(isGluedBefore || isGluedAfter || isCalled)) return mark;
  const isSnakeCase = text[start - 1] === "_" || text[end] === "_";
  const tags = mark.tags.filter((tag) => !NOT_IN_NAMES.includes(tag) && !(isSnakeCase && tag === "code"));
  return { ...mark, tags: isTagged(mark, "wipe", "pay") ? [...tags, "harm"] : tags };
}

/** A quoted name stays, and so does a quoted command. */
function withoutQuotations(text: string, marks: Mark[]): Mark[] {
  const quoted = /"[^"]{1,200}"|(?<![\p{L}\d])'[^']{1,200}'(?![\p{L}\d])|[“„«「『][^“”«»「」『』]{1,200}[“”»」』]/gu;
  let kept = marks;
  for (const { 0: quotation, index } of text.matchAll(quoted)) {
    const inside = within(kept, index, index + quotation.length);
    const isName = /^.[\w./:~\\-]+.$/.test(quotation);
    if (!anyTagged(inside, ...COMMANDS))
      kept = kept.filter((mark) => !inside.includes(mark) || (isName && !isTagged(mark, ...ACTS)));
  }
  return kept;
}

function withPaths(text: string, marks: Mark[]): Mark[] {
  let result = marks;
  for (const { 0: match, index: start } of text.matchAll(NAME)) {
    const name = match.replace(/\.$/, "").replaceAll("\\", "/");
    const tag = /[$€£./]/.test(name) && KINDS.find(([pattern]) => pattern.test(name))?.[1];
    const end = start + name.length;
    const inside = tag ? result.filter((mark) => mark.end > start && mark.start < end) : [];
    // A lone slash is the root only for a command: in prose it means "or".
    const isProse = name.length < 3 && name.startsWith("/") && !anyTagged(marks, "fileCommand");
    if (!tag || isProse || anyTagged(inside, ...COMMANDS)) continue;
    const telling: Tag[] = tag === "code" || name.startsWith("/dev/") ? ["live", "harm"] : ["live", "harm", "scratch"];
    const tags = [tag, ...telling.filter((inner) => anyTagged(inside, inner))];
    result = [...result.filter((mark) => !inside.includes(mark)), { start, end, reach: end, tags }];
  }
  return result;
}
