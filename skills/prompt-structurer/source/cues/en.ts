import type { CueTable } from "./cue-table.js";

const CHANGE = "(?:modify|change|edit|touch|alter|fix|write to)";

export const en: CueTable = {
  lead: "please|pls|but|and|also|just|so|now|oh|ok|okay|btw|again|important|note|remember|critical|warning|whatever you do|throughout|in general|overall|at all times",
  forbids: `(?:you )?(?:don'?t|do not|never)|do (?:none|nothing)
    (?:make sure|ensure|be sure|be careful|remember|try) (?:that )?(?:you |to )?(?:never|don'?t|do not|not)
    avoid|refrain from|neither(?= \\w{2,16} nor )|hands off|(?:stay|keep) (?:away from|out of|clear of)|steer clear of|under no circumstances|at no point|you (?:can'?t|cannot|may not)
    no(?! (?:one|longer|matter|idea|worries|problem|rush))(?= [a-z_])(?!~ (?:is|are|was|were|has|have|exists?) )`,
  reminds:
    "(?:don'?t|do not|never) (?:forget|hesitate|be afraid|mind)|you (?:don'?t|do not) (?:have|need|know)|no need",
  absolute: "always|only|make sure|ensure|be sure|you (?:have|need|are) to",
  condition:
    "if|when|whenever|unless|in case|once|after|before|until|while|where|on (?:failure|error|success)|should (?:a|an|the|any|you)",
  leans: `otherwise|else|if (?:so|not|it|they|that|this|those|yes|none|both|either)|instead|except|unless|however|in (?:that|this|which) case
    for (?:example|instance)|e\\.g|i\\.e|because|the (?:only |one )?exceptions?|exceptions?|it(?! would be|(?:'s| is) (?:\\w{1,10} )?(?:important|critical|essential|vital|ok|okay|fine))|its|they|that|those|these (?:are|must|should)
    this (?:is because|means|includes|applies|keeps|helps|matters|way)|(?:do|doing) (?:this|that|so)|same|(?:don'?t|do not|never) do (?:this|that|so|it)`,
  role: "you(?: are|'re| will be| work as| act as) (?:an?|the|our|my)|act as|your role|as an?",
  inScope: `focus (?:only )?on|concentrate on|(?:limit|restrict|confine) (?:yourself|(?:the |your )?(?:changes|work|review|audit|scope|search))
    only (?:look|touch|change|modify|edit|review|consider|work|check|audit|cover)|(?:look|work|stay) (?:only|within|inside)`,
  outOfScope:
    "(?:ignore|skip|exclude|disregard)(?! (?:nothing|none|no) | (?:nothing|none)$)|leave ~ (?:alone|untouched|as (?:it )?is|as they are)|(?:don'?t|do not) (?:worry|bother)|no need|you (?:don'?t|do not) (?:have|need) to",
  philosophy: `prefer|favou?r|prioriti[sz]e|think (?:like|of|as|about)|err on|lean towards?|treat ~ as|assume|value|optimi[sz]e for|aim for
    be (?:s[ck]eptical|conservative|pragmatic|thorough|careful|cautious|honest|critical|curious)|approach (?:this|it)`,
  manner: `use(?! ~ to [a-z])|keep|preserve|retain|maintain|follow|stick|stay|be|limit|match|respect|cite|quote|include|mention|speak
    (?:respond|answer|reply) (?:in|with|only|as|using|like|\\w{3,12}ly)|(?:rank|sort|order|group) (?:\\w{1,12} )?(?:findings|results|issues|them)
    refer to|write (?:in|(?:all|every) ~ in)|\\w{3,12} nothing$|stop (?:after|at|when|if|once|as soon)|you (?:may|can)|feel free`,
  output: `(?:output|report|return|respond|reply|answer|present|format|deliver|give me|finish|end|produce)(?: ~)? (?:as|in|with|only)
    output|produce|deliver|report(?! (?:is|was|has))|for (?:each|every) (?:finding|issue|problem|one|item|result)|(?:the|your) (?:output|report|answer|response) (?:is|should|must)
    (?:write|save|put) (?:up )?(?:an? |the |your )(?:\\w{1,12} )?(?:report|summary|findings|results)|summari[sz]e (?:what|your)`,
  first: "first(?:ly)?(?![ -](?:name|time|class|party))|(?:start|begin) (?:by|with)|to (?:start|begin)",
  next: "then|next|second(?:ly)?,|third(?:ly)?,|after that|afterwards|finally|lastly|last,|at the end|(?:once|when) (?:that|this)(?: is|'s) done",
  phase:
    "in the (?:first|second|third|fourth|last|final) (?:phase|stage|step|pass)|(?:in )?(?:phase|stage|step|pass|round|milestone) (?:\\d{1,2}|one|two|three|four|five|six|[A-F](?=[:.)]))",

  forbidden: `(?:must|shall|should) (?:not|never)|mustn'?t|shouldn'?t|may never|not (?:allowed|permitted|to be)|forbidden|prohibited|off[- ]limits
    ^\\w{2,16}ing ~is (?:not (?:an? )?(?:acceptable|wanted|welcome|ok|okay|option)|unacceptable|banned|out of the question)
    (?:must|has to|have to) (?:stay|remain)|(?:nothing|no \\w{1,20}) ~(?:may|must|should)|^hard rule`,
  obliges:
    "(?:important|critical|essential|vital) (?:that|to)|must|shall|mandatory|(?:is|are) required|(?:has|have|needs?) to (?:be|stay|remain|pass|keep)|^(?:all|every|each|any) ~(?:needs?|requires?)",
  should: "should|needs to|ought to",
  negation: "not|never|no|none|nothing|neither|nor|without|avoid|cannot|\\w{2,6}n't|dont|forbidden|prohibited",
  exception: `if|when|whenever|unless|except|exceptions?|until|before|after|once|while|without|other|others|else|otherwise|yet|outside|apart from
    besides|beyond|however|for now|at first|initially|later|(?:don'?t|not|never) (?:just|merely|simply|only)|blindly|directly|yourself|manually|automatically`,
  pronoun: "it|them|they|that|this|those|these|there|one|so",
  joiner: "and|then",
  contrast: "but",
  goal: `(?:the|our|my|your) (?:\\w{1,10} )?(?:goal|aim|purpose|objective|point|idea|intent) (?:here |of ~ )?is|^so that|^(?:we|i) want (?!you|to)
    ^(?:we|i)(?:'re| are|'m| am) (?:trying|aiming) to|^this (?:is so|will let|lets)`,
  values:
    "matters? more|more important than|(?:is|are) better than|beats|(?:i|we)(?:'d| would) rather|(?:i|we) (?:care|value|prefer)",
  scoped: "in[- ]scope|(?:the|your) scope is",
  excluded: "out[- ]of[- ]scope|not in scope|not part of (?:this|the)|non-goal|(?:is|are) (?:exempt|excluded)",
  criterion: `(?:done|finished|complete|successful) (?:only )?(?:when|once|if|means)|success (?:is|means|looks like)|definition of done
    acceptance criteri(?:a|on)|(?:counts?|consider it) as done`,
  gate: `before (?:you )?(?:mov(?:e|ing) (?:on|to)|proceed(?:ing)?|continu(?:e|ing)|go(?:ing)? (?:on|further)|start(?:ing)? (?:the next|phase|stage|step))
    (?:proceed|continue|move on|go on|advance)(?: ~)? (?:until|unless|only|if|when|once)|only (?:proceed|continue|move on|then)|only (?:after|once)
    (?:don'?t|do not|never) (?:start|begin) ~ until|^gate`,
  approval: `(?:wait|ask|stop|pause|check) ~ (?:approval|confirmation|sign-?off|go-ahead|permission)|(?:ask|check with|confirm with)(?: \\w{1,8}){0,2} (?:before|first)
    (?:don'?t|not|never|no) ~without (?:\\w{1,10} ){0,2}(?:approval|confirmation|sign-?off|permission|asking|checking with)|(?:get|needs?|requires?) (?:\\w{1,10} ){0,2}(?:approval|sign-?off)|(?:until|after|once) i (?:approve|confirm|say)`,
  retry:
    "retry(?!-)|retries|retried|retrying|try again|re-?run ~ times|(?:\\d{1,3}|two|three|four|five) (?:\\w{1,12} )?(?:attempts|tries)|give up after",
  onFailure: "(?:if|when) ~(?:fails?|failed|failing|red|cannot|can't|does not|doesn't)|otherwise|on failure|give up",
  unattended: `autonomously|autonomous (?:\\w{1,10} )?(?:agent|run|job|mode|task)|unattended|(?:^|you (?:will |are )?)(?:run|running|work|working) overnight|on your own|unsupervised|without (?:supervision|human|any human)|no human|while i(?:'m| am) (?:away|asleep|out)
    (?:nobody|no one) (?:is|will be) (?:watching|around|available|there)|i (?:won't|will not) be (?:around|available|there)
    i(?:'m| am|'ll be| will be) (?:away|asleep|offline|unavailable|not (?:around|available))`,
  neverAsks: `(?:don'?t|do not|never) (?:stop to |pause to )?ask(?: me| the user)?(?: any| for)?(?: clarifying)?(?: questions| anything| confirmation| permission| input)?(?= ?[.,;!]|$)
    (?:work|run|proceed|continue)(?: \\w{1,14}){0,3} without (?:asking|stopping)`,
  ambiguity: `(?:if|when|where|whenever) ~(?:unclear|ambiguous|unsure|not sure|uncertain|in doubt|not clear|(?:can'?t|cannot) (?:tell|decide|determine)|don'?t know)
    (?:don'?t|do not|never) guess(?= ?[.,;:—–-]|$)|ambiguit(?:y|ies)`,
  newFinding: `(?:find|notice|discover|spot|see|encounter|hit|come across|run into|stumble) ~(?:unrelated|other (?:bugs?|issues?|problems?)|else|unexpected|additional|outside)
    (?:unrelated|unexpected) (?:bugs?|issues?|problems?|findings?)|along the way`,
  failedBefore: `last time|(?:previous|earlier|last|prior|past) (?:attempts?|runs?|agents?|try)|(?:failed|gone wrong|went wrong) (?:before|previously|twice|in the past)
    (?:agent|model|assistant|you)s? (?:keeps?|kept|tends? to|previously)|previously,? (?:the|it|you)|common mistake`,
  readOnly: `(?:report|review|analysis|audit|(?:^|this is |stay |remain |work )(?:strictly )?read)[- ]only(?= ?[.,;:!—–-]|$)|^only report(?= ?[.,;:!]|$)
    (?:report|read)[- ]only (?:audit|review|task|analysis|job|run|pass)
    (?:(?:don'?t|do not|never|must not) ${CHANGE}(?:,? (?:or )?\\w{1,10}){0,2}? (?:anything|any (?:source )?(?:files?|code)|(?:the )?code|files)|(?:make )?no (?:code |file )?(?:changes|edits))(?= ?[.,;:!—–-]|$)`,
  searches:
    "audit|review|look (?:~ )?for|search|scan|inspect|check ~ for|flag|(?:find|identify|list) (?:all|any|every)",
  keeps: "keep|preserve|retain|maintain",
  timeless: "never|always|under no circumstances",
  count: "\\d{1,3}x?|once|twice|two|three|four|five|ten",
  limits: "(?:never|always|only)(?! \\w{2,14}ed)|may|allowed|unchanged|untouched|we (?:don'?t|do not|avoid)",
  charged: "responsible for|tasked with|in charge of|(?:job|task) is",
  introduces: "following|these|below|as follows",
  changesTests:
    "(?:skip|delet|remov|disabl|quarantin|weaken|loosen|rewrit|updat|chang|edit|modif|touch)\\w{0,4}(?: [\\w-]{1,12}){0,4} (?:tests?|assertions?)",
  emptyResult:
    "(?:if|when) ~(?:nothing|none|no (?:\\w{1,12} )?(?:findings?|issues?|problems?|results?|matches))|(?:if|when) (?:you find|there are) no",
  evidence:
    "line numbers?|file and line|file:line|file paths?|cite|evidence|quote|location|(?:the|its) (?:file|line)|(?:file|path), line",
  sensitive: `production|prod|credentials?|secrets?|passwords?|api keys?|payments?|billing|refunds?|customer (?:data|records)|personal data|pii|patients?
    medical|security|vulnerabilit(?:y|ies)|irreversible|destructive|force[- ]push|safety`,
  everywhere:
    "throughout|at (?:any|no) (?:point|time|stage)|at all times|(?:every|any|all|each) (?:phases?|stages?|steps?)|whole (?:run|job|time)|overall|in general",
  here: "(?:this|that) (?:phase|stage|step|point)|yet|here",
  atMost:
    "at most|no more than|not? (?:longer|exceed)(?: than)?|up to|max(?:imum)?(?: of)?|(?:under|below|within|fewer than|less than)(?= \\d)",
  atLeast: "at least|no (?:fewer|less) than|min(?:imum)?(?: of)?|(?:over|more than)(?= \\d)",
  vague: `as (?:needed|appropriate|necessary)|(?:if|where|when) (?:needed|appropriate|necessary|possible)|appropriate|reasonable|significant(?:ly)?
    too (?:long|large|big|slow|many|old)|fast enough|a few times|and so on|etc|TBD`,
  testsPass: "(?:tests?|suite|ci|build|lint|checks?) ~(?:pass(?:es|ing)?|green)|(?:failing|flaky|broken|red) tests?",
  changes: "touch|modify|change|edit|alter|rewrite|write to|(?:modified|changed|edited|touched|untouched|unchanged)",
  backing: `(?:cite|back|justify|ground|support|link|reference|citing) ~(?:research|papers?|studies|literature|best[- ]practices?|(?:official|external|published|online|outside|web) \\w{1,14})
    (?:external|outside|online|web) (?:sources?|references?|rationale|backing)|source-backed`,

  courtesy:
    "(?:(?:hi|hello|hey|there|team|thanks|thank you|many thanks|a lot|so much|in advance|cheers|good luck|please|ok|okay)[ ,!]{0,3}){1,4}",
  taskLabel: "(?:your |the )?(?:task|job|mission|request|prompt)s?|system(?: prompt)?|what to do|todo",
  goalLabel: "(?:the )?(?:goal|objective|purpose|aim)s?|why",
  contextLabel: "context|background|overview|situation|role",
  inScopeLabel: "(?:in[- ])?scope",
  outOfScopeLabel: "out[- ]of[- ]scope|not in scope|non-goals?",
  philosophyLabel: "philosophy|principles|mindset|values",
  stepsLabel: "steps|process|procedure|workflow|plan|phases|instructions",
  outputLabel: "(?:expected )?(?:output|deliverable)s?(?: format)?|(?:response |report )?format",
  gateLabel: "gate|checkpoint|exit criteri(?:a|on)",
  rulesLabel:
    "(?:hard |ground |general |shared )?(?:rules?|constraints?|requirements?|guidelines|conventions|guardrails|restrictions)",
  antiPatternsLabel: "(?:bad|wrong|negative) examples?|anti-?patterns?|pitfalls|common mistakes",
  criteriaLabel: "(?:success|acceptance) criteria|definition of done|done when|success",
  negativeLabel:
    "don'?ts?|do nots?|never(?: do)?|(?:what |things )?(?:to )?avoid|what not to do|forbidden|prohibited|not allowed|off[- ]limits",
};
