/** What each kind of evidence is worth. A clear order, such as "add" or "fix", is worth 3.5. */
export const WEIGHT = {
  /** A title's tag or a form's field that names the type. */
  declared: 10,
  projectKeyword: 7,

  pastedError: 4,
  pastedLog: 2,
  pastedCode: 0.5,
  /** "Why" together with a sign of trouble. */
  why: 3,
  fault: 2.8,
  report: 2,
  thrownName: 2,
  /** "What do I do?" after a report of trouble. */
  remedy: 2,
  /** "Change it" or "look at it" after a report of trouble. */
  mend: 1.5,
  /** A statement with a sign of trouble in it, and one without. */
  symptom: 1.1,
  statement: 0.7,
  amiss: 0.8,

  proposal: 6,
  wishForDocs: 3.5,
  wish: 2.2,
  expectation: 1.2,
  request: 0.6,

  discuss: 4,
  question: 3.8,
  advice: 2.2,
  bareQuestion: 2,
  helpInIssue: 4.5,
  help: 0.5,

  loss: 3,
  /** "Change it" after words about looks. */
  restyle: 2.8,
  /** "Change it" after words about a quality. */
  rework: 2.4,
  looks: 1.6,
  shape: 0.7,
  docs: 1.2,
  quality: 1.4,
  code: 1.2,
  pipeline: 1,
  widget: 0.5,
};

/** By how much a place in the prompt scales the evidence in it. */
export const SHARE = {
  title: 1.6,
  /** Under a title, a question or a plea for help turns a bug report into a support request. */
  questionInIssue: 1.5,
  questionBesideChange: 0.8,
  questionBesideTrouble: 0.8,
  questionInPassing: 0.5,
  uncertainVerb: 0.5,
  preamble: 0.6,
  aside: 0.5,
  withdrawn: 0.3,
  /** "Retry when the upload fails" and "where are errors logged?" speak of failure and report none. */
  unreportedTrouble: 0.3,
  /** A second vote for a type adds something, but ten weak hints must not outvote one clear order. */
  second: 0.4,
  eachFurther: 0.5,
};
