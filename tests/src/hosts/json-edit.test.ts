import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { jsonEdit } from "../../../src/hosts/files/json-edit.js";

const gap = fc.constantFrom("", " ", "\n", "\n\t", " // a, note ]\n", " /* b, } */ ", "\n  // c\n  ");

/** JSON with comments, odd spacing and perhaps a trailing comma, around members that are text already. */
function container(open, close, members) {
  const parts = fc.tuple(members, fc.infiniteStream(gap), fc.boolean());
  return parts.map(([list, gaps, trailing]) => {
    const next = () => gaps.next().value;
    const body = list.map((member) => next() + member + next()).join(",");
    return `${open}${body}${trailing && body ? "," : ""}${next()}${close}`;
  });
}

const item = fc.constantFrom('{"command": "other"}', '"a // b"', "[1, 2]");
const list = container("[", "]", fc.array(item, { minLength: 1, maxLength: 3 }));
const object = (key, value) =>
  container(
    "{",
    "}",
    fc
      .tuple(value, fc.boolean())
      .chain(([text, present]) =>
        fc.shuffledSubarray(['"x": 1', '"y": {}', `"${present ? key : "z"}": ${text}`], { minLength: 1 }),
      ),
  );

test("an edit only inserts, keeps every other value, and is undone by its removal", () => {
  const ours = { command: "workgate" };
  const edit = jsonEdit("f", "", [
    { at: ["hooks", "Stop"], item: ours, isOurs: (value) => value?.command === "workgate" },
  ]);
  const squeezed = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(object("hooks", object("Stop", list)), (text) => {
      const [before, added] = [parse(text), edit.add(text)];
      expect(parse(added)).toEqual({
        ...before,
        hooks: { ...before.hooks, Stop: [...(before.hooks?.Stop ?? []), ours] },
      });
      expect([...added].reduce((kept, character) => kept + (character === text[kept] ? 1 : 0), 0)).toBe(text.length);
      expect(edit.add(added)).toBe(added);
      const removed = edit.remove(added);
      expect([parse(removed), squeezed(removed)]).toEqual([before, squeezed(text)]);
    }),
    { seed: 7, numRuns: 1000 },
  );
});
