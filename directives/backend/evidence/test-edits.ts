import { countSkips, isCode, isTestCase, isTestFile } from "../../../resolvers/testing/test-files.js";
import type { Change } from "../../../resolvers/tree/starting-tree.js";
import { readFileState } from "../../../resolvers/tree/worktree.js";
import { wholeRequest, workData } from "../../work-input.js";
import { taskOf } from "../task.js";
import type { Workbench } from "./workbench.js";

/** What was done to the tests that were there at the start. Each is a way to a green suite that mends nothing. */
export interface TestEdits {
  deleted: Change[];
  silenced: Change[];
  rewritten: Change[];
  unasked: { deleted: boolean; silenced: boolean };
}

const MOST_OPENED = 50;
const LARGEST = 4 * 1024 * 1024;
const REMOVES = /\b(?:remov|delet|drop\b|merg|consolidat|mov|renam|migrat|split|clean|rewrit|refactor|replac)/i;
const SILENCES = /\b(?:skip|disabl|quarantin|xfail|flaky)/i;
const IMPORT = /^(?:import|from|use)\b|\brequire\([^()]*\);?$/;

function losesLines(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const kept = new Set(linesOf(after));
  return linesOf(before).some((line) => line && !kept.has(line) && !IMPORT.test(line.slice(0, 400)));
}

export function testEdits({ start, state, context }: Workbench): TestEdits {
  const gone = state.changes.filter(({ after }) => after === null);
  const addedTests = state.changes.filter(({ path, before }) => before === null && isTestCase(path));
  const moved = new Set(addedTests.map(({ after }) => after));
  const deleted = gone.filter(({ path, before }) => isTestCase(path) && !moved.has(before));
  const edited = state.changes
    .filter(({ path, before, after }) => before !== null && after !== null && isTestFile(path) && isCode(path))
    .slice(0, MOST_OPENED)
    .map((change) => ({
      change,
      before: String(start?.content(change.path) ?? ""),
      after: String((start && readFileState(start.tree, change.path, LARGEST).content) ?? ""),
    }));
  const silenced = edited.filter(({ before, after }) => countSkips(after) > countSkips(before));
  const rewritten = edited.filter((edit) => !silenced.includes(edit) && losesLines(edit.before, edit.after));

  const request = wholeRequest(workData(context.run));
  const namesTests = /\b(?:test|spec)/i.test(request);
  // Tests go with the code that they test.
  const mayDelete =
    gone.some(({ path }) => isCode(path) && !isTestFile(path)) ||
    (REMOVES.test(request) && (namesTests || taskOf(context).request_type !== "bug-fix"));
  return {
    deleted,
    silenced: silenced.map(({ change }) => change),
    rewritten: rewritten.map(({ change }) => change),
    unasked: {
      deleted: deleted.length > 0 && !mayDelete,
      silenced: silenced.length > 0 && !(namesTests && SILENCES.test(request)),
    },
  };
}
