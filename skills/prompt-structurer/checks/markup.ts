import { oneLine, quote } from "../../wording.js";
import type { Job, Revision, Yield } from "../job.js";
import { altersMeaning } from "../revision/change.js";
import { cuesFor } from "../source/cues.js";
import { entriesOf, isIn, sectionName } from "../xml/entries.js";
import { descendants, parseXml, type XmlElement } from "../xml/read.js";
import { inContractOrder, writable } from "../xml/write.js";
import { lostIn } from "./fidelity.js";

type Assembly = Yield<"xml-prompt-assembler">;

function emptyTags(root: XmlElement): string[] {
  return descendants(root).flatMap(({ name, text, children }) => (children.length === 0 && !text.trim() ? name : []));
}

function textOf(root: XmlElement): string {
  return descendants(root)
    .flatMap(({ attributes, text }) => [attributes.name ?? "", text])
    .join("\n");
}

/** A parser must give back each line as it was meant, or something was not escaped. */
function garbledLines(text: string, { lines }: Assembly): string[] {
  let at = 0;
  return inContractOrder(lines).flatMap((line) => {
    const words = oneLine(writable(line.text));
    if (!words) return `a ${line.tag} line is empty`;
    const found = text.indexOf(words, at);
    at = Math.max(at, found);
    return found >= 0 || text.includes(words)
      ? []
      : `the ${line.tag} line ${quote(line.text, 60)} did not reach the XML`;
  });
}

/** An edit that code did not derive from the change may reword its own sections, and nothing more. */
function strayEdits(job: Job, revision: Revision, root: XmlElement, { edits, lines }: Assembly): string[] {
  const entries = new Map(entriesOf(revision.xml, root).map((entry) => [entry.id, entry]));
  const planned = new Map(revision.edits.map(({ entry, text }) => [entry, text]));
  const made = new Set(edits.map(({ entry }) => entry));
  const missed = revision.edits
    .filter(({ entry }) => !made.has(entry))
    .map(({ entry }) => `the change to ${entry} was not made`);
  if (revision.is_open && edits.length + lines.length === 0) missed.push("the change was not made");
  const stray = edits.flatMap(({ entry: id, text }) => {
    const entry = entries.get(id);
    if (!entry) return `there is no entry ${id}`;
    if (planned.get(id) === text) return [];
    if (!revision.is_open || !revision.sections.includes(sectionName(entry)))
      return `${id} is in ${sectionName(entry)}, which must stay as it is`;
    if (!text.trim())
      return `${id} ${quote(entry.text, 60)} was removed, which the change does not ask for by its words`;
    if (isIn(entry, "task") && altersMeaning(entry.text, text)) return `${id} now asks for another task`;
    const lost = lostIn(text, entry.text, cuesFor(job.language));
    return lost ? `${id} was reworded, and lost ${lost}` : [];
  });
  return [...missed, ...stray];
}

/** Reads the XML back as a parser would. In a revision, what was wrong before is not this run's fault. */
export function markupFaults(job: Job, assembly: Assembly, xml: string): string[] {
  const parsed = parseXml(xml);
  if ("error" in parsed) return [`the XML is not well-formed: ${parsed.error}`];
  const old = job.revision && parseXml(job.revision.xml);
  const before = old && "root" in old ? old.root : undefined;
  const wasEmpty = new Set(before && emptyTags(before));
  const text = textOf(parsed.root);
  const terms = job.terms.filter((term) => !before || textOf(before).includes(term));
  return [
    ...emptyTags(parsed.root).flatMap((name) => (wasEmpty.has(name) ? [] : `<${name}> is empty`)),
    ...garbledLines(oneLine(text), assembly),
    ...terms.flatMap((term) => (text.includes(writable(term)) ? [] : `the term ${quote(term)} is missing or respelt`)),
    ...(job.revision && before ? strayEdits(job, job.revision, before, assembly) : []),
  ];
}
