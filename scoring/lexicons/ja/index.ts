import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const ja: LanguagePack = {
  script: "hiragana",
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "ないで, ない",
    touch: "変更, 編集, 修正, 触, 触ら, 触り, 触れ, いじら",
    delete: "削除",
    only: "だけ, のみ",
    join: "と, や",
    filler: "は, を, に, し, で, ください, ファイル",
  },
};
