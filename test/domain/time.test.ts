import { expect, test } from "vitest";
import { cutoff, findAge } from "../../src/domain/age.js";
import { isoDay } from "../../src/domain/dates.js";
import { periodStart } from "../../src/domain/period.js";

test.each([
  ["older than 30 days", "2026-08-01"],
  ["90d", "2026-06-02"],
  ["over six months old", "2026-02-28"],
  ["two quarters", "2026-02-28"],
  ["a 2-week window", "2026-08-17"],
])("%s before 2026-08-31 is %s", (text, day) => {
  expect(isoDay(cutoff(new Date("2026-08-31T23:00:00Z"), findAge(text)!))).toBe(day);
});

test.each([
  ["weekly", "2026-12-28", "2027-01-04"],
  ["monthly", "2027-01-01", "2027-02-01"],
  ["quarterly", "2027-01-01", "2027-04-01"],
] as const)("the %s period around Sunday 2027-01-03 is %s to %s", (cadence, start, next) => {
  const sunday = new Date("2027-01-03T23:59:00Z");

  expect([0, 1].map((later) => isoDay(periodStart(cadence, sunday, later)))).toEqual([start, next]);
});
