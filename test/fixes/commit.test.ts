import { chmodSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { resultIn, runIn, workspaceIn } from "../support/engine.js";
import { FIX, FIX_COMMAND, repoWithFix } from "./support.js";

const withHook = (name, body, files = {}) =>
  repoWithFix(FIX_COMMAND, files).write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${body}\n` });

test("a hook that rewrites the file and fails leaves it as it was, and its version is kept", async () => {
  const repo = withHook("pre-commit", "echo formatted > src/a.txt; exit 1");

  const { fix } = await resultIn(repo, FIX);

  expect(repo.git("status", "--porcelain")).toBe("");
  expect(readFileSync(`${/kept in (.*)/.exec(fix!.detail)?.[1]}/src/a.txt`, "utf8")).toBe(
    "formatted\n",
  );
});

test("undo restores a file that a hook reformatted and whose mode has drifted", async () => {
  const repo = withHook("pre-commit", "echo formatted >> src/a.txt; git add src/a.txt");
  await runIn(repo, FIX);
  chmodSync(repo.path("src/a.txt"), 0o664);

  expect((await cli(repo, ["undo"])).exitCode).toBe(0);
  expect([repo.read("src/a.txt"), repo.git("status", "--porcelain")]).toEqual(["OLD\n", ""]);
});

test("undo on a branch without the fix says so", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  await runIn(repo, FIX);
  repo.git("checkout", "-qb", "other", "HEAD^");

  expect(await cli(repo, ["undo"])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("another branch"),
  });
});

test("the message follows Conventional Commits where the history does", async () => {
  const repo = repoWithFix(FIX_COMMAND)
    .commit({ "src/a.txt": `OLD ${"word ".repeat(30)}\n` }, { message: "feat(a): add" })
    .commit({}, { message: "fix: fix" });

  await runIn(repo, FIX);

  const lines = repo.git("log", "-1", "--format=%B").split("\n");
  expect(lines[0]).toBe("chore: fix 1 finding of Sample");
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(100);
});

test("in a sparse checkout a hook sees no file as deleted", async () => {
  const repo = withHook("pre-commit", "git diff --exit-code", { "out/b": "b" });
  repo.git("sparse-checkout", "set", "src");

  expect((await resultIn(repo, FIX)).fix?.state).toBe("applied");
  expect([repo.git("status", "--porcelain"), repo.git("show", "HEAD:out/b")]).toEqual(["", "b"]);
});

test("a locked index declines the fix", async () => {
  const repo = repoWithFix(FIX_COMMAND).write({ ".git/index.lock": "" });

  expect((await resultIn(repo, FIX)).fix).toMatchObject({
    state: "declined",
    detail: expect.stringContaining("index.lock"),
  });
  expect(repo.read("src/a.txt")).toBe("OLD\n");
});

test("an index that is locked during the commit stops no later command, and is caught up", async () => {
  const repo = withHook("post-commit", "touch .git/index.lock");

  expect((await resultIn(repo, FIX)).fix?.detail).toContain("is committed");
  expect((await workspaceIn(repo)).notes).toEqual([expect.stringContaining("unfinished")]);
  await workspaceIn(repo.write({ ".git/index.lock": null }));
  expect([repo.read("src/a.txt"), repo.git("status", "--porcelain")]).toEqual(["NEW\n", ""]);
});

test("a fix that git's line-ending conversion would erase says so", async () => {
  const repo = repoWithFix(String.raw`sed -i 's/\r//' crlf.txt`);
  repo.commit({
    "HARNESS.md": repo
      .read("HARNESS.md")
      .replace("grep -rn OLD src", String.raw`grep -lP '\r' crlf.txt`),
    ".gitattributes": "crlf.txt text eol=crlf\n",
    "crlf.txt": "a\r\n",
  });

  expect((await resultIn(repo, FIX)).fix?.detail).toContain("Git sees no change");
  expect(repo.read("crlf.txt")).toBe("a\r\n");
});
