import type { LanguagePack } from "../language-pack.js";
import { losses } from "./losses.js";
import { requestTypes } from "./request-types.js";
import { words } from "./words.js";

export const zh: LanguagePack = {
  script: "han",
  words,
  losses,
  requestTypes,
  pathRules: {
    negation: "不要, 别, 不, 请勿, 禁止, 不能",
    touch: "修改, 改动, 更改, 改, 动, 碰",
    delete: "删除, 删",
    only: "只, 仅",
    join: "和, 或",
    folder: "目录, 文件夹",
    filler: "请, 文件, 下, 的, 里",
  },
};
