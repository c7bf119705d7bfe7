// Prints the tables of docs/accuracy.md. Usage: npm run eval [-- <folder of public files>]
import { READING_SETS } from "./reading-sets.js";
import { readingTable, replaySet } from "./reading-tables.js";
import { hardCaseTable, promptTable, publicTable, type Table } from "./tables.js";

function markdown([header = [], ...rows]: Table): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

try {
  const [publicFolder] = process.argv.slice(2);
  const tables = [promptTable("data"), hardCaseTable("data"), ...(publicFolder ? [publicTable(publicFolder)] : [])];
  for (const set of READING_SETS) {
    const replayed = await replaySet("data", set);
    if (replayed.length > 0) tables.push(readingTable(set, replayed));
  }
  console.log(tables.map(markdown).join("\n\n"));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
