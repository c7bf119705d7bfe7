import { nearNames } from "./near-names.js";
import { isPath } from "./reading/name-kinds.js";
import type { Mention, Reading } from "./reading/reading.js";
import { lastPart, parentOf } from "./text/paths.js";

/** What the scorer may know about the repository. It never looks for itself. */
export interface RepositoryFacts {
  /** Git's file names, relative to the root. Absent outside a git repository. */
  files?: readonly string[];
  /** The detected stack, such as `laravel@11`. */
  stack?: string;
}

/** Absolute, above the working directory, behind an alias, a pattern, or "a.ts/b.ts": git's list cannot settle these. */
const NOT_COMPARABLE = /^(?:[/~$]|[a-z]:|\.\.\/)|[*?{<]|\.\.\.|\w\.\w{1,4}\/[^/]+\.\w+$/;
const USUALLY_IGNORED =
  /(?:^|\/)(?:node_modules|vendor|dist|build|out|target|bin|obj|coverage|tmp|temp|logs?|cache|uploads|venv|__pycache__|\.(?!github\/)[^/]+)(?:\/|$)|\.local\b|\.(?:log|env|db|sqlite3?|pem|key|lock|zip|min\.js)$/;
/** Data, pictures and reports are often made at run time or lie elsewhere, so their bare name proves nothing. */
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|swift|dart|php|cs|c|cc|cpp|hp?p?|exs?|lua|vue|svelte|astro|s?css|sh)$/;

/** With more names to find, one pass over every file is quicker than a search for each. */
const MOST_SEARCHES = 20;

const LIBRARY_NAME = /^[A-Z][a-z\d]*\.js$/;

/** The files and directories that the prompt takes for granted and the repository does not have. */
export function missingFromRepository(
  { mentions }: Pick<Reading, "mentions">,
  { files }: RepositoryFacts = {},
): Mention[] {
  const expected = files ? mentions.filter(isExpected) : [];
  if (!files || expected.length === 0) return [];
  const present = presentAmong(new Set(expected.map(pathOf)), files);
  // The repository's own name may lead the path.
  const isPresent = (path: string): boolean =>
    present.has(path) || (/\/.+\//.test(path) && present.has(`/${path.slice(path.indexOf("/") + 1)}`));
  return expected
    .filter((mention) => !isPresent(pathOf(mention)))
    .filter((mention, index) => index >= MOST_SEARCHES || !isNewFile(mention, files));
}

/** The place for something new, in a folder that exists, under a name that is no slip for a real one. */
function isNewFile(mention: Mention, files: readonly string[]): boolean {
  const folder = parentOf(pathOf(mention));
  if (!mention.addedTo || mention.kind !== "file" || !folder) return false;
  return presentAmong(new Set([folder]), files).has(folder) && nearNames(mention.text, files).likely.length === 0;
}

function isExpected(mention: Mention): boolean {
  const { kind, created, pasted, prohibited } = mention;
  if (!isPath(kind) || created || pasted || prohibited) return false;
  const path = pathOf(mention);
  if (NOT_COMPARABLE.test(path) || USUALLY_IGNORED.test(path)) return false;
  return kind === "directory" || path.includes("/") || (SOURCE_FILE.test(path) && !LIBRARY_NAME.test(mention.text));
}

function pathOf({ text }: Mention): string {
  return text
    .normalize()
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "");
}

/**
 * A path is present when a file or a directory ends with it: people name files from wherever they stand. A whole path
 * is noted with a leading slash too.
 */
function presentAmong(wanted: ReadonlySet<string>, files: readonly string[]): Set<string> {
  const lastParts = new Set([...wanted].map(lastPart));
  const present = new Set<string>();
  const unseen = new Set(wanted);
  const note = (path: string): void => {
    if (!lastParts.has(lastPart(path))) return;
    const parts = ["", ...path.split("/")];
    for (const tail of parts.map((_, from) => parts.slice(from).join("/"))) {
      present.add(tail);
      unseen.delete(tail);
    }
  };
  const directories = new Set<string>();
  for (const path of pathsHolding(lastParts, files)) {
    if (unseen.size === 0) break;
    note(path);
    // An import leaves the extension out.
    if (path.includes(".")) note(path.slice(0, path.lastIndexOf(".")));
    for (let up = parentOf(path); up && !directories.has(up); up = parentOf(up)) {
      directories.add(up);
      note(up);
    }
  }
  return present;
}

/** The files, in lower case, less those that have none of the parts. A search of one long text passes over them fastest. */
function* pathsHolding(parts: ReadonlySet<string>, files: readonly string[]): Generator<string> {
  const listing = `\0${files.join("\0")}\0`.normalize().toLowerCase();
  if (parts.size > MOST_SEARCHES || parts.has("")) return yield* listing.slice(1, -1).split("\0");
  for (const part of parts) {
    for (let at = listing.indexOf(part); at >= 0; ) {
      const end = listing.indexOf("\0", at);
      yield listing.slice(listing.lastIndexOf("\0", at) + 1, end);
      at = listing.indexOf(part, end + 1);
    }
  }
}
