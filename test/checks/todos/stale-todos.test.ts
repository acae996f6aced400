import { expect, test } from "vitest";
import { findTodos } from "../../../src/checks/stale-todos/markers.js";
import { check } from "../../../src/checks/stale-todos/check.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo, plainFolder } from "../../support/repo.js";

test.each([
  ["a.ts", "// TODO tidy", 1],
  ["a.ts", 'get("http://x"); // FIXME(ann): retry', 1],
  ["a.ts", " * @TODO split", 1],
  ["a.py", "x = 1  # slow. TODO: cache", 1],
  ["a.sql", "-- HACK for the old schema", 1],
  ["a.md", "<!-- TODO write this -->", 1],
  ["a.md", "- TODO: write this", 1],
  ["a.md", "- [ ] TODO: write this", 1],
  ["a.ts", "/*\n  TODO split\n*/\n  TODO: 'todo',", 1],
  ["a.py", '"""\nTODO: describe\n"""', 1],
  ["a.py", 'sample = """\nTODO: a\n"""\nTODO = 1', 0],
  ["a.rs", "fn f<'a>() // TODO: own it", 1],
  ["a.ts", 'const sample = "// TODO: not ours";', 0],
  ["a.go", "ctx := context.TODO() // fine", 0],
  ["a.ts", "// Counts each TODO in a file", 0],
  ["a.ts", "// TODO_LIST and TODO.md", 0],
  ["a.ts", "  TODO: 'todo',", 0],
  ["a.md", "# TODO\n```js\n// TODO: sample\n```\nWrite `<!-- TODO -->`.", 0],
])("%s: %j", (path, text, expected) => expect(findTodos(path, text)).toHaveLength(expected));

test("a TODO is as old as its line, through a move and an indent", async () => {
  const repo = gitRepo(
    { "a.js": "// TODO old\n", "vendor/v.js": "// TODO theirs\n" },
    { date: "2025-12-31" },
  )
    .commit({ "a.js": "// TODO old\n// TODO on the limit\n" }, { date: "2026-01-01" })
    .commit({ "a.js": null, "b.js": "// TODO old\n// TODO on the limit\n" }, { date: "2026-06-01" })
    .write({
      "b.js": "// TODO unsaved\n  // TODO old\n// TODO on the limit\n",
      "c.js": "// TODO new\n",
    });
  expect(places(await runCheck(check, repo))).toEqual(["b.js:2"]);
  expect(places(await runCheck(check, repo, { rule: { threshold: "90d" } }))).toEqual([
    "b.js:2",
    "b.js:3",
  ]);
  expect(places(await runCheck(check, repo, { rule: { paths: ["vendor"] } }))).toEqual([
    "vendor/v.js:1",
  ]);
});

test("identical TODOs are told apart", async () => {
  const repo = gitRepo({ "a.js": "// TODO x\r\n// TODO x\r\n" }, { date: "2020-01-01" });
  const { observations } = await runCheck(check, repo);
  expect(new Set(observations.map(({ subject }) => subject)).size).toBe(2);
});

test("without history, TODOs are never called fresh", async () => {
  const files = { "a.js": "// TODO old\n" };
  for (const repo of [gitRepo(files).commit().clone({ shallow: true }), plainFolder(files)]) {
    expect(places(await runCheck(check, repo))).toBe("shallow-history");
  }
  expect(places(await runCheck(check, plainFolder({ "a.js": "1\n" })))).toEqual([]);
});
