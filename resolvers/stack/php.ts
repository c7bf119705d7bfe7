import * as z from "zod";
import type { StackFolder } from "./allowed-files.js";
import { nameTable, parseManifest } from "./manifest.js";
import { firstKnown, type KnownPackages, type Stack } from "./stack.js";

const FRAMEWORKS: KnownPackages = [
  ["laravel/framework", "laravel"],
  ["symfony/framework-bundle", "symfony"],
  ["symfony/symfony", "symfony"],
  ["drupal/core-recommended", "drupal"],
  ["cakephp/cakephp", "cakephp"],
  ["codeigniter4/framework", "codeigniter"],
  ["yiisoft/yii2", "yii"],
  ["slim/slim", "slim"],
  "php",
];
const TEST_RUNNERS: KnownPackages = [
  ["pestphp/pest", "Pest"],
  ["phpunit/phpunit", "PHPUnit"],
  ["symfony/phpunit-bridge", "PHPUnit"],
];

const composerSchema = z.object({ require: nameTable, "require-dev": nameTable, scripts: nameTable });

export function phpStack(folder: StackFolder): Stack | undefined {
  const manifest = folder.read("composer.json", (text) => parseManifest(text, composerSchema));
  if (!manifest) return undefined;
  const dependencies = { ...manifest["require-dev"], ...manifest.require };
  return {
    ...(firstKnown(FRAMEWORKS, dependencies) ?? { framework: "php" }),
    package_manager: "composer",
    test_runner: firstKnown(TEST_RUNNERS, dependencies)?.framework,
    scripts: Object.keys(manifest.scripts),
  };
}
