import { defineConfig } from "vitest/config";

const markdownAsText = {
  name: "markdown-as-text",
  transform: (text, id) => (id.endsWith(".md") ? { code: `export default ${JSON.stringify(text)};`, map: null } : null),
};

export default defineConfig({
  plugins: [markdownAsText],
  test: {
    include: ["tests/**/*.test.ts"],
    // These need the real clients; `npm run test:hosts` installs and runs them.
    exclude: ["tests/real-hosts/**"],
    setupFiles: ["tests/support/strict-matchers.ts"],
    // What is built is loaded by Node, as a user loads it.
    server: { deps: { external: [/\/dist\/index\.js$/] } },
    // In CI a line for each file would bury the failures.
    ...(process.env.CI && { reporters: ["dot"], silent: "passed-only" }),
    // Most tests only wait for a child process.
    maxWorkers: "100%",
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
