import { expect, test } from "vitest";
import { check } from "../../../src/checks/file-adr.js";
import { runCheck } from "../../support/check.js";
import { plainFolder } from "../../support/repo.js";

const RECORD = "# Use SQLite\n\nOne file is enough for our load.\n";
const isMissing = async (files, rule = {}) =>
  (await runCheck(check, plainFolder(files), { rule })).observations.length > 0;

test.each([
  ["docs/adr/0001-sqlite.md", false],
  ["docs/adr/0002-template-engine.md", false],
  ["docs/architecture-decisions/001/README.md", false],
  ["docs/ADR-7.rst", false],
  ["DECISIONS.md", false],
  ["docs/adr/README.md", true],
  ["docs/adr/0000-template.md", true],
  ["docs/quadratic.md", true],
  ["test/fixtures/adr/0001.md", true],
])("with %s, missing is %s", async (path, expected) => {
  expect(await isMissing({ [path]: RECORD })).toBe(expected);
});

test("a heading alone is no record", async () => {
  expect(await isMissing({ "adr/1.md": "# To do\n" })).toBe(true);
});

test("the folder can come from .adr-dir, Paths or the rule's text", async () => {
  expect(await isMissing({ ".adr-dir": "why\n", "why/1.md": RECORD })).toBe(false);
  expect(await isMissing({ "why/1.md": RECORD }, { paths: ["why"] })).toBe(false);
  expect(
    await isMissing({ "adr/1.md": RECORD }, { whatItChecks: "A record exists in `why/`." }),
  ).toBe(true);
});
