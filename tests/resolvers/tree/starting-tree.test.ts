import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findProjectRoot } from "../../../resolvers/project-root.js";
import { StartingTree, snapshotAt, snapshotSchema } from "../../../resolvers/tree/starting-tree.js";
import { type Files, repository, type Sandbox } from "../../support/sandbox.js";
import { changed, started } from "./started.js";

const text = (first = "1", last = "9") => `${first}\n2\n3\n4\n5\n6\n7\n8\n${last}\n`;

/** A project whose `origin` has gone ahead by these files. */
function behind(files: Files) {
  const upstream = repository({ "a.txt": text(), "b.txt": "b" });
  const project = repository();
  project.git("remote", "add", "origin", upstream.root);
  project.git("fetch", "-q", "origin");
  project.git("reset", "-q", "--hard", "origin/main");
  upstream.write(files).commit("theirs");
  return { project, upstream };
}

const pull = (project: Sandbox, ...how: string[]) => project.git("pull", "-q", "--no-edit", ...how, "origin", "main");

describe("commits that come in during a run", () => {
  it("are no work, and taking one back is", () => {
    const { project } = behind({ "tax.js": "tax", "b.txt": "theirs" });
    const start = started(project);
    pull(project);
    expect(String(start.content("b.txt"))).toBe("theirs");
    expect(start.compare()).toMatchObject({ changes: [], pulled: ["b.txt", "tax.js"] });
    project.write({ "b.txt": "b" });
    expect(changed(start)).toEqual(["b.txt"]);
  });

  it.each(["--rebase", "--no-rebase"])("leave the agent's commits as work, and the user's as the start: %s", (how) => {
    const { project } = behind({ "a.txt": text("theirs"), "tax.js": "tax" });
    project.write({ "a.txt": text("1", "the user's") }).commit();
    const start = started(project);
    project.write({ "b.txt": "work" }).commit("merge: Fast-forward");
    pull(project, how);
    expect(changed(start)).toEqual(["b.txt"]);
    expect(String(start.content("a.txt"))).toBe(text("theirs", "the user's"));
  });

  it("are merged with what was not committed", () => {
    const { project } = behind({ "a.txt": text("theirs") });
    const start = started(project.write({ "a.txt": text("1", "draft") }));
    pull(project, "--rebase", "--autostash");
    expect(changed(start)).toEqual([]);
  });

  it("do not take in work that was pushed and came back", () => {
    const { project, upstream } = behind({ "tax.js": "tax" });
    const start = started(project);
    project.write({ "b.txt": "work" }).commit();
    project.git("push", "-q", "origin", "HEAD:refs/heads/fix");
    upstream.git("merge", "-q", "--no-edit", "fix");
    pull(project);
    expect(changed(start)).toEqual(["b.txt"]);
  });

  it("include the branch that the agent begins from, but not the one that it makes", () => {
    const project = repository({ "a.txt": "a" });
    project.git("checkout", "-qb", "feature");
    const start = started(project.write({ "feature.js": "" }).commit());
    project.git("checkout", "-qb", "fix", "main");
    project.write({ "a.txt": "work" }).commit();
    expect(changed(start)).toEqual(["a.txt"]);
    project.git("checkout", "-q", "feature");
    project.git("merge", "-q", "--no-edit", "fix");
    expect(start.compare()).toMatchObject({ changes: [{ path: "a.txt" }], pulled: [] });
  });

  it("are work for a start that is a plain commit", () => {
    const { project } = behind({ "tax.js": "tax" });
    const base = snapshotAt(project.git("rev-parse", "HEAD").trim());
    pull(project);
    expect(changed(new StartingTree(project, base))).toEqual(["tax.js"]);
  });

  it("are told from work by a snapshot of the first release too", () => {
    const { project } = behind({ "tax.js": "tax" });
    const old = snapshotSchema.parse({ head: project.git("rev-parse", "HEAD").trim(), uncommitted: null, at: 1000 });
    project.write({ "b.txt": "work" }).commit();
    pull(project, "--rebase");
    expect(changed(new StartingTree(project, old))).toEqual(["b.txt"]);
  });
});

