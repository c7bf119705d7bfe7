import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const pt: LanguagePack = {
  script: "latin",
  mistakenFor: ["es", "fr"],
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "não, sem, nunca, nada",
    touch: "toque(s), toca(r), mex(a|e|er), mud(e|a|ar), alter(e|ar), modifi*",
    delete: "apag*, remov*",
    only: "apenas, somente",
    exception: "exceto",
    join: "ou, e, nem",
    folder: "pasta",
    reason: "porque",
    attach: "sem",
    filler: "os, as, arquivo(s), em, na, nos",
  },
};
