import type { Runner } from "./runner.js";

export const maven: Runner = {
  name: "maven",
  step: /\bmvnw?\b/,
  testFiles: /(?:^|\/)src\/it\/|[a-z]IT\.(?:java|kt)$/,
  junit: "**/target/{surefire,failsafe}-reports/TEST-*.xml",
  language: "java",
  detect: (folder) =>
    folder.has("pom.xml")
      ? [folder.has("mvnw") ? "./mvnw" : "mvn", "--batch-mode", "--fail-at-end", "test"]
      : undefined,
};
