import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const fr: LanguagePack = {
  script: "latin",
  mistakenFor: ["es", "pt"],
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "ne, n'y, pas, sans, jamais, rien",
    touch: "touch(e|es|ez|er), chang(e|es|ez|er), modifi*",
    delete: "supprim*",
    untouched: "inchangé",
    only: "seulement, uniquement",
    exception: "sauf",
    join: "ou, et, ni",
    folder: "dossier",
    reason: "parce",
    attach: "sans",
    filler: "le, la, les, à, au, aux, fichier(s), dans",
  },
};
