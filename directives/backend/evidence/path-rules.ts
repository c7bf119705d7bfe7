/** A rule of the user's that the list of changed files can decide. */
export interface PathRule {
  /** Paths and globs. A bare word counts only where the project has a folder of that name. */
  targets: string[];
  exceptions: string[];
  /** `only`: nothing but the targets may change. `existing`: new files are allowed. */
  bans: "any" | "deletion" | "existing" | "only";
  /** The rule says nothing beyond these paths. */
  isWhole: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(" "));

const NEGATIONS = words(
  "not no never don't dont mustn't shouldn't cannot can't without avoid nothing none nicht keine kein ohne nichts sin nunca nada " +
    "ne n'y pas sans jamais rien não nao sem не без ничего 不要 别 不 请勿 禁止 不能 ないで ない",
);
const TOUCHES = new RegExp(
  "^(?:touch|chang|edit|alter|updat|rewrit|toqu|toc|cambi|mex|mud)(?:e[dsz]?|er|ing|s|ar?)?$|" +
    "^(?:modif(?:y|i[ecq])|anfass|fass|änder|veränder|anrühr|bearbeit|" +
    "трог|мен[яе]|измен|прав|редакт)|^(?:修改|改动|更改|改|动|碰|変更|編集|修正|触[らりれ]?|いじら)$",
);
const DELETES = /^(?:delet|remov|lösch|entfern|borr|elimin|supprim|apag|удал)|^(?:删除|删|削除)$/;
/** Each is a ban by itself. */
const UNTOUCHED = words(
  "untouched unchanged unmodified alone intact as-is off-limits read-only unverändert intacto inchangé",
);
const ONLY = words("only nur solo sólo seulement uniquement apenas somente только 只 仅 だけ のみ");
const EXCEPT = words("except outside but besides other außer excepto salvo sauf exceto кроме");
const JOINS = words(", or and nor oder und o y ni ou et e nem или и ни 和 或 と や");
const FILLER = words(
  "please do does did you we i it it's must should may can will is are be been was were stay stays remain remains leave keep and but also " +
    "make made any anything the a an my our all at in inside under within to of for than from file files folder folders directory dir " +
    "existing else there whatsoever under bitte die den das der datei dateien ordner im an lass el la los las archivo archivos carpeta en " +
    "le les à au aux fichier fichiers dossier dans os as arquivo arquivos pasta em na nos в файл файлы папку папке 请 目录 文件夹 文件 下 的 里 " +
    "は を に し で ください ファイル",
);
/** "the api" may mean a folder or a behaviour, so a bare word is a folder only when it is called one, or always is one. */
const FOLDER_WORDS = /^(?:folders?|directory|dir|ordner|carpeta|dossier|pasta|папк[уе]|目录|文件夹)$/i;
const FOLDER_NAMES = /^(?:migrations|vendor|docs|fixtures|tests?|specs?)$/i;
const REASON = /\s(?:because|since|so that|weil|porque|parce|потому)\s|\s[-–—(]|[;:]\s/;
const LONGEST = 400;

export function namesPath(word: string): boolean {
  return /[/*]|\.[a-z]\w{0,9}$|^(?:Makefile|Dockerfile|LICENSE|README|CHANGELOG)$/.test(word) && /^[!-~]+$/.test(word);
}

function tokensOf(rule: string): string[] {
  const [said = ""] = rule
    .slice(0, LONGEST)
    .replaceAll("’", "'")
    .replace(/\bas (?:it is|they are|is)\b/, "as-is")
    .split(REASON);
  const unspaced =
    /不要|请勿|禁止|不能|修改|改动|更改|删除|目录|文件夹|文件|変更|編集|修正|削除|触[らりれ]|いじら|ないで|ない|ください|ファイル|だけ|のみ|[\u3040-\u9fff]/g;
  return said
    .replace(unspaced, " $& ")
    .replace(/[,，、]/g, " , ")
    .split(/[\s`"“”。]+/)
    .map((word) => word.replace(/^'|['.!]{1,3}$/g, "").replaceAll("\\", "/"))
    .filter(Boolean);
}

const isGrammar = (word: string): boolean =>
  [NEGATIONS, UNTOUCHED, ONLY, FILLER].some((set) => set.has(word)) || TOUCHES.test(word) || DELETES.test(word);

/** "a.ts, b.ts or the public API" gives two targets, and is not whole. "the signature in a.ts or b.ts" gives none. */
function targetsIn(tokens: string[]): { targets: string[]; isWhole: boolean } {
  const parts: string[][] = [[]];
  for (const token of tokens) {
    if (JOINS.has(token.toLowerCase())) parts.push([]);
    else if (namesPath(token) || !isGrammar(token.toLowerCase())) parts.at(-1)?.push(token);
  }
  const saysFolder = tokens.some((token) => FOLDER_WORDS.test(token));
  const targets: string[] = [];
  let isWhole = true;
  for (const part of parts) {
    if (part.every(namesPath) || (part.length === 1 && (saysFolder || FOLDER_NAMES.test(part.join()))))
      targets.push(...part);
    else if (part.some(namesPath)) return { targets, isWhole: false };
    else isWhole = false;
  }
  return { targets, isWhole };
}

/** "config.json is not updated" tells of a fault, and forbids nothing. */
export function onlyDescribes(words: string): boolean {
  const [said = ""] = words.slice(0, LONGEST).split(REASON);
  return (
    /\b(?:is|are|was|were|does|did|i|it)\b(?![./-])/i.test(said) &&
    !/\b(?:must|should|may|leave|keep|off-limits|read-only|don['’]?t|do not)\b/i.test(said)
  );
}

/** Reads "don't touch migrations/", "leave a.ts alone" and "only change src/", but not "don't change the API in a.ts". */
export function parsePathRule(rule: string): PathRule | undefined {
  const tokens = tokensOf(rule);
  const plain = tokens.filter((token) => !namesPath(token)).map((token) => token.toLowerCase());
  const has = (set: Set<string>): boolean => plain.some((word) => set.has(word));
  const touches = plain.some((word) => TOUCHES.test(word));
  const isBan = has(UNTOUCHED) || (has(NEGATIONS) && (touches || plain.some((word) => DELETES.test(word))));
  if (isBan && has(ONLY)) return undefined;
  if (!isBan) {
    const { targets, isWhole } = targetsIn(tokens);
    const confines = has(ONLY) && touches && isWhole && targets.length > 0 && targets.every(namesPath);
    return confines ? { targets, exceptions: [], bans: "only", isWhole } : undefined;
  }
  const at = tokens.findIndex((token, index) => index > 0 && EXCEPT.has(token.toLowerCase()));
  const { targets, isWhole } = targetsIn(at < 0 ? tokens : tokens.slice(0, at));
  const rest = targetsIn(at < 0 ? [] : tokens.slice(at + 1));
  if (!rest.isWhole || !rest.targets.every(namesPath)) return undefined;
  const changes = touches || has(UNTOUCHED);
  if (targets.length === 0) {
    const confines = isWhole && changes && rest.targets.length > 0;
    return confines ? { targets: rest.targets, exceptions: [], bans: "only", isWhole } : undefined;
  }
  const bans = !changes ? "deletion" : plain.includes("existing") ? "existing" : "any";
  return { targets, exceptions: rest.targets, bans, isWhole };
}
