/** What a user's reply to a halt amounts to. Only a whole, plain reply is anything but `text`. */
export type Reply =
  { kind: "option"; number: number } | { kind: "yes" } | { kind: "no" } | { kind: "abandon" } | { kind: "text" };

const phrases = (list: string): string[] => list.split("|");

const YES = phrases(
  "y|yes|yep|yeah|yup|ok|okay|k|sure|confirm|confirmed|correct|right|proceed|continue|go|go ahead|go on|go for it|do it|" +
    "lgtm|looks good|sounds good|fine|agreed|approve|approved|exactly|👍|ja|jawohl|passt|mach|mach das|weiter|genau|sí|si|" +
    "dale|vale|adelante|confirmo|de acuerdo|hazlo|oui|ouais|d'accord|vas-y|sim|pode|pode ir|isso|да|ага|давай|ок|верно|" +
    "подтверждаю|是|是的|对|好|好的|可以|确认|继续|没问题|はい|了解|お願いします|進めて|進めてください",
);
const NO = phrases("n|no|nope|nah|wrong|nein|non|não|nao|нет|不|不是|不对|不要|いいえ");
const ABANDON = phrases(
  "abandon|cancel|abort|stop|quit|never mind|nevermind|nvm|forget it|abbrechen|cancelar|cancela|annuler|annule|" +
    "отмена|отмени|取消|算了|中止|キャンセル",
);
const COURTESIES = phrases("please|pls|thanks|thank you|bitte|danke|por favor|gracias|merci|пожалуйста|спасибо|谢谢");

/** No plain reply is longer, and the bound keeps the search below cheap. */
const LONGEST = 48;

/** "yes, go ahead please" is made of yeses and courtesies alone; "yes but only for admins" is not. */
function isMadeOf(reply: string, list: string[], found = false): boolean {
  if (reply === "") return found;
  return [...list, ...COURTESIES].some(
    (phrase) =>
      `${reply} `.startsWith(`${phrase} `) &&
      isMadeOf(reply.slice(phrase.length + 1), list, found || list.includes(phrase)),
  );
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s,.!。、()]+/g, " ")
    .trim();
}

/** An option may also be given by its own words, as a host's choice dialog returns it. */
export function parseReply(text: string, options: readonly string[] = []): Reply {
  const reply = plain(text);
  const named = options.findIndex((option, index) => [plain(option), `${index + 1} ${plain(option)}`].includes(reply));
  if (named >= 0) return { kind: "option", number: named + 1 };
  if (reply.length > LONGEST) return { kind: "text" };
  const digit = /^(?:option |#)?(\d)$/.exec(reply)?.[1];
  if (digit) return { kind: "option", number: Number(digit) };
  if (isMadeOf(reply, YES)) return { kind: "yes" };
  if (isMadeOf(reply, NO)) return { kind: "no" };
  return { kind: isMadeOf(reply.replace(/^no /, ""), ABANDON) ? "abandon" : "text" };
}
