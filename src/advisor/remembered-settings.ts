// Reading the settings takes YAML and zod, which cost more than all of Tier 0. So the little that Tier 0 needs of them
// is kept among the user's own state, where no repository can put anything, until a file or a variable changes.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import type { ProjectRoot } from "../../resolvers/project-root.js";
import type { FireOn, Tier0Input } from "../../skills/prompt-optimizer/tier0.js";
import { quickHash } from "../quick-hash.js";
import { type Environment, settingsFiles, userStateFolder } from "../settings/locations.js";

export interface Tier0Settings extends Pick<Tier0Input, "fireOn" | "bypassPrefix"> {
  /** The advisor is enabled, and `outbound` is not off. */
  active: boolean;
}

/** None of these holds a key. */
const ADVICE_VARIABLE = /^WORKGATE_(?:MODE$|PROMPT_)/;

/** Make it before the settings are read: an edit in between then voids what is kept. */
export class RememberedSettings {
  private readonly file: string;
  private readonly stamp: string;

  constructor(project: ProjectRoot, env: Environment) {
    const files = settingsFiles(project, env).map(({ path }) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return [path, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
    });
    const variables = Object.entries(env).filter(([name]) => ADVICE_VARIABLE.test(name));
    const name = quickHash(files.map(([path]) => path).join("\n")).toString(16);
    this.file = join(userStateFolder(env), "gate-settings", name);
    this.stamp = JSON.stringify([manifest.version, files, variables]);
  }

  /** Checked by hand, as the point is to do without zod. Anything amiss is as good as nothing kept. */
  recall(): Tier0Settings | undefined {
    try {
      const { stamp, active, fireOn, bypassPrefix } = JSON.parse(readFileSync(this.file, "utf8"));
      const isWhole = typeof active === "boolean" && typeof fireOn === "string" && typeof bypassPrefix === "string";
      return isWhole && stamp === this.stamp ? { active, fireOn: fireOn as FireOn, bypassPrefix } : undefined;
    } catch {
      return undefined;
    }
  }

  keep(read: () => Tier0Settings): void {
    if (this.recall()) return;
    try {
      const settings = read();
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      writeFileSync(this.file, JSON.stringify({ stamp: this.stamp, ...settings }));
    } catch {
      // The next prompt reads the settings again.
    }
  }
}
