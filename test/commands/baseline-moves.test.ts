import { describe, expect, test } from "vitest";
import { recordBaseline } from "../../src/commands/baseline.js";
import { isOpen, placeOf } from "../../src/domain/finding.js";
import { remarksOn } from "../../src/report/wording.js";
import { COUNTS } from "../../src/trust/counts.js";
import { repoWithRule, resultIn, workspaceIn } from "../support/engine.js";

const A = "one\nbad a\ntwo\nthree\nfour\nbad b\nfive\nsix\n";
const B = "bad c\nseven\n";
const STUB = "see b2\nbad stub\n";
const record = async (repo) => recordBaseline(await workspaceIn(repo), []);
const stored = (repo) => JSON.parse(repo.read(COUNTS)).rules.sample.files;
const open = async (repo) => (await resultIn(repo)).findings.filter(isOpen).map(placeOf);

async function baselined() {
  const repo = repoWithRule({ Tool: "builtin:pattern", Pattern: "`bad`" }, { a: A, b: B });
  await record(repo);
  return repo.commit();
}

const move = (repo, from, to) => repo.commit({ [to]: repo.read(from), [from]: null });

test.each([
  ["a later commit", (repo) => move(repo, "b", "b2").commit({ b: STUB })],
  ["an untracked file", (repo) => move(repo, "b", "b2").write({ b: STUB })],
  ["the commit of the move", (repo) => repo.commit({ b2: B, b: STUB })],
  ["the working tree, with the move", (repo) => repo.write({ b2: B, b: STUB })],
  [
    "a merged branch",
    (repo) => {
      repo.git("switch", "-qc", "side");
      move(repo, "b", "b2").commit({ b: STUB }).git("switch", "-q", "main");
      repo.git("merge", "-q", "--no-ff", "-m", "Merge", "side");
    },
  ],
])("a count goes with its file when %s uses the old path again", async (_, change) => {
  const repo = await baselined();
  change(repo);
  expect(await open(repo)).toEqual(["b:2"]);
  await record(repo);
  expect(stored(repo)).toEqual({ a: 2, b2: 1 });
  expect(await open(repo)).toEqual(["b:2"]);
  expect(await open(repo.commit({ b: "see b2\n" }))).toEqual([]);
});

test("a stub that is moved in its turn does not take the count", async () => {
  const repo = move(await baselined(), "b", "b2").commit({ b: STUB });
  expect(await open(move(repo, "b", "0"))).toEqual(["0:2"]);
});

test("files that swap names keep their counts, before and after those are recorded again", async () => {
  const repo = move(move(move(await baselined(), "a", "t"), "b", "a"), "t", "b");
  expect(await open(repo)).toEqual([]);
  await record(repo);
  expect(stored(repo)).toEqual({ a: 1, b: 2 });
  expect(await open(repo.commit().commit({ a: `${B}bad new\n` }))).toEqual(["a:3"]);
});

test("a count that was recorded for the stub stays with the stub", async () => {
  const repo = repoWithRule({ Tool: "builtin:pattern", Pattern: "`bad`" }, { b: "fine\n" });
  await record(move(repo, "b", "b2").commit({ b: STUB }));
  expect(await open(repo.write({ b2: "fine\nbad new\n" }))).toEqual(["b2:2"]);
  expect(await open(repo.write({ b2: "fine\n" }).commit().commit({ b2: "bad\n" }))).toEqual([
    "b2:1",
  ]);
});

test.each([
  ["is gone", {}],
  ["is used again", { b: "see b2\n" }],
])("a shallow clone keeps the count of a moved file whose old path %s", async (_, files) => {
  const repo = move(await baselined(), "b", "b2")
    .commit(files)
    .clone({ shallow: true });
  const result = await resultIn(repo);
  expect(remarksOn(result).join()).toMatch(/shallow clone.*--unshallow/);
  expect(result.notes.join()).not.toContain("Lower");
  expect(await record(repo)).toMatchObject({
    hasChanged: false,
    lines: [expect.stringMatching(/counts were kept.*--unshallow/)],
  });
  repo.git("fetch", "-q", "--unshallow");
  expect(await open(repo)).toEqual([]);
});

test("a partial clone keeps the count of a file that was edited as it moved", async () => {
  const origin = (await baselined()).commit({ a: null, a2: `${A}more\n` });
  const repo = origin.clone({ partial: true });
  const workspace = await workspaceIn(repo, { env: { HARNESS_GC_OFFLINE: "1" } });
  expect(await recordBaseline(workspace, [])).toMatchObject({
    hasChanged: false,
    lines: [expect.stringContaining("--filter")],
  });
});

