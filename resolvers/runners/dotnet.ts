import { join } from "node:path";
import type { Runner } from "./runner.js";
import { namesIn, textOf } from "./sessions.js";

/** It writes JUnit XML only with a package of its own, so it gives the exit code alone. */
export const dotnet: Runner = {
  name: "dotnet",
  step: /\bdotnet test\b/,
  testFiles: /\.\w*Tests?\//,
  configuration: /\.runsettings$/,
  language: "dotnet",
  detect({ path }): string[] | undefined {
    const holdsTests = (name: string): boolean =>
      /\.(?:slnx?|[cf]sproj)$/.test(name) &&
      /Tests?\.[cf]sproj|Microsoft\.NET\.Test\.Sdk/.test(textOf(join(path, name)));
    const project = namesIn(path).find(holdsTests);
    return project ? ["dotnet", "test", project] : undefined;
  },
};
