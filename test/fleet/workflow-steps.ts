import { cpSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { packageFile } from "../../src/state/package-files.js";
import { BIN } from "../support/cli.js";
import { pathWith, plainFolder, type TestRepo } from "../support/repo.js";

const workflow = parse(readFileSync(packageFile("templates/fleet.yml"), "utf8"));

export function runStep(job: string, name: string, cwd: string, env: NodeJS.ProcessEnv) {
  const { run } = workflow.jobs[job].steps.find((step) => step.name === name);
  return execa("bash", ["-eo", "pipefail", "-c", run], { cwd, env });
}

/** One run of templates/fleet.yml in two shards, with its history on `origin`. It returns what Pages is given. */
export async function runFleetWorkflow(home: TestRepo, origin: TestRepo, env = {}) {
  const runner = (temp: string) => ({
    PATH: pathWith({ "harness-gc": `exec "${process.execPath}" "${BIN}" "$@"` }),
    GITHUB_ACTIONS: "true",
    ...env,
    RUNNER_TEMP: temp,
    HISTORY_BRANCH: workflow.env.HISTORY_BRANCH,
    GITHUB_SERVER_URL: `file://${dirname(origin.root)}`,
    GITHUB_REPOSITORY: basename(origin.root),
  });
  const pathOf = (job: string, action: string, temp: string) =>
    workflow.jobs[job].steps
      .find(({ uses }) => uses?.startsWith(`actions/${action}@`))
      .with.path.replace("${{ runner.temp }}", temp);

  const board = plainFolder().root;
  await runStep("board", "Fetch the history", home.root, runner(board));
  for (const SHARD of ["1/2", "2/2"]) {
    const shard = plainFolder().root;
    await runStep("scan", "Scan this shard", home.root, { ...runner(shard), SHARD });
    const uploaded = pathOf("scan", "upload-artifact", shard);
    cpSync(uploaded, pathOf("board", "download-artifact", board), { recursive: true });
  }
  await runStep("board", "Keep the history", home.root, runner(board));
  await runStep("board", "Write the board", home.root, runner(board));
  const site = plainFolder();
  cpSync(pathOf("board", "upload-pages-artifact", board), site.root, { recursive: true });
  return site;
}
