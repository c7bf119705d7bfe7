import { describe, expect, it } from "vitest";
import { read } from "../../../scoring/reading/read.js";

const clauses = (text) => read(text).clauses.map(({ role, text }) => `${role}: ${text}`);
const mentions = (text) => read(text).mentions.map(({ kind, text }) => `${kind}: ${text}`);
const pastes = (text) => read(text).pastes.map(({ kind, text }) => [kind, text]);

describe("clauses", () => {
  it.each([
    [
      "Thanks! The total is wrong. It should include tax, so please fix it and don't touch the API.",
      [
        "chat: Thanks",
        "symptom: The total is wrong",
        "expectation: It should include tax",
        "request: so please fix it",
        "prohibition: and don't touch the API",
      ],
    ],
    ["add search and filter options to the list", ["request: add search and filter options to the list"]],
    ["1. bump lodash to 4.17.21\n2. run the tests", ["request: bump lodash to 4.17.21", "request: run the tests"]],
    ["use a short unit, e.g. ms, in the\nreport", ["request: use a short unit, e.g. ms, in the\nreport"]],
    ["put a (!!) next to each blocker", ["request: put a (!!) next to each blocker"]],
    ["Where is the cookie set? I need its name.", ["question: Where is the cookie set?", "request: I need its name"]],
    ["1. bump lodash, 2. run the tests", ["request: bump lodash", "request: run the tests"]],
    ["set retries to 2. run the tests", ["request: set retries to 2", "request: run the tests"]],
    [
      "when a customer cancels an order we have to release the reserved\nstock in the warehouse",
      ["request: when a customer cancels an order we have to release the reserved\nstock in the warehouse"],
    ],
    [
      "fix the leap year without touching the API",
      ["request: fix the leap year", "prohibition: without touching the API"],
    ],
    ["the tab reloads without changing the URL", ["symptom: the tab reloads without changing the URL"]],
    ["Add a chart. No new dependencies.", ["request: Add a chart", "prohibition: No new dependencies"]],
    ["no new messages are shown", ["symptom: no new messages are shown"]],
    ["GET /orders returns 500", ["symptom: GET /orders returns 500"]],
    ["show a toast on save", ["request: show a toast on save"]],
    ["build fails on arm64", ["symptom: build fails on arm64"]],
    ["keep getting a 502 from the proxy", ["symptom: keep getting a 502 from the proxy"]],
    ["pagination for the orders list", ["request: pagination for the orders list"]],
    ["I installed docker desktop", ["context: I installed docker desktop"]],
    ["修复登录问题，不要改接口", ["request: 修复登录问题", "prohibition: 不要改接口"]],
  ])("of %j", (text, expected) => {
    expect(clauses(text)).toEqual(expected);
  });

  it.each([
    ["ok so could you please Rename the column", "Rename"],
    ["clean up the unused imports", "clean up"],
    ["bounce the worker", "bounce"],
    ["in src/app.ts add a health route", "add"],
    ["quiero que agregues un filtro", "agregues"],
    ["bitte die Tests ausführen", "ausführen"],
    ["把按钮改成蓝色", "改成"],
    ["ダークモードを追加して", "追加"],
  ])("%j is driven by %j", (text, verb) => {
    expect(read(text).clauses[0].verb.text).toBe(verb);
  });
});

describe("the kind", () => {
  it.each([
    ["can you add a footer?", "task"],
    ["do the migration for the tags table", "task"],
    ["the upload fails, have a look at the logs", "task"],
    ["what's this? TypeError: x is not a function", "task"],
    ["do the tests pass?", "question"],
    ["review the last commit", "question"],
    ["where is the size limit set?", "question"],
    ["can I undo a migration?", "question"],
    ["show me the diff", "question"],
    ["tell me what total() returns", "question"],
    ["check the logs for errors", "question"],
    ["read src/cart.ts", "question"],
    ["the upload fails. where is the size limit set?", "task"],
    ["could total() return 0 for an empty cart?", "task"],
    ["why not cache the result of total()?", "task"],
    ["any chance of adding a footer?", "task"],
    ["show the total in the cart header", "task"],
    ["tell the user when the upload fails", "task"],
    ["check for null in parse()", "task"],
    ["check the branch name before release", "task"],
    ["verify the webhook signature in handler.ts", "task"],
    ["does not work on Windows: parse() throws on CRLF", "task"],
    ["ok thanks, go ahead", "chat"],
  ])("of %j is %s", (text, kind) => {
    expect(read(text).kind).toBe(kind);
  });
});

