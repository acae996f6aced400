import { expect, test } from "vitest";
import { check } from "../../../src/checks/observability-archive.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { plainFolder } from "../../support/repo.js";

test("moves what is over six months old, and never onto another file", async () => {
  const repo = plainFolder({
    "observability/snapshots/2025-01-01.md": "",
    "observability/archive/2025-01-01.md": "",
    "observability/snapshots/2025-12-29.md": "",
    "observability/snapshots/2025-12-30.md": "",
    "observability/snapshots/README.md": "",
  });
  expect((await runCheck(check, repo)).observations.map(({ fix }) => fix)).toEqual([
    undefined,
    [
      {
        kind: "move",
        path: "observability/snapshots/2025-12-29.md",
        to: "observability/archive/2025-12-29.md",
      },
    ],
  ]);
});

test("takes both folders and the age from the rule", async () => {
  const repo = plainFolder({ "health/2026-05-01.md": "", "health/old/2020-01-01.md": "" });
  const rule = { whatItChecks: "Reports over one month old in health/ go to health/old/." };
  expect((await runCheck(check, repo, { rule })).observations).toMatchObject([
    { fix: [{ to: "health/old/2026-05-01.md" }] },
  ]);
});

test("is clean once all are archived, and does not apply where there were none", async () => {
  const archived = plainFolder({ "observability/archive/2020-01-01.md": "" });
  expect(places(await runCheck(check, archived))).toEqual([]);
  expect(places(await runCheck(check, plainFolder()))).toBe("not-applicable");
});

test("a rule that names only the archive reads the usual folder", async () => {
  const repo = plainFolder({ "observability/snapshots/2020-01-01.md": "" });
  const rule = { whatItChecks: "Old snapshots go to `ops/archive/`" };
  expect((await runCheck(check, repo, { rule })).observations).toMatchObject([
    { fix: [{ to: "ops/archive/2020-01-01.md" }] },
  ]);
});
