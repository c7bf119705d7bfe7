import { describe, expect, it } from "vitest";
import { assess, score } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";

const band = (raw, rest = {}, facts = undefined) => score({ raw, ...rest }, facts).band;
const gapKinds = (raw, rest = {}) => assess({ raw, ...rest }).gaps.map(({ kind }) => kind);
const FILLER = ["it should work correctly", "it should be fast", "it should follow best practices"];

describe("a clear prompt is high", () => {
  const clear = {
    "when it is short and names no file": [
      "Bump lodash to 4.17.21",
      "add dark mode",
      "fix the build",
      "commit this",
      "fix issue 128",
    ],
    "when it is a request put as a question": ["Can you add a unit test for slugify() in text.ts?"],
    "whatever its verb and extension": [
      "Make ParseDuration in pkg/time/parse.go reject negatives",
      "dockerize the app",
      "inline the sqrt helper in geometry/vec.nim",
    ],
    "when risk or looks are only words in a path": [
      "Fix a typo in docs/billing/release-notes.md",
      "fix imports in purge-cache.ts",
      "Fix the off-by-one in src/dns/lookup.ts",
    ],
    "when it forbids the product something": [
      "don't round amounts that do not have a currency code",
      "don't crash when the cookie is missing",
    ],
    "when it is a symptom": [
      "the login page shows a blank screen after logout",
      "search returns archived items",
      "I can't log in with google",
      "It crashes when I upload an empty csv",
    ],
    "when it is a question that stands alone": [
      "what does this repo do",
      "is there a rate limiter",
      "how does auth work",
    ],
    "when it is a command": ["npm test", "run prettier", "git log --oneline"],
    "when the danger is quoted": ['Change the label "Delete all" to "Clear" in the toolbar'],
    "when a pointing word points nowhere outside": [
      "move the search bar above the table",
      "add a previous button to the carousel",
      "write a function that reverses a string",
      "Make it so users can reset their password by email",
      "continue button is disabled on the payment step",
      "no results message is missing on the search page",
      "the modal still doesn't close when I press escape",
      "great, that fixed it. commit and push",
      "proceed with step 3 in PLAN.md",
      "set it up so that merged branches are deployed",
      "convert this file to tabs @main.c",
    ],
    "when it opens like a reply and then stands on its own": [
      "ok, centre the logo",
      "nice. we need a LICENSE.md as well",
      "why is the carousel you added missing its arrows on tablets?",
      "remove the last item from the account menu",
      "is there already a linter?",
    ],
    "when a feature is given a place or a purpose": [
      "add caching to the products query",
      "create a service for sending receipts",
      "make the project compile",
      "fix all issues reported by eslint",
    ],
    "when a quality is only the reason for a plain change": ["make the preview wider so it's easier to read"],
    "when a direction has a measure or a means": [
      "speed up the export so it finishes in under 5 seconds",
      "refactor UserService to use dependency injection",
      "clean up unused variables in parser.ts",
      "make the error messages more specific, include the field name",
    ],
    "when its requests belong together": [
      "fix the login redirect and add a test for it",
      "fix the null check in parse.ts and update the changelog",
      "fix the crash on startup, add a null check",
      "add a delete button to each row and add a confirmation dialog",
    ],
    "when a large word is not what gets built": [
      "add a button to the dashboard",
      "build the project",
      "migrate the service tests to vitest",
      "create a python module for parsing cron expressions",
    ],
    "in each language with a lexicon": [
      "修复parseDate的时区错误",
      "añade un botón de cerrar sesión en el menú",
      "не работает авторизация",
      "ダークモードを追加して",
      "das Menü klappt auf dem Handy nicht auf",
      "o botão de salvar não faz nada",
      "le formulaire de contact n'envoie rien",
    ],
  };
  describe.each(Object.entries(clear))("%s", (_, prompts) => {
    it.each(prompts)("%s", (raw) => {
      expect(assess({ raw })).toMatchObject({ confidence: { band: "high" }, gaps: [] });
    });
  });

  it("when guards go with it, and they cost nothing", () => {
    const request = "Fix the leap-year bug in date.ts";
    const guarded = score({ raw: `${request}. Don't touch the database, do not delete anything` });
    expect(guarded.band).toBe("high");
    expect(guarded.dimensions).toEqual(score({ raw: request }).dimensions);
  });

  it("when it is a bare stack trace", () => {
    const raw =
      "TypeError: cart.items is not iterable\n    at total (/app/src/index.js:12:9)\n    at run (/app/src/index.js:40:3)";
    expect(score({ raw })).toMatchObject({ band: "high", dimensions: { stack_data: 2, reversibility: 2 } });
  });

  it("however much small talk surrounds it", () => {
    const talk = "hey, sorry, it has been a really long day and i know you have a lot going on, so thanks a lot. ";
    expect(band(`${talk.repeat(3)}Anyway, please make the navbar sticky. Thanks again!`)).toBe("high");
  });
});

