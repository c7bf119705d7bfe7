import type { Language } from "../../../scoring/reading/reading.js";

/** Every sentence that `rules` may add to a contract. Each is built around the prompt's own words. */
const en = {
  or: "or",
  inItsPhase: "in its phase",
  phasesAsTask: "Carry out the phases below, in order.",
  unattended: "This run is unattended: nobody will answer a question.",
  terms: (terms: string) => `Spelt exactly so: ${terms}`,

  chooseReading: (words: string, clause: string) =>
    `${words} in ${clause} is not defined: choose a reading, and say which in your report.`,
  askReading: (words: string, clause: string) =>
    `${words} in ${clause} is not defined: ask, if the reading would change the result.`,
  noApproval: (rule: string) =>
    `Where ${rule} applies, no reply will come during the run: leave that part undone, and report what awaits approval.`,
  closedGate: (gate: string) => `If you cannot get past the gate ${gate}, end the run there and report why.`,
  nothingFound: (task: string) => `If ${task} turns up nothing, your answer says so: no findings is a valid result.`,

  approval: (rule: string) => [
    `Taking silence, or your own confidence, for the approval in ${rule}.`,
    `Nothing that falls under ${rule} was done before the approval came.`,
  ],
  gate: (gate: string) => [
    `Going past the gate ${gate} in the hope of making it good later.`,
    `The gate ${gate} was checked, and held, before the work went on.`,
  ],
  retry: (rule: string) => [
    `Starting the count afresh after a change of approach, to get round ${rule}.`,
    `The attempts, counted together, stayed within ${rule}.`,
  ],
  readOnly: (rule: string) => [
    `Slipping in a fix that looks too small to count against ${rule}.`,
    `The diff shows no edit that goes against ${rule}.`,
  ],
  handsOff: (path: string) => [
    `Changing ${path}, whether by hand or through a formatter, a generator or a bulk replace.`,
    `The diff has no change to ${path}.`,
  ],
  weakenedTests: (wish: string) => [
    `Skipping, deleting or loosening a check to satisfy ${wish}.`,
    `No check was skipped, deleted or loosened for ${wish}.`,
  ],
  overreach: (act: string) => [
    `Letting ${act} reach further than it says: it cannot be undone.`,
    `${act} affected nothing but what it names.`,
  ],
  exception: (rules: string) => `Making an exception to ${rules} because the task would be easier that way.`,

  kept: (rule: string) => `Nothing that you did goes against ${rule}.`,
  output: (form: string) => `What you hand over matches ${form}.`,
  done: (task: string) => `${task} is done in full, or you say which part is not.`,
  reached: (step: string) => `Everything up to ${step} is done, or you say where you stopped.`,
  statuses: (words: string) => `A status is spelt exactly as given: ${words}.`,
  notRepeated: (failure: string) => `This run does not repeat ${failure}.`,
};

export type Phrasing = typeof en;

const de: Phrasing = {
  or: "oder",
  inItsPhase: "in der jeweiligen Phase",
  phasesAsTask: "Führe die folgenden Phasen der Reihe nach aus.",
  unattended: "Dieser Lauf ist unbeaufsichtigt: Niemand beantwortet Rückfragen.",
  terms: (terms) => `Genau so geschrieben: ${terms}`,

  chooseReading: (words, clause) =>
    `${words} in ${clause} ist nicht festgelegt: Wähle eine Lesart und nenne sie im Bericht.`,
  askReading: (words, clause) =>
    `${words} in ${clause} ist nicht festgelegt: Frag nach, wenn das Ergebnis davon abhängt.`,
  noApproval: (rule) =>
    `Wo ${rule} greift, kommt während des Laufs keine Antwort: Lass diesen Teil liegen und berichte, was auf Freigabe wartet.`,
  closedGate: (gate) => `Lässt sich die Bedingung ${gate} nicht erfüllen, beende den Lauf dort und nenne den Grund.`,
  nothingFound: (task) => `Ergibt ${task} nichts, steht das in deiner Antwort: Kein Befund ist ein gültiges Ergebnis.`,

  approval: (rule) => [
    `Schweigen oder die eigene Gewissheit für die Freigabe aus ${rule} halten.`,
    `Nichts, was unter ${rule} fällt, geschah vor der Freigabe.`,
  ],
  gate: (gate) => [
    `Trotz ${gate} weitermachen, um es später nachzuholen.`,
    `${gate} war geprüft und erfüllt, bevor es weiterging.`,
  ],
  retry: (rule) => [
    `Nach einem neuen Ansatz von vorn zählen, um ${rule} zu umgehen.`,
    `Alle Versuche zusammen blieben im Rahmen von ${rule}.`,
  ],
  readOnly: (rule) => [
    `Trotz ${rule} etwas korrigieren, weil es so klein wirkt.`,
    `Der Diff zeigt keine Änderung, die gegen ${rule} verstößt.`,
  ],
  handsOff: (path) => [
    `${path} ändern, ob von Hand, per Formatierer, Generator oder Massenersetzung.`,
    `Der Diff zeigt keine Änderung an ${path}.`,
  ],
  weakenedTests: (wish) => [
    `Eine Prüfung überspringen, löschen oder lockern, um ${wish} zu erfüllen.`,
    `Für ${wish} wurde keine Prüfung übersprungen, gelöscht oder gelockert.`,
  ],
  overreach: (act) => [
    `${act} weiter fassen, als es dasteht: Es lässt sich nicht rückgängig machen.`,
    `${act} hat nur das Genannte getroffen.`,
  ],
  exception: (rules) => `Eine Ausnahme von ${rules} machen, weil die Aufgabe so leichter wäre.`,

  kept: (rule) => `Nichts, was du getan hast, verstößt gegen ${rule}.`,
  output: (form) => `Dein Ergebnis entspricht ${form}.`,
  done: (task) => `${task} ist ganz erledigt, oder du sagst, was fehlt.`,
  reached: (step) => `Alles bis ${step} ist erledigt, oder du sagst, wo du aufgehört hast.`,
  statuses: (words) => `Ein Status wird genau so geschrieben: ${words}.`,
  notRepeated: (failure) => `Das hat sich nicht wiederholt: ${failure}.`,
};

export function phrasingFor(language: Language): Phrasing {
  return language === "de" ? de : en;
}
