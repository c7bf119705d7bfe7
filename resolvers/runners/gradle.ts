import type { Runner } from "./runner.js";

const BUILD_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

export const gradle: Runner = {
  name: "gradle",
  step: /\bgradlew?\b/,
  testFiles: /(?:^|\/)src\/(?:\w+Test|testFixtures)\//,
  junit: "**/build/test-results/**/TEST-*.xml",
  language: "java",
  // Without `cleanTest`, a task that is up to date writes no report.
  detect: (folder) =>
    BUILD_FILES.some((name) => folder.has(name))
      ? [folder.has("gradlew") ? "./gradlew" : "gradle", "cleanTest", "test", "--continue"]
      : undefined,
};