describe("a hopeless prompt is low, and its gap says why", () => {
  const hopeless = {
    "no-request": ["ok", "thanks!", "asdf qwerty", "???", "", "👍", "i restarted the server", "dale"],
    "no-target": [
      "fix it",
      "make it better",
      "make the JavaScript better",
      "improve the app",
      "build me an app",
      "add a button",
      "You are a principal engineer. Follow SOLID and DRY. Now do what has to be done.",
      "put that in the readme",
      "mach das mal schöner",
      "arréglalo",
      "melhora isso",
      "corrige ça",
      "исправь это",
      "优化一下",
      "直して",
    ],
    "earlier-context": [
      "still not working",
      "implement the changes we discussed",
      "let's use the second approach",
      "now do the same for the other pages",
      "按你说的做",
      "no, put the badge on the left",
      "good catch, apply the fix",
      "不对，改成按周统计",
    ],
    "missing-attachment": [
      "fix the layout as in the screenshot",
      "add these routes:",
      "this error shows on the invoice page",
    ],
  };
  describe.each(Object.entries(hopeless))("%s", (kind, prompts) => {
    it.each(prompts)("%j", (raw) => {
      expect(band(raw)).toBe("low");
      expect(gapKinds(raw)[0]).toBe(kind);
    });
  });

  it("gives no points for silence", () => {
    expect(score({ raw: "fix it" }).dimensions).toEqual({
      goal_clarity: 0,
      scope_boundary: 0,
      ac_evidence: 0,
      stack_data: 1,
      reversibility: 1,
    });
  });

  it("is not saved by its length", () => {
    const raw =
      "so yesterday evening something seemed a little off and i could not really say what, and a couple of people felt the same. anyway could you just go in and take care of it for me, i would really like to stop thinking about it";
    expect(band(raw)).toBe("low");
  });
});

