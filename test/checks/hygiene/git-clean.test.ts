import { expect, test } from "vitest";
import { check } from "../../../src/checks/git-clean.js";
import { runCheck } from "../../support/check.js";
import { gitRepo, plainFolder } from "../../support/repo.js";

test("ignored files leave a tree clean", async () => {
  const repo = gitRepo({ ".gitignore": "*.log" }).write({ "a.log": "x" });
  expect(await runCheck(check, repo)).toMatchObject({ status: "ran", observations: [] });
});

test("changed, deleted and new paths are findings, within the rule's scope", async () => {
  const repo = gitRepo({ "a b": "1", gone: "1" }).write({
    "a b": "2",
    gone: null,
    "new/x.tmp": "",
    "new/y.tmp": "",
  });
  expect((await runCheck(check, repo)).observations.map(({ message }) => message)).toEqual([
    "a b was changed, and that is not committed.",
    "gone was deleted, and that is not committed.",
    "new is neither tracked nor ignored.",
  ]);
  expect(
    (await runCheck(check, repo, { rule: { exclude: ["*.tmp", "gone"] } })).observations,
  ).toMatchObject([{ path: "a b" }]);
  expect(await runCheck(check, repo, { rule: { paths: ["nowhere"] } })).toMatchObject({
    reason: "nothing-to-check",
  });
});

test("a merge that stopped at a conflict", async () => {
  const repo = gitRepo({ a: "1" });
  repo.git("branch", "side");
  repo.commit({ a: "2" }).git("checkout", "side");
  expect(() => repo.commit({ a: "3" }).git("merge", "main")).toThrow();
  expect((await runCheck(check, repo)).observations.map(({ kind }) => kind)).toEqual([
    "unfinished-operation",
    "conflict",
  ]);
});

test("a plain folder is skipped", async () => {
  expect(await runCheck(check, plainFolder())).toMatchObject({ reason: "not-applicable" });
});
