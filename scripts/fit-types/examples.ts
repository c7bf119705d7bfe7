import * as z from "zod";
import { type CuedReading, findCues } from "../../scoring/classification/cues.js";
import type { Hit } from "../../scoring/classification/hits.js";
import { REQUEST_TYPES, type RequestType, type Vote } from "../../scoring/classification/request-type.js";
import { findSigns, type Signs } from "../../scoring/classification/signs.js";
import { collectVotes } from "../../scoring/classification/votes.js";
import { read } from "../../scoring/reading/read.js";
import { readRows } from "../eval/rows.js";

/** One way of reading a labelled prompt. */
export interface Example {
  type: RequestType;
  votes: Vote[];
  signs: Signs | undefined;
  file: string;
  /** How many times it counts in the fit. */
  count: number;
  /** The row's place among all rows. Neighbours share a topic or a language. */
  row: number;
  /** Its rare phrases were hidden. */
  masked: boolean;
}

const typedRow = z.object({ text: z.string(), type: z.enum(REQUEST_TYPES).nullable() });
/** A phrase in no more rows than this may be in a lexicon only because of them. */
const RARE = 2;

/**
 * Each prompt is read twice: as it is, and without its rare phrases. The lexicons know these prompts better than they
 * know a stranger's, and weights fitted to the first reading alone would trust them too much.
 */
export function loadExamples(files: Record<string, number>): Example[] {
  const rows = Object.entries(files).flatMap(([file, count]) =>
    readRows(file, typedRow).flatMap(({ text, type }) =>
      type ? [{ file, count, type, cued: findCues(read(text)) }] : [],
    ),
  );
  const keyOf = ({ text }: Hit): string => text.toLowerCase();
  const counts = new Map<string, number>();
  for (const { cued } of rows) {
    for (const key of new Set(cued.spoken.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const isCommon = (hit: Hit): boolean => hit.tags.includes("value") || (counts.get(keyOf(hit)) ?? 0) > RARE;
  return rows.flatMap(({ file, count, type, cued }, row) =>
    [cued, keeping(cued, isCommon)].map((seen) => {
      const votes = collectVotes(seen);
      return { type, votes, signs: findSigns(seen, votes), file, count, row, masked: seen !== cued };
    }),
  );
}

function keeping(cued: CuedReading, keep: (hit: Hit) => boolean): CuedReading {
  return {
    ...cued,
    clauses: cued.clauses.map((clause) => ({ ...clause, hits: clause.hits.filter(keep) })),
    spoken: cued.spoken.filter(keep),
  };
}
