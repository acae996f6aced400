import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "../../src/domain/dates.js";
import { ran } from "../../src/domain/outcome.js";
import { didRun } from "../../src/domain/result.js";
import { type Frequency, newRule } from "../../src/domain/rule.js";
import { examine } from "../../src/commands/doctor.js";
import { listRules } from "../../src/commands/listing.js";
import { publish } from "../../src/engine/publish.js";
import { run, type RunOptions } from "../../src/engine/run.js";
import { openWorkspace } from "../../src/engine/workspace.js";
import { scheduleStatus } from "../../src/schedule/due.js";
import { startGitHub } from "../support/github/index.js";
import { type Fields, harnessText } from "../support/harness.js";
import { gitRepo, plainFolder, tempFolder, type TestRepo } from "../support/repo.js";

const CHECK = { Tool: "builtin:snapshot-staleness" };
const MONDAY = "2027-03-01T09:00Z";
const TUESDAY = "2027-03-02T09:00Z";

const withRules = (rules: Record<string, Fields>) => ({ "HARNESS.md": harnessText(rules) });

function open(repo: TestRepo, now: string | number, env = {}) {
  const options = { directory: repo.root, now: new Date(now), cached: true };
  return openWorkspace({ ...options, env: { ...process.env, ...env } });
}

/** The ids of the rules that a `--due` run does not put off. */
async function tried(repo: TestRepo, now: string | number, options: RunOptions = {}, env = {}) {
  const { results } = await run(await open(repo, now, env), { due: true, ...options });
  return results.filter(({ reason }) => reason !== "not-due").map(({ rule }) => rule);
}

test.each([
  ["weekly", "2027-03-01T13:00Z", "2027-03-08T09:05Z", true, false],
  ["weekly", "2027-03-01T00:00Z", "2027-03-07T23:59Z", false, false],
  ["weekly", "2027-03-07T23:59Z", "2027-03-08T00:00Z", true, false],
  ["weekly", "2027-03-01T09:00Z", "2027-03-15T09:00Z", true, true],
  ["weekly", "2026-12-28T09:00Z", "2027-01-03T09:00Z", false, false],
  ["daily", "2027-03-01T00:00Z", "2027-03-01T23:59Z", false, false],
  ["daily", "2027-03-01T23:59Z", "2027-03-02T00:00Z", true, false],
  ["monthly", "2027-01-31T09:00Z", "2027-02-01T09:00Z", true, false],
  ["monthly", "2026-02-01T09:00Z", "2027-02-02T09:00Z", true, true],
  ["quarterly", "2027-01-01T00:00Z", "2027-03-31T23:59Z", false, false],
  ["quarterly", "2027-03-31T23:59Z", "2027-04-01T00:00Z", true, false],
  ["weekly", "2099-01-01T00:00Z", "2027-03-01T09:00Z", true, false],
  ["manual", "2020-01-01T00:00Z", "2027-03-01T09:00Z", false, false],
])("%s, run %s, at %s: due %s, overdue %s", (frequency, last, now, due, overdue) => {
  const rule = newRule({ name: "Rule", frequency: frequency as Frequency });

  expect(scheduleStatus(rule, { completedAt: last }, new Date(now))).toMatchObject({
    due,
    overdue,
  });
});

describe("what uses up a period", () => {
  test("a --due run does; a look by hand and a dry run do not", async () => {
    const repo = plainFolder(withRules({ A: CHECK, M: { ...CHECK, Frequency: "manual" } }));
    await tried(repo, MONDAY, { due: false });
    await tried(repo, MONDAY, { due: false, rules: ["a"] });
    await tried(repo, MONDAY, { dryRun: true });

    expect(await tried(repo, MONDAY)).toEqual(["a"]);
    expect(await tried(repo, TUESDAY)).toEqual([]);
    expect(await tried(repo, TUESDAY, { rules: ["a", "m"] })).toEqual(["a", "m"]);
  });

  test("unknown and skipped rules stay due", async () => {
    const repo = plainFolder(
      withRules({ A: CHECK, Unapproved: { Tool: "`true`" }, Judged: { Enforcement: "agent" } }),
    );
    await tried(repo, MONDAY);

    expect(await tried(repo, TUESDAY)).toEqual(["unapproved", "judged"]);
  });

  test("a failed publish leaves the rule due", async () => {
    const repo = plainFolder(withRules({ A: CHECK }));
    await tried(repo, MONDAY, {
      publish: async (report) => ({ ...report, failures: ["502"], issueFailures: ["502"] }),
    });

    expect(await tried(repo, TUESDAY)).toEqual(["a"]);
  });

  test("a fix that waits in a patch leaves the rule due, and one that is applied does not", async () => {
    const repo = gitRepo({
      ...withRules({ A: { Tool: "builtin:observability-archive", "Auto-fix": "true" } }),
      "observability/snapshots/2025-01-01-snapshot.md": "Old\n",
    });
    await tried(repo, MONDAY, { fix: { patch: join(tempFolder(), "fixes.patch") } });

    expect(await tried(repo, MONDAY, { fix: { apply: true } })).toEqual(["a"]);
    expect(await tried(repo, TUESDAY)).toEqual([]);
  });

  test("a run without the model does not satisfy --due --agent", async () => {
    const repo = plainFolder(
      withRules({ "Snapshot staleness": { Enforcement: "agent" }, A: CHECK }),
    );
    const judge: RunOptions["judge"] = async () => ({
      outcome: ran([]),
      judgement: { via: "api" },
      rejected: [],
    });
    await tried(repo, MONDAY);

    expect(await tried(repo, MONDAY, { judge })).toEqual(["snapshot-staleness"]);
    expect(await tried(repo, TUESDAY, { judge })).toEqual([]);
    expect(await tried(repo, TUESDAY)).toEqual([]);
  });
});

