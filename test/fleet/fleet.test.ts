import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { noteProgress } from "../../src/fixes/journal.js";
import { pointFiles } from "../../src/fleet/read-store.js";
import { summaryText } from "../../src/fleet/summary.js";
import { beginAttempt } from "../../src/fleet/unfinished.js";
import { stateFolder } from "../../src/state/home.js";
import { BIN, cli } from "../support/cli.js";
import { code, repoWithRule } from "../support/engine.js";
import { isAlive } from "../support/processes.js";
import { pathWith, plainFolder, tempFolder } from "../support/repo.js";
import { contentsOf, fleetOf, NOW, service } from "./support.js";

const leftovers = () => readdirSync(tmpdir()).filter((name) => name.startsWith("harness-gc-"));
const statuses = ({ systems }) => systems.map(({ status }) => status);

/** A git that does `action` when it is asked to clone something called "trouble". */
function troubledGit(action: string) {
  const body = `case "$*" in *clone*trouble*) ${action} ;; esac\nPATH=\${PATH#*:} exec git "$@"`;
  return { ...process.env, PATH: pathWith({ git: body }) };
}

test("scans folders and clones, goes on past failures, and leaves nothing behind", async () => {
  const web = service();
  const fleet = fleetOf({
    gone: { path: "nowhere" },
    web: { path: web.root },
    lost: { repo: `file://${tempFolder()}` },
    empty: { path: tempFolder() },
    "Billing/API": { repo: `file://${web.root}` },
  });
  const before = contentsOf(web.root, { times: true });

  const { exitCode, stdout, stderr } = await cli(
    fleet.home,
    ["fleet", "fleet.json", "--out", "out"],
    {
      env: { GITHUB_REPOSITORY: "platform/fleet" },
    },
  );

  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/\[\d\/5\] web: score \d+ \(\w+\), 1 finding/);
  expect(stdout).toContain("gone: unknown. nowhere is not a folder.");
  expect(stdout).toContain("Summary: 5 systems, 2 scanned, 3 unknown, 2 findings");
  expect(fleet.latest("Billing/API").report).toMatchObject({
    repository: null,
    commit: web.git("rev-parse", "HEAD"),
  });
  expect(contentsOf(web.root, { times: true })).toEqual(before);
  expect(leftovers()).toEqual([]);
  expect((await cli(fleet.home, ["board", "out"])).stdout).toBe(
    "Wrote the board of 5 systems: out/index.html",
  );
});

test.each([
  [["fleet", "fleet.json", "--out", "code/web/board"], /inside the system "web"/],
  [["fleet", "fleet.json", "--out", "link/board"], /inside the system "web"/],
  [["fleet", "fleet.json", "--out", "out", "--output", "link/fleet.txt"], /Give --output a file/],
  [["fleet", "fleet.json", "--out", "fleet.json"], /is not a folder/],
  [["fleet", "fleet.json", "--out", "fleet.json/out"], /fleet.json is not a folder/],
  [["fleet", "fleet.json", "--out", "out", "--shard", "0/4"], /first shard is 1/],
  [["fleet", "absent.json", "--out", "out"], /absent.json cannot be read/],
  [["board", "code"], /holds no fleet's results/],
])("%j is exit 2, and writes nothing", async (args, problem) => {
  const { home } = fleetOf({ web: { path: "code/web" } });
  symlinkSync(home.write({ "code/web/a.txt": "a" }).path("code/web"), home.path("link"));
  const before = contentsOf(home.root);
  const { exitCode, stderr } = await cli(home, args);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(problem)]);
  expect(contentsOf(home.root)).toEqual(before);
});

test("commands need --trust-commands, whatever was approved, and then run in a copy", async () => {
  const repo = repoWithRule({ Tool: code("touch made.txt; git tag made; cat draft.txt; exit 1") });
  repo.write({ "draft.txt": "not yet committed" });
  expect((await cli(repo, ["approve", "--yes"])).exitCode).toBe(0);
  const fleet = fleetOf({ app: { path: repo.root } });
  const before = contentsOf(repo.root, { times: true });

  await fleet.scan();
  expect(fleet.latest("app").report.results).toMatchObject([{ reason: "needs-approval" }]);
  await fleet.scan({ trustCommands: true });
  expect(JSON.stringify(fleet.latest("app").report.results[0].findings)).toContain(
    "not yet committed",
  );
  expect(contentsOf(repo.root, { times: true })).toEqual(before);
});

test("an interrupted fix in a scanned folder is left for its owner", async () => {
  const repo = service();
  const state = (text: string) => ({ content: Buffer.from(text), mode: 0o644 });
  const changes = [{ path: "README.md", before: state("# Service\n"), after: state("Half\n") }];
  const parent = repo.write({ "README.md": "Half\n" }).git("rev-parse", "HEAD");
  noteProgress(stateFolder(repo.root, process.env), {
    id: "a",
    run: "b",
    title: "Fix",
    parent,
    changes,
  });

  expect(statuses(await fleetOf({ app: { path: repo.root } }).scan())).toEqual(["scanned"]);
  expect(repo.read("README.md")).toBe("Half\n");
});

