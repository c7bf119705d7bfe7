import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const es: LanguagePack = {
  script: "latin",
  mistakenFor: ["pt", "fr"],
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "no, sin, nunca, nada",
    touch: "toque(s), toca(r), cambi(e|es|a|ar), modifi*",
    delete: "borr*, elimin*",
    untouched: "intacto",
    only: "solo, sólo",
    exception: "excepto, salvo",
    join: "o, y, ni",
    folder: "carpeta",
    reason: "porque",
    attach: "sin",
    filler: "el, la, los, las, archivo(s), en",
  },
};
