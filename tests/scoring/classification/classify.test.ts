import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classify, REQUEST_TYPES } from "../../../scoring/classification/classify.js";

const EXAMPLES = {
  pipeline: [
    "insert a validation stage after parsing in the ingestion pipeline",
    "split the transform task in the airflow dag into two",
    "add a retry node to the LangGraph agent",
  ],
  "bug-fix": [
    "the login page shows a blank screen after logout",
    "clicking save twice creates two orders",
    "why is the test for parse_config failing?",
    "Fix the off-by-one in src/dns/lookup.ts",
    "TypeError: cart.items is not iterable\n    at total (src/cart.js:8:3)",
    "fix the login crash, and while you're there tidy up the module",
    "the CI pipeline fails on main",
    "Build failed, see the log",
    "hi, why is this failing\n\nI tried twice, thanks",
    "修复parseDate的时区错误",
    "el botón de guardar no hace nada",
    "кнопка оплаты не нажимается на айфоне",
    "ログインすると画面が真っ白になります",
    "der export bricht bei großen dateien ab",
    "o login tá dando erro",
    "la page de paiement ne marche plus",
    "il salvataggio non funziona",
    "dosyalar indirilmiyor",
    "결제하면 오류가 나요",
  ],
  feature: [
    "users should be able to reset their password by email",
    "add a button that calls a new /api/archive endpoint",
    "add a /health endpoint to the Node.js server",
    "keep the cart in React state and persist it to localStorage",
    "send a slack message when a deploy fails",
    "add a button to delete a note",
    "add a small form for feedback",
    "implement docs/export-spec.md",
    "explain how the importer works, then build an exporter",
    "managers can approve a refund",
    "Let total() take a discount",
    "can you make total() handle negative prices?",
    "check that the email is valid before saving",
    "add a --json flag",
    "장바구니에 쿠폰을 추가해줘",
    "look at how orders are stored, then build an export for them",
    "给用户列表加上搜索和分页",
    "necesito que el admin pueda exportar los pedidos",
    "bitte eine suche für die kundenliste einbauen",
    "ajoute une page de contact avec un formulaire",
  ],
  improvement: [
    "speed up the export",
    "nth_permutation is slow on big inputs, speed it up",
    "this class has too many methods",
    "the prompt is too long, make it more concise",
    "replace moment with date-fns",
    "write unit tests for the cart reducer",
    "вынеси повторяющийся код в отдельную функцию",
    "このクラスが長すぎるので分割して",
  ],
  research: [
    "find out why the nightly job fails, and write it down",
    "where do we handle errors from stripe?",
    "should I use a queue or a cron job for this?",
    "review my last commit",
    "did you run the linter",
    "@src/cart.ts does this round correctly",
    "think about how we could add tenants, don't write any code",
    "这个项目是干什么的",
    "como funciona o cache aqui",
  ],
  frontend: [
    "center the login form",
    "the cards should all be the same size",
    "这个按钮太大了",
    "the footer is cramped, change it",
    'Change the label "Delete all" to "Clear" in the toolbar',
    "把导航栏改成深色，字体大一点",
    "mach die buttons etwas größer",
  ],
  documentation: [
    "document how the distributed lock handles failover",
    "write a README for this project",
    "I need an onboarding guide",
    "explain the flags in the README",
    "write a short doc on the billing endpoints",
    "in CONTRIBUTING.md, add a section on releases",
    "actualiza el README con los pasos de instalación",
  ],
  "quick-task": [
    "Fix a typo in docs/billing/release-notes.md",
    "Bump lodash to 4.17.21",
    "move the logos to assets/",
    "can you commit and push?",
    "rename fixCrash to recover. Don't refactor anything",
    "add a dashboard. never mind, just run the tests",
    "変更をコミットしてください",
  ],
};

describe.each(Object.entries(EXAMPLES))("%s", (type, prompts) => {
  it.each(prompts)("%j", (prompt) => {
    expect(classify(prompt).request_type).toBe(type);
  });
});

describe("an issue", () => {
  const form = "<!-- Found a bug? Does it crash? Paste the error. -->\n### Is it broken or failing?\n";

  it.each([
    ["[Feature] Errors in the side bar", "feature"],
    ["docs(api): the crash handler", "documentation"],
    ["Two exports at once\n\n### Issue type\n\nQuestion\n\nThe second one fails.", "research"],
    [`Keyboard shortcuts\n\n${form}\nArchiving needs a shortcut.`, "feature"],
    ["How do I turn off the cache?\n\nI get an error when I try. Any help is appreciated.", "research"],
  ])("%j is %s", (text, type) => {
    expect(classify(text).request_type).toBe(type);
  });
});

