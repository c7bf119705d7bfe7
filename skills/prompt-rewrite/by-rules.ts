import type { Assessment } from "../../scoring/confidence.js";
import type { Mode } from "../mode.js";
import { metadataByRules } from "./metadata.js";
import { restate } from "./restate.js";
import type { Rewrite } from "./rewrite.js";

export function rewriteByRules(assessment: Assessment, _mode: Exclude<Mode, "off">): Rewrite {
  return {
    rewritten: `Goal: ${restate(assessment).goal}\n\n${assessment.reading.text}`,
    metadata: metadataByRules(assessment),
  };
}
