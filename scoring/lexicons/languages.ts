import { de } from "./de/words.js";
import { en } from "./en/words.js";
import { es } from "./es/words.js";
import { fr } from "./fr/words.js";
import { ja } from "./ja/words.js";
import { other } from "./other/words.js";
import { pt } from "./pt/words.js";
import { ru } from "./ru/words.js";
import { zh } from "./zh/words.js";

export const LEXICONS = { en, zh, es, ru, ja, de, pt, fr, other };
