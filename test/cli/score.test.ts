import { expect, test } from "vitest";
import { READINESS_IDS } from "../../src/domain/score.js";
import { cli, runJson } from "../support/cli.js";
import { gitRepo } from "../support/repo.js";

const FILES = {
  "package.json": "{}",
  "src/a.js": "1;",
  "AGENTS.md": "a".repeat(1000),
  "HARNESS.md": "# Harness\n",
};

test("score exits 0 at any score, and takes ids with commas", async () => {
  const { exitCode, stdout } = await cli(gitRepo(FILES), [
    "score",
    "--format",
    "json",
    "--only",
    "agents-md,root-readme",
    "--only",
    "observability",
  ]);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    readiness: {
      score: 50,
      band: "Needs Improvement",
      checks: [
        { id: "agents-md", score: 1 },
        { id: "root-readme", score: 0 },
      ],
    },
    scorecard: { score: 0, colour: "red", criteria: [{ id: "observability", score: 0 }] },
  });
});

test("an unknown id and a malformed allowance are exit 2", async () => {
  const repo = gitRepo(FILES);
  expect(await cli(repo, ["score", "--skip", "readme"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("root-readme"),
  });
  repo.write({ ".harness-gc/allowances.json": '{"allowances":[{"rule":"scorecard"}]}' });
  expect(await cli(repo, ["score"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("allowances[0].reason"),
  });
});

test("each check, and both scores, run as rules", async () => {
  const rules = ["agent-readiness", ...READINESS_IDS, "scorecard"];
  const { results } = await runJson(
    gitRepo({ ...FILES, "HARNESS.md": "## Garbage Collection\n" }),
    rules,
  );
  expect(results.map(({ rule }) => rule)).toEqual(rules);
  expect(results.filter(({ status }) => status !== "findings")).toMatchObject([
    { rule: "agents-md", status: "clean" },
    { rule: "source-of-truth", status: "clean" },
  ]);
});

test("--format html writes one page", async () => {
  const repo = gitRepo(FILES);
  await cli(repo, ["score", "--only", "readiness", "--format", "html", "--output", "score.html"]);
  expect(repo.read("score.html")).toMatch(/^<!doctype html>[^]*AGENTS\.md is a good length/i);
});
