import { type AddressInfo, createServer } from "node:net";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, pathWith, tempFolder } from "../support/repo.js";
import { NPM } from "../triggers/actions.js";
import { GC_YML, initYes } from "../triggers/support.js";

/** A local action that runs one command. */
function standIn(run: string) {
  const steps = [{ shell: "bash", run }];
  const inputs = { path: { default: "" } };
  return gitRepo({ "action.yml": JSON.stringify({ inputs, runs: { using: "composite", steps } }) })
    .root;
}

/** A proxy that passes nothing on, and keeps what was asked of it. */
async function closedProxy() {
  const asked: string[] = [];
  const server = createServer((socket) =>
    socket.once("data", (data) => {
      asked.push(String(data));
      socket.destroy();
    }),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { asked, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test.each([
  { enterprise: false, runner: "ubuntu-latest", up: "v7", down: "v8" },
  { enterprise: true, runner: "self-hosted", up: "v3", down: "v3" },
])(
  "act runs the workflow on $runner: it files, proposes, and respects a close",
  async ({ enterprise, runner, up, down }) => {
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
    await initYes(repo, { pullRequests: true, enterprise });
    // The setup block is the user's, and downloads gitleaks.
    repo.commit({ [GC_YML]: repo.read(GC_YML).replace(/^ *# setup: install[^]*?to here\n/m, "") });
    const { pulls } = github.state;
    const proxy = await closedProxy();
    const artifact = tempFolder();
    const actions = {
      "checkout@v7": `git clone -q '${repo.root}' .`,
      "setup-node@v7": "node --version",
      [`upload-artifact@${up}`]: `cp -r '\${{ inputs.path }}/.' '${artifact}'`,
      [`download-artifact@${down}`]: `cp -r '${artifact}/.' '\${{ inputs.path }}'`,
    };
    const { GITHUB_TOKEN, ...server } = github.env;
    const env = {
      ...server,
      GITHUB_SERVER_URL: "http://127.0.0.1",
      RUNNER_ENVIRONMENT: "self-hosted",
      HARNESS_GC_OFFLINE: "1",
    };

    const act = (event: string) =>
      execa(
        "act",
        [
          ...[event, "--platform", `${runner}=-self-hosted`, "--container-daemon-socket", "-"],
          ...[
            "--action-offline-mode",
            "--no-cache-server",
            "--no-skip-checkout",
            "--defaultbranch",
            "main",
          ],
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
            PATH: pathWith({ npm: NPM }),
            HTTPS_PROXY: proxy.url,
            HTTP_PROXY: proxy.url,
            NO_PROXY: "127.0.0.1",
            GH_NO_UPDATE_NOTIFIER: "1",
            DO_NOT_TRACK: "1",
            HOME: tempFolder(),
            XDG_CACHE_HOME: tempFolder(),
            ACT_DISABLE_VERSION_CHECK: "1",
            DOCKER_HOST: `unix://${tempFolder()}/none`,
          },
          all: true,
        },
      );

    await act("schedule");
    expect(pulls.map(({ head }) => head)).toEqual(["harness-gc/fix/todo", "harness-gc/snapshot"]);
    const issue = github.findings().find(({ title }) => title.includes("TODO: tidy"));
    expect(pulls[0].body).toContain(`Closes #${issue.number}\n`);

    pulls[0].state = "closed";
    expect((await act("workflow_dispatch")).all).toContain("A person closed a pull request");
    expect(pulls).toHaveLength(2);

    pulls[0].merged_at = "2026-01-01T00:00:00Z";
    await act("workflow_dispatch");
    expect(pulls).toHaveLength(3);
    expect(proxy.asked).toEqual([]);
  },
);
