import { mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { MAX_EXTRA_FILES } from "../../src/fixes/copy-extras.js";
import { code, PROTECTIONS, repoWithRule, resultIn } from "../support/engine.js";
import { gitRepo, tempFolder, TestRepo } from "../support/repo.js";
import { FIX, FIX_COMMAND, repoWithFix, treeOf } from "./support.js";

const withTool = (tool, files = {}) =>
  repoWithRule({ Tool: code(tool), "Auto-fix": "true" }, files);

describe.each(PROTECTIONS)("under $protection", ({ env }) => {
  test.each(["lib", "@scope/lib"])(
    "the workspace link %s leads to the copy's package",
    async (name) => {
      const repo = withTool(`echo new > node_modules/${name}/a.js`, {
        ".gitignore": "node_modules\n",
        "packages/lib/a.js": "old\n",
      });
      mkdirSync(repo.path("node_modules/@scope"), { recursive: true });
      symlinkSync("../packages/lib", repo.path("node_modules/lib"));
      symlinkSync(repo.path("packages/lib"), repo.path("node_modules/@scope/lib"));

      expect((await resultIn(repo, { env })).findings).toMatchObject([
        { path: "packages/lib/a.js" },
      ]);
      expect(repo.read("packages/lib/a.js")).toBe("old\n");
    },
  );

  test("a Tool reads ignored files, submodules and any virtual environment, and changes none", async () => {
    const repo = withTool(
      "cat gen/types lib/a && env/bin/tool && echo x | tee gen/types lib/a bin/built",
      {
        ".gitignore": "gen\nenv\nbin\n",
      },
    );
    repo.git(
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "add",
      gitRepo({ a: "a" }).root,
      "lib",
    );
    repo.commit({
      "gen/types": "t",
      "bin/built": "b",
      "env/pyvenv.cfg": "",
      "env/bin/tool": "#!/bin/sh\n",
    });
    const before = treeOf(repo);

    expect((await resultIn(repo, { env })).status).toBe("clean");
    expect(treeOf(repo)).toEqual(before);
  });

  test("in a linked worktree a fix is committed, and a check cannot repoint .git", async () => {
    const tree = new TestRepo(`${tempFolder()}/tree`);
    repoWithFix(FIX_COMMAND).git("worktree", "add", tree.root);
    const pointer = tree.read(".git");

    expect((await resultIn(tree, { ...FIX, env })).fix?.state).toBe("applied");
    tree.write({ "HARNESS.md": repoWithRule({ Tool: code("echo >> .git") }).read("HARNESS.md") });
    expect((await resultIn(tree, { env })).reason).toBe("trust-violation");
    expect(tree.read(".git")).toBe(pointer);
  });
});

test("an ignored folder that is too large is left out, and named when the Tool fails", async () => {
  const repo = withTool("cat big/0", { ".gitignore": "big\n" });
  repo.write(
    Object.fromEntries(Array.from({ length: MAX_EXTRA_FILES + 1 }, (_, n) => [`big/${n}`, ""])),
  );

  expect((await resultIn(repo)).notes).toEqual([expect.stringContaining("too large: big")]);
});

test("an ignored file that a new .gitignore brings to light is no change", async () => {
  const repo = withTool("echo > .gitignore", { ".gitignore": ".env\n", ".env": "mine" });

  expect((await resultIn(repo)).findings).toMatchObject([{ path: ".gitignore" }]);
});

test("origin/main is the original's, in a shallow clone too", async () => {
  const tool = "git diff --name-only origin/main | xargs -r sed -i s/OLD/NEW/";
  const repo = withTool(tool).commit().clone({ shallow: true }).commit({ "a.txt": "OLD" });

  expect((await resultIn(repo, FIX)).fix).toMatchObject({ state: "applied", paths: ["a.txt"] });
});

test("git finds the copy as clean as a sparse, converted and filtered original", async () => {
  const repo = withTool("git diff-index --exit-code HEAD", { "in/a": "a\n", "out/b": "b\n" });
  repo.git("config", "filter.upper.clean", "tr a-z A-Z");
  repo.git("config", "core.autocrlf", "true");
  repo.commit({ ".gitattributes": "*.up filter=upper\n", "in/c.up": "c\n", "in/d": "d\r\n" });
  repo.git("sparse-checkout", "set", "in");

  expect((await resultIn(repo)).status).toBe("clean");
});

test("files keep their times, which make goes by", async () => {
  const repo = withTool("test a -nt b", { a: "", b: "" });
  utimesSync(repo.path("b"), 1000, 1000);

  expect((await resultIn(repo)).status).toBe("clean");
});

test("amid a conflict the rule runs, and its fix is declined", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  repo.git("checkout", "-qb", "other");
  repo.commit({ "notes.md": "theirs" }).git("checkout", "-q", "main");
  repo.commit({ "notes.md": "ours" });
  expect(() => repo.git("merge", "other")).toThrow();

  expect((await resultIn(repo, FIX)).fix?.detail).toContain("merge is under way");
});
