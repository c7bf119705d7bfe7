import type { Reading } from "../../scoring/reading/reading.js";
import { has } from "../../scoring/reading/words.js";

const SCREEN_FILE =
  /\.(?:[jt]sx|vue|svelte|astro|html?|s?css|sass|less|erb|haml|ejs|hbs|pug|twig|jinja2?|blade\.php|cshtml|razor|heex|templ|swift|kt|dart|xaml|qml|ui|unity|tscn)$|(?:^|\/)(?:components|screens|views|ui)\//i;
const NOT_THE_PRODUCT = /(?:^|\/)(?:docs?|tests?|fixtures|examples?|coverage)\//i;
const COMMAND_LINE_FLAG = /(?:^|[\s`])--[a-z]/;

/**
 * "Input", "table" and "row" are parts of a screen only where there is one. `files` gives git's list, if there is
 * any, and is called last, as it costs a process.
 */
export function canBeAboutScreen({ text, clauses }: Reading, files: () => string[] | undefined): boolean {
  const speaksOf = (wordClass: "speed" | "looks"): boolean => clauses.some(({ words }) => has(words, wordClass));
  if (!speaksOf("looks") && (speaksOf("speed") || COMMAND_LINE_FLAG.test(text))) return false;
  const names = files();
  return !names?.length || names.some((name) => SCREEN_FILE.test(name) && !NOT_THE_PRODUCT.test(name));
}
