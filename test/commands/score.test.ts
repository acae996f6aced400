import { expect, test } from "vitest";
import { CRITERION_IDS, READINESS_IDS } from "../../src/domain/score.js";
import { score, type ScoreOptions } from "../../src/commands/score.js";
import { openWorkspace } from "../../src/engine/workspace.js";
import { renderScore } from "../../src/report/score-render.js";
import { skill } from "../score/readiness/support.js";
import { gitRepo, plainFolder } from "../support/repo.js";

const APP = { "package.json": "{}", "src/a.js": "1;" };

async function scoreOf({ root }: { root: string }, options?: ScoreOptions) {
  const env = { ...process.env, PATH: "" };
  return score(await openWorkspace({ directory: root, env, now: new Date("2026-06-30") }), options);
}

test("every score has a summary, and every withheld one its reason", async () => {
  const repo = gitRepo(APP);
  const report = await scoreOf(repo);
  const { readiness, scorecard } = report;
  expect(report).toMatchObject({
    schemaVersion: 1,
    branch: "main",
    commit: repo.git("rev-parse", "HEAD"),
  });
  expect([...readiness.checks, ...scorecard.criteria].map(({ id }) => id)).toEqual([
    ...READINESS_IDS,
    ...CRITERION_IDS,
  ]);
  for (const one of [
    ...readiness.checks,
    ...scorecard.criteria.flatMap((c) => [c, ...c.metrics]),
  ]) {
    expect(one.summary).toMatch(/\.$/);
    expect(one.withheld !== undefined).toBe(one.score === null);
  }
  expect(JSON.stringify(report)).not.toMatch(/undefined|NaN/);
  expect(await scoreOf(repo)).toEqual(report);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("an empty folder has no scorecard", async () => {
  expect((await scoreOf(plainFolder())).scorecard).toMatchObject({ score: null, colour: null });
});

test.each([
  [{ only: ["root-readme", " Agents-MD"] }, 2, 0],
  [{ only: ["readiness", "apis"] }, 8, 1],
  [{ skip: ["scorecard", "ci-pipeline"] }, 7, 0],
  [{ only: ["tests"] }, 0, 1],
])("%j scores %i checks and %i criteria", async (options, checks, criteria) => {
  const { readiness, scorecard } = await scoreOf(plainFolder(APP), options);
  expect([readiness.checks.length, scorecard.criteria.length]).toEqual([checks, criteria]);
  expect(readiness.score === null).toBe(checks === 0);
});

test.each([
  [{ only: ["agent-md"] }, { remedy: expect.stringContaining("Did you mean agents-md?") }],
  [{ only: ["apis"], skip: ["tests"] }, { message: expect.stringContaining("together") }],
  [{ skip: ["readiness", "scorecard"] }, { message: expect.stringContaining("nothing") }],
])("%j is refused", async (options, error) => {
  await expect(scoreOf(plainFolder(), options)).rejects.toMatchObject({
    name: "InputError",
    ...error,
  });
});

test("text and Markdown show evidence, steps and what was withheld, and keep a repository's words inert", async () => {
  const token = ["ghp", "a1".repeat(18)].join("_");
  const repo = plainFolder({
    ...APP,
    "src/<b>\x1b[2J@x.js": "1;\n2;",
    "skills/a/SKILL.md": skill(token),
  });
  const report = await scoreOf(repo);
  for (const format of ["text", "markdown"] as const) {
    const page = await renderScore(report, format, { colour: false });
    expect(page).toMatch(
      /Agent readiness: \d+ out of 100[^]*skills\/a\/SKILL.md:2[^]*Next:[^]*Scorecard: \d+ out of 100, red/,
    );
    expect(page).toMatch(/Duplication, not measured.*jscpd is not installed/);
    expect(page).not.toContain("\x1b");
    expect(page).not.toContain(token);
    expect(page).toContain("Install jscpd: `npm install --global jscpd`.");
    if (format === "markdown") expect(page.replace(/`[^`]*`/g, "")).not.toMatch(/<b>|@x/);
  }
});
