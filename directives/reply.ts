import { oneLine } from "../skills/wording.js";

/** What a user's reply to a halt amounts to. Only a whole, plain reply is anything but `text`. */
type Reply =
  { kind: "option"; number: number } | { kind: "yes" } | { kind: "no" } | { kind: "abandon" } | { kind: "text" };

/** A reply that only some steps take. To any other step it is text. */
type Instruction =
  | { kind: "skip-tests" }
  | { kind: "only-tests"; paths: string[] }
  /** With no numbers, everything that was shown. */
  | { kind: "accept"; criteria: number[] }
  | { kind: "drop"; assumption: number }
  | { kind: "change"; assumption: number; to: string }
  /** "why Redis?" asks; "can you use Postgres instead?" corrects, and is text. */
  | { kind: "question" };

const phrases = (list: string): string[] => list.split("|");

const YES = phrases(
  "y|yes|yep|yeah|yup|ok|okay|k|sure|confirm|confirmed|correct|right|alright|proceed|continue|carry on|go|go ahead|go on|" +
    "go for it|do it|do that|do so|ship it|lgtm|sgtm|good|great|perfect|fine|works|makes sense|agree|agreed|approve|approved|" +
    "exactly|absolutely|of course|👍|✅|+1|ja|jawohl|passt|mach|mach das|weiter|genau|sieht gut aus|sí|si|dale|vale|adelante|" +
    "confirmo|de acuerdo|perfecto|me parece bien|hazlo|oui|ouais|d'accord|parfait|ça me va|vas-y|sim|pode|pode ir|isso|да|ага|" +
    "давай|ок|верно|подтверждаю|是|是的|对|好|好的|可以|确认|继续|没问题|はい|了解|お願いします|進めて|進めてください",
);
const NO = phrases("n|no|nope|nah|wrong|nein|non|não|nao|нет|不|不是|不对|不要|いいえ");
const CANCEL = phrases(
  "abandon|cancel|abort|abbrechen|cancelar|cancela|annuler|annule|отмена|отмени|取消|中止|キャンセル",
);
/** At a halt these end the run. In the middle of the work they may only mean "pause", or be about something else. */
const STOP = phrases("stop|quit|never mind|nevermind|nvm|forget it|forget that|算了");
const SKIP_TESTS = phrases(
  "skip|skip them|skip tests|skip testing|skip the tests|skip the suite|skip the test suite|don't run the tests|" +
    "do not run the tests|don't wait for the tests|no need to run the tests",
);
/** They add nothing to the phrases around them, and alone they say nothing. */
const FILLERS = phrases(
  "please|pls|thanks|thank you|bitte|danke|por favor|gracias|merci|пожалуйста|спасибо|谢谢|just|actually|let's|" +
    "i|it|it's|this|that|that's|thats|is|looks|sounds|seems|to me|for me|by me|with me",
);

/** No plain reply is longer, and the bound keeps the search below cheap. */
const LONGEST = 64;

/** "yes, that's fine by me" is made of yeses and fillers alone; "yes but only for admins" is not. */
function isMadeOf(reply: string, list: string[], fillers: string[] = [], found = false): boolean {
  if (reply === "") return found;
  return (
    reply.length <= LONGEST &&
    [...list, ...FILLERS, ...fillers].some(
      (phrase) =>
        `${reply} `.startsWith(`${phrase} `) &&
        isMadeOf(reply.slice(phrase.length + 1), list, fillers, found || list.includes(phrase)),
    )
  );
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[\s,.!。、()]+/g, " ")
    .trim();
}

const AROUND_CANCEL = phrases("no|ok|okay|wait|the run|the task|this run|this task");

/** Whether the words end a run wherever it stands. */
export function cancelsRun(text: string): boolean {
  return isMadeOf(plain(text), CANCEL, [...STOP, ...AROUND_CANCEL]);
}

const PRAISE = phrases("nice|cool|awesome|excellent|well done|nice work|good job|thx|ty|cheers|a lot|so much|wait");

/** Whether the words say no more than yes, no, stop, thanks or an option's number. */
export function isAcknowledgement(text: string): boolean {
  return parseReply(text).kind !== "text" || isMadeOf(plain(text), [...YES, ...PRAISE, ...FILLERS]);
}

/** An option may also be given by its own words, as a host's choice dialog returns it. */
export function parseReply(text: string, options: readonly string[] = []): Reply {
  const reply = plain(text);
  const named = options.findIndex((option, index) => [plain(option), `${index + 1} ${plain(option)}`].includes(reply));
  if (named >= 0) return { kind: "option", number: named + 1 };
  const digit = /^(?:option |#)?(\d)$/.exec(reply)?.[1];
  if (digit) return { kind: "option", number: Number(digit) };
  // "is that right" asks, with or without its question mark.
  if (reply.startsWith("is ")) return { kind: "text" };
  if (isMadeOf(reply, YES, ["all", "and"])) return { kind: "yes" };
  if (isMadeOf(reply, NO)) return { kind: "no" };
  return { kind: isMadeOf(reply, [...CANCEL, ...STOP], AROUND_CANCEL) ? "abandon" : "text" };
}

const ACCEPT = /^(?:i )?accept(?:ed)? (?:criteri(?:a|on) )?(\d[\d, &]*(?:and \d+)?)[.!]?$/i;
const AROUND_ACCEPT = phrases("and|so|all|them|anyway|as is|as it is");
const DROP = /^(?:drop|remove|delete) (?:assumption )?#?(\d{1,2})\.?$/i;
const CHANGE =
  /^(?:(?:change|edit|replace) (?:assumption )?#?(\d{1,2}) ?:|(?:change|edit|replace) assumption #?(\d{1,2}) (?:to|with)) (.+)$/i;
const PROPOSAL = /\b(?:(?:can|could|would) (?:you|we)|instead|how about|what about)\b/i;

function instructionIn(line: string): Instruction | undefined {
  const accept = line.length <= 2000 && ACCEPT.exec(line);
  if (accept) return { kind: "accept", criteria: accept[1]?.match(/\d+/g)?.map(Number) ?? [] };
  if (isMadeOf(plain(line), ["accept", "accepted"], [...YES, ...AROUND_ACCEPT]))
    return { kind: "accept", criteria: [] };
  if (isMadeOf(plain(line), SKIP_TESTS, [...YES, "and", "for now"])) return { kind: "skip-tests" };
  const paths = /^only (\S.*)$/i.exec(line)?.[1]?.split(/[ ,]+/);
  if (paths?.every((word) => /[/.]|^(?:tests?|specs?)$/.test(word))) return { kind: "only-tests", paths };
  const dropped = DROP.exec(line)?.[1];
  if (dropped) return { kind: "drop", assumption: Number(dropped) };
  const change = CHANGE.exec(line);
  if (change?.[3]) return { kind: "change", assumption: Number(change[1] ?? change[2]), to: change[3] };
  return /[?？]$/.test(line) && !PROPOSAL.test(line) ? { kind: "question" } : undefined;
}

/** All that a reply can mean. A step takes the kinds that it knows, and treats the others as text. */
export function readReply(text: string, options: readonly string[] = []): Reply | Instruction {
  const reply = parseReply(text, options);
  return (reply.kind === "text" && instructionIn(oneLine(text))) || reply;
}
