import { manifestReader } from "../../../resolvers/dependencies/declared.js";
import { lockReader } from "../../../resolvers/dependencies/locked.js";
import { withPresentTests } from "../../../resolvers/runners/list.js";
import { isCode, isDocument } from "../../../resolvers/runners/test-files.js";
import { presentText, startingText } from "../proof/changed-files.js";
import type { Versions } from "../proof/versions.js";

/** The most demanding sort of file that a branch changes. `looks` is code, all of which draws a screen. */
export type ChangeSort = "code" | "looks" | "dependencies" | "inert";

/** Pictures, and the repository's own housekeeping, such as `.github/` and `.gitignore`. */
const HOUSEKEEPING = /^\.|(?:^|\/)\.git\w+$|\.(?:png|jpe?g|gif|svg|webp|ico)$/;
const SCREEN = /\.(?:s?css|less|html?|[jt]sx|vue|svelte|astro)$/;

function isDependencyFile(path: string): boolean {
  return Boolean(manifestReader(path) ?? lockReader(path));
}

function changesOnlyItsTests({ start }: Versions, path: string): boolean {
  const now = presentText(start, path);
  return now !== "" && withPresentTests(path, startingText(start, path), now) === now;
}

/** A file of no known sort is code: a template or a table of rates changes behaviour as well as a function does. */
export function sortOfChange(versions: Versions): ChangeSort {
  const paths = versions.source
    .map(({ path }) => path)
    .filter((path) =>
      isCode(path) ? !changesOnlyItsTests(versions, path) : !isDocument(path) && !HOUSEKEEPING.test(path),
    );
  const code = paths.filter((path) => !isDependencyFile(path));
  if (code.length > 0) return code.every((path) => SCREEN.test(path)) ? "looks" : "code";
  return paths.length > 0 ? "dependencies" : "inert";
}
