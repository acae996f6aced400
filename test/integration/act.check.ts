import { execa } from "execa";
import { expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";
import { runnerTools } from "../triggers/actions.js";
import { GC_YML, initYes } from "../triggers/support.js";

/** A local action that runs one command. */
function standIn(run: string) {
  const steps = [{ shell: "bash", run }];
  const inputs = { path: { default: "" } };
  return gitRepo({ "action.yml": JSON.stringify({ inputs, runs: { using: "composite", steps } }) })
    .root;
}

test("act runs the workflow: an issue is filed, and a fix and a snapshot are proposed", async () => {
  const github = await startGitHub();
  const repo = gitRepo({
    "notes.txt": "TODO: tidy\n",
    "observability/snapshots/2020-01-01-snapshot.md": "Old\n",
    "HARNESS.md": harnessText({
      Fresh: { Tool: "builtin:snapshot-staleness" },
      Todo: {
        Tool: "`grep -Hn TODO notes.txt`",
        "Findings when": "output",
        Fix: "`echo Tidy > notes.txt`",
        "Auto-fix": "true",
      },
    }),
  });
  await initYes(repo, { pullRequests: true });
  // The setup block is the user's, and downloads gitleaks.
  repo.commit({ [GC_YML]: repo.read(GC_YML).replace(/^ *# setup: install[^]*?to here\n/m, "") });
  const { PATH, pulls } = runnerTools();
  const artifact = tempFolder();
  const actions = {
    "checkout@v7": `git clone -q '${repo.root}' .`,
    "setup-node@v7": "node --version",
    "upload-artifact@v7": `cp -r '\${{ inputs.path }}/.' '${artifact}'`,
    "download-artifact@v8": `cp -r '${artifact}/.' '\${{ inputs.path }}'`,
  };
  const { GITHUB_TOKEN, ...server } = github.env;
  const env = {
    ...server,
    GITHUB_SERVER_URL: "http://127.0.0.1",
    RUNNER_ENVIRONMENT: "self-hosted",
    HARNESS_GC_OFFLINE: "1",
  };

  const { all, exitCode } = await execa(
    "act",
    [
      ...["schedule", "--platform", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-"],
      ...["--action-offline-mode", "--no-cache-server", "--no-skip-checkout"],
      ...["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
      ...["--secret", `GITHUB_TOKEN=${GITHUB_TOKEN}`],
      ...Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
      ...Object.entries(actions).flatMap(([name, run]) => [
        "--local-repository",
        `actions/${name}=${standIn(run)}`,
      ]),
    ],
    {
      cwd: repo.root,
      env: {
        PATH,
        HOME: tempFolder(),
        XDG_CACHE_HOME: tempFolder(),
        ACT_DISABLE_VERSION_CHECK: "1",
        DOCKER_HOST: `unix://${tempFolder()}/none`,
      },
      all: true,
      reject: false,
    },
  );

  expect(exitCode, all).toBe(0);
  expect(pulls().map(({ head }) => head)).toEqual(["harness-gc/fix/todo", "harness-gc/snapshot"]);
  expect(pulls()[0].body).toMatch(/Closes #\d/);
  expect(github.findings().some(({ title }) => title.includes("TODO: tidy"))).toBe(true);
});
