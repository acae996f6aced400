import { expect, test } from "vitest";
import { mondayOf, result } from "../issues/support.js";
import { HOSTILE, textOf } from "../report/sample-report.js";
import { sampleBoard } from "./sample-board.js";

test("systems are ranked across the fleet, under their organisations, and look their state", async () => {
  const { out, board } = await sampleBoard();
  const front = textOf(out.read("index.html"));
  expect(board).toMatchObject({ systems: 6, warnings: [] });
  expect(front).toMatch(
    /acme · 2 systems .* 1\. web acme ✓ 80 green ↑ up from 60 on \d of 7 criteria 2 ↑ up from 1 .* 4\. billing acme ✕ 30 red ↓ down from 40 on \d of 7 criteria no rule ran/,
  );
  expect(front).toMatch(
    /2\. old ▲ out of date: 7 days old .* down \? unknown no score .* lost \? missing no score/,
  );
  expect(front).toContain("git clone failed. Its last good scan was on 2026-01-05.");
  expect(front).toMatch(/No longer in the fleet file .* retired/);
  expect(front).toContain(HOSTILE);
  expect(out.read("index.html")).not.toContain("<img");
  expect(textOf(out.read("systems/lost.html"))).toContain("This system is missing.");
});

test("a rule that ran before and cannot now is broken, and overdue is told only where it is known", async () => {
  const front = textOf((await sampleBoard()).out.read("index.html"));
  expect(front).toMatch(
    /✕ broken A program is missing 1 rule in 1 system Docs in billing vale is gone\. Next: /,
  );
  expect(front).toMatch(/▲ overdue .* Docs in billing It is weekly, and last ran on 2025-12-15\./);
  expect(front).toContain("For 5 of 6 systems it is not known whether a rule is overdue.");
});

test("a score that rests on other criteria than the one before says so", async () => {
  const { out, write } = await sampleBoard();
  expect(out.read("index.html")).not.toContain("other criteria");
  const file = "results/web/history/20260112T090000000Z.json";
  out.write({ [file]: out.read(file).replace('"apis": null', '"apis": 1') });
  write();
  expect(textOf(out.read("index.html"))).toContain("up from 60 other criteria than before");
});

test("a failed scan does not lower the fleet's count of findings", async () => {
  expect(textOf((await sampleBoard()).out.read("index.html"))).toContain(
    "When Open findings 2026-01-19 4 (5 of 6 systems, 3 carried forward) 2026-01-12 2 (4 of 6 systems, 1 carried forward) 2026-01-05 1 (2 of 6 systems)",
  );
});

test.each([
  [7, "out-of-date"],
  [8, "current"],
])("with --stale-after %i, a week-old scan is %s", async (staleAfter, state) => {
  const { out, write } = await sampleBoard();
  write({ staleAfter });
  expect(out.read("systems.csv")).toContain(`\r\nold,,${state},${mondayOf(1)},2,55,amber,`);
});

test("no cell acts as a formula, and what is not known is empty", async () => {
  const { out } = await sampleBoard();
  expect(out.read("findings.csv")).toContain(`"'=HYPERLINK(""x"");'@SUM(1)"`);
  expect(out.read("findings.csv")).toContain(",'-2+3,3,");
  for (const file of ["systems.csv", "findings.csv", "history.csv"]) {
    expect(out.read(file)).toMatch(/^\ufeffsystem,/);
    expect(out.read(file)).not.toMatch(/(?:^|[,;\t])["\s]*[=+@-]/m);
  }
  expect(out.read("systems.csv")).toMatch(/\r\nlost,,missing,+\r\n/);
});

test.each([
  ["{ cut", /not valid JSON/],
  ['{ "version": 2 }', /Upgrade harness-gc/],
  ['{ "version": 1, "status": "scanned" }', /latest.json: system/],
])("a result that reads %s makes that system unknown, and no other", async (content, warning) => {
  const { out, write } = await sampleBoard();
  out.write({ "results/web/latest.json": content });
  expect(write().warnings).toEqual([expect.stringMatching(warning)]);
  expect(out.read("systems.csv")).toMatch(/billing,acme,current[^]*web,acme,unknown/);
});

test("a system's page goes when its results are deleted", async () => {
  const { out, write } = await sampleBoard();
  expect(out.has("systems/retired.html")).toBe(true);
  out.write({ "results/retired": null });
  write();
  expect(out.has("systems/retired.html")).toBe(false);
});

test.each([
  [[], "▲ stopped It is no longer among the rules"],
  [[result([], { status: "skipped", reason: "disabled" })], "▲ stopped It is disabled"],
])("a rule that drops out is stopped for 30 days, and no progress (%#)", async (left, words) => {
  const { out, rescanWeb } = await sampleBoard();
  const results = [...left, result([], { rule: "other" })];
  rescanWeb(3, results);
  expect(textOf(out.read("index.html"))).toMatch(
    new RegExp(`${words} .* Docs in web It last ran in the scan of 2026-01-19\\.`),
  );
  expect(textOf(out.read("index.html"))).toContain("down from 2 without a rule that ran before");
  expect(textOf(out.read("systems/web.html"))).toContain(words);
  rescanWeb(7, results);
  expect(textOf(out.read("index.html"))).toContain(words);
  rescanWeb(8, results);
  expect(textOf(out.read("index.html"))).not.toContain(words);
});

test("the case of its name makes no other organisation", async () => {
  const { out, write } = await sampleBoard();
  out.write({ "roster.json": out.read("roster.json").replace('"acme"', '"Acme"') });
  write();
  expect(textOf(out.read("index.html"))).toMatch(/in 2 organisations .* Acme · 2 systems/);
});

test.each(["index.html", "systems.csv", "systems/web.html", "criteria/tests.html"])(
  "someone's own %s is not written over",
  async (file) => {
    const { out, write } = await sampleBoard();
    out.write({ [file]: "mine" });
    expect(write).toThrow(`${file} was not made by harness-gc`);
    expect(out.read(file)).toBe("mine");
  },
);

test("someone's own page among those of the systems is not removed", async () => {
  const { out, write } = await sampleBoard();
  out.write({ "systems/payments.html": "mine" });
  write();
  expect(out.read("systems/payments.html")).toBe("mine");
});
