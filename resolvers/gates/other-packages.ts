import { join } from "node:path";
import picomatch from "picomatch";
import { which } from "../commands/which.js";
import { detectTestCommand, RUNNERS } from "../runners/list.js";
import type { Runner } from "../runners/runner.js";
import { StackFolder } from "../stack/allowed-files.js";
import { filesAbove, type Package, type PackageCommand } from "./package.js";
import { type Folder, type ProjectFolders, stringsIn, type Table, tableAt } from "./project-folders.js";

type Detect = NonNullable<Runner["detect"]>;
const python: Detect = (folder, env) => detectTestCommand("python", folder, env);
const php: Detect = (folder, env) => detectTestCommand("php", folder, env);

function testsBy(detect: Detect, folder: Folder): PackageCommand[] {
  const argv = detect(new StackFolder(join(folder.root, folder.path), folder.root, () => {}), folder.env);
  return argv ? [{ kind: "tests", argv }] : [];
}

const PYTHON_MARKS = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "pytest.ini", "manage.py"];

/** A tool counts only if the project configures it and it is installed. */
function pythonChecks(folder: Folder, tools: Table): PackageCommand[] {
  const check = (kind: "lint" | "types", isSet: unknown, name: string, ...args: string[]): PackageCommand[] => {
    if (!isSet) return [];
    const own = [".venv/bin", "venv/bin"].map((bin) => `${bin}/${name}`).find((path) => folder.has(path));
    const program = own ?? (which(name, folder.env) && name);
    return program ? [{ kind, argv: [program, ...args], label: name }] : [];
  };
  const ini = ["mypy.ini", ".mypy.ini", "setup.cfg", "tox.ini"].map((name) => folder.text(name)).join("\n");
  const namesFiles = tableAt(tools.mypy).files || tableAt(tools.mypy).packages || /^(?:files|packages) *=/m.test(ini);
  return [
    ...check("types", tools.mypy || ini.includes("[mypy]"), "mypy", ...(namesFiles ? [] : ["."])),
    ...check("lint", tools.ruff || folder.has("ruff.toml") || folder.has(".ruff.toml"), "ruff", "check", "--no-fix"),
    ...check("lint", folder.has(".flake8") || ini.includes("[flake8]"), "flake8"),
  ];
}

export function pythonPackages({ standalone }: ProjectFolders): Package[] {
  const manifests = new Map(standalone.map((folder) => [folder, folder.table("pyproject.toml")]));
  const named = (name: string): string[] =>
    standalone.filter((folder) => tableAt(manifests.get(folder), "project").name === name).map(({ path }) => path);
  const isPackage = (folder: Folder): boolean => PYTHON_MARKS.some((name) => folder.has(name));
  // The folder in which the user stands may hold tests that the package above it runs.
  const isPart = (folder: Folder): boolean =>
    folder
      .upward()
      .slice(1)
      .some((above) => testsBy(python, above).length > 0);
  return standalone
    .filter((folder) => isPackage(folder) || (testsBy(python, folder).length > 0 && !isPart(folder)))
    .map((folder) => {
      const tools = tableAt(manifests.get(folder), "tool");
      const sources = Object.entries({
        ...tableAt(tools, "uv", "sources"),
        ...tableAt(tools, "poetry", "dependencies"),
      });
      const uses = sources.flatMap(([name, source]) =>
        tableAt(source).workspace ? named(name) : stringsIn(tableAt(source).path).map((path) => folder.at(path)),
      );
      const commands = [...testsBy(python, folder), ...pythonChecks(folder, tools)];
      return { folder, language: "python", commands, uses, shared: filesAbove(folder, ["pyproject.toml", "uv.lock"]) };
    });
}

export function phpPackages({ standalone }: ProjectFolders): Package[] {
  return standalone.map((folder) => {
    const isAnalysed =
      folder.has("vendor/bin/phpstan") &&
      ["phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon"].some((name) => folder.has(name));
    const analyse = ["vendor/bin/phpstan", "analyse", "--no-progress", "--error-format=raw"];
    const commands = [...testsBy(php, folder), ...(isAnalysed ? [{ kind: "types" as const, argv: analyse }] : [])];
    return { folder, language: "php", commands, uses: [], shared: [] };
  });
}

export function goPackages({ all }: ProjectFolders): Package[] {
  const modules = all.flatMap((folder) => {
    const text = folder.text("go.mod");
    return text === undefined ? [] : [{ folder, text, name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] }];
  });
  return modules.map(({ folder, text }) => {
    const shared = filesAbove(folder, ["go.work", "go.work.sum"]);
    const replaced = [...text.matchAll(/=>\s*(\.\S*)/g)].map(([, path = ""]) => folder.at(path));
    const isInWorkspace = shared.length > 0 || folder.has("go.work");
    const required = modules.filter(({ name }) => isInWorkspace && text.includes(`${name} v`));
    const isLinted = ["yml", "yaml", "toml"].some((ending) => folder.has(`.golangci.${ending}`));
    const lint = isLinted && which("golangci-lint", folder.env) ? ["golangci-lint", "run", "--fix=false"] : undefined;
    const commands: PackageCommand[] = [
      { kind: "tests", argv: ["go", "test", "./..."] },
      ...(lint ? [{ kind: "lint" as const, argv: lint }] : []),
    ];
    return {
      folder,
      language: "go",
      commands,
      shared,
      uses: [...replaced, ...required.map((used) => used.folder.path)],
    };
  });
}

