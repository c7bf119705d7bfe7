import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../../../resolvers/sha256.js";
import { replaceFile } from "../../runs/atomic-file.js";
import { type Environment, userStateFolder } from "../../settings/locations.js";

const receiptSchema = z.object({
  /** The file without workgate in it, in base64. `null` when there was none. */
  original: z.base64().nullable(),
  /** The digest of the file as `init` left it. */
  installed: z.string(),
  /** The folders that `init` made for it, the deepest first. */
  folders: z.array(z.string()),
});
export type Receipt = z.infer<typeof receiptSchema>;

/**
 * What `init` found in each file that it changed, so that `uninstall` can give back the very bytes.
 * They stay with the user's own state: settings may hold secrets, and a repository must not be able to supply one.
 */
export class Receipts {
  private readonly folder: string;

  constructor(env: Environment) {
    this.folder = join(userStateFolder(env), "installed");
  }

  private fileFor(path: string): string {
    return join(this.folder, `${sha256(path).slice(0, 32)}.json`);
  }

  find(path: string): Receipt | undefined {
    try {
      return receiptSchema.parse(JSON.parse(readFileSync(this.fileFor(path), "utf8")));
    } catch {
      return undefined;
    }
  }

  /** `undefined` forgets it. */
  keep(path: string, receipt: Receipt | undefined): void {
    try {
      if (receipt) {
        mkdirSync(this.folder, { recursive: true, mode: 0o700 });
        replaceFile(this.fileFor(path), JSON.stringify({ path, ...receipt }));
      } else rmSync(this.fileFor(path), { force: true });
    } catch {
      // Without a receipt `uninstall` still cuts our entries out, as it does on a teammate's machine.
    }
  }
}