describe("the result", () => {
  it("has every key, even for noise", () => {
    expect(classify("")).toEqual({
      request_type: "quick-task",
      complexity: { score: 1, level: "simple", reasoning: "0 (base for quick-task), held to 1" },
      plan_mode: false,
      plan_type: null,
      keywords_matched: [],
      files_mentioned: [],
      domain_signals: [],
      override: null,
    });
  });

  it.each(["ok", "yes please"])("plans nothing for %j", (chat) => {
    expect(classify(chat)).toMatchObject({ request_type: "quick-task", plan_mode: false });
  });

  it.each(["répare la connexion", "añade un botón de búsqueda", "결제하면 오류가 나요", "バグを直して"])(
    "is the same for %j with its accents decomposed",
    (prompt) => {
      expect(classify(prompt.normalize("NFD"))).toEqual(classify(prompt));
    },
  );

  it("shows the other action too, and names a second plausible type", () => {
    const { request_type, keywords_matched, complexity } = classify("Fix the totals. Refactor the cart.");
    expect([request_type, keywords_matched]).toEqual(["bug-fix", ["fix", "refactor"]]);
    expect(complexity.reasoning).toMatch(/bug-fix, though improvement is plausible/);
  });

  it("lists only the files that the text names", () => {
    expect(classify("add a loading state to every page, like in src/Home.tsx").files_mentioned).toEqual([
      "src/Home.tsx",
    ]);
  });
});

describe("complexity", () => {
  const scoreOf = (prompt) => classify(prompt).complexity.score;
  const ofWords = (count) => `fix the ${"big ".repeat(count - 3)}crash`;
  const ofFiles = (count) => `fix ${Array.from({ length: count }, (_, n) => `src/part${n}.ts`).join(" ")}`;

  it("steps up at 25 and past 80 words", () => {
    expect([24, 25, 80, 81].map(ofWords).map(scoreOf)).toEqual([1, 2, 2, 4]);
  });

  it("steps up at 2 and at 5 files", () => {
    expect([1, 2, 4, 5].map(ofFiles).map(scoreOf)).toEqual([1, 2, 2, 4]);
  });

  it("does not grow with a pasted trace", () => {
    const frames = Array.from({ length: 40 }, (_, n) => `    at step (src/part${n}.js:1:1)`);
    expect(scoreOf(`fix this\nTypeError: x is undefined\n${frames.join("\n")}`)).toBe(1);
  });

  it("leaves a rename across everything a quick task of medium size", () => {
    expect(classify("rename userId to accountId across the entire codebase")).toMatchObject({
      request_type: "quick-task",
      complexity: { score: 4, level: "medium" },
      plan_mode: false,
    });
  });

  it("counts two amplifiers at most, and shows its sum", () => {
    expect(classify("add a React form and a Django endpoint on Postgres for all users").complexity).toEqual({
      score: 7,
      level: "complex",
      reasoning:
        '2 (base for feature) + 1 (2 files implied) + 2 (cross-cutting) + 1 ("all") + 1 (back end and front end) = 7',
    });
  });
});

describe("planning", () => {
  it.each([
    ["fix the crash on login", "debug", null],
    ["simplify the retry logic", "refactor", null],
    ["compare zustand and redux", "research", null],
    ["add google login", "full", null],
    ["center the login form", null, null],
    ["change the font and colours on every page", "full", null],
    ["add google login, no plan", null, "off"],
    ["JUST DO IT: add google login", null, "off"],
    ["修复登录报错，不用计划", null, "off"],
    ["plan first, then bump lodash", "full", "on"],
    ["fix the crash. don't just do it, plan first", "debug", "on"],
    ["fix the crash. don't just do it", "debug", null],
    ["fix the crash when a customer has no plan", "debug", null],
    ["fix the crash for accounts on no plan at checkout", "debug", null],
    ['fix the crash in the "just do it" banner', "debug", null],
  ])("%j: plan %s, override %s", (prompt, plan_type, override) => {
    expect(classify(prompt)).toMatchObject({ plan_mode: plan_type !== null, plan_type, override });
  });
});

describe("a project's words", () => {
  const options = { keywords: { pipeline: ["enrich*", "Stufe 2"] }, domain_signals: { geo: ["postcode", ".shp"] } };

  it("outweigh the built-in verbs, and are shown", () => {
    expect(classify("add a postcode to the Enricher", options)).toMatchObject({
      request_type: "pipeline",
      keywords_matched: ["enricher", "add"],
      domain_signals: ["geo"],
    });
  });

  it("match whole words, outside prohibitions", () => {
    expect(classify("add postcodes. Don't touch the enricher", options)).toMatchObject({
      request_type: "feature",
      domain_signals: [],
    });
  });
});

describe("for any text", () => {
  const words = Object.values(EXAMPLES).flatMap((prompts) => prompts.flatMap((prompt) => prompt.split(" ")));
  const piece = fc.oneof(fc.constantFrom(...words, "\n\n", "<!--", "İ"), fc.string({ unit: "binary" }));

  it("the result is consistent, and its keywords are the text's own", () => {
    const check = fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const text = pieces.join(" ");
      const found = classify(text);
      expect(REQUEST_TYPES).toContain(found.request_type);
      expect(found.complexity.score).toBeGreaterThanOrEqual(1);
      expect(found.complexity.score).toBeLessThanOrEqual(10);
      expect(found.plan_type === null).toBe(!found.plan_mode);
      for (const word of found.keywords_matched) expect(text.normalize("NFC").toLowerCase()).toContain(word);
    });
    fc.assert(check, { seed: 6, numRuns: 200 });
  });
});
