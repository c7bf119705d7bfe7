import { expect } from "vitest";
import { createEngine } from "../../src/index.js";
import { repository, type Sandbox } from "./sandbox.js";

/** One prompt for each band. */
export const PROMPTS = {
  high: "Make total() in src/cart/total.ts round to whole cents",
  medium: "speed up the order export",
  low: "fix it",
} as const;

export const LOSS_PROMPT = "drop the invoices table on the production database";

export function shop(files = {}) {
  return repository({
    "package.json": JSON.stringify({
      dependencies: { express: "^4.19.2" },
      devDependencies: { vitest: "^2" },
      scripts: { lint: "eslint ." },
    }),
    "src/cart/total.ts": "export const total = () => 0;\n",
    "src/orders/export.ts": "export const exportOrders = () => [];\n",
    "docs/export-spec.md": "# Export\n",
    ...files,
  });
}

export function engineIn(sandbox: Sandbox, options = {}) {
  return createEngine({ cwd: sandbox.root, env: sandbox.env, ...options });
}

/** Bad input gets exit 2 and one line that names the cause. */
export function expectRefusal(result, cause: RegExp) {
  expect(result.stderr).toMatch(cause);
  expect(result.stderr).toMatch(/^workgate: [^\n]+\n$/);
  expect(result.stdout).toBe("");
  expect(result.status).toBe(2);
}
