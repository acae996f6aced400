import { expect, test } from "vitest";
import { allowFindings } from "../../src/commands/allow.js";
import { recordBaseline } from "../../src/commands/baseline.js";
import { isOpen, placeOf } from "../../src/domain/finding.js";
import { remarksOn } from "../../src/report/wording.js";
import { protectorOf, ALWAYS_PROTECTED } from "../../src/trust/protected.js";
import { COUNTS } from "../../src/trust/counts.js";
import { repoWithRule, resultIn, runIn, workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";

const OLD = "one\nbad a\ntwo\nthree\nfour\nbad b\nfive\nsix\n";
const record = async (repo) => recordBaseline(await workspaceIn(repo), []);
const stored = (repo) => JSON.parse(repo.read(COUNTS)).rules.sample;
const open = async (repo) => (await resultIn(repo)).findings.filter(isOpen).map(placeOf);

async function baselined(fields = {}) {
  const rule = { Tool: "builtin:pattern", Pattern: "`bad`", ...fields };
  const repo = repoWithRule(rule, { "a.txt": OLD, "b.txt": "bad c\n" });
  await record(repo);
  return repo.commit();
}

test("what is recorded does not count, and what is new is blamed on the new line", async () => {
  const repo = await baselined();
  expect(stored(repo)).toEqual({
    since: "2026-06-30",
    first: 3,
    files: { "a.txt": 2, "b.txt": 1 },
  });
  expect(await resultIn(repo)).toMatchObject({ status: "clean", baseline: { total: 3, first: 3 } });
  expect(await open(repo.write({ "a.txt": `bad new\n${OLD}`, "c.txt": "bad\n" }))).toEqual([
    "a.txt:1",
    "c.txt:1",
  ]);
  expect(await open(repo.commit())).toEqual(["a.txt:1", "c.txt:1"]);
});

test("lowering is advised only while nothing is new", async () => {
  const repo = (await baselined()).commit({ "a.txt": "bad a\n" });
  expect((await resultIn(repo)).notes.join()).toContain("Lower it: harness-gc baseline sample");
  expect((await resultIn(repo.commit({ "c.txt": "bad\n" }))).notes.join()).not.toContain("Lower");
});

test("counts only fall", async () => {
  const repo = await baselined();
  repo.commit({ "a.txt": "bad a\n", "b.txt": "bad c\nbad d\n", "c.txt": "bad\n" });
  expect((await record(repo)).lines.join("\n")).toMatch(/down from 3[^]*b.txt:2 was not recorded/);
  expect(stored(repo)).toMatchObject({ first: 3, files: { "a.txt": 1, "b.txt": 1 } });
  expect(await open(repo)).toEqual(["b.txt:2", "c.txt:1"]);
});

test("a move is followed, whether untracked, staged or committed, and a copy is new", async () => {
  const repo = await baselined();
  expect(await open(repo.write({ "a.txt": null, "x/moved.txt": OLD }))).toEqual([]);
  repo.git("add", "-A");
  expect(await open(repo)).toEqual([]);
  repo.commit().commit({ "x/moved.txt": "bad a\nall else\nis rewritten\nbad b\n" });
  expect(await open(repo.commit({ "copy.txt": "bad c\n" }))).toEqual(["copy.txt:1"]);
  await record(repo);
  expect(stored(repo).files).toEqual({ "b.txt": 1, "x/moved.txt": 2 });
});

test("a critical finding is never baselined, even by a count that was written by hand", async () => {
  const repo = await baselined({ Severity: "critical" });
  expect(stored(repo).files).toEqual({});
  const sample = { ...stored(repo), files: { "b.txt": 9 } };
  expect(await open(repo.write({ [COUNTS]: JSON.stringify({ rules: { sample } }) }))).toContain(
    "b.txt:1",
  );
});

test("a damaged file is refused, and no fix may touch it", async () => {
  const repo = (await baselined()).write({ [COUNTS]: '{"rules":{"sample":{"first":-1}}}' });
  await expect(resultIn(repo)).rejects.toThrow(/counts.json: rules.sample/);
  expect(protectorOf(COUNTS, ALWAYS_PROTECTED)).toBe(".harness-gc");
});

test("a rule that the run left out for being offline is named, as its backlog is not recorded", async () => {
  const repo = repoWithRule(
    { Tool: "builtin:dependency-currency" },
    { "package.json": '{"dependencies":{"left-pad":"1.0.0"}}' },
  );
  const workspace = await workspaceIn(repo, { env: { HARNESS_GC_OFFLINE: "1" } });

  expect(await recordBaseline(workspace, [])).toMatchObject({
    lines: [expect.stringContaining("did not run (offline)")],
    isComplete: true,
  });
});

test("an error in HARNESS.md is not recorded, as its count would hide a later one", async () => {
  const Tool = "`echo HARNESS.md:1: weak; echo a.txt:1: bad; exit 1`";
  const repo = repoWithRule({ Tool, Severity: "error" }, { "a.txt": OLD });

  const { lines } = await recordBaseline(await workspaceIn(repo), [], { trustCommands: true });

  expect(lines.join()).toContain("it is an error of the harness itself");
  expect(await open(repo)).toEqual([expect.stringMatching(/^HARNESS\.md:/)]);
});

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

test.each([
  [{ Tool: "builtin:pattern", Pattern: "`TODO`" }, `${"x".repeat(90)} ${TOKEN}`],
  [{ Tool: "builtin:pattern", Pattern: "`TODO`" }, `${"x".repeat(600)} ${TOKEN}`],
  [{ Tool: "builtin:stale-todos", Threshold: "1 day" }, TOKEN],
])("a finding of %j that holds a secret is never baselined", async (fields, text) => {
  const repo = repoWithRule(fields, { "a.js": `// TODO: remove ${text}\n` });
  expect((await record(repo)).lines[1]).toMatch(/it looks like a secret/);
  expect(JSON.stringify(await resultIn(repo))).not.toContain("ghp_");
  const sample = { since: "2026-06-30", first: 1, files: { "a.js": 1 } };
  repo.write({ [COUNTS]: JSON.stringify({ ...JSON.parse(repo.read(COUNTS)), rules: { sample } }) });
  expect(await open(repo)).toEqual(["a.js:1"]);
});

test("a secret on a baselined line stays in the total, and is not called progress", async () => {
  const repo = (await baselined()).write({ "b.txt": `bad c ${TOKEN}\n` });
  const result = await resultIn(repo);
  expect(remarksOn(result)).toEqual([
    "Baseline: 3 in all, of which 1 cannot be baselined; 3 recorded on 2026-06-30.",
  ]);
  expect(result.notes.join()).not.toContain("Lower");
  expect((await record(repo)).lines[0]).toBe(
    "Sample: 2 findings recorded in 1 file, down from 3; 1 not recorded.",
  );
});

test("what only looks like a secret has a way out", async () => {
  const lines = ["const labels = {};", "labels.password = " + '"Password";'];
  const repo = repoWithRule(
    { Tool: "builtin:pattern", Pattern: "`eslint-disable`" },
    { "a.js": lines.map((line) => `${line} // eslint-disable-line\n`).join("") },
  );
  const [, refusal] = (await record(repo)).lines;
  expect(await open(repo)).toEqual(["a.js:2"]);
  const [, fingerprint] = /harness-gc allow (\w+) --reason/.exec(refusal);
  await allowFindings(await workspaceIn(repo), [fingerprint], { reason: "Not a secret" });
  expect(await open(repo)).toEqual([]);
});

test("the entry of a renamed rule is named, and works again under the new id", async () => {
  const repo = await baselined();
  repo.commit({ "HARNESS.md": repo.read("HARNESS.md").replace("### Sample", "### Other") });
  const unused = 'The baseline of "sample" is unused';
  expect((await runIn(repo)).notes.join()).toContain(unused);
  const dry = await recordBaseline(await workspaceIn(repo), [], { dryRun: true });
  expect(dry.lines.join()).toContain(unused);
  repo.write({ [COUNTS]: repo.read(COUNTS).replace('"sample"', '"other"') });
  expect(await runIn(repo)).toMatchObject({ notes: [], results: [{ status: "clean" }] });
});

test("a stock rule's entry is in use until a rule of another name takes its place", async () => {
  const entry = { since: "2026-06-30", first: 1, files: { "a.js": 1 } };
  const repo = gitRepo({
    "HARNESS.md": harnessText({ Sample: { Tool: "builtin:pattern", Pattern: "`bad`" } }),
    [COUNTS]: JSON.stringify({ version: 1, rules: { "stale-todos": entry } }),
  });
  expect((await runIn(repo)).notes).toEqual([]);
  repo.commit({ "HARNESS.md": harnessText({ Leftovers: { Tool: "builtin:stale-todos" } }) });
  expect((await runIn(repo)).notes.join()).toContain('"stale-todos" is unused');
});

test.each([
  [{ files: { "a.txt": -1 } }, ".files.a.txt: must be a whole number, 0 or more"],
  [{ files: { "a.txt": 1.5 } }, ".files.a.txt: must be a whole number, 0 or more"],
  [{ first: "3" }, ".first: must be a whole number, 0 or more"],
  [{ since: "June" }, ".since: must be a date"],
  [{ files: [] }, ".files: must give a count for each file"],
])("%j in the file is explained", async (damage, message) => {
  const repo = await baselined();
  repo.write({ [COUNTS]: JSON.stringify({ rules: { sample: { ...stored(repo), ...damage } } }) });
  await expect(resultIn(repo)).rejects.toThrow(`rules.sample${message}`);
});
