import { de } from "../de/losses.js";
import { en } from "../en/losses.js";
import { es } from "../es/losses.js";
import { fr } from "../fr/losses.js";
import { ja } from "../ja/losses.js";
import { pt } from "../pt/losses.js";
import { ru } from "../ru/losses.js";
import { zh } from "../zh/losses.js";

export const LOSS_LEXICONS = { en, zh, es, ru, ja, de, pt, fr };
