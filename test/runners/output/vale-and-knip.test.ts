import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { knipFindings } from "../../../src/runners/output/knip.js";
import { valeFindings } from "../../../src/runners/output/vale.js";

// What each tool printed for a small project with one fault of each kind.
const output = (name: string) =>
  readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");

test.each(["vale-3", "vale-3-json"])("%s", (name) => {
  const wrapped =
    "Avoid 'simply': it is a word that tells the reader nothing at all, and this message is long enough to wrap.";
  expect(valeFindings(output(name))).toEqual([
    {
      path: "docs/b.md",
      line: 1,
      severity: "error",
      message: "Did you really mean 'mispeled'? (Vale.Spelling)",
    },
    { path: "docs/my guide.md", line: 3, severity: "warning", message: `${wrapped} (House.Vague)` },
    {
      path: "docs/my guide.md",
      line: 3,
      severity: "error",
      message: "'the' is repeated! (Vale.Repetition)",
    },
    {
      path: "docs/my guide.md",
      line: 5,
      severity: "info",
      message: "Consider cutting very. (House.Very)",
    },
  ]);
  expect(knipFindings(output(name))).toBeUndefined();
});

test.each(["knip-5", "knip-5-json", "knip-6", "knip-6-json"])(
  "%s, also behind npm's banner",
  (name) => {
    const found = knipFindings(`\n> app@1.0.0 knip\n> knip\n\n${output(name)}`);
    expect(found.map(({ path, message }) => `${path} ${message}`).sort()).toEqual([
      "package.json Unlisted binary: nobin",
      "package.json Unused dependency: left-pad",
      "package.json Unused dev dependency: is-odd",
      "src/index.ts Unlisted dependency: unlisted-pkg",
      "src/index.ts Unresolved import: ./gone.js",
      "src/lib.ts Duplicate export: twin|default",
      "src/lib.ts Unused enum member: Color.Blue",
      "src/lib.ts Unused export: default",
      "src/lib.ts Unused export: spare",
      "src/lib.ts Unused export: twin",
      "src/lib.ts Unused exported type: Spare",
      "src/orphan.ts Unused file",
    ]);
    expect(found).toContainEqual({ path: "src/lib.ts", line: 2, message: "Unused export: spare" });
    expect(valeFindings(output(name))).toBeUndefined();
  },
);

test("an empty report has no findings, and other output is no report", () => {
  expect([valeFindings("{}\n"), knipFindings('{"issues":[]}')]).toEqual([[], []]);
  expect(knipFindings('{"issues":[{"file":"a","text":"from another tool"}]}')).toBeUndefined();
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
      expect([...(valeFindings(text) ?? []), ...(knipFindings(text) ?? [])]).toEqual([]);
    }),
  );
});
