import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintShortener, resolvePrefix } from "../../src/domain/fingerprint-prefix.js";

const FINDINGS = [
  { fingerprint: "ab12", path: "a.md" },
  { fingerprint: "ab34", path: "b.md" },
  { fingerprint: "c000" },
];

test("any unique prefix names a finding", () => {
  const found = ["c", "ab1", "AB34"].map((prefix) => resolvePrefix(prefix, FINDINGS));
  expect(found).toEqual([FINDINGS[2], FINDINGS[0], FINDINGS[1]]);
});

test("a prefix that fits several findings, or none, is refused", () => {
  expect(() => resolvePrefix("ab", FINDINGS)).toThrow("ab12 (a.md), ab34 (b.md)");
  expect(() => resolvePrefix("d", FINDINGS)).toThrow("No finding has the fingerprint d.");
  expect(() => resolvePrefix("", FINDINGS.slice(2))).toThrow("No finding");
});

test("a short fingerprint always resolves to its own finding", () => {
  const fingerprints = fc.uniqueArray(fc.stringMatching(/^000000[01]{10}$/));
  fc.assert(
    fc.property(fingerprints, (all) => {
      const findings = all.map((fingerprint) => ({ fingerprint }));
      const short = all.map(fingerprintShortener(all));
      expect(short.map((prefix) => resolvePrefix(prefix, findings))).toEqual(findings);
    }),
    { seed: 1 },
  );
});
