import { expect, test } from "vitest";
import { allowFindings } from "../../../src/commands/allow.js";
import { fingerprint } from "../../../src/domain/finding.js";
import { cli } from "../../support/cli.js";
import { repoWithRule, resultIn, workspaceIn } from "../../support/engine.js";

const json = (value) => JSON.stringify(value, null, 2);
const printing = (output, fields = {}, files = {}) =>
  repoWithRule({ Tool: "`cat out; exit 1`", ...fields }, { out: output, "a.js": "", ...files });

test("our own JSON is read whatever the exit code, and the rule fills in what it lacks", async () => {
  const findings = [
    { subject: "x", path: "a.js", line: 3, message: "One", remedy: "Do x.", severity: "info" },
    { message: "Two", path: null },
  ];
  const output = `> banner\n${json({ harnessGc: 1, findings, notChecked: ["b", { path: "a.js", message: "c" }] })}`;
  const result = await resultIn(printing(output, { Severity: "error", Remedy: "Ask Ana." }));
  expect(result.findings).toMatchObject([
    { fingerprint: fingerprint("sample", "a.js", "x"), line: 3, remedy: "Do x.", severity: "info" },
    { message: "Two", remedy: "Ask Ana.", severity: "error" },
  ]);
  expect(result.notChecked).toMatchObject([{ message: "b" }, { path: "a.js", message: "c" }]);
  expect((await resultIn(printing('{"harnessGc":1,"findings":[]}'))).status).toBe("clean");
});

test.each([
  ['{"harnessGc":1,"findings":[', "not one whole JSON object"],
  ['{"harnessGc":2,"findings":[]}', "harnessGc must be 1"],
  ['{"harnessGc":1}', "findings must be a list"],
  ['{"harnessGc":1,"findings":[{"path":"a"}]}', "findings[0].message must be text"],
  ['{"harnessGc":1,"findings":[{"message":"a","severity":"high"}]}', "severity must be one of"],
])("%s is never clean", async (output, problem) => {
  const result = await resultIn(printing(output, { Tool: "`cat out`" }));
  expect(result).toMatchObject({ status: "unknown", detail: expect.stringContaining(problem) });
});

test("keys that our JSON does not have are accepted, and named", async () => {
  const findings = [{ file: "a.js", line: 2, message: "x", sevrity: "info", column: 1 }];
  const result = await resultIn(printing(json({ harnessGc: 1, findings, notchecked: ["b"] })));
  expect(result.findings).toMatchObject([{ message: "x" }]);
  expect(result.notes).toEqual([
    'Its JSON has keys that are not read: "notchecked" (did you mean "notChecked"?), "file" (did you mean "path"?), "sevrity" (did you mean "severity"?), "column".',
  ]);
});

test.each([
  ["bad\n", 1],
  ["fine\n", 0],
])("our own report on %j, printed with exit code 0, leaves %i gap", async (text, gaps) => {
  const inner = repoWithRule({ Pattern: "`bad`", Tool: "builtin:pattern" }, { "a.txt": text });
  const { stdout } = await cli(inner, ["run", "sample", "--format", "json"]);
  const { notChecked } = await resultIn(printing(stdout, { Tool: "`cat out`" }));
  expect(notChecked).toHaveLength(gaps);
});

test.each([
  ["Use y", "Use y. See https://x.test"],
  ["Why not y?", "Why not y? See https://x.test"],
  ["", "See https://x.test"],
])("SARIF's help %j is set apart from its link", async (help, remedy) => {
  const log = sarif(["1", "Bad"]).replace("Use y.", help);
  expect((await resultIn(printing(log))).findings).toMatchObject([{ remedy }]);
});

const sarif = (...results) =>
  json({
    runs: [
      {
        tool: {
          driver: { rules: [{ id: "r", help: { text: "Use y." }, helpUri: "https://x.test" }] },
        },
        originalUriBaseIds: { SRC: { uri: "lib/" } },
        results: results.map(([hash, text]) => ({
          ruleId: "r",
          message: { text },
          partialFingerprints: { "hash/v1": hash },
          locations: [
            { physicalLocation: { artifactLocation: { uri: "b.js", uriBaseId: "SRC" } } },
          ],
        })),
      },
    ],
  });

test("SARIF gives help, and its fingerprints follow a finding that is reworded or reordered", async () => {
  const repo = printing(sarif(["1", "Bad"], ["2", "Bad"]), {}, { "lib/b.js": "" });
  const [first, second] = (await resultIn(repo)).findings;
  expect(first).toMatchObject({
    fingerprint: fingerprint("sample", "lib/b.js", "r: Bad #1"),
    remedy: "Use y. See https://x.test",
  });
  const prints = async (...results) =>
    (await resultIn(repo.write({ out: sarif(...results) }))).findings.map((it) => it.fingerprint);
  const [kept, added] = await prints(["2", "Bad"], ["3", "Bad"]);
  expect(kept).toBe(second.fingerprint);
  expect([first.fingerprint, second.fingerprint]).not.toContain(added);
  expect(await prints(["2", "Worse"])).toEqual([second.fingerprint]);

  await allowFindings(await workspaceIn(repo), [second.fingerprint], { reason: "Known" });
  expect((await resultIn(repo.commit().clone())).status).toBe("clean");
});

const CLONES = (folder) =>
  `\x1b[1mClone found (javascript)\x1b[22m\n - \x1b[32m${folder}a.js\x1b[39m [4:18 - 14:2] (11 lines, 176 tokens)\n   ${folder}b.md:javascript [7:18 - 17:2]\nFound 1 clones.\n`;

test.each(["", "src/"])(
  "jscpd's clones are findings though it exits 0 (paths from %j)",
  async (folder) => {
    const files = { "src/a.js": "", "src/b.md": "" };
    const repo = printing(CLONES(folder), { Tool: "`cat out; : src`" }, files);
    expect((await resultIn(repo)).findings).toMatchObject([
      { path: "src/a.js", line: 4, message: "These 11 lines are repeated at src/b.md:7" },
    ]);
    repo.write({ ".jscpd.json": '{ "threshold": 5 }' });
    expect((await resultIn(repo)).status).toBe("clean");
  },
);
