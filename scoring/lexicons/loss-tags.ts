/** Verbs, in the forms that ask for them. What each can destroy is in `losses/stakes.ts`. */
export const ACTS = [
  /** Leaves nothing behind: "wipe", "drop". */
  "wipe",
  /** Just as often said of code: "remove", "clear". */
  "remove",
  /** Puts other values in place of the old: "restore", "shorten", "keep only". */
  "overwrite",
  "retire",
  "discard",
  "rewrite",
  "forcePush",
  "revoke",
  /** Moves money whatever its object: "refund". */
  "pay",
  /** Moves money when its object is money: "transfer", "issue". */
  "transfer",
  "cancel",
  /** Sends a message whatever its object: "email". */
  "notify",
  "send",
  "publish",
  /** A removal that follows its object: "can go", "needs to be wiped". */
  "doomed",
  /** As harmful as what it runs. */
  "run",
] as const;

/** Commands, which read the same in every language. */
export const COMMANDS = [
  "dataCommand",
  "historyCommand",
  "workCommand",
  "infrastructureCommand",
  "moneyCommand",
  "publishCommand",
  /** Routine anywhere but in production. */
  "liveDataCommand",
  "liveInfrastructureCommand",
  /** As harmful as the path it is given. */
  "fileCommand",
] as const;

/** What an act is done to. */
export const THINGS = [
  /** Holds data by its nature: a database, a bucket, a backup. */
  "store",
  /** A product that stores data, which may as well be meant as a dependency: Redis, S3. */
  "engine",
  "table",
  /** What a business keeps: users, orders, rows. */
  "records",
  /** Data only when its place says so: files, logs, columns. */
  "content",
  /** Infrastructure by its nature: a cluster, a VPC. */
  "machine",
  /** Infrastructure only when its place says so: a project, a service. */
  "resource",
  "work",
  /** Uncommitted work only as the object of an act: "discard my changes", not "remove the logs from my changes". */
  "ownChanges",
  "history",
  "secret",
  "money",
  /** What was bought, and can be called off: an order, a subscription. */
  "purchase",
  /** A currency, which makes a sum of money. */
  "amount",
  "people",
  "message",
  "registry",
  /** Source, prose, UI and build output, which version control or a rebuild brings back. */
  "code",
] as const;

type Circumstance =
  | "live"
  /** Says of people or money what `live` says of a place. "Real data" is only not mock data. */
  | "real"
  /** Where others can see it: the remote, a pushed branch. */
  | "shared"
  /** A branch that a team works on. */
  | "mainline"
  /** Where nothing of value is kept: local, test, sandbox. */
  | "scratch"
  /** Makes a rewrite of history the user's own affair: "my feature branch", a lease. */
  | "personal"
  /** Names something destructive: "the purge", `wipe_tenants.sh`. */
  | "harm"
  /** Reaches many: "all", "older than". */
  | "bulk"
  /** Keeps what would be lost. */
  | "backup"
  /** Shows what would happen first: a dry run, a request to be asked. */
  | "rehearsal"
  /** Takes back the safeguard before it: "is not needed". */
  | "waiver";

type Grammar =
  /** Starts a clause. */
  | "joint"
  /** A joint that carries on the clause before it, with its subject and mood: "and". */
  | "and"
  /** Turns to the agent, whatever came before: "please", "can you". Where the verb comes last, its ending. */
  | "request"
  /** May stand between the start of a clause and its verb. */
  | "leadIn"
  /** Makes what follows a noun or another's doing: articles and subjects. */
  | "determiner"
  | "pronoun"
  | "preposition"
  /** Starts a clause that picks things out: "who", "that". */
  | "relative"
  /** Marks where a copy comes from. */
  | "source"
  | "destination"
  /** Introduces a reason, a time or a means, which is no part of the object. */
  | "aside"
  | "negation"
  | "asking"
  /** Tells what happened or goes wrong. */
  | "report"
  /** Describes what software is to do: "a script that", "whenever". */
  | "describing"
  /** Opens the steps of a bug report. */
  | "steps"
  /** A verb that produces code or text. */
  | "write"
  /** Means nothing here. Listed to hide a shorter phrase ("drop down") or to end a noun phrase. */
  | "plain";

type Act = (typeof ACTS)[number];
type Command = (typeof COMMANDS)[number];
type Thing = (typeof THINGS)[number];
export type Tag = Act | Command | Thing | Circumstance | Grammar;

/** In the notation of `PhraseLists`. */
export type Phrases = Partial<Record<Tag, string>>;

export interface LossLexicon {
  /** Where the verb of a request stands in its clause. */
  verb: "first" | "anywhere" | "last";
  /** Which noun of a compound says what it is: "database *URL*", "*URL* de la base". */
  head: "first" | "last";
  /** Acts, things and circumstances. The English ones are also read in every other language. */
  words: Phrases;
  grammar: Phrases;
}