test.each([
  ["hangs", "sleep 600 & echo $! >$PIDFILE; wait", 8000, /stopped after 8 s/],
  ["crashes", "sleep 600 & echo $! >$PIDFILE; kill -9 $PPID; wait", undefined, /crashed: SIGKILL/],
])("a system that %s costs only itself", async (_, action, timeoutMs, detail) => {
  const pidFile = plainFolder().path("pid");
  const fleet = fleetOf({ a: { repo: "file:///trouble" }, b: { path: "nowhere" } });
  const done = fleet.scan({ env: { ...troubledGit(action), PIDFILE: pidFile }, timeoutMs });

  expect((await done).systems).toMatchObject([
    { status: "unknown", detail: expect.stringMatching(detail) },
    { detail: "nowhere is not a folder." },
  ]);
  expect(isAlive(pidFile)).toBe(false);
  expect(leftovers()).toEqual([]);
});

test.each(["SIGINT", "SIGKILL"] as const)(
  "a run stopped by %s cleans up, and resumes",
  async (signal) => {
    const home = plainFolder();
    cpSync(service().root, home.path("trouble"), { recursive: true });
    const fleet = fleetOf({
      a: { path: service().root },
      b: { repo: `file://${home.path("trouble")}` },
    });
    const pidFile = home.path("pid");
    const args = [
      "fleet",
      fleet.file,
      "--out",
      fleet.out,
      "--jobs",
      "1",
      "--now",
      NOW.toISOString(),
    ];
    const env = troubledGit(`sleep 600 & echo $! >${pidFile}; wait`);
    const running = execa(process.execPath, [BIN, ...args], { env, reject: false });
    await vi.waitUntil(() => existsSync(pidFile), 60_000);
    await expect(fleet.scan()).rejects.toThrow(/Another fleet run/);
    running.kill(signal);
    await running;
    await vi.waitUntil(() => leftovers().length === 0 && !isAlive(pidFile), 30_000);

    const later = new Date(NOW.getTime() + 3_600_000);
    const resumed = await fleet.scan({ now: later });
    expect(resumed.systems.map((system) => [system.status, system.resumed])).toEqual([
      ["scanned", true],
      ["scanned", undefined],
    ]);
    expect(pointFiles(fleet.out, "a")).toHaveLength(1);
    expect(readdirSync(fleet.out).sort()).toEqual(["results", "roster.json"]);
  },
);

test.each([
  ["less than a day later", 23, false, true],
  ["a day later", 24, false, false],
  ["with other settings", 1, true, false],
])("a stopped run, started again %s", async (_, hours, trustCommands, isResumed) => {
  const [out, shard] = [tempFolder(), { index: 1, count: 1 }];
  const settings = { offline: true, trustCommands: false, isPublic: false };
  (await beginAttempt(out, shard, NOW, settings)).end(false);
  const later = new Date(NOW.getTime() + hours * 3_600_000);
  expect(await beginAttempt(out, shard, later, { ...settings, trustCommands })).toMatchObject({
    isResumed,
    startedAt: (isResumed ? NOW : later).toISOString(),
  });
});

test("four shards, copied together, equal one run", async () => {
  const repo = `file://${service().root}`;
  const fleet = fleetOf(Object.fromEntries([..."abcdef"].map((name) => [name, { repo }])));
  const merged = tempFolder();
  for (const index of [1, 2, 3, 4]) {
    const out = tempFolder();
    await fleet.scan({ out, shard: { index, count: 4 } });
    cpSync(out, merged, { recursive: true });
  }
  expect(statuses(await fleet.scan({ jobs: 2 }))).toEqual(Array(6).fill("scanned"));
  expect(contentsOf(merged)).toEqual(contentsOf(fleet.out));
});

test("a scan that is dated back adds to the history, and leaves the newest result", async () => {
  const fleet = fleetOf({ web: { path: service().root } });
  await fleet.scan();
  await fleet.scan({ now: new Date("2026-01-01") });
  expect(pointFiles(fleet.out, "web")).toHaveLength(2);
  expect(fleet.latest("web").report.startedAt).toBe(NOW.toISOString());
});

test("the summary does not pass rules that could not run for clean", async () => {
  const fleet = fleetOf({ web: { path: repoWithRule({ Tool: code("./check.sh") }).root } });
  expect(summaryText(await fleet.scan())).toContain(
    "0 findings, 1 rule could not run, no rule ran in 1 system",
  );
});

test("a path that is a bare repository, or leads through a file, is told as that", async () => {
  const bare = service().path(".git");
  const { systems } = await fleetOf({ a: { path: bare }, b: { path: "fleet.json/b" } }).scan();
  expect(systems.map(({ detail }) => detail)).toEqual([
    `${bare} is a bare repository.`,
    "fleet.json/b is not a folder.",
  ]);
});
