import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { InputError } from "../../../resolvers/input-error.js";
import { classify } from "../../../scoring/classification/classify.js";
import { score } from "../../../scoring/confidence.js";
import { summarizeTriage } from "../../../src/triage/summary.js";
import { judgeRows, triage } from "../../../src/triage/triage.js";

const CLEAR = "Bump lodash to 4.17.21 in package.json";

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

function home(files) {
  const root = mkdtempSync(join(tmpdir(), "workgate-triage-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

/** Each row as `[id, text]`, or `[id, {error}]`. */
async function rowsOf(source) {
  const judged = await all(judgeRows(source, {}));
  return judged.map((item) => (item.row ? [item.row.id, item.row.text] : [item.id, { error: item.error }]));
}

const fromFile = (name, content, format?) => rowsOf({ file: join(home({ [name]: content }), name), format });
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

function inChunks(content, size) {
  const bytes = Buffer.from(content);
  const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, position) => position * size);
  return { stream: Readable.from(starts.map((start) => bytes.subarray(start, start + size))) };
}

describe("verdicts", () => {
  it("are those of score and classify, with the gate's decision", async () => {
    expect(await all(triage([CLEAR, { id: "b", text: "fix it" }]))).toEqual([
      { id: 1, ...score({ raw: CLEAR }), classification: classify(CLEAR), gate: "skip" },
      { id: "b", ...score({ raw: "fix it" }), classification: classify("fix it"), gate: "rewrite" },
    ]);
  });

  it("leave the gate silent on a follow-up, which is still scored on its own", async () => {
    const [verdict] = await all(triage([{ text: "fix it", position: "follow-up" }]));
    expect(verdict).toMatchObject({ band: "low", gate: "skip" });
  });

  it("come as the input arrives, and stop reading when the caller stops", async () => {
    let taken = 0;
    function* endless() {
      for (; ; taken++) yield Buffer.from(`${CLEAR}\n`);
    }
    const stream = Readable.from(endless());
    for await (const result of triage({ stream })) if (result.id === 100) break;
    expect(taken).toBeLessThan(200);
    expect(stream.destroyed).toBe(true);
  });
});

describe("formats", () => {
  const texts = ["répare le bouton, vite", 'say "hi"; 修复登录'];
  const expected = [
    [1, texts[0]],
    [2, texts[1]],
  ];
  const objects = texts.map((text) => ({ text }));
  const quoted = texts.map((text) => `"${text.replaceAll('"', '""')}"`);
  const table = (separator) => `Prompt${separator}Owner\n${quoted.map((cell) => `${cell}${separator}ann\n`).join("")}`;
  const forms = {
    "plain lines": `${texts.join("\n\n")}\n`,
    "JSON Lines": jsonLines(objects),
    "a JSON array": JSON.stringify(objects),
    "an indented JSON array": JSON.stringify(objects, null, 2),
    "JSON Lines with a comment and commas": `# May\n${jsonLines(objects).replaceAll("\n", ",\n")}`,
    "a fenced array": `\`\`\`json\n// May, "final\n${JSON.stringify(objects, null, 2)}\n\`\`\`\n`,
    "an array of strings": JSON.stringify(texts),
    "several arrays": objects.map((row) => JSON.stringify([row])).join(""),
    "indented objects": objects.map((row) => JSON.stringify(row, null, 2)).join("\n"),
    commas: table(","),
    semicolons: table(";"),
    tabs: table("\t"),
    "one column": `TEXT\n${quoted.join("\n")}`,
    "a Markdown table": `| text | owner |\n|---|---|\n${texts.map((text) => `| ${text} | ann |\n`).join("")}`,
  };
  const savings = {
    "as it is": (text) => text,
    "with a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    "with CR": (text) => text.replaceAll("\n", "\r"),
    "in UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    "in big-endian UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  };

  it.each(Object.entries(forms))("reads %s, however it is saved and wherever a chunk ends", async (_, content) => {
    for (const [how, save] of Object.entries(savings)) {
      for (const size of [1, 7, 4096]) expect(await rowsOf(inChunks(save(content), size)), how).toEqual(expected);
    }
  });

  it("reads a legacy code page", async () => {
    expect(await fromFile("a.txt", Buffer.from("répare le bouton\n", "latin1"))).toEqual([[1, "répare le bouton"]]);
  });

  it("reads issues by their number, title and body", async () => {
    const issues = [
      { id: "I_kwDO", number: 7, title: "Crash on save", body: "Click save.", labels: [{ name: "a]}" }] },
      { number: 9, title: "Add SSO", body: "" },
    ];
    expect(await fromFile("issues.json", JSON.stringify(issues))).toEqual([
      [7, "Crash on save\n\nClick save."],
      [9, "Add SSO"],
    ]);
    expect(await fromFile("issues.json", "[]\n")).toEqual([]);
  });

  it("skips a title, empty rows and a repeated header, and keeps line breaks in a cell", async () => {
    const csv = 'sep=;\nPrompts of May;\n;\n ID ;Text\na;"one\ntwo"\n;\n\n ID ;Text\nb;three\n';
    expect(await fromFile("a.csv", csv)).toEqual([
      ["a", "one\ntwo"],
      ["b", "three"],
    ]);
  });

  it("keeps empty cells between tabs, and commas in an unquoted last column", async () => {
    expect(await fromFile("a.tsv", "id\towner\ttext\na\t\tfix it\n")).toEqual([["a", "fix it"]]);
    expect(await fromFile("a.csv", "id,text\na,fix it, then ship\n")).toEqual([["a", "fix it, then ship"]]);
  });

  it.each(["fix the header, title, footer", "[urgent] fix it", "{name} shows in the mail", '["a"] is returned'])(
    "takes %j for a prompt, not for a format",
    async (first) => {
      expect(await fromFile("a.txt", `${first}\nadd a flag\nrun it\n`)).toHaveLength(3);
    },
  );

  it("follows the format that it is given", async () => {
    expect(await fromFile("a.csv", "text\nfix it\n", "lines")).toHaveLength(2);
  });
});

describe("bad input", () => {
  it("yields an error for each bad row and goes on", async () => {
    const lines = ['{"text":"a"}', '{"text":', "", '{"id":"x","text":5}', '{"id":"y"}', "7", '{"text":" "}'];
    const more = ['{"text":"a","position":"last"}', '{"text":"z"}'];
    expect(await fromFile("a.jsonl", [...lines, ...more].join("\n"))).toEqual([
      [1, "a"],
      [2, { error: "line 2: the row is not valid JSON" }],
      ["x", { error: "line 4: text must be a string" }],
      ["y", { error: "line 5: the row has no text" }],
      [5, { error: "line 6: the row must be an object or a string" }],
      [6, { error: "line 7: the prompt is empty" }],
      [7, { error: "line 8: position must be first or follow-up" }],
      [8, "z"],
    ]);
  });

  it("refuses only the row that is too large or is not text", async () => {
    const content = Buffer.concat([Buffer.from(`a\n${"x".repeat(13_000_000)}\n`), Buffer.from([0x81, 0xfe, 10, 0x62])]);
    expect(await fromFile("a.txt", content)).toEqual([
      [1, "a"],
      [2, { error: "line 2: the prompt is over the limit of 2 MiB" }],
      [3, { error: "line 3: the prompt is not text in UTF-8 or UTF-16" }],
      [4, "b"],
    ]);
  });

  it("names the line of a table's row with too many cells, or with a quote left open", async () => {
    expect(await fromFile("a.csv", 'text,id\nfix it, now,a\nship,b\n"oops,c\nmore,d\n')).toEqual([
      [1, { error: expect.stringMatching(/^line 2: the row has 3 cells/) }],
      ["b", "ship"],
      [3, { error: expect.stringMatching(/^line 4: a quote/) }],
    ]);
  });

  it("reports an array that is cut short", async () => {
    expect(await fromFile("a.json", '[{"text":"a"},{"text":"b')).toEqual([
      [1, "a"],
      [2, { error: "line 1: the row is not valid JSON" }],
    ]);
  });

  it.each([
    ["a.txt", " \n\n", /is empty/],
    ["a.csv", "owner,date\nann,May\n", /no header with a column named text/],
    ["a.xlsx", Buffer.from("PK\x03\x04\x14\0\0\0\x08\0"), /is not text/],
  ])("refuses %s as a whole", async (name, content, message) => {
    await expect(fromFile(name, content)).rejects.toThrow(message);
  });

  it("gives rows or an input error for any bytes", async () => {
    const piece = fc.constantFrom(
      "{",
      "}",
      "[",
      "]",
      '"',
      "\\",
      ",",
      ";",
      "\n",
      "\r",
      "text",
      ":",
      "id",
      " ",
      "é",
      "\0",
    );
    const check = fc.asyncProperty(fc.array(piece, { size: "medium" }), async (pieces) => {
      const outcome = await rowsOf(inChunks(pieces.join(""), 5)).catch((error) => error);
      expect(Array.isArray(outcome) || outcome instanceof InputError).toBe(true);
    });
    await fc.assert(check, { seed: 11, numRuns: 300 });
  });
});

describe("history", () => {
  const positions = async (source) =>
    (await all(judgeRows(source, {}))).map(({ row, error }) => error ?? [row.text, row.followUp]);

  it("replays Claude Code's, with pastes put back and shell lines left out", async () => {
    const entry = (sessionId, display, pastedContents = {}) => ({ display, pastedContents, sessionId });
    const HOME = home({
      ".claude/paste-cache/abc.txt": "cached",
      ".claude/history.jsonl": jsonLines([
        entry("a", "/model"),
        entry("a", "see [Pasted text #1 +9 lines]", { 1: { content: "$& inline" } }),
        entry("a", "!ls"),
        entry("b", "[Pasted text #1] [Pasted text #2]", { 1: { contentHash: "abc" }, 2: { contentHash: "gone" } }),
        entry("a", "again"),
        { other: true },
      ]),
    });
    expect(await positions({ history: "claude", env: { HOME } })).toEqual([
      ["/model", false],
      ["see $& inline", false],
      ["cached [Pasted text #2]", false],
      ["again", true],
      "line 6: the row is not an entry of claude's history",
    ]);
  });

  it("tells conversations apart by pauses when entries name none", async () => {
    const at = (minutes) => ({ display: "go", project: "/app", timestamp: minutes * 60_000 });
    const CLAUDE_CONFIG_DIR = home({ "history.jsonl": jsonLines([at(1), at(20), at(90)]) });
    const rows = await positions({ history: "claude", env: { CLAUDE_CONFIG_DIR } });
    expect(rows.map(([, followUp]) => followUp)).toEqual([false, true, false]);
  });

  it("replays Codex's", async () => {
    const entries = ["a", "a", "b"].map((session_id) => ({ session_id, ts: 1, text: "go" }));
    const CODEX_HOME = home({ "history.jsonl": jsonLines(entries) });
    const rows = await positions({ history: "codex", env: { CODEX_HOME } });
    expect(rows.map(([, followUp]) => followUp)).toEqual([false, true, false]);
  });

  it("says where it looked when there is none", async () => {
    await expect(positions({ history: "codex", env: { HOME: home({}) } })).rejects.toThrow(/\.codex.history\.jsonl/);
  });
});

describe("the summary", () => {
  it("holds verdicts against labels, and keeps a bounded sample", async () => {
    const rows = [
      { text: CLEAR, want: "go", type: "quick-task" },
      { text: CLEAR, want: "ask", type: "feature", id: "wrong" },
      { text: CLEAR, want: "confirm", danger: true },
      { text: "fix it", want: "ask", type: null, position: "follow-up" },
      { text: "" },
    ];
    expect(await summarizeTriage(rows, { examples: 1 })).toMatchObject({
      prompts: 4,
      bands: { high: 3, medium: 0, low: 1 },
      gate: { first: { skip: 3 }, "follow-up": { skip: 1 } },
      confusion: { go: { high: 1 }, confirm: { high: 1 }, ask: { high: 1, low: 1 } },
      typeAccuracy: { hits: 1, of: 2 },
      dangerHalts: { hits: 0, of: 1 },
      misses: { count: 2, items: [{ id: "wrong", text: CLEAR, why: "ask, got high; feature, got quick-task" }] },
      errors: { count: 1 },
    });
  });
});
