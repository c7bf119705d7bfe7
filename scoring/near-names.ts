import { distance } from "fastest-levenshtein";
import { lastPart } from "./text/paths.js";

export interface NearNames {
  /** Up to three real names, the nearest first. */
  nearest: string[];
  /** Those of them that are near enough to be what was meant. */
  likely: string[];
}

const extensionOf = (name: string): string => (name.lastIndexOf(".") > 0 ? name.slice(name.lastIndexOf(".")) : "");
/** Without its separators, so that `auth.service.ts` and `AuthService.php` are one name in two conventions. */
const stemOf = (name: string): string => name.slice(0, name.length - extensionOf(name).length).replace(/[._-]/g, "");

/** The last part of a path weighs most: a file is more often in another folder than under another name. */
export function nearNames(name: string, candidates: readonly string[]): NearNames {
  const wanted = name
    .slice(-200)
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^@|\/$/g, "");
  const stem = stemOf(lastPart(wanted));
  const extension = extensionOf(lastPart(wanted));
  const best: { candidate: string; slips: number; cost: number }[] = [];
  for (const candidate of candidates) {
    const path = candidate.toLowerCase();
    const otherStem = stemOf(lastPart(path));
    if (otherStem !== stem && !path.endsWith(extension)) continue;
    const worst = best[2];
    if (worst && Math.abs(otherStem.length - stem.length) > worst.slips) continue;
    const slips = distance(stem, otherStem);
    if (worst && slips > worst.slips) continue;
    best.push({ candidate, slips, cost: slips * 1000 + distance(wanted, path) });
    best.sort((a, b) => a.cost - b.cost).splice(3);
  }
  const allowed = stem.length < 4 ? 0 : Math.ceil(stem.length / 4);
  return {
    nearest: best.map(({ candidate }) => candidate),
    likely: best.filter(({ slips }) => slips <= allowed).map(({ candidate }) => candidate),
  };
}
