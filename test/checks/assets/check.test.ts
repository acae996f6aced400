import { beforeAll, expect, test } from "vitest";
import { check } from "../../../src/checks/harness-assets/check.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { harnessText } from "../../support/harness.js";
import { type Files, gitRepo, plainFolder } from "../../support/repo.js";
import { COMMAND, GC_YML, initYes, SETTINGS } from "../../triggers/support.js";

let written: Record<string, string>;

beforeAll(async () => {
  const repo = gitRepo();
  await initYes(repo);
  written = Object.fromEntries([GC_YML, SETTINGS, COMMAND].map((path) => [path, repo.read(path)]));
});

async function faults(files: Files, options?: Parameters<typeof runCheck>[2]) {
  const { observations } = await runCheck(check, plainFolder(written).write(files), options);
  return observations.map(({ path, subject }) => `${path} ${subject}`);
}

test("what init wrote is clean, as are the user's edits, a new name and Windows line endings", async () => {
  const edited = written[GC_YML].replace("0 9 * * 1", "7 4 * * 3").replaceAll("\n", "\r\n");

  expect(await faults({})).toEqual([]);
  expect(await faults({ [GC_YML]: null, ".github/workflows/weekly.yaml": edited })).toEqual([]);
});

test.each([GC_YML, SETTINGS, COMMAND])("%s has gone missing, unless excluded", async (path) => {
  expect(await faults({ [path]: null })).toEqual([`${path} missing`]);
  expect(await faults({ [path]: null }, { rule: { exclude: [path] } })).toEqual([]);
});

test.each([
  [GC_YML, /^ {2}schedule:\n.*/m, "", "switched-off"],
  [GC_YML, "  check:\n", "  check:\n    if: false\n", "switched-off"],
  [GC_YML, "- name: Run the rules", "$&\n        if: ${{ always() && false }}", "switched-off"],
  [GC_YML, "harness-gc run", "# $&", "switched-off"],
  [GC_YML, /\n {2}publish:[^]*/, "\n", "switched-off"],
  [GC_YML, "jobs:", "jobs: [", "switched-off"],
  [GC_YML, /template \d+/, "template 0", "older-template"],
  [GC_YML, /[^]*/, "on: push\njobs: {}\n", "missing"],
  [SETTINGS, "{", '{"disableAllHooks": true,', "switched-off"],
  [SETTINGS, "{", "{,", "switched-off"],
  [SETTINGS, '"Stop"', '"SessionEnd"', "missing"],
  [SETTINGS, /template \d+/, "template 0", "older-template"],
  [COMMAND, /template \d+/, "template 0", "older-template"],
])("%s with %s as %j is %s", async (path, from, to, subject) => {
  expect(await faults({ [path]: written[path].replace(from, to) })).toEqual([`${path} ${subject}`]);
});

test.each([
  ["0 9 * * 1", [`${GC_YML} not-daily`]],
  ["0 9 * * 1-6", [`${GC_YML} not-daily`]],
  ["0 9 * * 1-7", []],
  ["0 9 * * *", []],
  ["0 9 * * SUN,MON-SAT", []],
])("a daily rule on the schedule %s gives %j", async (cron, expected) => {
  const harness = parseHarness(harnessText({ A: { Frequency: "daily" } }), "HARNESS.md");
  const files = { [GC_YML]: written[GC_YML].replace("0 9 * * 1", cron) };

  expect(await faults(files, { harness })).toEqual(expected);
});

test("the action and the plugin stand in for what init writes", async () => {
  const workflow = `on: { schedule: [{ cron: "0 9 * * 1" }] }\njobs: { a: { steps: [{ uses: o/harness-gc@v1 }] } }`;
  const settings = '{"enabledPlugins": {"harness-gc@harness-gc": true}}';

  expect(await faults({ [GC_YML]: workflow, [SETTINGS]: settings, [COMMAND]: null })).toEqual([]);
});

test("a repository that never had them lacks them only by its own rule", async () => {
  expect(await runCheck(check, gitRepo())).toMatchObject({ reason: "not-applicable" });
  expect((await runCheck(check, gitRepo(), { rule: { line: 9 } })).observations).toHaveLength(3);
});
