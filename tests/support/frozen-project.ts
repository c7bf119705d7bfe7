/** The project in which the frozen runs were made. They name its commit, so none of this may change. */
export const START = {
  "package.json": '{"type": "module", "scripts": {"test": "node --test"}}\n',
  "src/total.js": "export const total = (price, discount = 0) => price;\n",
};

export const COMMIT_ENV = {
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
  GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
};

/** There before each run began, and never committed. */
export const UNCOMMITTED = { "notes.txt": "draft\n" };

export const FIX = {
  "src/total.js": "export const total = (price, discount = 0) => price - discount;\n",
  "total.test.js":
    'import assert from "node:assert";\nimport { total } from "./src/total.js";\nassert.equal(total(5, 2), 3);\n',
};
