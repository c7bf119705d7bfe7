import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type GitEnvironment, withoutRepository } from "../git.js";

/**
 * Python runs this as it starts, whichever environment it belongs to (Poetry's, conda's, the system's). Whatever
 * would be imported from the project, by a path file, an import hook or an installed copy, comes from the copy.
 */
const SITE_CUSTOMIZE = `
import os, sys
from importlib import util

def moved(path):
    real = os.path.realpath(path)
    if not (real + os.sep).startswith(PROJECT + os.sep) or "site-packages" in real.split(os.sep):
        return path
    return COPY + real[len(PROJECT):]

def installed_sources(site):
    for name in os.listdir(site) if site.endswith("-packages") and os.path.isdir(site) else []:
        record = os.path.join(site, name, "direct_url.json")
        if name.endswith(".dist-info") and os.path.exists(record):
            import json, urllib.parse
            with open(record) as file:
                origin = json.load(file)
            folder = urllib.parse.unquote(origin.get("url", ""))[8 if os.name == "nt" else 7:]
            if not origin.get("dir_info", {"editable": True}).get("editable") and moved(folder) != folder:
                source = os.path.join(moved(folder), "src")
                yield source if os.path.isdir(source) else moved(folder)

class Redirect:
    def __init__(self, finder):
        self.find_real = finder.find_spec

    def __call__(self, name, *rest, **named):
        spec = self.find_real(name, *rest, **named)
        if not spec or not spec.has_location or moved(spec.origin) == spec.origin:
            return spec
        return util.spec_from_file_location(name, moved(spec.origin)) if os.path.exists(moved(spec.origin)) else None

sys.path[:] = [path for site in sys.path for path in [*installed_sources(site), moved(site)]]
for finder in sys.meta_path:
    if "editable" in getattr(finder, "__module__", "") and hasattr(finder, "find_spec"):
        finder.find_spec = Redirect(finder)

sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = ours
`;

const PYTHON_FOLDER = ".python";

export function addPythonRedirect(folder: string, project: string, root: string): void {
  mkdirSync(join(folder, PYTHON_FOLDER));
  const paths = `PROJECT, COPY = ${JSON.stringify([project, root])}`;
  writeFileSync(join(folder, PYTHON_FOLDER, "sitecustomize.py"), paths + SITE_CUSTOMIZE);
}

/** Cargo's output for a copy: where tests expect it, and never where a variable or `.cargo/config.toml` would share it. */
export function cargoTarget(folder: string, root: string): string {
  return existsSync(join(root, "Cargo.toml")) ? join(root, "target") : join(folder, ".target");
}

/** `env` for commands in a copy. Nothing may compile or install into the packages that it borrows. */
export function copyEnvironment(env: GitEnvironment, folder: string, root: string): GitEnvironment {
  const target = cargoTarget(folder, root);
  return {
    ...withoutRepository(env),
    PYTHONPATH: [join(folder, PYTHON_FOLDER), env.PYTHONPATH].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: "1",
    UV_NO_SYNC: "1",
    CARGO_TARGET_DIR: target,
    CARGO_BUILD_BUILD_DIR: target,
    ...(existsSync(join(root, "pnpm-lock.yaml")) && {
      npm_config_verify_deps_before_run: "false",
      pnpm_config_verify_deps_before_run: "false",
    }),
  };
}
