import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { resultIn, runIn, workspaceIn } from "../support/engine.js";
import { TestRepo } from "../support/repo.js";
import { FIX, FIX_COMMAND, repoWithFix } from "./support.js";

const withHook = (name, body, files = {}) =>
  repoWithFix(FIX_COMMAND, files).write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${body}\n` });

test("a file that changes while a failing hook runs is left, since the edit may be a person's", async () => {
  const repo = withHook("pre-commit", "echo formatted > src/a.txt; exit 1");

  const { fix } = await resultIn(repo, FIX);

  expect(fix).toMatchObject({
    state: "failed",
    detail: expect.stringContaining("left alone: src/a.txt"),
  });
  expect(repo.read("src/a.txt")).toBe("formatted\n");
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
  expect(lines[0]).toBe("chore: fix 1 finding of Sample in src/a.txt");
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

test("an index that is locked during the commit fails the fix, and nothing is committed", async () => {
  const repo = withHook("commit-msg", "touch .git/index.lock");

  expect((await resultIn(repo, FIX)).fix).toMatchObject({
    state: "failed",
    detail: expect.stringContaining("index.lock"),
  });
  expect([repo.read("src/a.txt"), repo.git("status", "--porcelain")]).toEqual(["OLD\n", ""]);
});

test("a commit-msg hook edits the message, and sees the user's locale", async () => {
  const repo = withHook("commit-msg", 'echo "Locale: ${LC_ALL-unset}" >> "$1"');

  await runIn(repo, FIX);

  expect(repo.git("log", "-1", "--format=%B")).toContain(
    `Locale: ${process.env.LC_ALL ?? "unset"}`,
  );
});

test("a commit's hooks see the person's own settings, and none of ours", async () => {
  const repo = withHook(
    "commit-msg",
    'echo "$(git config diff.algorithm) $GIT_ALLOW_PROTOCOL." >> "$1"',
  );
  repo.git("config", "diff.algorithm", "patience");

  await runIn(repo, FIX);

  expect(repo.git("log", "-1", "--format=%B")).toContain("patience .");
});

test("the commit is signed where git would sign it", async () => {
  const repo = repoWithFix(FIX_COMMAND).write({
    ".git/gpg":
      "#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo stand-in\n",
  });
  repo.git("config", "commit.gpgSign", "true");
  repo.git("config", "gpg.program", repo.path(".git/gpg"));

  await runIn(repo, FIX);

  expect(repo.git("cat-file", "commit", "HEAD")).toContain("gpgsig stand-in");
});

test.each(["", "[]", '{"version":1,"entries":[{}]}'])(
  "journals that hold %j are set aside",
  async (content) => {
    const repo = repoWithFix(FIX_COMMAND);
    new TestRepo((await workspaceIn(repo)).stateFolder).write({
      "last-fixes.json": content,
      "fix-in-progress.json": content,
    });

    const { notes, results } = await runIn(repo, FIX);

    expect(notes).toEqual([expect.stringContaining("damaged journal")]);
    expect(results[0]?.fix).toMatchObject({
      state: "applied",
      commit: repo.git("rev-parse", "HEAD"),
    });
    expect((await cli(repo, ["undo"])).exitCode).toBe(0);
  },
);

test("an older journal that names a person's commit does not let undo erase it", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  await runIn(repo, FIX);
  repo.commit({ "src/a.txt": "NEW\nmine\n" });
  const state = new TestRepo((await workspaceIn(repo)).stateFolder);
  const [{ branch, ...entry }] = JSON.parse(state.read("last-fixes.json")).entries;
  state.write({
    "last-fixes.json": JSON.stringify({
      version: 1,
      entries: [{ ...entry, commit: repo.git("rev-parse", "HEAD") }],
    }),
  });

  expect([branch, (await cli(repo, ["undo"])).exitCode]).toEqual(["refs/heads/main", 3]);
  expect(repo.read("src/a.txt")).toContain("mine");
});

test("an older journal's interrupted fix is completed by its trailer", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  await runIn(repo, FIX);
  const state = new TestRepo((await workspaceIn(repo)).stateFolder);
  const [entry] = JSON.parse(state.read("last-fixes.json")).entries;
  const entries = [{ ...entry, branch: undefined, commit: undefined }];
  state.write({
    "last-fixes.json": null,
    "fix-in-progress.json": JSON.stringify({ version: 1, entries }),
  });
  repo.git("read-tree", "HEAD^");

  expect((await workspaceIn(repo)).notes).toEqual([expect.stringContaining("completed")]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  ["a detached HEAD", (repo) => (repo.git("checkout", "-q", "--detach"), repo)],
  ["a shallow clone", (repo) => repo.commit().clone({ shallow: true })],
  [
    "a linked worktree",
    (repo) => {
      const linked = new TestRepo();
      repo.git("worktree", "add", "-q", linked.root);
      return linked;
    },
  ],
])("a fix is committed in %s", async (_, checkOut) => {
  const repo = checkOut(repoWithFix(FIX_COMMAND));

  expect((await resultIn(repo, FIX)).fix?.commit).toBe(repo.git("rev-parse", "HEAD"));
  expect([repo.git("show", "HEAD:src/a.txt"), repo.git("status", "--porcelain")]).toEqual([
    "NEW",
    "",
  ]);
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
