import type { Action, Cue, Subject } from "../lexicons/request-cues.js";
import { anyTagged, isTagged } from "../text/tags.js";
import type { Hit } from "./hits.js";
import type { Imperative } from "./imperatives.js";
import type { RequestType, Vote } from "./request-type.js";
import type { Topic } from "./topic.js";
import { SHARE, WEIGHT } from "./weights.js";

type WeightedType = readonly [RequestType, number];

interface Rule {
  /** The first of these that the object holds decides. */
  on: (readonly [Cue, ...WeightedType])[];
  otherwise: WeightedType;
  /** In place of `otherwise`, in a prompt of a few words. */
  brief?: WeightedType;
}

const PIPELINE = ["pipeline", "pipeline", 6] as const;
const STAGE = ["stage", "pipeline", 5] as const;
const DOCS = ["docs", "documentation", 4] as const;
const LOOKS = ["looks", "frontend", 3.5] as const;
const BACKEND = ["backend", "feature", 2.2] as const;
const WIDGET = ["widget", "frontend", 2.5] as const;
const QUALITY = ["quality", "improvement", 3] as const;
const TRIVIA = ["trivia", "quick-task", 3] as const;
const VALUE = ["value", "quick-task", 2] as const;
const TRIGGER = ["trigger", "feature", 3] as const;

/** What each kind of verb asks for, by what it acts on. */
const RULES: Record<Action, Rule> = {
  repair: {
    on: [
      ["slip", "quick-task", 6],
      ["docs", "documentation", 3],
      ["looks", "frontend", 4],
    ],
    otherwise: ["bug-fix", 3.5],
  },
  implement: { on: [PIPELINE, STAGE, LOOKS, QUALITY], otherwise: ["feature", 4] },
  build: {
    on: [PIPELINE, STAGE, DOCS, ["tests", "improvement", 3], LOOKS, TRIVIA, QUALITY],
    otherwise: ["feature", 3.5],
  },
  behave: { on: [PIPELINE, STAGE, DOCS, LOOKS, QUALITY, TRIVIA], otherwise: ["feature", 2.2] },
  improve: { on: [PIPELINE, DOCS, LOOKS], otherwise: ["improvement", 3.5] },
  substitute: { on: [PIPELINE, STAGE, DOCS, LOOKS, TRIVIA, WIDGET], otherwise: ["improvement", 2.2] },
  adjust: {
    on: [
      PIPELINE,
      STAGE,
      DOCS,
      LOOKS,
      QUALITY,
      ["behave", "feature", 2],
      TRIVIA,
      ["tests", "improvement", 2.2],
      TRIGGER,
      ["code", "improvement", 2],
      ["substitute", "improvement", 2],
      BACKEND,
      WIDGET,
      VALUE,
      ["shape", "frontend", 1.5],
    ],
    otherwise: ["improvement", 1.2],
    brief: ["quick-task", 1.2],
  },
  vague: {
    on: [LOOKS, QUALITY, ["operate", "quick-task", 2], ["shape", "frontend", 1.5], BACKEND, ["widget", "feature", 1.5]],
    otherwise: ["feature", 0.8],
    brief: ["quick-task", 0.8],
  },
  operate: { on: [TRIGGER, QUALITY], otherwise: ["quick-task", 2.4] },
  rename: { on: [], otherwise: ["quick-task", 5] },
  remove: { on: [PIPELINE, STAGE, LOOKS, QUALITY, TRIGGER, DOCS, WIDGET], otherwise: ["quick-task", 2.2] },
  document: { on: [], otherwise: ["documentation", 3] },
  restyle: { on: [], otherwise: ["frontend", 3.5] },
  inquire: { on: [], otherwise: ["research", 4] },
  inspect: { on: [], otherwise: ["research", 1.5] },
};

/** Notes that are written are prose, whatever part of the product they are about. */
const WRITES = /^(?:write|draft)$/i;
/** Done "in the README", these put words there. */
const TELLS = /^(?:explain|describe|summari[sz]e|outline|clarify)$/i;
const OBJECT_REACH = 60;
const LOCAL_SUBJECTS: readonly Subject[] = ["looks", "trivia", "tests", "writing", "quality", "shape"];
/** Verbs that take their meaning from the prompt's topic when their own object gives none. */
const RESTYLERS: readonly Action[] = ["repair", "improve", "adjust", "vague", "remove"];
const REWORKERS: readonly Action[] = ["adjust", "vague", "remove", "substitute"];
const MENDERS: readonly Action[] = ["adjust", "vague", "inspect"];

export function imperativeVote(order: Imperative, topic: Topic): Vote {
  const { action, verb, object, certain } = order;
  const { on, otherwise, brief } = RULES[action];
  const vote = ([type, weight]: WeightedType, noun?: Hit): Vote => ({
    type,
    weight: weight * (certain ? 1 : SHARE.uncertainVerb),
    words: noun ? [verb, noun.text] : [verb],
    action: certain ? action : undefined,
  });
  const page = action === "inquire" ? object.find((hit) => hit.inside && isTagged(hit, "docs")) : undefined;
  if (page && TELLS.test(verb)) return vote(["documentation", WEIGHT.question], page);
  const nouns = object.filter(isActedOn(order));
  for (const [subject, ...weighted] of on) {
    const noun = nouns.find((hit) => isTagged(hit, subject));
    if (noun) return vote(weighted, noun);
  }
  if (topic.looks && RESTYLERS.includes(action)) return vote(["frontend", WEIGHT.restyle], topic.looks);
  if (topic.quality && REWORKERS.includes(action)) return vote(["improvement", WEIGHT.rework], topic.quality);
  if (topic.trouble && MENDERS.includes(action)) return vote(["bug-fix", WEIGHT.mend]);
  return vote(topic.brief ? (brief ?? otherwise) : otherwise);
}

/**
 * Some words tell the kind of work only as the thing that is acted on. In "add a button to delete a note" and
 * "create an app with Tailwind", they are details of it.
 */
function isActedOn({ action, verb, start, object }: Imperative): (hit: Hit) => boolean {
  const makes = action === "build" || action === "implement";
  const details = makes
    ? object.find((hit) => hit.start > start && (hit.action || isTagged(hit, "detail")))
    : undefined;
  const end = Math.min(start + OBJECT_REACH, details?.start ?? Number.POSITIVE_INFINITY);
  const inProduct = anyTagged(object, "widget", "backend");
  const writes = WRITES.test(verb);
  return (hit) => {
    if ((inProduct && !writes && isTagged(hit, "writing")) || (makes && isTagged(hit, "shape"))) return false;
    return (hit.start >= start - OBJECT_REACH && hit.start <= end) || !LOCAL_SUBJECTS.some((cue) => isTagged(hit, cue));
  };
}
