import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { WordSet } from "../../../src/domain/word-set.js";
import { dateLines, linesOlderThan } from "../../../src/repo/history/lines.js";
import { readLog } from "../../../src/repo/history/read-log.js";
import { versionsOf } from "../../../src/repo/history/versions.js";
import { openRepo } from "../../../src/repo/repo.js";
import { gitRepo, TestRepo } from "../../support/repo.js";

const contextOf = async ({ root }) => ({ repo: await openRepo(root) });
const day = (commit) => commit?.authored.toISOString().slice(0, 10);
const BODY = "one();\ntwo();\nthree();\nfour();\nfive();\n";

async function daysOf(made, path, ...numbers) {
  const lines = numbers.map((line) => ({ path, line }));
  const dates = await dateLines(await contextOf(made), lines);
  return lines.map((line) => day(dates.get(line)));
}

test("a file's versions go through its moves, and not into an earlier file of its name", async () => {
  const made = gitRepo({ a: BODY, c: "other\n" }, { date: "2020-01-01" })
    .commit({ a: null, c: null, b: BODY }, { date: "2021-01-01" })
    .commit({ b: null, c: `${BODY}six();\n` }, { date: "2022-01-01" });
  const versions = (await versionsOf(await contextOf(made), ["c"])).get("c");
  expect(versions.map(({ path, commit }) => `${path} ${day(commit)}`)).toEqual([
    "c 2022-01-01",
    "b 2021-01-01",
    "a 2020-01-01",
  ]);
});

test("of equal lines, the old one is the one that kept its neighbours", async () => {
  const made = gitRepo({ a: `${BODY}// TODO\nlast();\n` }, { date: "2020-01-01" });
  made.commit({ a: `// TODO\n${BODY}// TODO\nlast();\n` }, { date: "2022-01-01" });
  made.write({ a: `${made.read("a")}unsaved();\n` });
  expect(await daysOf(made, "a", 1, 7, 9)).toEqual(["2022-01-01", "2020-01-01", undefined]);
});

test("a line is as old as its commit on a branch, not as its merge", async () => {
  const made = gitRepo({ a: BODY }, { date: "2020-01-01" });
  made.git("checkout", "-qb", "side");
  made.commit({ a: `first();\n${BODY}` }, { date: "2021-01-01" });
  made.commit({ a: `first();\nsecond();\n${BODY}` }, { date: "2022-01-01" });
  made.git("checkout", "-q", "main");
  made.git("merge", "-q", "--no-ff", "-m", "Merge", "side");
  expect(await daysOf(made, "a", 1, 2, 3)).toEqual(["2021-01-01", "2022-01-01", "2020-01-01"]);
  const lines = [1, 2].map((line) => ({ path: "a", line }));
  const old = await linesOlderThan(await contextOf(made), lines, new Date("2021-06-01"));
  expect([...old.keys()]).toEqual([lines[0]]);
});

test("a version that the clone lacks leaves a gap for its file alone", async () => {
  const made = gitRepo({ a: "old a\n", b: "old b\n" }).commit({ a: "old a\nnew\n" });
  const blob = made.git("rev-parse", "HEAD^:a");
  rmSync(made.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  const gaps = [];
  const dates = await dateLines(
    await contextOf(made),
    ["a", "b"].map((path) => ({ path, line: 1 })),
    gaps,
  );
  expect([[...dates.keys()], gaps].map((list) => list.map(({ path }) => path))).toEqual([
    ["b"],
    ["a"],
  ]);
});

test("a repository with no commit has an empty log", async () => {
  const made = new TestRepo();
  made.git("init", "-q");
  expect((await readLog(await contextOf(made))).commits).toEqual([]);
});

test.each([
  ["--dry", "run --dry-run --dry=1 x--dry", [14]],
  ["open-door", '"open-door" reopen-door open-doors', [1]],
  ["a.b", "a.b a.bc", [0]],
])("the literal %s is found whole", (literal, text, offsets) => {
  expect(new WordSet([literal]).findIn(Buffer.from(text)).map(({ offset }) => offset)).toEqual(
    offsets,
  );
});

test("literals of any length are found at every place, up to both ends of the text", () => {
  const words = ["a", "ab", "tsc", "load", "loadCart", "APP_KEY", "parallel"];
  for (const word of words) {
    for (const before of ["", " ", "x ", "lo.", "abc (", "loadCar "]) {
      for (const after of ["", " ", ";\n", "(x)", " loadCarts"]) {
        const found = new WordSet([word]).findIn(Buffer.from(before + word + after));
        expect(found).toEqual([{ word, offset: before.length }]);
        expect(new WordSet([word]).findIn(Buffer.from(`${before}_${word}${after}`))).toEqual([]);
      }
    }
  }
});
