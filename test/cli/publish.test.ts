import { expect, test } from "vitest";
import { cli, runJson } from "../support/cli.js";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";

const HARNESS = harnessText({ "Shell syntax": { Tool: "builtin:shell-syntax", Labels: "shell" } });
const BROKEN = "#!/usr/bin/env bash\nif then\n";
const project = () => gitRepo({ "HARNESS.md": HARNESS, "a.sh": BROKEN, "b.sh": BROKEN });

test("run --issues files, gives the numbers, closes, and lets a fresh machine know what is due", async () => {
  const { env, findings } = await startGitHub();
  const repo = project();
  const first = await cli(repo, ["run", "--due", "--issues", "--format", "markdown"], { env });
  expect(first.exitCode).toBe(0);
  expect(first.stdout).toMatch(/Action.*#1.*#2/s);
  expect(findings()[0].labels).toEqual(["harness-gc", "shell"]);

  const elsewhere = { ...env, HARNESS_GC_HOME: plainFolder().root };
  expect((await runJson(repo, ["--due"], { env: elsewhere })).results[0].reason).toBe("not-due");

  repo.commit({ "a.sh": "#!/usr/bin/env bash\ntrue\n" });
  await cli(repo, ["run", "--issues"], { env });
  expect(findings().map(({ state }) => state)).toEqual(["closed", "open"]);
});

test("publish needs no checkout, and refuses a report that is invalid or another repository's", async () => {
  const { env, findings, writes } = await startGitHub();
  const report = await runJson(project(), [], { env });
  const job = plainFolder({
    "report.json": JSON.stringify(report),
    "other.json": JSON.stringify({ ...report, repository: "org/other" }),
    "nameless.json": JSON.stringify({ ...report, repository: null }),
    "invalid.json": JSON.stringify({ ...report, results: 1 }),
  });
  for (const file of ["other.json", "nameless.json", "invalid.json"]) {
    expect(await cli(job, ["publish", file], { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(file),
    });
  }
  expect((await cli(job, ["publish", "report.json", "--dry-run"], { env })).exitCode).toBe(0);
  expect(writes()).toEqual([]);

  const args = ["publish", "report.json", "--max-issues", "1", "--fail-on", "findings"];
  expect((await cli(job, args, { env })).exitCode).toBe(1);
  expect(findings()).toHaveLength(1);

  const refused = await cli(job, args, { env: { ...env, GITHUB_TOKEN: "" } });
  expect(refused).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining("a.sh"),
    stderr: expect.stringContaining("no GitHub token"),
  });
});

test("the next run finishes the job of one that was killed", async () => {
  const github = await startGitHub();
  const repo = project();
  const killed = cli(repo, ["run", "--issues"], { env: github.env });
  github.fault = ({ method }) => void (method === "POST" && killed.kill("SIGKILL"));
  expect((await killed).signal).toBe("SIGKILL");
  github.fault = undefined;
  expect((await runJson(repo, ["--issues"], { env: github.env })).summary.issuesCreated).toBe(1);
  expect(github.state.issues).toHaveLength(3);
});
