import type { RequestLexicon } from "../request-cues.js";
import { id } from "./id.js";
import { it } from "./it.js";
import { ko } from "./ko.js";
import { nl } from "./nl.js";
import { pl } from "./pl.js";
import { tr } from "./tr.js";
import { uk } from "./uk.js";
import { vi } from "./vi.js";

/** The reader does not tell these languages apart, so their shorter lists are used together. */
export const otherRequestTypes: RequestLexicon[] = [id, it, ko, nl, pl, tr, uk, vi];
