import { expect, test } from "vitest";
import { fixTitle } from "../../src/engine/fix/title.js";
import { cli } from "../support/cli.js";
import { repoWithStaleDocs } from "./support.js";

const LONG = "long/".repeat(20);

test.each([
  [["README.md"], " in README.md"],
  [["docs/a/1.md", "docs/a/b/2.md"], " in docs/a/"],
  [["docs/a/1.md", "docs/ab/2.md"], " in docs/"],
  [["README.md", "docs/1.md", "docs/2.md"], " in README.md and 2 more"],
  [[`${LONG}1.md`, `${LONG}2.md`], " in 1.md and 1 more"],
  [["a".repeat(90)], ""],
])("a subject says briefly where %j are", (paths, where) => {
  const changes = paths.map((path) => ({ path, before: undefined, after: undefined }));

  expect(fixTitle("Docs", [], changes)).toBe(`Fix part of Docs${where}`);
});

/** README.md links to a file that has moved, and docs/1.md names one that was removed. */
function withMovedFile(prefix = "") {
  const source = "export const moved = 'to another folder';\n";
  return repoWithStaleDocs(1)
    .commit({ "lib/old.ts": source, "README.md": `# App\n\nSee [it](${prefix}lib/old.ts).\n` })
    .commit({ "lib/old.ts": null, "lib/deep/old.ts": source });
}

test("a built-in repair shows progress, and is not credited to the model", async () => {
  const agent = "sed -i /lib/d docs/1.md";

  const { stdout, stderr } = await cli(withMovedFile(), ["fix", "--with", agent]);

  expect(stderr).toMatch(/own fix for 1 finding\n.*1 of 1 verified. Committed as \w+\.\n.*sed has/);
  expect(stdout).toMatch(/It is 2 commits: \w{9}, \w{9}\..*A model wrote part of it \(sed\)/);
});

test("a link to the repository's own address is fixed, though the copy has no remote", async () => {
  const repo = withMovedFile("https://github.com/acme/app/blob/main/");
  repo.git("remote", "add", "origin", "https://github.com/acme/app.git");

  await cli(repo, ["fix", "--verify", 'test -z "$(git remote)"']);

  expect(repo.git("show", "HEAD:README.md")).toContain("/acme/app/blob/main/lib/deep/old.ts");
});

test("so is one on a default branch of another name", async () => {
  const repo = withMovedFile("https://github.com/acme/app/blob/trunk/");
  repo.git("remote", "add", "origin", "https://github.com/acme/app.git");
  repo.git("update-ref", "refs/remotes/origin/trunk", "HEAD");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");

  await cli(repo, ["fix"]);

  expect(repo.git("show", "HEAD:README.md")).toContain("/acme/app/blob/trunk/lib/deep/old.ts");
});

test("--since does not take an old link to that address for new", async () => {
  const repo = withMovedFile("https://github.com/acme/app/blob/main/").commit({ "a.txt": "a\n" });
  repo.git("remote", "add", "origin", "https://github.com/acme/app.git");

  const { stdout } = await cli(repo, ["run", "--since", "HEAD~1"]);

  expect(stdout).toContain("2 older findings left out");
});
