import { expect, test } from "vitest";
import { check } from "../../../src/checks/snapshot-staleness.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo, plainFolder } from "../../support/repo.js";

const FOLDER = "observability/snapshots";
const STOCK = `Whether the newest snapshot in ${FOLDER}/ is less than 30 days old`;
const withSnapshots = (...names: string[]) =>
  plainFolder(
    Object.fromEntries(names.map((name) => [`${FOLDER}/${name}-snapshot.md`, "# Health"])),
  );

test.each([
  { fresh: "2026-06-01", stale: "2026-05-31" },
  { fresh: "2026-06-21", stale: "2026-06-20", cadence: "weekly" },
  { fresh: "2026-06-10", stale: "2026-06-09", cadence: "Fortnightly" },
  { fresh: "2026-06-01", stale: "2026-05-31", cadence: "sometimes" },
  { fresh: "2026-06-28", stale: "2026-06-27", cadence: "monthly", threshold: "3 days" },
  { fresh: "2026-06-01", stale: "2026-05-31", cadence: "weekly", threshold: "30 days" },
  { fresh: "2026-06-17", stale: "2026-06-16", cadence: "monthly", text: "Under 2 weeks old" },
])("the limit for %j", async ({ fresh, stale, cadence, threshold, text = STOCK }) => {
  const observability = cadence ? `## Observability\n\n- Snapshot cadence: ${cadence}\n` : "";
  const given = {
    harness: parseHarness(observability, "HARNESS.md"),
    rule: { threshold, whatItChecks: text },
  };
  expect(places(await runCheck(check, withSnapshots("2020-01-01", fresh), given))).toEqual([]);
  expect(places(await runCheck(check, withSnapshots(stale), given))).toEqual([FOLDER]);
});

test("a future, impossible or missing date does not freshen a stale folder", async () => {
  const repo = withSnapshots("2026-01-01", "2099-01-01", "2026-06-31", "latest");
  expect((await runCheck(check, repo)).observations).toMatchObject([
    { evidence: `${FOLDER}/2026-01-01-snapshot.md` },
  ]);
});

test("the folder comes from the rule, and may be ignored by git", async () => {
  const repo = gitRepo({ ".gitignore": "ops/\n", "ops/health/2026/20260629.json": "{}" });
  for (const rule of [{ whatItChecks: "Reports in `ops/health`." }, { paths: ["ops/health/**"] }]) {
    const outcome = await runCheck(check, repo, { rule });
    expect(places(outcome)).toEqual([]);
    expect(outcome.notes?.[0]).toContain("ops/health/");
  }
});

test("having no snapshot is a finding only where the rule is declared", async () => {
  const repo = plainFolder();
  expect(places(await runCheck(check, repo))).toBe("not-applicable");
  expect(places(await runCheck(check, repo, { rule: { paths: ["x"] } }))).toBe("nothing-to-check");
  const { observations } = await runCheck(check, repo, { rule: { line: 7 } });
  expect(observations[0]?.remedy).toContain("harness-gc snapshot");
});
