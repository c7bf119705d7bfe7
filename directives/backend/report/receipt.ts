import * as z from "zod";
import { InputError } from "../../../resolvers/input-error.js";
import { parseJson } from "../../../resolvers/text.js";
import { criterionSchema, hardRuleSchema } from "../../../skills/refine-prompt/criterion.js";
import { maskSecrets } from "../../../skills/secrets.js";

const FORMAT = 1;
const MARK = "workgate-receipt";
const OPENING = new RegExp(`^[ \\t]{0,3}<!--\\s{0,9}${MARK} (\\d{1,4})\\s`, "gm");
/** What could end the comment, mention somebody, name an issue, or be changed by a terminal. */
const UNSAFE = /[<>@#&`\p{C}\p{Zl}\p{Zp}]|-(?=-)|(?<=gh)-|\/(?=issues|pull|merge_requests)/giu;
const REMEDY = "paste the output of `workgate report` again";

const names = z.array(z.string()).max(100).optional();
const folderWithin = z.string().refine((path) => !/^(?:[/\\]|\w:)|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path));

const receiptSchema = z.object({
  base: z.string().regex(/^[0-9a-f]{40,64}$/),
  /** The run began on work that `base` does not have. */
  uncommitted: z.boolean().optional(),
  /** Behaviour was not meant to change. */
  keep: z.boolean().optional(),
  /** The request was for tests, which have nothing to fail on. */
  adds_tests: z.boolean().optional(),
  criteria: z.array(criterionSchema.omit({ anchor: true }).extend({ tests: names })).max(200),
  rules: z.array(hardRuleSchema).max(200).optional(),
  checks: z
    .array(
      z.object({
        criteria: z.array(z.int().min(1)),
        argv: z.array(z.string()).min(1),
        cwd: folderWithin.optional(),
        faster: z.boolean().optional(),
        /** The first of the tests that it ran. They stand in for it where it may not run. */
        tests: names,
      }),
    )
    .max(200)
    .optional(),
});
/** What a run claimed and offered as evidence. It holds no result, so there is none to believe. */
export type Receipt = z.infer<typeof receiptSchema>;

function escaped(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function receiptText(receipt: Receipt): string {
  const { base, ...rest } = receipt;
  return `<!-- ${MARK} ${FORMAT} ${JSON.stringify({ base, ...maskSecrets(rest) }).replace(UNSAFE, escaped)} -->`;
}

/** The last receipt in a text, since a report quotes its prompt before its own. */
export function findReceipt(text: string): Receipt | undefined {
  const opening = [...text.matchAll(OPENING)].at(-1);
  if (!opening) return undefined;
  if (Number(opening[1]) !== FORMAT) {
    throw new InputError("receipt", `the receipt has format ${opening[1]}, and this reads ${FORMAT}; update workgate`);
  }
  const [json = ""] = text.slice(opening.index + opening[0].length).split("-->", 1);
  const value = parseJson(json);
  const parsed = receiptSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join(".");
  throw new InputError("receipt", `the receipt is damaged${field ? ` at ${field}` : ""}; ${REMEDY}`);
}
