import { describe, expect, it } from "vitest";
import { dependencyChanges } from "../../resolvers/dependencies/dependency-changes.js";
import { allows } from "../../resolvers/dependencies/ranges.js";
import { versionState } from "../../resolvers/dependencies/version-state.js";
import { StartingTree, snapshotAt } from "../../resolvers/tree/starting-tree.js";
import { folder, repository } from "../support/sandbox.js";

/** Each file names `round` at version DEP, and the project itself at OWN. */
const FILES = {
  "package.json": '{"version":"OWN","scripts":{"test":"OWN"},"devDependencies":{"round":"DEP"}}',
  "package-lock.json":
    '{"packages":{"":{"version":"OWN"},"p/a":{"version":"OWN"},"node_modules/round":{"version":"DEP"}}}',
  "pnpm-lock.yaml":
    "importers:\n\n  packages/a:\n    x: OWN\n\npackages:\n\n  round@DEP:\n    x: y\n\nsnapshots:\n\n  round@DEP(b@1.0.0): {}\n",
  "yarn.lock": '"round@npm:^1":\n  version: DEP\n\n"shop@workspace:.":\n  version: OWN\n',
  "bun.lock": '{\n  "packages": {\n    "round": ["round@DEP", "", {}, "sha"],\n  }\n}',
  "composer.json": '{"version":"OWN","require":{"round":"DEP"}}',
  "composer.lock": '{"content-hash":"OWN","packages":[{"name":"round","version":"DEP"}]}',
  "pyproject.toml": '[project]\nversion = "OWN"\ndependencies = ["Round[fast] == DEP"]',
  "requirements-dev.txt": "# OWN\n-r base.txt\nround==DEP # why\n",
  "setup.py": 'setup(version="OWN", install_requires=["round[a]==DEP"])',
  "uv.lock":
    '[[package]]\nname = "round"\nversion = "DEP"\n\n[[package]]\nname = "shop"\nversion = "OWN"\nsource = { editable = "." }',
  "go.mod": "module shop\n\ngo OWN\n\nrequire (\n\tround vDEP // indirect\n)\n",
  "Cargo.toml": '[package]\nversion = "OWN"\n[dependencies]\nround = { version = "DEP", features = ["std"] }',
  "Cargo.lock":
    '[[package]]\nname = "round"\nversion = "DEP"\nsource = "registry"\n\n[[package]]\nname = "shop"\nversion = "OWN"\n',
};
const fill = (text, dep, own = "0.1.0") => text.replaceAll("DEP", dep).replaceAll("OWN", own);

function changesOf(before, after) {
  const project = repository(before).write(after);
  const start = new StartingTree(project, snapshotAt(project.git("rev-parse", "HEAD").trim()));
  return dependencyChanges(start, start.compare().changes);
}

describe("a change of dependencies", () => {
  it.each(Object.entries(FILES))("is read from %s, and the project's own version is none", (manifest, text) => {
    expect(changesOf({ [manifest]: fill(text, "1.0.0") }, { [manifest]: fill(text, "1.2.0", "0.2.0") })).toMatchObject([
      {
        manifest,
        name: "round",
        from: expect.stringMatching(/^\D*1\.0\.0$/),
        to: expect.stringMatching(/^\D*1\.2\.0$/),
      },
    ]);
  });

  it("is told once for a manifest and its lock, and never for a fixture", () => {
    const added = fill(FILES["package.json"], "1.0.0");
    const after = {
      "package.json": added,
      "test/fixtures/package.json": added,
      "yarn.lock": fill(FILES["yarn.lock"], "1.0.0"),
    };
    expect(changesOf({ "package.json": "{}", "yarn.lock": "" }, after)).toEqual([
      { manifest: "package.json", name: "round", from: null, to: "1.0.0", direct: true },
    ]);
  });
});

describe("a version", () => {
  const project = (range, locked, installed) =>
    folder({
      "package.json": fill(FILES["package.json"], range),
      "package-lock.json": fill(FILES["package-lock.json"], locked),
      [`node_modules/${installed ? "round" : "other"}/package.json`]: `{"version":"${installed}"}`,
    });

  it.each([
    ["^2.0.0", "2.1.0", "2.1.0", "2", true, "2.1.0 is installed"],
    ["^2.0.0", "1.0.0", "2.0.0", "2", false, "but package-lock.json has 1.0.0"],
    ["^2.0.0", "2.1.0", "2.0.0", undefined, false, "but 2.0.0 is installed"],
    ["^2.0.0", "2.1.0", "", "2", false, "not installed"],
    ["^2.0.0", "2.10.0", "2.10.0", "2.1", false, "gives 2.10.0, not 2.1"],
  ])("%s, locked at %s, with %s installed and %s wanted", (range, locked, installed, wanted, holds, note) => {
    const state = versionState(project(range, locked, installed).root, "round", wanted);
    expect(state).toEqual({ holds, note: expect.stringContaining(note) });
  });

  it("of the project must be in its lock too", () => {
    const shop = project("1.0.0", "1.0.0", "1.0.0");
    expect(versionState(shop.root, "", "v0.1.0").holds).toBe(true);
    shop.write({ "package.json": fill(FILES["package.json"], "1.0.0", "0.2.0") });
    expect(versionState(shop.root, "", "0.2.0")).toEqual({
      holds: false,
      note: expect.stringContaining("lock.json has 0.1.0"),
    });
    expect(versionState(shop.root, "left-pad").holds).toBe(false);
  });

  it("is looked up in a virtual environment", () => {
    const files = { "requirements.txt": "Round==2.0", ".venv/lib/python3.12/site-packages/round-1.0.dist-info/x": "" };
    expect(versionState(folder(files).root, "round", "2.0").note).toContain("but 1.0 is installed");
  });

  it.each([
    ["1.2.3", "1.9.0", "Cargo.toml", true],
    ["1.2.3", "1.9.0", "package.json", false],
    ["~=1.4", "1.9", "pyproject.toml", true],
    ["~=1.4.2", "1.5.0", "pyproject.toml", false],
    [">=1,<2", "2.0", "requirements.txt", false],
    ["~1.4", "v1.9.0", "composer.json", true],
    ["github:a/b", "1.0.0", "package.json", undefined],
  ])("range %s and %s in %s", (range, version, manifest, expected) => {
    expect(allows(range, version, manifest)).toBe(expected);
  });
});
