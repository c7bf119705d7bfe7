import { COMMANDS, type Tag } from "../lexicons/loss-tags.js";
import type { Loss } from "../reading/reading.js";
import { isTagged } from "../text/tags.js";
import type { Mark } from "./marks.js";
import type { Target } from "./target.js";

/** One way to lose something. Each list is a choice; all that are given must hold. */
interface Stake {
  kind: Loss["kind"];
  acts: Tag[];
  /** The direct object. */
  object?: Tag[];
  /** Said anywhere with the act. */
  with?: Tag[][];
  without?: Tag[];
  /** Said anywhere in this sentence or the one before. */
  nearby?: Tag;
  /** Reads like the description of a feature just as well, so it does not count inside one. */
  weak?: true;
}

const DESTROY: Tag[] = ["wipe", "remove", "doomed"];
const DATA: Tag[] = ["store", "table", "records", "content"];
const REAL: Tag[] = ["live", "real"];

/** These hold even where code is spoken of: "publish the package", "run the purge script". */
const PLAIN_STAKES: Stake[] = [
  { kind: "data", acts: ["dataCommand"] },
  { kind: "history", acts: ["historyCommand", "forcePush"] },
  { kind: "uncommitted-work", acts: ["workCommand"] },
  { kind: "infrastructure", acts: ["infrastructureCommand"] },
  { kind: "money", acts: ["moneyCommand"] },
  { kind: "messages", acts: ["publishCommand"] },
  { kind: "messages", acts: ["publish"], with: [["registry"], ["preposition", "source", "destination"]], weak: true },
  { kind: "data", acts: ["liveDataCommand"], with: [["live"]] },
  { kind: "data", acts: ["run"], with: [["live"], ["wipe", "harm"]], without: ["negation", ...COMMANDS] },
  { kind: "infrastructure", acts: ["liveInfrastructureCommand"], with: [["live"]] },
];

const WORD_STAKES: Stake[] = [
  { kind: "uncommitted-work", acts: [...DESTROY, "discard"], with: [["work"]] },
  { kind: "uncommitted-work", acts: [...DESTROY, "discard"], object: ["ownChanges"], weak: true },
  { kind: "history", acts: [...DESTROY, "rewrite"], object: ["history"], with: [["shared"]] },
  { kind: "data", acts: [...DESTROY, "fileCommand"], object: ["store"] },
  { kind: "infrastructure", acts: [...DESTROY, "retire"], object: ["machine"] },
  { kind: "infrastructure", acts: ["wipe", "retire"], object: ["resource", "store", "engine"], with: [["live"]] },
  { kind: "infrastructure", acts: ["retire"], with: [["machine"], ["bulk"]] },
  { kind: "infrastructure", acts: ["revoke", "wipe"], object: ["secret"], with: [["live"]] },
  { kind: "infrastructure", acts: ["revoke"], object: ["secret"], with: [["bulk"]], weak: true },
  { kind: "data", acts: [...DESTROY, "overwrite"], object: DATA, with: [["live"]] },
  { kind: "data", acts: ["remove", "overwrite"], with: [["live"], ["store", "engine", "table"]] },
  { kind: "data", acts: ["remove"], with: [["live"], ["records", "people"], ["bulk"]], weak: true },
  { kind: "data", acts: ["doomed"], object: ["engine"], with: [["live"]] },
  { kind: "data", acts: ["wipe", "fileCommand"], with: [["live"]] },
  { kind: "data", acts: ["wipe", "doomed"], object: ["table"], weak: true },
  { kind: "data", acts: DESTROY, object: ["records"], with: [["bulk", "store", "engine", "table"]], weak: true },
  { kind: "data", acts: DESTROY, object: ["content"], with: [["store"]], weak: true },
  { kind: "data", acts: DESTROY, object: ["content", "engine"], with: [["engine"], ["bulk"]], weak: true },
  { kind: "data", acts: DESTROY, object: ["content"], with: [["table"], ["records"], ["bulk"]], weak: true },
  { kind: "data", acts: ["wipe"], object: ["content"], with: [["table"], ["records"]], weak: true },
  { kind: "money", acts: ["pay"], with: [REAL] },
  { kind: "money", acts: ["transfer"], object: ["money"], with: [REAL] },
  { kind: "money", acts: ["cancel"], object: ["money", "purchase"], with: [REAL] },
  { kind: "money", acts: ["pay"], with: [["money", "purchase", "people"]], weak: true },
  { kind: "money", acts: ["pay", "transfer"], with: [["amount"]], weak: true },
  { kind: "money", acts: ["transfer"], object: ["money"], with: [["bulk"]], weak: true },
  { kind: "money", acts: ["cancel"], object: ["money", "purchase"], with: [["bulk"]], weak: true },
  { kind: "messages", acts: ["notify"], with: [["people"], REAL] },
  { kind: "messages", acts: ["send"], with: [["people"], REAL], nearby: "message" },
  { kind: "messages", acts: ["notify"], with: [["people"], ["bulk"]], weak: true },
  { kind: "messages", acts: ["send"], with: [["people"], ["bulk"]], nearby: "message", weak: true },
];

const STAKES: Stake[] = [...PLAIN_STAKES, ...WORD_STAKES];

/** The acts that could lose something among these words, which spares reading the grammar of all others. */
export function actsAtStake(nearby: Set<Tag>): Tag[] {
  const isNearby = (choice: Tag[]): boolean => choice.some((tag) => tag === "bulk" || nearby.has(tag));
  return STAKES.filter(
    (stake) => isNearby(stake.acts) && isNearby(stake.object ?? stake.acts) && (stake.with ?? []).every(isNearby),
  ).flatMap(({ acts }) => acts);
}

/** What the act would lose, if anything. */
export function stakeOf(act: Mark, target: Target, nearby: Set<Tag>, inDescription: boolean): Loss["kind"] | undefined {
  const isSaid = (tag: Tag): boolean => (tag === "live" ? target.isLive : target.said.has(tag));
  const holds = (stake: Stake): boolean =>
    isTagged(act, ...stake.acts) &&
    !(stake.weak && inDescription) &&
    (stake.object?.some((tag) => target.object.has(tag)) ?? true) &&
    !stake.without?.some(isSaid) &&
    (!stake.nearby || nearby.has(stake.nearby)) &&
    (stake.with?.every((choice) => choice.some(isSaid)) ?? true);
  return (PLAIN_STAKES.find(holds) ?? (target.isCode ? undefined : WORD_STAKES.find(holds)))?.kind;
}
