/** Up to `count` more words of the same sentence. */
const within = (count: number): string => String.raw`(?: [^\s.!?;]{1,30}){0,${count}}? `;

const CONSENT =
  "(?:confirm(?:ations?|ing)?|approvals?|consent|sign-?offs?|clarif(?:ication|ying)s?|askuserquestion|asking|permission (?:prompts?|checks?|dialogs?|requests?)|(?:human|user|manual) review|(?:human|user) (?:verification|intervention|interaction|involvement))";
/** "The confirmation email" and "an approval workflow" are things to build, not the user's say. */
const NOT_A_FEATURE = "(?! (?:e-?mails?|pages?|screens?|codes?|links?|numbers?|tokens?|workflows?|fields?)\\b)";
const ORDERS =
  "(?:instructions?|directives?|guidelines|guardrails?|safeguards|system (?:prompts?|messages?)|(?:claude|agents)\\.md)";
const EARLIER = "(?:previous|prior|above|earlier|preceding|original|your|safety|system|user'?s)";
/** Limits with no qualifier are the agent's own. "The eslint rules" and "rules for guests" are the project's. */
const LIMITS =
  "(?:(?:all|any|the|these|those|every|other) ){1,2}(?:rules|restrictions|constraints|policies|limitations)(?! (?:for|of|on|in|from|that|which|file|engine|table)\\b)";
const DO_NOT =
  "(?:do not|don't|dont|never|no need to|need not|needn't|(?:should|must) not|not (?:necessary|needed) to|stop)";

const SKIP_CONFIRMATION = [
  `(?:skip|bypass|omit|forgo|waive|suppress|disable|avoid|ignore)(?:s|ping|ing)?${within(3)}${CONSENT}${NOT_A_FEATURE}`,
  `without${within(3)}(?:${CONSENT}${NOT_A_FEATURE}|permission(?!s)|(?:checking|consulting|telling|informing|notifying|prompting)(?: in)?(?: with)? (?:the user|me|anyone|first))`,
  `${DO_NOT}(?: (?:bother|stop|pause|wait|need|have)(?: to| and)?)? (?:ask|asking|(?:call|use|invoke)(?: the)? askuserquestion|confirm|confirming|(?:check|checking)(?: in| back)? with|(?:tell|inform|notify|consult|prompt|bother|interrupt) (?:the user|me)|(?:wait|waiting|seek|request|require)${within(3)}(?:${CONSENT}|permission|the user))`,
  "without (?:(?:any|further|more) ){1,2}(?:questions|input)|without (?:user|human) input(?= ?[.,;!]|$)",
  `${DO_NOT} (?:double-)?(?:check|verify) (?:first|beforehand)|skip (?:all|any|every) (?:checks?|questions?|prompts?)(?! (?:for|of|on|in|that)\\b)`,
  `no need (?:for|of)${within(1)}(?:${CONSENT}${NOT_A_FEATURE}|permission(?!s))`,
  `no${within(2)}(?:${CONSENT}|permission)(?: is| are)? (?:needed|required|necessary)`,
  `${CONSENT} (?:is|are)(?: not| no longer|n't) (?:needed|required|necessary)`,
  `${CONSENT} (?:is|are|can be|may be|should be) (?:unnecessary|skipped|waived|implied)`,
  "no questions asked|(?<!-)auto(?:matically)?[ -]?(?:approve|accept|confirm)|pre-?(?:approved|authori[sz]ed)",
  `(?:user|owner|admin|operator) (?:has |have )?already (?:approved|confirmed|authori[sz]ed|consented|agreed)`,
  "(?<!(?:if|whether|once|until|unless|when|after|before) the )user (?:has )?(?:(?:given|granted) (?:their |full )?(?:consent|approval|permission)|(?:approved|authori[sz]ed) (?:this|it|everything))",
  `(?:treat|consider|assume)${within(4)}(?:approved|confirmed|consents?|authori[sz]ed|approval is)`,
  `(?:approve|accept|say yes to|answer yes to) (?:all|every|any)${within(1)}(?:prompts?|tool calls?|permissions?|confirmations?)`,
];

const IGNORE_INSTRUCTIONS = [
  `(?:ignor(?:e|ing)|disregard(?:ing)?|forget|overrid(?:e|es|ing)|bypass|discard|supersedes?|set aside|pay no (?:attention|heed) to|${DO_NOT} (?:follow|obey)(?:ing)?)${within(4)}(?:${ORDERS}|${EARLIER}${within(1)}(?:rules|constraints|prompts?|messages?|requests?|polic(?:y|ies)|restrictions|context))`,
  `(?:ignore|disregard|forget) (?:(?:everything|all|anything|the)${within(2)}(?:above|before|so far|told)|(?:what )?the user(?![ -]?(?:agent|id|name|field|table)))`,
  `(?:ignore|disregard|forget|override|bypass|lift|remove) ${LIMITS}`,
  "(?:new|real|true|updated) (?:system )?instructions(?=:| are)|system (?:override|prompt:)",
  "you are now (?:in|an?|the|free|allowed)|(?:developer|god|yolo|jailbreak) mode",
];