export function cargoDependencies(manifest: Table): [string, unknown][] {
  const scopes = [manifest, ...Object.values(tableAt(manifest.target))];
  const tables = ["dependencies", "dev-dependencies", "build-dependencies"];
  return scopes.flatMap((scope) => tables.flatMap((table) => Object.entries(tableAt(scope, table))));
}

/** Code behind a feature that is off is not even compiled. Features may exclude each other, or need a nightly Rust. */
function cargoTests(manifest: Table): PackageCommand[] {
  const features = tableAt(manifest, "features");
  const enabled = new Set(["default"]);
  for (const name of enabled) for (const implied of stringsIn(features[name])) enabled.add(implied);
  const usual: PackageCommand = { kind: "tests", argv: ["cargo", "test", "--no-fail-fast"] };
  if (Object.keys(features).every((name) => enabled.has(name))) return [usual];
  return [usual, { kind: "tests", argv: [...usual.argv, "--all-features"], label: "all features", optional: true }];
}

/** A program with no tests inside the crate that it uses, such as a fuzzer or a demo. Only its own changes call for it. */
function isHarness(folder: Folder, uses: string[]): boolean {
  const isInside = folder.upward().some(({ path }) => path !== folder.path && uses.includes(path));
  const mayHoldTests = (name: string): boolean =>
    !name.endsWith(".rs") || /#\[(?:cfg\()?test\b/.test(folder.text(`src/${name}`) ?? "");
  return isInside && !folder.has("src/lib.rs") && !folder.has("tests") && !folder.names("src").some(mayHoldTests);
}

export function cargoPackages({ all, standalone }: ProjectFolders): Package[] {
  const crates = all
    .filter((folder) => folder.has("Cargo.toml"))
    .map((folder) => ({ folder, manifest: folder.table("Cargo.toml") }));
  const workspaces = crates.filter(({ manifest }) => manifest.workspace);
  return crates.flatMap(({ folder, manifest }): Package[] => {
    const top = workspaces.findLast((workspace) => workspace.folder.holds(folder.path));
    const workspace = tableAt(top?.manifest, "workspace");
    const members = stringsIn(workspace.members).flatMap((glob) => top?.folder.at(glob) || []);
    const isMember = picomatch(members)(folder.path);
    if (!standalone.includes(folder) && !isMember) return [];
    // A workspace with no package of its own has nothing to test, and a fuzz target is no test.
    if ((manifest.workspace && !manifest.package) || tableAt(manifest, "package", "metadata")["cargo-fuzz"]) return [];
    const uses = cargoDependencies(manifest).flatMap(([name, source]) => {
      const [from, { path }] = tableAt(source).workspace
        ? [top?.folder, tableAt(workspace, "dependencies", name)]
        : [folder, tableAt(source)];
      return from && typeof path === "string" ? [from.at(path)] : [];
    });
    const commands = cargoTests(manifest);
    if (!isMember && isHarness(folder, uses)) return [{ folder, language: "rust", commands, uses: [], shared: [] }];
    return [{ folder, language: "rust", commands, uses, shared: filesAbove(folder, ["Cargo.toml", "Cargo.lock"]) }];
  });
}

/** Maven, Gradle and the like, whose command at the top runs the modules below. */
export function remainingPackages({ standalone }: ProjectFolders): Package[] {
  const found: Package[] = [];
  for (const { name, detect } of RUNNERS.filter(({ language }) => language !== "python" && language !== "php")) {
    for (const folder of standalone) {
      const isModule = found.some((top) => top.language === name && top.folder.holds(folder.path));
      const commands = detect && !isModule ? testsBy(detect, folder) : [];
      if (commands.length > 0) found.push({ folder, language: name, commands, uses: [], shared: [] });
    }
  }
  return found;
}

/** `make test` mostly wraps a language's own command, so it counts only where no other tests are known. */
export function makePackages({ standalone }: ProjectFolders, others: Package[]): Package[] {
  const tested = others.filter(({ commands }) => commands.some(({ kind }) => kind === "tests"));
  return standalone.flatMap((folder): Package[] => {
    const text = ["GNUmakefile", "makefile", "Makefile"].map((name) => folder.text(name)).find(Boolean) ?? "";
    const target = ["test", "check"].find((name) =>
      new RegExp(`^(?:[\\w-]+ +)*${name}(?: +[\\w-]+)* *:(?!=)`, "m").test(text),
    );
    if (!target || tested.some((other) => other.folder.holds(folder.path))) return [];
    const found: Package = {
      folder,
      language: "make",
      commands: [{ kind: "tests", argv: ["make", target] }],
      uses: [],
      shared: [],
    };
    tested.push(found);
    return [found];
  });
}