test("a partial clone that cannot date lines still reports a file that is over its count", async () => {
  const repo = (await baselined()).commit({ b: `${B}bad new\n` }).clone({ partial: true });
  const result = await resultIn(repo, { env: { HARNESS_GC_OFFLINE: "1" } });
  expect(result.findings.filter(isOpen)).toHaveLength(1);
  expect(result.notes.join()).toContain("Without full history");
});

test("a shallow clone lowers the counts when no file can have moved", async () => {
  const repo = (await baselined()).commit({ b: null }).clone({ shallow: true });
  await record(repo.write({ c: "bad new\n" }));
  expect(stored(repo)).toEqual({ a: 2 });
});

const onBranch = (repo, files) => {
  repo.git("switch", "-qc", "side");
  repo.commit(files).git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", "Merge", "side");
};

describe.each([
  ["a swap", { a: B, b: A }, { a: 1, b: 2 }],
  ["a move onto a freed name", { a: null, b: A, old: B }, { b: 2, old: 1 }],
])("%s", (_, files, counts) => {
  test.each([
    ["in the working tree", (repo) => repo.write(files)],
    ["in the index", (repo) => repo.write(files).git("add", "-A")],
    ["in one commit", (repo) => repo.commit(files)],
    ["on a merged branch", (repo) => onBranch(repo, files)],
    ["before a rewrite", (repo) => repo.commit(files).commit({ b: "bad x\nbad y\n" })],
  ])("is followed %s, and only once", async (_, change) => {
    const repo = await baselined();
    change(repo);
    expect(await open(repo)).toEqual([]);
    await record(repo);
    expect(stored(repo)).toEqual(counts);
    expect(await open(repo)).toEqual([]);
    repo.commit().write({ b: `bad new\n${repo.read("b")}` });
    expect(await open(repo)).toEqual(["b:1"]);
    expect(await open(repo.commit())).toEqual(["b:1"]);
  });
});

test("a count is followed through several swaps and a move", async () => {
  const C = "bad d\nbad e\nbad f\n";
  const repo = repoWithRule({ Tool: "builtin:pattern", Pattern: "`bad`" }, { a: A, b: B, c: C });
  await record(repo);
  repo.commit().commit({ a: B, b: A }).commit({ b: C, c: A });
  await record(move(repo, "c", "z"));
  expect(stored(repo)).toEqual({ a: 1, b: 3, z: 2 });
});

test("a swap that was undone moves no count", async () => {
  const repo = (await baselined()).commit({ a: B, b: A }).commit({ a: A, b: B });
  expect(await open(repo.commit({ b: `${B}bad new\n` }))).toEqual(["b:3"]);
});

test("a swap is followed between files that are mostly alike", async () => {
  const [a, b] = [`${A}bad d\n`, "one\ntwo\nthree\nfour\nfive\nsix\nbad c\n"];
  const repo = repoWithRule({ Tool: "builtin:pattern", Pattern: "`bad`" }, { a, b });
  await record(repo);
  expect(await open(repo.commit().commit({ a: b, b: a }))).toEqual([]);
});

test("a file that takes in a longer one keeps its own count", async () => {
  const [a, b] = [`${B}eight\nnine\n`, "bad a\nbad b\n"];
  const repo = repoWithRule({ Tool: "builtin:pattern", Pattern: "`bad`" }, { a, b });
  await record(repo);
  expect(await open(repo.commit().commit({ a: null, b: b + a }))).toEqual(["b:3"]);
});

test.each([
  [
    "a line moves to another file",
    { a: A.replace("bad a\n", ""), b: `${B}bad a\n` },
    "a: from 2 to 1",
  ],
  ["a move overwrites a file", { a: null, b: A, c: "bad c, reworded\n" }, "b: from 1 to 0"],
])("a count that falls as %s is named, with the way back", async (_, files, fall) => {
  const { lines } = await record((await baselined()).commit(files));
  expect(lines.slice(-3)).toEqual([
    expect.stringContaining("Warning"),
    `    ${fall}`,
    expect.stringContaining(COUNTS),
  ]);
});

test.each([
  ["nothing is new", { a: "bad a\n" }],
  ["a count only moves", { a: null, a2: A, c: "bad new\n" }],
])("there is no warning when %s", async (_, files) => {
  expect((await record((await baselined()).commit(files))).lines.join()).not.toContain("Warning");
});
