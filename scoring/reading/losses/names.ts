import { COMMANDS, type Tag } from "../../lexicons/losses/lexicon.js";
import type { Mark } from "./marks.js";

const NAME = /[\w~$€£%.\\/*@-]+(?::[\\/][\w~$%.\\/*@-]*)?/g;

/** What a path or an amount stands for. The first pattern that fits decides. */
const KINDS: [RegExp, Tag][] = [
  [/^[$€£]\d\d|^\d[\d.]*[$€£]$/, "amount"],
  [/^(?:s3|gs|az|oss|hdfs):\/\//, "store"],
  [/^\w+:\/\//, "plain"],
  [
    /(?:^|[\\/])(?:node_modules|dist|build|target|coverage|vendor|\.?venv|__pycache__|deriveddata|\.next|\.?cache|te?mp)(?:[\\/]|$)/,
    "code",
  ],
  [/\.(?:sqlite3?|db|rdb|dump|bak|pem|jks|keystore|tfstate|kdbx)$|(?:^|[\\/])\.(?:git|ssh|gnupg)[\\/]?$/, "store"],
  [
    /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|cpp|c|h|php|vue|svelte|s?css|html|mdx?|ya?ml|toml|json|tf|sh|lock|prisma)$/,
    "code",
  ],
  [
    /(?:^|[\\/])(?:src|lib(?![\\/](?:postgres|mysql|docker|redis|mongo))|tests?|components|internal|pkg|docs|api)[\\/]/,
    "code",
  ],
  [
    /^(?:\/(?:dev\/(?:sd|nvme|xvd|vd|disk)\w*|srv|var|mnt|data|home|users|etc|opt|media|volumes|backups?|root|usr)\b|~[\\/]|\$home|[a-z]:[\\/])/,
    "store",
  ],
  [/[\\/](?:uploads|backups?|pgdata)\b|^(?:uploads|backups?|pgdata)[\\/]/, "store"],
];

/** Replaces the words inside each path with one mark for the whole, so that `docs/billing/purge.md` is only a file. */
export function markNames(text: string, marks: Mark[]): Mark[] {
  let result = marks;
  for (const match of text.matchAll(NAME)) {
    const name = match[0].endsWith(".") ? match[0].slice(0, -1) : match[0];
    const tag = /[$€£./\\]/.test(name) && KINDS.find(([pattern]) => pattern.test(name))?.[1];
    if (!tag) continue;
    const [start, end] = [match.index, match.index + name.length];
    const inside = result.filter((mark) => mark.end > start && mark.start < end);
    const tags = inside.flatMap((mark) => mark.tags);
    if (COMMANDS.some((command) => tags.includes(command))) continue;
    const kept = tags.filter(
      (inner) => inner === "live" || inner === "harm" || (inner === "scratch" && tag !== "code"),
    );
    result = [...result.filter((mark) => !inside.includes(mark)), { start, end, reach: end, tags: [tag, ...kept] }];
  }
  return result;
}
