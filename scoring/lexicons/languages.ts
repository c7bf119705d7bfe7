import { de } from "./de/index.js";
import { en } from "./en/index.js";
import { es } from "./es/index.js";
import { fr } from "./fr/index.js";
import { ja } from "./ja/index.js";
import { pt } from "./pt/index.js";
import { ru } from "./ru/index.js";
import { zh } from "./zh/index.js";

/** To add a language, copy a folder and list it here. Where two know a prompt's words equally, the earlier wins. */
export const LANGUAGES = { en, es, pt, fr, de, ru, zh, ja };

export type LanguageCode = keyof typeof LANGUAGES;

export const LANGUAGE_CODES = Object.keys(LANGUAGES) as LanguageCode[];

export const LATIN_LANGUAGES = LANGUAGE_CODES.filter((code) => LANGUAGES[code].script === "latin");