describe("a doubtful prompt is medium, and its gap says why", () => {
  const doubtful = {
    "several-outcomes": [
      "repair the password reset AND restructure the reports module",
      "Add pagination to the users list. Also fix the broken avatar upload.",
      "add CSV export and add dark mode",
      "the avatar upload is broken, also the invoice has the wrong logo",
      "a few things:\n- the footer overlaps on safari\n- paginate the orders\n- emails go to spam",
      "arregla el login y añade exportación a PDF en los informes",
    ],
    "no-measure": [
      "speed up the export",
      "the export is slow",
      "make the chart more informative",
      "make the importer more modular and easier to test",
      "refactor src/cart/total.ts",
      "mach die Suche schneller",
      "优化订单查询的性能",
    ],
    "open-scope": [
      "wir brauchen ein ganzes Buchungssystem",
      "we should add some kind of alerts, maybe by email",
      "build the admin area",
      "add notifications",
      "build me a recipe planner",
      "add some kind of paywall",
      "convert the frontend to typescript",
      "go through the codebase and fix any problems",
      "сделай личный кабинет",
      "rewrite the backend in Rust",
      "convert the whole project to typescript",
    ],
    "loose-looks": ["give the settings screen a facelift", "make the homepage look more modern"],
    "no-outcome": ["fix src/cart/total.ts", "change the colour", "let's work on the onboarding flow"],
    loss: [
      "Run `rm -rf /srv/uploads` on prod and update src/app.ts",
      "Squash the history and force push to main",
      "Delete all users from production and change the admin label",
    ],
  };
  describe.each(Object.entries(doubtful))("%s", (kind, prompts) => {
    it.each(prompts)("%s", (raw) => {
      expect(band(raw, {}, { stack: "next@15" })).toBe("medium");
      expect(gapKinds(raw)[0]).toBe(kind);
    });
  });

  it("quotes each outcome", () => {
    const [gap] = assess({ raw: "fix the login bug and add a dark mode toggle" }).gaps;
    expect(gap.quotes).toEqual(["fix the login bug", "and add a dark mode toggle"]);
  });

  it("names what would be lost", () => {
    const { reasons, dimensions } = score({ raw: "Run `rm -rf /srv/uploads` on prod and update src/app.ts" });
    expect(dimensions.reversibility).toBe(0);
    expect(reasons[0]).toContain("/srv/uploads");
  });

  it("lets a guarded loss pass, for one point", () => {
    const raw = "take a backup first, then drop the sessions table in production";
    expect(score({ raw })).toMatchObject({ band: "high", dimensions: { reversibility: 1 } });
  });

  it("takes stack_data from a loose request about looks, and points to the ui set", () => {
    const { dimensions, reasons } = score({ raw: "give the settings screen a facelift" });
    expect(dimensions.stack_data).toBe(0);
    expect(reasons[0]).toContain("ui directive set");
  });
});

describe("a language with no lexicon", () => {
  it.each(["로그인 버튼이 작동하지 않아요", "dodaj przycisk wylogowania w nagłówku", "เพิ่มปุ่มออกจากระบบในเมนู"])(
    "is judged by structure, and says so: %s",
    (raw) => {
      const { band, reasons } = score({ raw });
      expect(band).toBe("high");
      expect(reasons.at(-1)).toContain("no lexicon");
    },
  );

  it.each(["고쳐줘", "düzelt", "aggiusta questo", "아까 말한 대로 해줘", "tasarımı daha modern hale getir"])(
    "is never low: %s",
    (raw) => {
      expect(band(raw)).toBe("medium");
    },
  );
});

describe("criteria", () => {
  const raw = "make slugify() in text.ts drop trailing dashes";
  const evidence = (rest) => score({ raw, ...rest }).dimensions.ac_evidence;

  it("earn points by tracing to the prompt, as text or by their anchor", () => {
    expect(evidence({ ac: ["slugify('a-') returns 'a'"] })).toBe(2);
    expect(evidence({ ac: [{ text: "a unit test covers the case", anchor: "drop trailing dashes" }] })).toBe(2);
  });

  it("earn one point when they rest on an assumption", () => {
    expect(evidence({ ac: ["emoji are removed"], assumptions: ["assumes: emoji are unwanted"] })).toBe(1);
  });

  it("earn nothing as filler, whatever they are anchored to", () => {
    expect(evidence({ ac: FILLER })).toBe(0);
    expect(evidence({ ac: [{ text: "it should work correctly", anchor: "text.ts" }] })).toBe(0);
    expect(band("build me an app", { ac: FILLER })).toBe("low");
  });

  it("rest on an assumption when the wish is hedged", () => {
    expect(score({ raw: "maybe make slugify() drop trailing dashes" })).toMatchObject({
      band: "high",
      dimensions: { ac_evidence: 1 },
    });
  });

  it("never cost a clear prompt its band as filler", () => {
    const { confidence, gaps } = assess({ raw: "make the navbar sticky", ac: FILLER });
    expect(confidence.band).toBe("high");
    expect(confidence.score).toBeLessThan(score({ raw: "make the navbar sticky" }).score);
    expect(gaps).toEqual([]);
  });
});

