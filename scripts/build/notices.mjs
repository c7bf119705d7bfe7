// The licences of all the code that the bundles hold.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** Some packages ship others inside their own files, where their bundler marks each. */
const INLINED = /^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm;
/** The SDK's copy of `qs`, whose licence it keeps apart. */
const EXTRA_FOLDERS = { "@anthropic-ai/sdk": ["src/internal/qs"] };

function packageFolders(file) {
  const folder = PACKAGE_FOLDER.exec(file)?.[0];
  if (!folder) return [];
  const inlined = [...readFileSync(file, "utf8").matchAll(INLINED)].map(([, name]) => `node_modules/${name}`);
  return [folder, ...inlined];
}

function licenceOf(folder) {
  const { name, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = [".", ...(EXTRA_FOLDERS[name] ?? [])].flatMap((inner) =>
    readdirSync(join(folder, inner))
      .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
      .map((file) =>
        readFileSync(join(folder, inner, file), "utf8")
          .replaceAll("\r", "")
          .trim(),
      ),
  );
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled, and states no licence`);
  const stated = `The package holds no licence file. It states ${license}, by ${author?.name ?? author ?? "its authors"}.`;
  return { name, text: texts.join("\n\n") || stated };
}

export function notices(bundledFiles) {
  const namesByText = new Map();
  for (const folder of new Set([...bundledFiles].sort().flatMap(packageFolders))) {
    const { name, text } = licenceOf(folder);
    namesByText.set(text, new Set(namesByText.get(text)).add(name));
  }
  const sections = [...namesByText].map(([text, names]) => `=== ${[...names].join(", ")} ===\n\n${text}\n`);
  return ["workgate's bundles hold code from these packages.\n", ...sections.sort()].join("\n");
}
