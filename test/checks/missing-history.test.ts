import { expect, test } from "vitest";
import { check as environment } from "../../src/checks/environment-variables/check.js";
import { check as suppressions } from "../../src/checks/lint-suppressions/check.js";
import { check as orphans } from "../../src/checks/orphaned-code/check.js";
import { check as tags } from "../../src/checks/release-tag-completeness/check.js";
import { check as skipped } from "../../src/checks/skipped-tests/check.js";
import { lacking } from "../../src/repo/history/versions.js";
import { failed } from "../../src/runners/builtin.js";
import { runCheck } from "../support/check.js";
import { lengthenHistory } from "../support/long-history.js";
import { places } from "../support/outcome.js";
import { gitRepo, plainFolder } from "../support/repo.js";

function unreadVariable() {
  const example = (value) => ({ ".env.example": `DB_URL=${value}\nOVEN_HOST=\n` });
  return gitRepo({
    ...example(1),
    "package.json": '{ "dependencies": { "kiln": "1" } }',
    "README.md": "Set OVEN_HOST.\n",
    "a.js": "use(process.env.DB_URL);\n",
    "b.js": "use(process.env.OVEN_HOST);\n",
  }).commit({ ...example(2), "b.js": "" });
}

function untaggedRelease() {
  const upTo = (last) => ({
    "CHANGELOG.md": [5, 4, 3, 2, 1]
      .slice(5 - last)
      .map((it) => `## 1.${it}.0\n`)
      .join(""),
    "package.json": JSON.stringify({ version: `1.${last}.0` }),
  });
  const repo = gitRepo(upTo(3)).commit(upTo(4)).commit(upTo(5));
  lengthenHistory(repo.root);
  for (const minor of [1, 2, 3, 5]) repo.git("tag", `v1.${minor}.0`);
  return repo;
}

function orphanedFile() {
  const repo = gitRepo({
    "main.js": 'import "./oven.js";\n',
    "oven.js": "heat(1);\n",
  });
  return repo.commit({ "main.js": "run();\n" }).commit({ "oven.js": "heat(2);\n" });
}

function skippedTest() {
  const repo = gitRepo({ "a.test.js": "it('heats', f);\n" });
  repo.commit({ "a.test.js": "it.skip('heats', f);\n" });
  lengthenHistory(repo.root);
  return repo;
}

function lostLinter() {
  const repo = gitRepo({
    "package.json": '{ "devDependencies": { "eslint": "1" } }',
    "a.js": "f(); // eslint-disable-line\n",
  });
  return repo.commit({ "package.json": "{}", "a.js": "g(); // eslint-disable-line\n" });
}

test.each([
  ["environment-variables", environment, unreadVariable],
  ["release-tag-completeness", tags, untaggedRelease],
  ["orphaned-code", orphans, orphanedFile],
  ["skipped-tests", skipped, skippedTest],
  ["lint-suppressions", suppressions, lostLinter],
])("%s finds the same without an old file, or says what it lacks", async (_, check, make) => {
  const whole = make();
  const expected = places(await runCheck(check, whole));
  expect(expected).toHaveLength(1);
  const current = whole.git("ls-tree", "-r", "HEAD");
  const oldFiles = whole
    .git("rev-list", "--objects", "--filter=object:type=blob", "HEAD")
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([id, path]) => path && !current.includes(id));
  const clones = [
    ["shallow", whole.clone({ shallow: true })],
    ["partial", whole.clone({ partial: true })],
    ...oldFiles.map(([id, path]) => [path, make().lose(id)]),
  ];
  const silent = [];
  for (const [name, clone] of clones) {
    const outcome = await runCheck(check, clone).catch(failed);
    const isSaid = outcome.status === "unknown" || outcome.gaps?.length > 0;
    if (!isSaid && String(places(outcome)) !== String(expected)) silent.push(name);
  }
  expect(silent).toEqual([]);
});

test("a variable that the example lacks is reported without history, with what is not known", async () => {
  const repo = gitRepo({
    ".env.example": "PORT=\nOVEN_KEY=\n",
    "a.ts": "use(process.env.PORT, process.env.OVEN_KEY!);\n",
  }).commit({ ".env.example": "PORT=\n" });
  for (const clone of [repo.clone({ shallow: true }), repo.clone({ partial: true })]) {
    expect(await runCheck(environment, clone)).toMatchObject({
      observations: [{ subject: "OVEN_KEY" }],
      gaps: [{ kind: "undocumented-variable" }],
    });
  }
});

test("an old file that the clone lacks is missing history, and no crash", () => {
  expect(failed(lacking("1a2b3c4:HARNESS.md"))).toMatchObject({
    status: "unknown",
    reason: "shallow-history",
    detail: expect.stringContaining("1a2b3c4:HARNESS.md"),
  });
});

test("without git, a small project's variable that only history could settle is not checked", async () => {
  const { gaps, doubtful } = await runCheck(
    environment,
    plainFolder({
      ".env.example": "DB_URL=\nOVEN_HOST=\n",
      "package.json": '{ "dependencies": { "kiln": "1" } }',
      "README.md": "Set OVEN_HOST.\n",
      "a.js": "use(process.env.DB_URL);\n",
    }),
  );
  expect(doubtful).toHaveLength(1);
  expect(gaps.map(({ message }) => message)).toEqual([expect.stringMatching(/lost its readers/)]);
});