describe("mentions", () => {
  it.each([
    ["see @src/a.ts:12, (lib/b.go) and the Dockerfile.", ["file: src/a.ts", "file: lib/b.go", "file: Dockerfile"]],
    [
      "call parseDate, max_len and `run` with --dry-run",
      ["symbol: parseDate", "symbol: max_len", "symbol: run", "symbol: --dry-run"],
    ],
    ["GET /api/users/:id lives in src/routes/", ["route: /api/users/:id", "directory: src/routes/"]],
    ["run npm run build, then `make all`", ["command: npm run build", "command: make all"]],
    [
      "it's the user's \"Save all\" at https://example.org/a?b=1.",
      ["quotation: Save all", "url: https://example.org/a?b=1"],
    ],
    ["修复parseDate的时区错误", ["symbol: parseDate"]],
    ["JavaScript and/or Node.js, e.g. on GitHub, v1.2.3", []],
    ["a.ts imports a.ts", ["file: a.ts"]],
  ])("of %j", (text, expected) => {
    expect(mentions(text)).toEqual(expected);
  });

  it("know whether they are new, forbidden or pasted", () => {
    const text = "create a.ts without touching b.ts\nError: boom\n    at f (c.ts:1:1)";
    expect(read(text).mentions).toMatchObject([
      { text: "a.ts", created: true, prohibited: false, pasted: false },
      { text: "b.ts", created: false, prohibited: true, pasted: false },
      { text: "c.ts", created: false, prohibited: false, pasted: true },
    ]);
  });
});

describe("pastes", () => {
  it("start where the program's words do, and end where the user's resume", () => {
    const text = "on save: TypeError: x is null\n    at f (a.js:1:1)\nplease fix the handler";
    expect(pastes(text)).toEqual([["error", "TypeError: x is null\n    at f (a.js:1:1)"]]);
    expect(clauses(text).at(-1)).toBe("request: please fix the handler");
  });

  it.each([
    ["code", "```js\ntry { go(); } catch (error) {}\n```"],
    ["error", "```\nCannot find module 'left-pad'\n```"],
    ["code", "```\nnever closed"],
    ["log", "2031-01-02 10:00:01 INFO started\n2031-01-02 10:00:02 INFO ready"],
    ["error", "[12:00:01] worker failed to connect"],
    ["code", '{\n  "id": 1\n}'],
  ])("of kind %s: %j", (kind, text) => {
    expect(pastes(text)).toEqual([[kind, text]]);
    expect(read(text).clauses).toEqual([]);
  });

  it.each([
    "handle the ValueError in the parser",
    "run db.users.deleteMany({});",
    "steps:\n  - open the cart\n  - pay",
  ])("are not seen in %j", (text) => {
    expect(pastes(text)).toEqual([]);
  });
});

describe("the language", () => {
  it.each([
    ["en", "dark mode toggle"],
    ["en", 'translate "añadir al carrito" in the café menu'],
    ["es", "no me carga el mapa"],
    ["pt", "o menu não abre no celular"],
    ["fr", "l'onglet ne s'ouvre pas"],
    ["de", "der Login geht nicht"],
    ["ru", "добавь retry в http client"],
    ["zh", "给 user list 加上分页"],
    ["ja", "検索を追加して"],
    ["other", "aggiungi un pulsante nella barra"],
    ["other", "voeg een zoekveld toe aan de lijst"],
    ["other", "додай кнопку виходу і меню"],
    ["other", "README에 설치 방법을 추가해줘"],
  ])("is %s for %j", (language, text) => {
    expect(read(text).language).toBe(language);
  });
});
