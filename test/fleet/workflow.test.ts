import { cpSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packageFile } from "../../src/state/package-files.js";
import { BIN } from "../support/cli.js";
import { gitRepo, pathWith, plainFolder } from "../support/repo.js";
import { fleetOf, service } from "./support.js";

const workflow = parse(readFileSync(packageFile("templates/fleet.yml"), "utf8"));

function runStep(job: string, name: string, cwd: string, env: NodeJS.ProcessEnv) {
  const { run } = workflow.jobs[job].steps.find((step) => step.name === name);
  return execa("bash", ["-eo", "pipefail", "-c", run], { cwd, env });
}

test("two runs of the workflow keep a history, and publish the pages without the raw results", async () => {
  const { home } = fleetOf({ web: { path: service().root }, api: { path: service().root } });
  const origin = gitRepo();
  const runner = (temp: string) => ({
    PATH: pathWith({ "harness-gc": `exec "${process.execPath}" "${BIN}" "$@"` }),
    RUNNER_TEMP: temp,
    HISTORY_BRANCH: workflow.env.HISTORY_BRANCH,
    GITHUB_SERVER_URL: `file://${dirname(origin.root)}`,
    GITHUB_REPOSITORY: basename(origin.root),
  });

  for (const scans of [1, 2]) {
    const board = plainFolder();
    await runStep("board", "Fetch the history", home.root, runner(board.root));
    for (const SHARD of ["1/2", "2/2"]) {
      const shard = plainFolder();
      await runStep("scan", "Scan this shard", home.root, { ...runner(shard.root), SHARD });
      cpSync(shard.path("fleet"), board.path("fleet"), { recursive: true });
    }
    await runStep("board", "Keep the history", home.root, runner(board.root));
    await runStep("board", "Write the board", home.root, runner(board.root));

    expect(board.read("site/history.csv").match(/,scanned,/g)).toHaveLength(2 * scans);
    expect([board.has("site/systems/web.html"), board.has("site/results")]).toEqual([true, false]);
    expect(origin.git("rev-list", "--count", "fleet-history")).toBe(String(scans));
  }
});

test.each(["", "harness-gc"])("it never installs by name: %j", async (HARNESS_GC_SOURCE) => {
  const env = { HARNESS_GC_SOURCE, PATH: pathWith({ npm: "exit 0" }) };
  await expect(
    runStep("scan", "Install harness-gc", plainFolder().root, env),
  ).rejects.toMatchObject({
    stdout: expect.stringContaining("::error::Set HARNESS_GC_SOURCE"),
  });
});
