// The workflow's own install step, with the real npm. It downloads this package's dependencies.
import { execa } from "execa";
import { expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder, type TestRepo } from "../support/repo.js";
import { runWorkflow } from "../triggers/actions.js";
import { initYes } from "../triggers/support.js";

async function tarballIn(repo: TestRepo) {
  const pack = ["pack", "--ignore-scripts", "--json", "--pack-destination", repo.root];
  return repo.path(JSON.parse((await execa("npm", pack)).stdout)[0].filename);
}

async function gitUrl() {
  const bare = tempFolder();
  await execa("git", ["clone", "-q", "--bare", ".", bare]);
  return `git+file://${bare}`;
}

test.each([
  ["tarball", tarballIn],
  ["git URL", gitUrl],
])("the workflow of a repository with no package.json installs from a %s", async (_, sourceFor) => {
  const github = await startGitHub();
  const rules = harnessText({ Scripts: { Tool: "builtin:shell-syntax" } });
  const repo = gitRepo({ "HARNESS.md": rules, "a.sh": "fi\n" });
  await initYes(repo, { source: await sourceFor(repo) });

  const env = { ...github.env, PATH: process.env.PATH! };
  const { jobs } = await runWorkflow(repo.commit(), { env });

  const green = { passed: true, status: "" };
  expect(jobs, jobs.check.log).toMatchObject({ check: green, publish: green });
  expect(github.findings()).toHaveLength(1);
});
