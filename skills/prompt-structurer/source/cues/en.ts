// Phrases for `PhraseMatcher`, spelt as `spelt` in ../cues.ts leaves a text. Those after BUT look like the cue and are none.

const DONT = "(don't|do not|never)";
const CHANGE = "(modify|change|edit|touch|alter|fix)";

/** These count only at the start of a clause, after any `lead` words. */
export const OPENING = {
  lead: "please, pls, but, and, also, just, so, now, oh, ok, okay, btw, again, important, note, remember, critical, warning, whatever you do",
  forbids: `${DONT}, you ${DONT}, do (none|nothing), (make sure|ensure|be sure|be careful|remember|try) (you |to |)(never|don't|do not|not),
    avoid, refrain from, neither ... nor, hands off, (stay|keep) (away from|out of), under no circumstances, you (can't|cannot|may not), no
    BUT ${DONT} (forget|hesitate|be afraid|mind), you ${DONT} (have|need|know), no (one|longer|matter|idea|worries|problem|rush|need), no., no ... (is|are|was|were|has|have|exists)`,
  absolute: "always, only, make sure, ensure, be sure, you (have|need|are) to",
  condition:
    "if, when, whenever, unless, in case, once, after, before, until, while, where, on (failure|error|success), should (a|an|the|any|you)",
  /** Cannot be understood apart from the sentence before it. */
  leans: `otherwise, else, if (so|not|it|they|that|this|those|yes|none|both|either), instead, except*, unless, however, in (that|this|which) case,
    for (example|instance), e.g, i.e, because, the (only )exception*, it, its, they, that, those, these (are|must|should), same,
    this (is because|means|includes|applies|keeps|helps|matters|way|will|ensures), (do|doing) (this|that|so), ${DONT} do (this|that|so|it)
    BUT it would be, (it's|it is) (very )(important|critical|essential|ok|okay|fine)`,
  role: "(you are|you're|you will be|you work as|you act as) (a|an|the|our|my|helping|tasked), act as, your role, as (a|an)",
  inScope: `focus (only )on, concentrate on, (limit|restrict|confine) (yourself|the changes|your changes|the review|the scope),
    only (look|touch|change|modify|edit|review|consider|work|check|audit|cover), (look|work|stay) (only|within|inside)`,
  outOfScope: `ignore, skip, exclude, disregard, leave ... (alone|untouched|as is|as it is|as they are), ${DONT} (worry|bother), no need,
    you ${DONT} (have|need) to BUT (ignore|skip|exclude) (nothing|none|no)`,
  philosophy: `prefer, favor, favour, prioritize, prioritise, think like, err on, lean toward*, optimize for, optimise for,
    be (skeptical|sceptical|conservative|pragmatic|thorough|careful|cautious|honest|critical)`,
  /** Says how to work, not what to do. */
  manner: `use, keep, preserve, retain, maintain, follow, stick, stay, be, limit, match, respect, cite, speak, refer to, write in, skip nothing,
    (respond|answer|reply) (in|with|only|as|using|like), write (all|every) ... in, stop (after|at|when|if|once), you (may|can), feel free BUT use ... to`,
  output: `(return|respond|reply|answer|present|format|give me|finish|end) ... (as|in|with|only), output, produce, deliver, report,
    for (each|every) (finding|issue|problem|result), (the|your) (output|report|answer|response) (is|should|must) BUT report (is|was|has)`,
  first: "first, firstly, (start|begin) (by|with), to (start|begin) BUT first( |-)(name|time|class|party)",
  next: "then, next., second., third., after that, afterwards, finally, lastly, at the end, (once|when) (that|this) is done",
  phase: `in the (first|second|third|last|final) (phase|stage|step), (phase|stage|step|pass|round|milestone) (0|one|two|three|four|five), in (phase|stage) 0
    BUT (phase|stage|step) 0 (must|should|may|can|has|needs)`,
  searches: "audit, review, look for, search, scan, inspect, check ... for, (find|identify|list) (all|any|every)",
  keeps: "keep, preserve, retain, maintain",
  /** Holds at every moment, wherever it is said. */
  timeless: "never, always, under no circumstances",
};

