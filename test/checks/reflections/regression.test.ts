import { expect, test } from "vitest";
import { check } from "../../../src/checks/reflection-driven-regression-detection/check.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

const FIRST = "Integration tests failed because the database migrations had not been run";
const AGAIN = "The integration tests failed again: nobody ran the database migration";
const entry = (surprise: string, n: number) =>
  `## 2026-01-0${n + 1} — Task ${n}\n- **Surprise**: ${surprise}\n`;
const log = (...surprises: string[]) =>
  plainFolder({ "REFLECTION_LOG.md": surprises.map(entry).join("\n") });

test("a recurring surprise comes with dates, quotes and a draft constraint", async () => {
  const { observations } = await runCheck(check, log(FIRST, "The logo was blurred", AGAIN));
  expect(observations).toMatchObject([
    {
      line: 2,
      message: expect.stringContaining("2026-01-01, 2026-01-03"),
      evidence: expect.stringContaining(AGAIN),
      remedy: expect.stringContaining("Enforcement: deterministic; Scope: pr"),
    },
  ]);
  const later = await runCheck(check, log(FIRST, AGAIN, FIRST));
  expect(later.observations.map(({ subject }) => subject)).toEqual([observations[0]?.subject]);
});

test.each([
  ["None", "None"],
  ["Nothing unexpected — the work went smoothly", "Nothing unexpected — the work went smoothly"],
  ["The build failed because the cache was stale", "The build failed because the disk was full"],
])("no pattern: %s", async (...surprises) => {
  expect(places(await runCheck(check, log(...surprises)))).toEqual([]);
});

test("a weak match is a lead for the agent", async () => {
  const outcome = await runCheck(
    check,
    log(FIRST, "A database migration locked the orders table for an hour"),
  );
  expect(outcome).toMatchObject({
    observations: [],
    leads: [expect.stringContaining("database, migration")],
    gaps: [{ needsJudgement: true }],
  });
});

test.each([
  ["Migrations first", "Apply database migrations before integration tests", []],
  ["Tests pass", "The suite is green before a merge", ["REFLECTION_LOG.md:2"]],
])("under the constraint %s", async (name, rule, expected) => {
  const harness = parseHarness(
    `## Constraints\n\n### ${name}\n\n- **Rule**: ${rule}\n`,
    "HARNESS.md",
  );
  const outcome = await runCheck(check, log(FIRST, AGAIN), { harness });
  expect(places(outcome)).toEqual(expected);
  expect(outcome.notes?.join().includes(`"${name}" seems to cover`)).toBe(expected.length === 0);
});

test("a fragment and its copy in the log are one entry, and a Threshold asks for more", async () => {
  const repo = log(FIRST).write({ "reflections/active/a.md": entry(FIRST, 0) });
  expect(places(await runCheck(check, repo))).toEqual([]);
  const rule = { threshold: "3 entries" };
  expect(places(await runCheck(check, log(FIRST, AGAIN), { rule }))).toEqual([]);
  expect(places(await runCheck(check, log(FIRST, AGAIN, FIRST), { rule }))).toHaveLength(1);
  expect(places(await runCheck(check, plainFolder()))).toBe("not-applicable");
});
