import { foldersUpward } from "../project-root.js";
import { StackFolder } from "./allowed-files.js";
import { nodeStack } from "./node.js";
import { phpStack } from "./php.js";
import { pythonStack } from "./python.js";
import type { Stack } from "./stack.js";

/** These manifests may not be opened, but their names say enough. */
const BY_NAME: Record<string, Stack> = {
  "go.mod": { framework: "go", test_runner: "go test" },
  "Cargo.toml": { framework: "rust", package_manager: "cargo", test_runner: "cargo test" },
  Gemfile: { framework: "ruby", package_manager: "bundler" },
  "mix.exs": { framework: "elixir", test_runner: "ExUnit" },
  "pom.xml": { framework: "java", package_manager: "maven" },
  "pubspec.yaml": { framework: "dart" },
};

const LANGUAGES = ["node", "typescript", "php", "python"];

/** Only a name with its version counts: notes mention many tools that a project does not use. */
const NOTED =
  /\b(next\.?js|remix|sveltekit|astro|expo|nuxt|laravel|symfony|django|fastapi|flask|rails)[ @]v?(0\.\d+|\d{1,2})\b/i;

function notedStack(folder: StackFolder): Stack | undefined {
  for (const name of ["AGENTS.md", "CLAUDE.md", ".cursorrules"] as const) {
    const [, framework, version] = folder.read(name, (text) => NOTED.exec(text)) ?? [];
    if (framework) return { framework: framework.toLowerCase().replace(/\.?js$/, ""), version };
  }
  return undefined;
}

/** Back ends come first: their `package.json` mostly serves the assets. */
function manifestStack(folder: StackFolder): Stack | undefined {
  const named = Object.entries(BY_NAME).find(([file]) => folder.has(file))?.[1];
  const found = [phpStack(folder), pythonStack(folder), named, nodeStack(folder)].filter(
    (stack) => stack !== undefined,
  );
  return found.find(({ framework }) => !LANGUAGES.includes(framework)) ?? found[0];
}

/** The stack of the nearest folder that has one, from `from` up to the project's root. */
export function detectStack(root: string, from: string, warn: (message: string) => void): Stack | undefined {
  const folders = foldersUpward(from, root).map((path) => new StackFolder(path, root, warn));
  for (const detect of [manifestStack, notedStack]) {
    for (const folder of folders) {
      const stack = detect(folder);
      if (stack) return stack;
    }
  }
  return undefined;
}
