import { posix } from "node:path";
import * as z from "zod";
import type { StackFolder } from "./allowed-files.js";
import { nameTable, parseManifest } from "./manifest.js";
import { firstKnown, type KnownPackages, releaseOf, type Stack } from "./stack.js";

/** A framework comes before the libraries that it is built on. */
const FRAMEWORKS: KnownPackages = [
  "next",
  ["@remix-run/react", "remix"],
  ["@remix-run/node", "remix"],
  ["@react-router/dev", "react-router"],
  ["@sveltejs/kit", "sveltekit"],
  "astro",
  "expo",
  "nuxt",
  "gatsby",
  ["@angular/core", "angular"],
  ["@nestjs/core", "nestjs"],
  ["@adonisjs/core", "adonisjs"],
  "electron",
  "react-native",
  "react",
  "vue",
  "svelte",
  ["solid-js", "solid"],
  "hono",
  "fastify",
  "express",
  "koa",
  "typescript",
];
const TEST_RUNNERS: KnownPackages = [
  "vitest",
  "jest",
  "mocha",
  "ava",
  "jasmine",
  ["@playwright/test", "playwright"],
  "cypress",
];
const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

const packageSchema = z.object({
  dependencies: nameTable,
  devDependencies: nameTable,
  scripts: nameTable,
  engines: nameTable,
  packageManager: z.string().optional().catch(undefined),
});

const tsconfigSchema = z.object({
  compilerOptions: z
    .object({ baseUrl: z.string().catch("."), paths: z.record(z.string(), z.array(z.string())).catch({}) })
    .catch({ baseUrl: ".", paths: {} }),
});

function aliasesOf(folder: StackFolder): Stack["aliases"] {
  const options = folder.read("tsconfig.json", (text) => parseManifest(text, tsconfigSchema))?.compilerOptions;
  const pairs = Object.entries(options?.paths ?? {}).flatMap(([alias, [target]]) =>
    target ? [[alias.replace("*", ""), posix.join(options?.baseUrl ?? ".", target.replace("*", ""))]] : [],
  );
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function routerOf(folder: StackFolder): Stack["router"] {
  if (folder.has("app") || folder.has("src/app")) return "App";
  return folder.has("pages") || folder.has("src/pages") ? "Pages" : undefined;
}

function builtInRunner(testScript = ""): string | undefined {
  if (testScript.includes("--test")) return "node:test";
  return testScript.includes("bun test") ? "bun test" : undefined;
}

export function nodeStack(folder: StackFolder): Stack | undefined {
  const manifest = folder.read("package.json", (text) => parseManifest(text, packageSchema));
  if (!manifest) return undefined;
  const dependencies = { ...manifest.devDependencies, ...manifest.dependencies };
  const found = firstKnown(FRAMEWORKS, dependencies) ?? {
    framework: "node",
    version: releaseOf(manifest.engines.node),
  };
  const declared = /^(npm|pnpm|yarn|bun)\b/.exec(manifest.packageManager ?? "")?.[1];
  const locked = Object.entries(LOCK_FILES).find(([file]) => folder.hasHereOrAtRoot(file))?.[1];
  return {
    ...found,
    router: found.framework === "next" ? routerOf(folder) : undefined,
    package_manager: declared ?? locked ?? "npm",
    test_runner: builtInRunner(manifest.scripts.test) ?? firstKnown(TEST_RUNNERS, dependencies)?.framework,
    aliases: aliasesOf(folder),
    scripts: Object.keys(manifest.scripts),
  };
}
