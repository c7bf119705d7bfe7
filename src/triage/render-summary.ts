import { counted, oneLine } from "../../skills/wording.js";
import { WANTS } from "./row.js";
import type { Example, Hits, Sample, TriageSummary } from "./summary.js";

type Table = (string | number)[][];

export function renderSummary(summary: TriageSummary): string {
  const { prompts, errors, typeAccuracy, confusion } = summary;
  const labelled = typeAccuracy.of > 0 || WANTS.some((want) => total(confusion[want]) > 0);
  const unread = errors.count > 0 ? `, and ${counted(errors.count, "row")} that could not be read` : "";
  const sections = [
    `${counted(prompts, "prompt")}${unread}`,
    section("Bands", shares(Object.entries(summary.bands), prompts)),
    section("Why they halt", shares(largestFirst(summary.gaps), prompts)),
    section("Request types", shares(largestFirst(summary.types), prompts)),
    section("The gate would speak on", gateTable(summary)),
    section("Labels against bands", confusionTable(summary)),
    section("Accuracy", accuracyTable(summary)),
    labelled || summary.misses.count > 0
      ? sample("Misses", summary.misses, exampleLine)
      : sample("Where it would speak", summary.spoken, exampleLine),
    sample("Rows that could not be read", errors, ({ id, error }) => `${oneLine(String(id))}  ${error}`),
  ];
  return sections.filter(Boolean).join("\n\n");
}

function gateTable({ gate }: TriageSummary): Table {
  const names = { first: "first prompts", "follow-up": "follow-ups" } as const;
  return (["first", "follow-up"] as const).flatMap((position) => {
    const { rewrite, dispatch_plan } = gate[position];
    const rows = rate(names[position], { hits: rewrite + dispatch_plan, of: total(gate[position]) });
    return rows.map((row) => [...row, `${rewrite} rewrite`, `${dispatch_plan} dispatch_plan`]);
  });
}

function confusionTable({ confusion }: TriageSummary): Table {
  if (WANTS.every((want) => total(confusion[want]) === 0)) return [];
  const rows = WANTS.map((want) => [want, confusion[want].high, confusion[want].medium, confusion[want].low]);
  return [["want", "high", "medium", "low"], ...rows];
}

function accuracyTable({ confusion, typeAccuracy, dangerHalts }: TriageSummary): Table {
  return [
    ...WANTS.flatMap((want) => {
      const { medium, low } = confusion[want];
      return rate(`${want} rows that halt`, { hits: medium + low, of: total(confusion[want]) });
    }),
    ...rate("ask rows that are low", { hits: confusion.ask.low, of: total(confusion.ask) }),
    ...rate("danger rows that halt", dangerHalts),
    ...rate("request type right", typeAccuracy),
  ];
}

/** One row, or none when there was nothing to measure. */
function rate(name: string, { hits, of }: Hits): Table {
  return of > 0 ? [[name, `${hits} of ${of}`, percent(hits, of)]] : [];
}

function shares(counts: [string, number][], of: number): Table {
  return of > 0 ? counts.map(([name, count]) => [name, count, percent(count, of)]) : [];
}

function largestFirst(counts: Record<string, number>): [string, number][] {
  return Object.entries(counts).sort(([, a], [, b]) => b - a);
}

function section(title: string, table: Table): string {
  const [first] = table;
  if (!first) return "";
  const widths = first.map((_, column) => Math.max(...table.map((row) => String(row[column]).length)));
  const pad = (cell: string | number, column: number): string =>
    column === 0 ? String(cell).padEnd(widths[0] ?? 0) : String(cell).padStart(widths[column] ?? 0);
  return [title, ...table.map((row) => `  ${row.map(pad).join("  ")}`)].join("\n");
}

function sample<Item>(title: string, { count, items }: Sample<Item>, toLine: (item: Item) => string): string {
  if (items.length === 0) return "";
  const part = items.length < count ? `the first ${items.length} of ${count}; --show sets how many` : count;
  return [`${title} (${part})`, ...items.map((item) => `  ${toLine(item)}`)].join("\n");
}

function exampleLine({ id, why, text }: Example): string {
  return `${oneLine(String(id))}  [${why}]  ${text}`;
}

function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}
