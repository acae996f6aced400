import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, cli } from "../support/cli.js";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder, type TestRepo } from "../support/repo.js";
import { isAlive } from "./support.js";

const STALE = { Tool: "builtin:snapshot-staleness" };
const EVERY_SECOND = ["--cron", "* * * * * *"];
const PATIENCE = { timeout: 60_000 };

function start(repo: TestRepo, args: string[], env = {}) {
  const child = execa(process.execPath, [BIN, "daemon", ...args], {
    cwd: repo.root,
    env,
    reject: false,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stdout.on("data", (chunk) => (log += chunk));
  return {
    logs: (text: string) => vi.waitFor(() => expect(log).toContain(text), PATIENCE),
    stop: () => (child.kill("SIGTERM"), child),
  };
}

test("catches up when it starts, files issues, and stops cleanly on SIGTERM", async () => {
  const github = await startGitHub();
  const repo = gitRepo({ "HARNESS.md": harnessText({ A: STALE }) });
  const output = join(tempFolder(), "last.json");
  const yearly = ["--cron", "0 0 1 1 *", "--timezone", "Asia/Tokyo"];
  const daemon = start(repo, [...yearly, "--issues", "--format", "json", "-o", output], github.env);

  await daemon.logs("1 rule due, 1 finding, 0 unknown, 0 auto-fixed, 1 issue created");
  const { exitCode, stdout } = await daemon.stop();

  expect(exitCode).toBe(0);
  expect(stdout.split("\n")).toEqual([
    expect.stringMatching(/Next tick: \d{4}-12-31T15:00/),
    expect.stringContaining("Not clean: a (1)."),
    expect.stringMatching(/Stopped\.$/),
  ]);
  expect(github.findings()).toHaveLength(1);
  expect(JSON.parse(readFileSync(output, "utf8")).due).toBe(true);
});

test("a rule that is skipped at every tick does not empty the kept report", async () => {
  const rules = { A: STALE, B: { Enforcement: "agent", Tool: "harness-gc agent" } };
  const repo = gitRepo({ "HARNESS.md": harnessText(rules) });
  const output = join(tempFolder(), "last.json");
  const daemon = start(repo, [...EVERY_SECOND, "--format", "json", "-o", output]);

  await daemon.logs("1 rule due, 0 findings");
  await daemon.stop();

  expect(JSON.parse(readFileSync(output, "utf8")).summary.findings).toBe(1);
});

test("survives a failed run, and reads HARNESS.md again each time", async () => {
  const repo = gitRepo({ "HARNESS.md": "# No section\n" });
  const daemon = start(repo, EVERY_SECOND);

  await daemon.logs("Run failed: HARNESS.md: There is no Garbage Collection section.");
  repo.write({ "HARNESS.md": harnessText({ Added: STALE }) });
  await daemon.logs("added (1)");
  await daemon.logs("nothing was due");

  expect((await daemon.stop()).stdout.match(/added \(1\)/g)).toHaveLength(1);
});

test("overlaps neither itself nor another daemon, and ends its command when stopped", async () => {
  const pids = join(tempFolder(), "pids");
  const repo = gitRepo({
    "HARNESS.md": harnessText({ A: { Tool: `\`echo $$ >> ${pids}; sleep 600\`` } }),
  });
  const first = start(repo, [...EVERY_SECOND, "--trust-commands"]);
  await vi.waitFor(() => expect(existsSync(pids)).toBe(true), PATIENCE);
  const second = start(repo, [...EVERY_SECOND, "--trust-commands"]);

  await second.logs("another daemon is at work on this repository.\n2");
  await second.stop();
  const { exitCode, stdout } = await first.stop();

  expect(exitCode).toBe(0);
  expect(stdout).toContain("Run interrupted.");
  expect(readFileSync(pids, "utf8")).toMatch(/^\d+\n$/);
  expect(await isAlive(Number(readFileSync(pids, "utf8")))).toBe(false);
});

test.each([
  ["--cron", "weekly", "no cron expression"],
  ["--timezone", "Mars/Olympus", "no time zone"],
])("refuses %s %s", async (flag, value, message) => {
  expect(await cli(gitRepo(), ["daemon", flag, value])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
