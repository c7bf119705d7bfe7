// Installs the real test runners that the tests drive, and prints the folder to put first on the PATH.
// npm packages go to a cache outside the repository. What the system lacks comes from Debian.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const NPM = {
  ava: "7.0.0",
  bun: "1.5.0",
  c8: "12.0.0",
  jasmine: "6.3.0",
  jest: "30.5.2",
  mocha: "12.0.3",
  pnpm: "10.18.0",
  tap: "21.8.0",
  tape: "5.11.0",
  uvu: "0.5.6",
};
const mavenPlugin = (name) => ["test", "-d", `/usr/share/maven-repo/org/apache/maven/plugins/maven-${name}-plugin`];
/** Each Debian package, with a command that works once it is there. */
const DEBIAN = {
  cargo: ["cargo", "--version"],
  cmake: ["ctest", "--version"],
  "default-jdk-headless": ["javac", "-version"],
  gcc: ["cc", "--version"],
  "golang-go": ["go", "version"],
  gradle: ["gradle", "--version"],
  junit4: ["test", "-f", "/usr/share/java/junit4.jar"],
  "libmaven-compiler-plugin-java": mavenPlugin("compiler"),
  "libmaven-resources-plugin-java": mavenPlugin("resources"),
  "libsurefire-java": mavenPlugin("surefire"),
  make: ["make", "--version"],
  maven: ["mvn", "--version"],
  phpunit: ["phpunit", "--version"],
  "python3-pytest": ["python3", "-m", "pytest", "--version"],
  "ruby-rspec": ["rspec", "--version"],
};

const cache = join(homedir(), ".cache", "workgate-runners");
const bin = join(cache, "bin");

function outputOf([command, ...args]) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

function run([command, ...args]) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (let tries = 0; tries < 3; tries++) {
    if (spawnSync(command, args, { cwd: cache, env, stdio: ["ignore", 2, 2] }).status === 0) return;
  }
  console.error(`Could not run: ${command} ${args.join(" ")}`);
  process.exit(1);
}

function link(name, target) {
  rmSync(join(bin, name), { force: true });
  if (target && existsSync(target)) symlinkSync(target, join(bin, name));
}

function installFromNpm() {
  const isInstalled = ([name, version]) => {
    const manifest = join(cache, "node_modules", name, "package.json");
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
  };
  // bun's install script only moves this program into place.
  const bun = `@oven/bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;
  const { bun: version, ...others } = NPM;
  const dependencies = { ...others, [bun]: version };
  if (!Object.entries(dependencies).every(isInstalled)) {
    writeFileSync(join(cache, "package.json"), JSON.stringify({ private: true, dependencies }));
    run(["npm", "install", "--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
  link("bun", join(cache, "node_modules", bun, "bin", "bun"));
  link("pnpm", join(cache, "node_modules", ".bin", "pnpm"));
}

function installFromDebian() {
  const missing = Object.keys(DEBIAN).filter((name) => outputOf(DEBIAN[name]) === undefined);
  if (missing.length === 0) return;
  if (outputOf(["apt-get", "--version"]) === undefined) {
    console.error(`There is no apt-get here. Install these by hand: ${missing.join(", ")}.`);
    return;
  }
  const apt = [...(process.getuid() === 0 ? [] : ["sudo"]), "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"];
  run([...apt, "update"]);
  run([...apt, "install", "-y", "--no-install-recommends", ...missing]);
}

/** Debian has no actionlint. Where conda-forge cannot be had either, its test is skipped. */
function installActionlint() {
  const prefix = join(cache, "actionlint");
  const program = join(prefix, "bin", "actionlint");
  if (!existsSync(program)) {
    const args = ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "actionlint=1.7.12"];
    spawnSync("micromamba", args, { stdio: ["ignore", 2, 2], timeout: 180_000 });
  }
  link("actionlint", program);
}

/** Version managers look in the home folder, which the tests replace, so the programs behind them are linked. */
function linkPastVersionManagers() {
  const withPytest = (python) => outputOf([python, "-c", "import pytest, sys; print(sys.executable)"]);
  const python = withPytest("python3") ?? withPytest("/usr/bin/python3");
  const toolchain = outputOf(["rustc", "--print", "sysroot"]);
  // A link would lose a virtual environment, and one that leads to itself would be of no use.
  if (python && !python.startsWith(bin)) {
    rmSync(join(bin, "python3"), { force: true });
    writeFileSync(join(bin, "python3"), `#!/bin/sh\nexec "${python}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(bin, "pytest"), `#!${python}\nimport pytest\nraise SystemExit(pytest.console_main())\n`, {
      mode: 0o755,
    });
  }
  for (const name of ["cargo", "rustc", "rustdoc"]) link(name, toolchain && join(toolchain, "bin", name));
}

mkdirSync(bin, { recursive: true });
installFromNpm();
installFromDebian();
installActionlint();
linkPastVersionManagers();
console.log(bin);
