import { expect, test } from "vitest";
import { check } from "../../../src/checks/convention-file-sync/check.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { gitRepo, type TestRepo } from "../../support/repo.js";

const COPILOT = ".github/copilot-instructions.md";
const NAMING = "- **Naming**: Files are named in kebab-case\n";
const PLAIN = "- Dates are stored as UTC strings\n";
const TESTS = "### Tests pass\n\n- **Rule**: The whole suite is green before a merge\n\n";
const SECRETS = "### No secrets\n\n- **Rule**: Credentials never enter the repository\n\n";

const harnessOf = (conventions: string, constraints: string) =>
  `# Harness\n\n## Context\n\n### Conventions\n\n${conventions}\n## Constraints\n\n${constraints}`;
const start = (copy = `${NAMING}${PLAIN}\n${TESTS}## Our own\n\nBe kind.\n`) =>
  gitRepo({ "HARNESS.md": harnessOf(NAMING + PLAIN, TESTS), [COPILOT]: copy });
const run = (repo: TestRepo, whatItChecks = `Whether ${COPILOT} follows HARNESS.md`) =>
  runCheck(check, repo, {
    harness: parseHarness(repo.read("HARNESS.md"), "HARNESS.md"),
    rule: { line: 1, whatItChecks },
  });
const subjects = async (repo: TestRepo, text?: string) =>
  (await run(repo, text)).observations.map(({ subject }) => subject);

test.each([
  ["nothing", NAMING + PLAIN, TESTS, []],
  ["a new constraint", NAMING + PLAIN, TESTS + SECRETS, ["lacks no secrets"]],
  ["a dropped constraint", NAMING + PLAIN, "", ["dropped tests pass"]],
  ["a commented-out constraint", NAMING + PLAIN, `<!--\n${TESTS}-->\n`, ["dropped tests pass"]],
  ["a dropped bullet", NAMING, TESTS, ["dropped dates are stored as utc strings"]],
  ["a changed convention", NAMING.replace("kebab", "snake") + PLAIN, TESTS, ["outdated naming"]],
  ["a renamed constraint", NAMING + PLAIN, TESTS.replace("Tests pass", "Green suite"), []],
])("HARNESS.md has %s", async (_, conventions, constraints, expected) => {
  const repo = start().commit({ "HARNESS.md": harnessOf(conventions, constraints) });
  expect(await subjects(repo)).toEqual(expected);
  // An unrelated edit to the copy hides nothing that was gained or lost.
  repo.commit({ [COPILOT]: `${repo.read(COPILOT)}\nBe brief.\n` });
  expect(await subjects(repo)).toEqual(expected);
});

test("a paraphrase or a pointer is only a lead", async () => {
  const paraphrase = "Name files in kebab-case. Store dates in UTC.\n\nMerge only a green suite.\n";
  for (const copy of [paraphrase, "Follow the rules in HARNESS.md.\n"]) {
    const outcome = await run(start(copy));
    expect(places(outcome)).toEqual([]);
    expect(outcome.leads).not.toEqual([]);
    expect(outcome.gaps).toMatchObject([{ needsJudgement: true }]);
  }
});

test("the files of a folder are read as one, and each named place must exist", async () => {
  const repo = start().write({
    ".cursor/rules/a.mdc": NAMING + PLAIN,
    ".cursor/rules/b.mdc": TESTS,
  });
  expect(places(await run(repo, ""))).toEqual([".windsurf/rules"]);
});

test("does not apply where no such file ever existed", async () => {
  expect(places(await run(gitRepo({ "HARNESS.md": harnessOf(NAMING, TESTS) })))).toBe(
    "not-applicable",
  );
  expect(places(await run(start().commit({ [COPILOT]: null })))).toEqual([COPILOT]);
});

test("a shallow clone finds what is lacking, and says what it cannot", async () => {
  const repo = start().commit({ "HARNESS.md": harnessOf(NAMING + PLAIN, SECRETS) });
  const outcome = await run(repo.clone({ shallow: true }));
  expect(places(outcome)).toEqual([COPILOT]);
  expect(outcome.gaps?.[0]?.message).toContain("shallow clone");
});
