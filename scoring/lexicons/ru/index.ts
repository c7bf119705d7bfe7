import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const ru: LanguagePack = {
  script: "cyrillic",
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "не, без, ничего",
    touch: "трог*, меня*, измен*, правь*, прави*, редакт*",
    delete: "удал*",
    only: "только",
    exception: "кроме",
    join: "или, и, ни",
    folder: "папк(у|е)",
    reason: "потому",
    attach: "без",
    filler: "в, файл(ы)",
  },
};
