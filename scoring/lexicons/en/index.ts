import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const en: LanguagePack = {
  script: "latin",
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "not, no, never, don't, do not, mustn't, shouldn't, cannot, can't, without, avoid, nothing, none",
    touch: `touch(|es|ed|ing), chang(e|es|ed|ing), edit(|s|ed|ing), alter(|s|ed|ing), updat(e|es|ed|ing),
      rewrit(e|es|ing), modify*, modifi*`,
    delete: "delet*, remov*",
    untouched: `untouched, unchanged, unmodified, alone, intact, as is, as-is, as it is, as they are, off-limits,
      off limits, read-only`,
    only: "only",
    existing: "existing",
    exception: "except, outside, but, besides, other, apart from",
    join: "or, and, nor",
    folder: "folder(s), directory, directories, dir",
    reason: "because, since, so that",
    attach: "without",
    report: "is, are, was, were, does, did, i, it",
    order: "must, should, may, leave, keep, don't, do not, off-limits, off limits, read-only",
    filler: `please, do, does, did, you, we, i, it, it's, must, should, may, can, will, is, are, be, been, was, were,
      stay(s), remain(s), leave, keep, also, make, made, any, anything, the, a, an, my, our, all, at, in, inside,
      under, within, to, of, for, than, from, file(s), else, there, whatsoever`,
  },
};