it("a conflict stays one until its markers are gone", () => {
  const { project } = behind({ "a.txt": text("theirs"), "tax.js": "tax" });
  const sample = `${"<".repeat(7)} ours\na\n${"=".repeat(7)}\nb\n${">".repeat(7)} theirs\n`;
  const start = started(project.write({ "guide.md": sample }).commit());
  project.write({ "a.txt": text("work"), "guide.md": `Like so:\n${sample}`, "fixtures/c.txt": sample }).commit();
  expect(() => pull(project, "--no-rebase")).toThrow();
  expect(start.compare().conflicts).toEqual(["a.txt"]);
  expect(changed(start)).not.toContain("tax.js");
  project.commit();
  expect(start.compare().conflicts).toEqual(["a.txt"]);
  project.write({ "a.txt": text("both") });
  expect(start.compare().conflicts).toEqual([]);
});

it("a submodule's files change by their own paths, committed or not", () => {
  const inner = repository({ "total.js": "old", "draft.js": "" });
  const project = repository();
  project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, "lib");
  project.git("config", "submodule.lib.ignore", "all");
  const start = started(project.commit().write({ "lib/draft.js": "the user's" }));
  expect(changed(start)).toEqual([]);
  project.write({ "lib/total.js": "new", "lib/test.js": "" });
  expect(changed(start)).toEqual(["lib/test.js", "lib/total.js"]);
  project.git("-C", "lib", "commit", "-qam", "work");
  expect(changed(start)).toEqual(["lib/test.js", "lib/total.js"]);
  project.commit();
  expect(changed(start)).toEqual(["lib/test.js", "lib/total.js"]);
  expect(["lib/total.js", "lib/draft.js"].map((path) => String(start.content(path)))).toEqual(["old", "the user's"]);
});

it.each(["--skip-worktree", "--assume-unchanged"])("a file that git does not watch is compared too: %s", (flag) => {
  const project = repository({ "a.js": "", "local.js": "shared", "z.js": "" });
  project.git("update-index", flag, "local.js");
  const start = started(project.write({ "local.js": "mine" }));
  expect(changed(start)).toEqual([]);
  project.write({ "local.js": "work" });
  expect(changed(start)).toEqual(["local.js"]);
  expect(String(start.content("local.js"))).toBe("mine");
});

it("line endings that git converts are no change", () => {
  const project = repository({ "a.txt": "one\n", "b.txt": "one\n" });
  project.git("config", "core.autocrlf", "true");
  const start = started(project);
  project.write({ "a.txt": "two\r\n", "b.txt": "two\r\n" }).commit().write({ "a.txt": "one\r\n" });
  expect(changed(start)).toEqual(["b.txt"]);
  expect(String(start.content("b.txt"))).toBe("one\r\n");
});

it("a link to itself, a worktree inside and a git hook's variables disturb nothing", () => {
  const [project, other] = [repository({ "a.txt": "a" }), repository({ "other.txt": "" })];
  symlinkSync("loop", project.path("loop"));
  const start = started(project, project.root, {
    GIT_DIR: other.path(".git"),
    GIT_INDEX_FILE: other.path(".git/index"),
  });
  project.git("worktree", "add", "-q", "agents/one");
  project.write({ "a.txt": "work", "agents/one/a.txt": "another agent's" });
  expect(changed(start)).toEqual(["a.txt"]);
});

it("an uncommitted source file is kept among more data than can be", () => {
  const data = Object.fromEntries(Array.from({ length: 1100 }, (_, index) => [`data/${index}.json`, ""]));
  const project = repository().write({ ...data, "src/total.js": "old" });
  const start = started(project);
  project.write({ "src/total.js": "new" });
  expect(changed(start)).toEqual(["src/total.js"]);
  expect(String(start.content("src/total.js"))).toBe("old");
});

it("a .git that is no repository is no project's root", () => {
  const project = repository({ "app/a.js": "", "lib/.git": "gitdir: ../gone\n" });
  mkdirSync(project.path("app/.git"));
  for (const folder of ["app", "lib"]) expect(findProjectRoot(project.path(folder)).root).toBe(project.root);
  rmSync(join(project.root, ".git", "HEAD"));
  expect(findProjectRoot(project.root).git).toBe(false);
});
