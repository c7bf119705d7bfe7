import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const de: LanguagePack = {
  script: "latin",
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "nicht, kein(e), ohne, nichts",
    touch: "anfass*, anzufassen, fass(e), ändern, ändere, änderung(en), veränder*, anrühr*, bearbeit*",
    delete: "lösch*, entfern*",
    untouched: "unverändert",
    only: "nur",
    exception: "außer, ausser",
    join: "oder, und",
    folder: "ordner",
    reason: "weil",
    attach: "ohne",
    filler: "bitte, die, den, das, der, datei(en), im, an, lass, zu",
  },
};