test.each([
  ["lost", undefined, /No earlier `--due` run is on record/],
  ["cut short", '{"version": 1, "rules": {"a', /cannot be read/],
  ["no date", '{"version": 1, "rules": {"a": {"completedAt": "soon"}}}', /cannot be read/],
])("state that is %s makes everything due, with a warning", async (_, content, warning) => {
  const repo = plainFolder(withRules({ A: CHECK }));
  await tried(repo, MONDAY);
  const workspace = await open(repo, TUESDAY);
  const file = join(workspace.stateFolder, "runs.json");
  if (content) writeFileSync(file, content);
  else rmSync(file);

  const { results, notes } = await run(workspace, { due: true });

  expect(results.map(didRun)).toEqual([true]);
  expect(notes).toEqual([expect.stringMatching(warning)]);
  expect((await run(workspace, { due: true })).notes).toEqual([]);
});

test("a machine with no state of its own takes the dashboard's dates", async () => {
  const github = await startGitHub();
  const repo = gitRepo(withRules({ A: CHECK }));
  const machine = () => ({ ...github.env, HARNESS_GC_HOME: tempFolder() });
  const workspace = await open(repo, MONDAY, machine());
  await run(workspace, { due: true, publish: (report) => publish(report, workspace) });

  expect(await tried(repo, TUESDAY, {}, machine())).toEqual([]);
  expect(await tried(repo, "2027-03-08T09:00Z", {}, machine())).toEqual(["a"]);
});

test("rules and doctor show a rule that has missed a whole period", async () => {
  const repo = plainFolder(withRules({ A: CHECK, B: { ...CHECK, Frequency: "quarterly" } }));
  await tried(repo, MONDAY);
  const later = await open(repo, "2027-03-16");

  expect((await listRules(later)).rules.map(({ overdue }) => overdue)).toEqual([true, false]);
  expect(
    (await examine(later)).diagnoses.filter(({ message }) => /overdue/.test(message)),
  ).toMatchObject([{ rule: "a" }]);
});

test("a year of late, repeated and missed runs has each rule once in every period that had a run", async () => {
  const firstMonday = Date.parse("2027-01-04T00:00Z");
  // Worked out apart from the program's own calendar.
  const periods = {
    weekly: (time: number) => Math.floor((time - firstMonday) / (7 * DAY_MS)),
    monthly: (time: number) => new Date(time).toISOString().slice(0, 7),
    quarterly: (time: number) =>
      `${new Date(time).getUTCFullYear()} ${Math.floor(new Date(time).getUTCMonth() / 3)}`,
  };
  const rules = Object.keys(periods).map((Frequency) => [Frequency, { ...CHECK, Frequency }]);
  const minutesLate = fc.oneof(fc.nat(6 * 60), fc.nat(9 * 24 * 60));
  const week = fc.array(minutesLate, { maxLength: 2 });
  const year = fc.array(week, { minLength: 53, maxLength: 53 });

  await fc.assert(
    fc.asyncProperty(year, async (weeks) => {
      const repo = plainFolder(withRules(Object.fromEntries(rules)));
      const times = weeks
        .flatMap((delays, n) => delays.map((late) => n * 7 * DAY_MS + (9 * 60 + late) * 60_000))
        .map((offset) => firstMonday + offset)
        .sort((a, b) => a - b);
      const runs: [number, string[]][] = [];
      for (const time of times) runs.push([time, await tried(repo, time)]);

      for (const [rule, periodOf] of Object.entries<(time: number) => unknown>(periods)) {
        const ranIn = runs.filter(([, ids]) => ids.includes(rule)).map(([time]) => periodOf(time));
        expect(ranIn).toEqual([...new Set(times.map(periodOf))]);
      }
    }),
    { numRuns: 4, endOnFailure: true },
  );
});
