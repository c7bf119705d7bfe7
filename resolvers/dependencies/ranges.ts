import coerce from "semver/functions/coerce.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { versionIn } from "./versions.js";

/** The first version that a range or a source names. */
export function lowestOf(range: string): string | undefined {
  return /\d+(?:\.\d+)*(?:-[\w.-]+)?/.exec(range)?.[0];
}

/** `2` and `2.x` stand for any 2, and `2.0` for `2.0.0` too. */
export function isVersion(version: string, wanted: string): boolean {
  if (/^[\^~<>]/.test(wanted)) return allows(wanted, version, "package.json") === true;
  const [found, parts] = [version, wanted].map((text) => text.replace(/^[v=@]+|\+.*|\.[x*]\b.*|\.\*$/g, "").split("."));
  return (parts ?? []).every((part, index) => part === (found?.[index] ?? "0"));
}

/** `~=1.4` in Python and `~1.4` in Composer let the last part grow. */
const growing = (version: string): string => `>=${version} ${version.replace(/\.\d+$/, "")}.x`;

/** Each manifest's way to write a range, in npm's. */
function asNpmRange(range: string, manifest: string): string {
  const text = versionIn(range);
  if (manifest === "Cargo.toml") return text.replace(/(^|,) *(?=\d[^*]*$)/g, "$1^").replaceAll(",", " ");
  if (manifest === "composer.json") {
    return text
      .replace(/@\w+/g, "")
      .replace(/\|+/g, "||")
      .replaceAll(",", " ")
      .replace(/~(\d+\.\d+)(?![.\d])/g, (_, version) => growing(version));
  }
  return text
    .replace(/;.*|!=[^,]*/g, "")
    .replace(/~=([\d.]+)/g, (_, version) => growing(version))
    .replace(/===?/g, "=")
    .replaceAll(",", " ");
}

/** Whether a manifest's range allows a version. `undefined` when it is no range: a tag, a path or an address. */
export function allows(range: string, version: string, manifest: string): boolean | undefined {
  const known = validRange(asNpmRange(range, manifest), { loose: false });
  const plain = coerce(version, { includePrerelease: true });
  return known === null || plain === null ? undefined : satisfies(plain, known, { includePrerelease: true });
}
