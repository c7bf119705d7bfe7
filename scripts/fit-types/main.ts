// Fits the classifier's sign weights, and prints what they gain under cross-validation. Usage: npm run fit:types
import { writeFileSync } from "node:fs";
import { leaningOf } from "../../scoring/classification/leaning.js";
import { decideType } from "../../scoring/classification/request-type.js";
import { SIGN_GROUPS, type SignWeights } from "../../scoring/classification/signs.js";
import { share } from "../eval/statistics.js";
import { type Example, loadExamples } from "./examples.js";
import { fit } from "./fit.js";

/** The look-alikes of real prompts count twice. */
const FILES = { "data/prompts-tune.jsonl": 2, "data/types-fit.jsonl": 1 };
const OUTPUT = "scoring/classification/sign-weights.ts";
const FOLDS = 5;
/** Neighbouring rows stay in one fold, so that a topic is not learnt and then tested. */
const BLOCK = 30;

function source(table: SignWeights): string {
  const key = (name: string): string => (/^\w+$/.test(name) ? name : JSON.stringify(name));
  const groups = SIGN_GROUPS.flatMap((group) => [
    `  ${group}: {`,
    ...Object.entries(table[group]).map(([sign, weights]) => {
      const cells = Object.entries(weights).map(([type, weight]) => `${key(type)}: ${weight}`);
      return `    ${key(sign)}: { ${cells.join(", ")} },`;
    }),
    "  },",
  ]);
  return [
    "// Written by `npm run fit:types`. Change the signs or the data, and run it again.",
    'import type { SignWeights } from "./signs.js";\n',
    '/** In the units of a vote: a clear order, such as "add" or "fix", is worth 3.5. */',
    "// biome-ignore format: one sign a line",
    "export const SIGN_WEIGHTS: SignWeights = {",
    ...groups,
    "};\n",
  ].join("\n");
}

function crossValidate(examples: Example[]): void {
  const foldOf = ({ row }: Example): number => Math.floor(row / BLOCK) % FOLDS;
  const tables = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((each) => foldOf(each) !== fold)));
  for (const file of Object.keys(FILES)) {
    for (const masked of [false, true]) {
      const rows = examples.filter((each) => each.file === file && each.masked === masked);
      const alone = share(rows, ({ votes, type }) => decideType(votes).type === type);
      const both = share(
        rows,
        (row) => decideType(row.votes, leaningOf(row.signs, tables[foldOf(row)])).type === row.type,
      );
      console.log(`${file}${masked ? ", rare phrases hidden" : ""}: votes alone ${alone}, with signs ${both}`);
    }
  }
}

const examples = loadExamples(FILES);
crossValidate(examples);
writeFileSync(OUTPUT, source(fit(examples)));
