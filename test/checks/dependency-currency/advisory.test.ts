import fc from "fast-check";
import { expect, test } from "vitest";
import { advisoriesOf } from "../../../src/checks/dependency-currency/advisory.js";
import { cvssScore } from "../../../src/checks/dependency-currency/cvss.js";
import { rated, record } from "./services.js";

const at = (version: string) =>
  ({
    ecosystem: "npm",
    name: "a",
    version,
    use: "production",
    origin: "registry",
    path: "",
  }) as const;

test.each([
  ["AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", 9.8, "critical"],
  ["AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H", 10, "critical"],
  ["AV:N/AC:L/PR:H/UI:N/S:U/C:H/I:H/A:H", 7.2, "high"],
  ["AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N", 6.1, "medium"],
  ["AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N", 3.7, "low"],
  ["AV:N/AC:L", undefined, "unrated"],
])("%s scores %s", (metrics, score, severity) => {
  const vector = `CVSS:3.1/${metrics}`;
  expect(cvssScore(vector)).toBe(score);
  expect(advisoriesOf(at("1.0.0"), [{ id: "X", severity: [{ score: vector }] }])).toMatchObject([
    { severity },
  ]);
});

test("aliases are one flaw with its stated rating, and a withdrawn record is none", () => {
  const records = [
    record("GO-1", "a", "1.1.0", { aliases: ["CVE-1"] }),
    record("GHSA-1", "a", undefined, { ...rated("LOW"), aliases: ["CVE-1", "GO-1"] }),
    record("GHSA-2", "a", "2.0.0", { withdrawn: "2026-01-01T00:00:00Z" }),
  ];
  expect(advisoriesOf(at("1.0.0"), records)).toMatchObject([
    { ids: ["GHSA-1", "GO-1"], aliases: ["CVE-1"], severity: "low", fixed: "1.1.0" },
  ]);
});

test("the fix is that of the release line in use", () => {
  const events = [1, 2, 10].flatMap((major) => [
    { introduced: `${major}.0.0` },
    { fixed: `${major}.20.0` },
  ]);
  const flaw = {
    id: "X",
    affected: [{ package: { name: "a", ecosystem: "npm" }, ranges: [{ type: "SEMVER", events }] }],
  };
  fc.assert(
    fc.property(fc.constantFrom(1, 2, 10), fc.nat(19), (major, minor) => {
      expect(advisoriesOf(at(`${major}.${minor}.0`), [flaw])[0].fixed).toBe(`${major}.20.0`);
    }),
  );
});

test.each([
  ["AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N/E:U", 9.3, "critical"],
  ["AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N", 8.7, "high"],
  ["AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:L/SC:N/SI:N/SA:N", 6.9, "medium"],
  ["AV:N", undefined, "unrated"],
])("CVSS 4 %s scores %s", (metrics, score, severity) => {
  const vector = `CVSS:4.0/${metrics}`;
  expect(cvssScore(vector)).toBe(score);
  expect(advisoriesOf(at("1.0.0"), [{ id: "X", severity: [{ score: vector }] }])).toMatchObject([
    { severity },
  ]);
});
