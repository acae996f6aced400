import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { parseRemote, readHead } from "../../src/repo/head.js";
import { everTracked } from "../../src/repo/history/paths.js";
import { openRepo } from "../../src/repo/repo.js";
import { gitRepo, plainFolder } from "../support/repo.js";

const tree = {
  ".gitignore": "out/\n*.log\n",
  "a.txt": "a",
  "sub/b é.txt": "b",
  "out/c": "",
  "d.log": "",
};

test.each([gitRepo, plainFolder])("lists the same files with and without git", async (make) => {
  const { root } = make(tree).write({ "new.txt": "", "a.txt": null });
  const repo = await openRepo(root);

  expect(await repo.files()).toEqual([".gitignore", "new.txt", "sub/b é.txt"]);
  expect([...(await repo.folders())]).toEqual(["sub"]);
  expect([...(await repo.ignored(["out/x", "y.log", "z", "../up"]))]).toEqual(["out/x", "y.log"]);
});

test("a blank line in a .gitignore with CRLF endings ignores nothing", async () => {
  const repo = await openRepo(gitRepo({ ".gitignore": "out/\r\n\r\n*.log\r\n" }).root);
  expect([...(await repo.ignored(["out/", "src/", "a.log"]))]).toEqual(["out/", "a.log"]);
});

test("opens the repository from a folder in it, unless that folder is ignored", async () => {
  const made = gitRepo(tree);

  expect((await openRepo(made.path("sub"))).root).toBe(made.root);
  expect(await openRepo(made.path("out"))).toMatchObject({ root: made.path("out"), isGit: false });
});

test("reads nothing through a link that leaves the repository", async () => {
  const made = gitRepo({ "in.txt": "one\r\ntwo" });
  symlinkSync(plainFolder({ secret: "s" }).root, made.path("away"));
  symlinkSync("in.txt", made.path("near"));
  const repo = await openRepo(made.root);

  expect([repo.text("away/secret"), repo.text("near")]).toEqual([undefined, "one\ntwo"]);
  expect(await repo.ignored(["away/secret"])).toEqual(new Set());
});

test("reads nothing outside by way of a link or `..` in a folder that it has read from", async () => {
  const outside = plainFolder({ secret: "s", "deep/secret": "s" });
  const made = gitRepo({ "a/b/in.txt": "in" });
  symlinkSync(outside.path("secret"), made.path("a/b/file"));
  symlinkSync(outside.root, made.path("a/b/folder"));
  const repo = await openRepo(made.root);
  const up = `a/b/${relative(made.path("a/b"), outside.path("secret"))}`;

  expect([repo.text("a/b/in.txt"), repo.text("a/b/../b/in.txt")]).toEqual(["in", "in"]);
  for (const path of ["a/b/file", "a/b/folder/secret", "a/b/folder/deep/secret", up]) {
    expect(repo.text(path), path).toBeUndefined();
  }
});

test("knows which files it ever had, and when its history is cut short", async () => {
  const made = gitRepo({ a: "1", "d/b": "1", gone: "1" });
  made.commit({ a: "2", gone: null }, { date: "2026-02-03" });
  const repo = await openRepo(made.root);

  expect([await everTracked({ repo }, ["gone"]), await everTracked({ repo }, ["never"])]).toEqual([
    true,
    false,
  ]);
  expect(await (await openRepo(made.clone({ shallow: true }).root)).history()).toBe("shallow");
});

test("only tracked changes make a tree dirty", async () => {
  const made = gitRepo({ a: "1" }).write({ b: "new" });
  const commit = made.git("rev-parse", "HEAD");

  expect(await readHead(await openRepo(made.root))).toEqual({
    branch: "main",
    commit,
    dirty: false,
  });
  expect((await readHead(await openRepo(made.write({ a: "2" }).root))).dirty).toBe(true);
});

test.each([
  ["https://user:pw@github.com/org/app.git", "org/app"],
  ["git@github.com:org/app.git", "org/app"],
  ["ssh://git@git.example:2222/org/app/", "org/app"],
  ["/srv/git/org/app", undefined],
  ["file:///srv/org/app", undefined],
])("reads the remote %s", (url, repository) => {
  expect(parseRemote(url)?.repository).toBe(repository);
});