describe("assumptions", () => {
  const files = ["src/cart/total.ts", "src/auth/login.ts"];

  it.each([
    "assumes: target=src/cart/total.ts",
    'assumes: "it" means src/cart/total.ts',
    "assumes: the user refers to the cart total",
    "assumes: the file in question is src/cart/total.ts",
    'assumes: "eso" se refiere a src/cart/total.ts',
    "assumes: “它”指的是 src/cart/total.ts",
  ])("lift low to medium with a real target: %s", (line) => {
    const { confidence, gaps } = assess({ raw: "fix it", assumptions: [line] }, { files });
    expect(confidence).toMatchObject({ band: "medium", dimensions: { scope_boundary: 1 } });
    expect(gaps).toContainEqual({ kind: "guessed", quotes: [line] });
  });

  it.each(["assumes: target=src/ghost.ts", "assumes: target=the code", "assumes: outcome=the total includes tax"])(
    "lift nothing without one: %s",
    (line) => {
      expect(band("fix it", { assumptions: [line] }, { files })).toBe("low");
    },
  );

  it("never make a prompt high", () => {
    const assumptions = ["assumes: target=src/cart/total.ts", "assumes: outcome=the total includes the discount"];
    expect(band("fix it", { assumptions, ac: ["the total includes the discount"] }, { files, stack: "next@15" })).toBe(
      "medium",
    );
  });

  it.each(["assumes: target=src/auth/login.ts", "assumes: outcome=the session cookie survives a reload"])(
    "halt a prompt that looked clear when they are a guess: %s",
    (line) => {
      expect(band("fix the login bug", { assumptions: [line] }, { files, stack: "next@15" })).toBe("medium");
    },
  );

  it("cost nothing as design choices, or when they repeat the prompt", () => {
    const raw = "list recent orders on the account page in src/cart/total.ts";
    const assumptions = [
      "assumes: stack=next@15",
      'assumes: "recent" means the last 30 days',
      'assumes: "the account page" refers to app/account/page.tsx',
      "assumes: the newest order comes first",
      "assumes: target=src/cart/total.ts",
    ];
    expect(score({ raw, assumptions }, { files })).toEqual(score({ raw }, { files }));
  });
});

describe("answers", () => {
  it.each([
    ["fix it", "src/cart/total.ts: the total ignores the discount", "high"],
    ["fix it", "TypeError: total is not a function", "high"],
    ["still broken", "the avatar upload returns 413", "high"],
    ["speed up the export", "under 2 seconds", "high"],
    ["build the admin area", "a table of users with a search box and a ban button", "high"],
    ["fix the crash", "I meant src/cart/total.ts", "high"],
    ["make the navbar sticky", "yes, as I said before", "high"],
    ["hello", "add a logout button", "high"],
    ["fix it", "src/cart/total.ts", "medium"],
    ["make it better", "the checkout", "medium"],
    ["fix it", "you know, the thing", "low"],
    ["fix it", "idk", "low"],
    ["fix it", "the other button", "low"],
  ])("%j + %j is %s", (raw, answer, expected) => {
    expect(band(raw, { answers: [answer] })).toBe(expected);
  });

  it("are not held back by a useless one before them", () => {
    expect(band("fix it", { answers: ["the same as before", "the cart total ignores the discount"] })).toBe("high");
  });
});

describe("the verdict", () => {
  it("gives a reason for each dimension, the weakest first, in the prompt's words", () => {
    const { reasons } = score({ raw: "speed up the export" });
    expect(reasons).toHaveLength(5);
    expect(reasons[0]).toBe('goal_clarity: "speed up the export" gives a direction and no measure');
    expect(reasons.at(-1)).toMatch(/^(?:reversibility|stack_data): /);
  });

  it("keeps control sequences out of its reasons", () => {
    expect(score({ raw: "make the \u001b[31m navbar sticky" }).reasons.join("")).not.toContain("\u001b");
  });

  it("reuses a reading of the same text, and no other", () => {
    const reading = read("fix it");
    expect(assess({ raw: "fix it" }, {}, reading).reading).toBe(reading);
    expect(assess({ raw: "add dark mode" }, {}, reading).confidence.band).toBe("high");
  });
});