export const en = {
  ...OPENING,
  forbidden: `(must|shall|should) (not|never), mustn't, shouldn't, may never, not (allowed|permitted|an option), forbidden, prohibited, off( |-)limits,
    out of the question, (must|has to|have to) (stay|remain), nothing ... (may|must|should), ^hard rule`,
  obliges: `(important|critical|essential|vital) (that|to), must, shall, mandatory, (is|are) required,
    (has|have|need|needs) to (be|stay|remain|pass|keep), ^(all|every|each|any) ... (need|needs|require|requires)`,
  should: "should, needs to, ought to",
  negation: `not, never, no, none, nothing, neither, nor, without, avoid, cannot, forbidden, prohibited,
    (do|does|did|is|are|ca|wo|must|should|would|could|has|have)n't`,
  /** Narrows a rule, so that an opposite rule may hold beside it. */
  exception: `if, when, whenever, unless, except*, until, before, after, once, while, without, other*, else, yet, outside, apart from, besides, beyond,
    however, for now, at first, initially, later, (don't|not|never) (just|merely|simply|only), blindly, directly, yourself, manually, automatically`,
  /** Takes back a part of the sentence before it. */
  qualifies: "though., however., though not",
  pronoun: "it, them, they, that, this, those, these, there, one, so",
  joiner: "and, then",
  contrast: "but",
  goal: "(the|our|my|your|main|overall) (goal|aim|purpose|objective|point|intent) (here )is, ^so that, ^(we|i) want BUT ^(we|i) want (you|to)",
  values: "(matter|matters) more, more important than, (i'd|we'd|i would|we would) rather, (i|we) (care|value|prefer)",
  scoped: "in( |-)scope, (the|your) scope is BUT not in scope",
  excluded: "out of scope, out-of-scope, not in scope, not part of (this|the), non-goal, (is|are) (exempt|excluded)",
  criterion: "(done|finished|successful) (only )(when|once|means), success (is|means|looks like), definition of done",
  gate: `before (you )(move on|moving on|moving to|proceed|proceeding|continue|continuing|going on), only (proceed|continue|move on|then|after|once),
    (proceed|continue|move on|go on) ... (until|unless|only|once), ${DONT} (start|begin) ... until, ^gate`,
  approval: `(wait|ask|stop|pause|get|need|needs|requires|without) ... (approval|confirmation|sign-off|go-ahead), without (my )permission, ${DONT} ... without asking,
    (ask|check with|confirm with) (me |us |the user |)(before|first), (until|after|once) i (approve|confirm|say)`,
  retry: "retry, retries, retried, retrying, try again, (0|two|three|five) (attempts|tries), give up after BUT retry-",
  count: "0, 0x, once, twice, two, three, four, five, ten",
  /** A statement that limits the work, though it orders nothing. */
  limits: "never, always, only, allowed, unchanged, untouched, we (don't|do not|avoid)",
  /** Gives a role its task. */
  charged: "responsible for, tasked with, in charge of, (job|task) is",
  introduces: "following, these, below, as follows",
  steps: "steps, process, procedure, workflow, in (this )order, when invoked",
  /** Points at another place in the text, so that nothing may move. */
  pointer: "above, below BUT (above|below) 0",
  changesTests:
    "(skip*|delet*|remov*|disabl*|weaken*|rewrit*|updat*|chang*|edit*|modif*|touch*) ... (test|tests|assertion*)",
  testsPass: "(test|tests|suite) ... (pass|passes|passing|green), (failing|flaky|broken|red) test*",
  onFailure: "(if|when) ... (fail*|red|cannot|can't|does not|doesn't), otherwise, on failure, give up",
  unattended: `autonomously, autonomous (agent|run|job|mode), unattended, unsupervised, (^|you will |you are )(run|running|work|working) overnight, no human,
    (nobody|no one) (is|will be) (watching|around|available), i (won't|will not) be (around|available), (i'm|i am|i'll be|i will be) (away|asleep|offline|unavailable)`,
  neverAsks: `${DONT} ask( me| the user|)., ${DONT} ask (me )(any |for |)(clarifying )(questions|anything|confirmation|permission).,
    (work|run|proceed|continue) ... without (asking|stopping)`,
  ambiguity: `(if|when|where|whenever) ... (unclear|ambiguous|unsure|not sure|uncertain|in doubt|cannot tell|can't tell|don't know), ${DONT} guess.`,
  newFinding:
    "(find|notice|discover|spot|see|encounter|come across|run into) ... (unrelated|other bug*|other issue*|other problem*|unexpected), along the way",
  failedBefore: `last time, (previous|earlier|last|prior) (attempt*|run|agent|try), (failed|went wrong) (before|previously|twice),
    (agent|agents|model|assistant) (keep|keeps|kept|tend to|tends to), common mistake`,
  readOnly: `(report|review|analysis|audit|^read|this is read|stay read)( |-)only., ^only report., (report|read)( |-)only (audit|review|task|analysis|job|run),
    (don't|do not|never|must not) ${CHANGE} (anything|any file|any files|any code|the code|code|files)., no (code |file |)(changes|edits).`,
  sensitive: `production, prod, credential*, secret*, password*, api key*, payment*, billing, refund*, (customer|personal) data, pii, patient*,
    medical, security, vulnerabilit*, irreversible, destructive, force( |-)push, safety`,
  everywhere:
    "throughout, at (any|no) (point|time|stage), at all times, (every|any|all|each) (phase*|stage*|step*), overall",
  here: "(this|that) (phase|stage|step|point), yet, here",
  atMost:
    "at most, no more than, (no|not) (longer than|exceed), up to, max, maximum( of), (under|below|within|fewer than|less than) 0",
  atLeast: "at least, no (fewer|less) than, min, minimum( of), (over|more than) 0",
  vague:
    "(as|if|where|when) (needed|appropriate|necessary), reasonable, too (long|large|big|slow|many|old), fast enough, a few times, tbd",
  changes:
    "touch, modify, change, edit, alter, rewrite, write to, modified, changed, edited, touched, untouched, unchanged",
  backing: `(cite|back|justify|ground|support|citing) ... (research|paper*|studies|literature|best practice*|official|external|published),
    (external|outside|online|web) (source*|reference*|rationale|backing), source-backed`,

  // A label is the whole of a heading or a remark.
  courtesyLabel:
    "(hi|hello|hey)( there| team|), (thanks|thank you)( a lot| so much| in advance|), cheers, good luck, please, ok, okay",
  taskLabel: "(task|tasks|job|mission), (your|the) (task|job|mission), what to do",
  goalLabel: "(goal|objective|purpose|aim)(s)",
  contextLabel: "context, background, situation",
  inScopeLabel: "scope, in( |-)scope",
  outOfScopeLabel: "out of scope, out-of-scope, not in scope, non-goal(s)",
  philosophyLabel: "philosophy, mindset",
  stepsLabel: "steps, process, procedure, workflow, plan, instructions",
  outputLabel: "(output|deliverable|expected output)(s| format|)",
  gateLabel: "gate, checkpoint, exit criteria",
  rulesLabel:
    "(hard |ground |general |shared |)(rules|constraints|requirements|guidelines|conventions|guardrails|restrictions)",
  antiPatternsLabel: "(bad|wrong|negative) example(s), anti(-)pattern(s), pitfalls, common mistakes",
  criteriaLabel: "(success|acceptance) criteria, definition of done, done when",
};

export type CueName = keyof typeof en;
export type CueTable = Partial<Record<CueName, string>>;
