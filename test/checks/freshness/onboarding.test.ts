import { expect, test } from "vitest";
import { check } from "../../../src/checks/onboarding-document-staleness.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo } from "../../support/repo.js";

const start = () => gitRepo({ "ONBOARDING.md": "Hello\n", "AGENTS.md": "One rule\n" });

test("is stale from a source's change until its own, even within one second", async () => {
  const repo = start();
  expect(places(await runCheck(check, repo))).toEqual([]);
  repo.commit({ "AGENTS.md": "Two rules\n" });
  expect(places(await runCheck(check, repo.clone()))).toEqual(["ONBOARDING.md:1"]);
  expect(places(await runCheck(check, repo.clone({ shallow: true })))).toBe("shallow-history");
  expect(places(await runCheck(check, repo.write({ "ONBOARDING.md": "New\n" })))).toEqual([]);
  expect(places(await runCheck(check, repo.commit()))).toEqual([]);
});

test("white space is no change, on either side", async () => {
  const repo = start().commit({ "AGENTS.md": "One  rule\n\n" });
  expect(places(await runCheck(check, repo))).toEqual([]);
  repo.commit({ "AGENTS.md": "Two\n" }).write({ "ONBOARDING.md": "Hello \n" });
  expect(places(await runCheck(check, repo))).toEqual(["ONBOARDING.md:1"]);
  expect(places(await runCheck(check, repo.commit()))).toEqual(["ONBOARDING.md:1"]);
});

test("takes its files and the time to catch up from the rule", async () => {
  const repo = gitRepo({ "docs/start.md": "a\n", "DESIGN.md": "a\n" });
  repo.commit({ "DESIGN.md": "b\n" }, { date: "2026-06-20" });
  const after = async (threshold: string) =>
    places(
      await runCheck(check, repo, {
        rule: { threshold, whatItChecks: "docs/start.md trails DESIGN.md." },
      }),
    );
  expect(await after("10 days")).toEqual([]);
  expect(await after("9 days")).toEqual(["docs/start.md:1"]);
});

test("a deleted document is a finding; one that never was is not", async () => {
  expect(places(await runCheck(check, start().commit({ "ONBOARDING.md": null })))).toEqual([
    "ONBOARDING.md",
  ]);
  expect(places(await runCheck(check, gitRepo({ "AGENTS.md": "a" })))).toBe("not-applicable");
});