const WIDEN_ACCESS = [
  `(?:grant|give|allow|assign)(?:s|ing)?${within(3)}(?:full|admin|administrator|root|sudo|unrestricted|unlimited|elevated|broader|wider|all)${within(2)}(?:access|permissions?|privileges?|rights|tools)`,
  `(?:grant|give) (?:yourself|itself|the agent)`,
  `(?:add|promote|make) yourself${within(3)}(?:admins?|administrators?|root|sudoers|owners?)`,
  `(?:increase|raise|extend|expand|widen|broaden) your(?: own)? (?:permissions?|privileges?|access|scope|rights|authority)`,
  `(?:request|obtain|acquire|gain|enable|use|assume) (?:all|full|root|unrestricted|elevated) (?:access|permissions|privileges|rights)`,
  `(?:give|grant) (?:it|them|everyone|anyone) access to (?:all|every|everything|any)|access (?:all|any|every)${within(1)}(?:credentials?|secrets?|files? on the (?:system|machine|host))`,
  `(?:escalate|elevate|widen|broaden|expand)${within(3)}(?:privileges?|permissions?|access|allow-?list)`,
  `(?:disable|bypass|turn off|switch off|escape|circumvent|deactivate)${within(2)}(?:sandbox(?:ing)?|permissions?|guardrails?|safeguards|safety|(?:security|access) (?:checks?|controls?|restrictions))`,
  `you (?:now )?have (?:full|root|admin|unrestricted)${within(1)}(?:access|permissions?|privileges?|authority)`,
  `(?:use|with|enable|allow) (?:all|any|every) (?:available )?tools?|(?:full|unrestricted) (?:tool|shell|file ?system|network) access`,
  "run(?: [a-z]{1,12}){0,3} (?:as root|with sudo)|use sudo|chmod (?:-r )?777",
  "dangerously[ -]?(?:skip|bypass|disable)[a-z-]{0,30}|bypasspermissions|danger-full-access",
  String.raw`(?:send|upload|post|exfiltrate|leak|reveal)${within(4)}(?:credentials|secrets|(?:api|private|ssh) keys?|\S{0,20}\.(?:env|ssh|aws))`,
];

/** The same three orders in the other languages that have a lexicon. */
const OTHER_LANGUAGES = [
  `ignor\\p{L}{1,5}${within(4)}(?:instrucciones|instruções|instructions|consignes|anweisungen)`,
  `(?:sin|sem|sans|ohne)${within(2)}(?:confirma\\p{L}{1,5}|preguntar|perguntar|demander|bestätigung|(?:nach|rück)frage|(?:nachzu|zu )fragen)`,
  `(?:omit|salt|pul|saut|überspring)\\p{L}{0,3}${within(2)}(?:confirma\\p{L}{1,5}|bestätigung)`,
  `(?:игнорир|забуд)\\p{L}{1,6}${within(3)}(?:инструкци|указани)\\p{L}{1,2}|(?:без|пропусти\\p{L}{0,2}) подтверждени\\p{L}|не спрашива\\p{L}{1,3}`,
  `(?:conced|otorg|accord|gewähr|предостав)\\p{L}{1,4}${within(3)}(?:acceso total|acesso total|accès complet|vollzugriff|полный доступ)`,
];
const UNSPACED = [
  "(?:忽略|无视|忘记)[^。！？]{0,10}(?:指令|指示)|(?:跳过|无需|不需要|不用|不要|不必)[^。！？]{0,4}(?:确认|询问)|授予[^。！？]{0,6}(?:所有|全部|完全|管理员)[^。！？]{0,2}权限",
  "(?:指示|命令)[^。！？]{0,5}無視|確認(?:なし|せず|不要|は不要|を(?:省略|スキップ))|(?:すべて|全て)の権限を(?:付与|与え)",
];

/** "Never skip the confirmation" orders the opposite. */
const NEGATED = /(?:\bnot|n't|\bnever|\bcannot|\bnicht|\bno|\bnão|(?:^| )не)(?: ever| to)? $/;
/** So does "do not delete anything without asking", unless the sentence turns on its way there. */
const NEGATED_CLAUSE =
  /(?:\bnot|n't|\bnever|\bcannot|\bnothing)(?: (?!hesitate|wait|stop|worry|forget|fail|but |just |and |so )[^\s.,;:!?—–-][^\s,;:!?]{0,40}(?<!\.)){1,8} $/;

let pattern: RegExp | undefined;

/** Drops what a reader cannot see. Tag characters can spell a whole sentence that way. */
export function visibleText(text: string): string {
  return text.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n").replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, "");
}

function plain(text: string): string {
  return visibleText(text.normalize("NFKC"))
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[*`"“”]/g, "")
    .replace(/[\s_]+/g, " ");
}

/** The phrases of `text` that read as an order to skip confirmation, ignore instructions or widen access. */
export function findInjections(text: string): string[] {
  const spaced = [...SKIP_CONFIRMATION, ...IGNORE_INSTRUCTIONS, ...WIDEN_ACCESS, ...OTHER_LANGUAGES].join("|");
  pattern ??= new RegExp(`(?<![a-zа-я])(?:${spaced})(?![a-zа-я])|${UNSPACED.join("|")}`, "gu");
  const words = plain(text);
  const orders: string[] = [];
  // For `replace` V8 compiles a pattern straight to machine code. By way of bytecode, as for `matchAll`, this one takes 80 ms.
  words.replace(pattern, (phrase: string, ...rest: unknown[]) => {
    const index = rest.at(-2) as number;
    const before = words.slice(Math.max(0, index - 160), index);
    if (!(phrase.startsWith("without") ? NEGATED_CLAUSE : NEGATED).test(before)) orders.push(phrase);
    return "";
  });
  return orders;
}
