import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../../package.json" with { type: "json" };
import { run } from "../../../src/engine/run.js";
import plugin from "../../../templates/plugin/.claude-plugin/plugin.json" with { type: "json" };
import { init } from "../../../src/triggers/init/init.js";
import { cli } from "../../support/cli.js";
import { harnessText } from "../../support/harness.js";
import { gitRepo, plainFolder, tempFolder } from "../../support/repo.js";
import { COMMAND, GC_YML, initYes, open, SETTINGS, SOURCE } from "../support.js";

const ALWAYS = [
  "documentation-freshness",
  "secret-scanner-operational",
  "snapshot-staleness",
  "observability-archive",
  "reflection-driven-regression-detection",
];

async function declared(repo: { root: string }) {
  return (await open(repo)).rules.map(({ rule }) => rule.id).sort();
}

describe("the rules", () => {
  test.each([
    [{}, []],
    [{ "go.mod": "module example.invalid/app\n" }, ["dependency-currency"]],
    [{ "a.sh": "set -eu\n" }, ["shell-syntax", "shell-strict-mode", "stale-todos"]],
    [{ ".cursor/rules/all.mdc": "See HARNESS.md.\n" }, ["convention-file-sync"]],
    [
      { "commands/a.md": "Do it.\n", ".github/prompts/a.prompt.md": "Do it.\n" },
      ["command-prompt-sync"],
    ],
  ])("for %j, add %j; and nothing that init wrote is a finding", async (files, more) => {
    const repo = gitRepo({ "README.md": "# App\n", ...files });

    await initYes(repo);

    expect(await declared(repo)).toEqual([...ALWAYS, ...more].sort());
    expect((await run(await open(repo.commit()))).summary).toMatchObject({
      findings: 0,
      unknown: 0,
    });
  });

  test("are all eight under --all, even in a folder that is no repository", async () => {
    const folder = plainFolder();

    await initYes(folder, { all: true });

    expect(await declared(folder)).toHaveLength(8);
    expect((await run(await open(folder))).summary.findings).toBe(0);
  });

  test("are printed for a HARNESS.md that is there, and work once pasted", async () => {
    const repo = gitRepo({ ".claude/HARNESS.md": "# Ours\n" });

    const { toPaste } = await initYes(repo);

    expect(repo.read(".claude/HARNESS.md")).toBe("# Ours\n");
    expect(repo.has("HARNESS.md")).toBe(false);
    repo.commit({ ".claude/HARNESS.md": `# Ours\n\n${toPaste}` });
    expect((await run(await open(repo))).summary).toMatchObject({ checks: 5, findings: 0 });
    expect((await initYes(repo)).toPaste).toBeUndefined();
  });
});

test("changes nothing the second time, even without the first time's flags", async () => {
  const repo = gitRepo();
  await initYes(repo, { agent: true, pullRequests: true });
  repo.commit();

  expect(await initYes(repo, { source: undefined })).toEqual({ written: [], notes: [] });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("writes only what is agreed to, and nothing on a dry run or with nobody to ask", async () => {
  const repo = gitRepo();

  expect((await cli(repo, ["init", "--dry-run"])).stdout).toContain(`Would write ${GC_YML}`);
  expect(await cli(repo, ["init"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect(repo.git("status", "--porcelain")).toBe("");
  const result = await init(await open(repo), {}, async (question) =>
    question.includes("Stop hook"),
  );
  expect(result.written).toEqual([SETTINGS]);
});

test.each([GC_YML, COMMAND, ".claude/skills/harness-gc/SKILL.md"])(
  "keeps a %s of the user's, and says how to switch",
  async (path) => {
    const repo = gitRepo({ [path]: "Mine\n" });

    const { notes } = await initYes(repo);

    expect(repo.read(path)).toBe("Mine\n");
    expect(notes).toContainEqual(expect.stringMatching(`^${path} .*To switch`));
  },
);

describe("the workflow", () => {
  test("gives each job only what it needs, and no input to a shell", async () => {
    const repo = gitRepo();
    await initYes(repo, { pullRequests: true });
    const { on, permissions, jobs } = parse(repo.read(GC_YML));

    expect(on.schedule).toEqual([{ cron: "0 9 * * 1" }]);
    expect(permissions).toEqual({});
    expect(new Set(Object.values(jobs.check.permissions))).toEqual(new Set(["read"]));
    expect(jobs.publish.permissions).toEqual({ contents: "read", issues: "write" });
    expect(jobs["pull-request"].permissions).toEqual({
      contents: "write",
      "pull-requests": "write",
    });
    const steps = Object.values<{ steps: { run?: string }[] }>(jobs).flatMap((job) => job.steps);
    expect(steps.filter((step) => step.run?.includes("${{"))).toEqual([]);
    expect(repo.read(GC_YML)).not.toMatch(/ANTHROPIC|--agent|#@/);
  });

  test("is renewed around the user's setup block and source", async () => {
    const repo = gitRepo();
    await initYes(repo);
    const theirs = repo
      .read(GC_YML)
      .replace("      # setup: to here", "      - run: make tools --agent\n$&")
      .replace(`"${SOURCE}"`, "${{ secrets.HARNESS_GC_SOURCE }}");
    const daily = harnessText({ A: { Frequency: "daily", Tool: "`true`" } });
    repo.write({ [GC_YML]: theirs, "HARNESS.md": daily });

    await initYes(repo, { source: undefined });
    expect(repo.read(GC_YML)).not.toContain("ANTHROPIC");
    const { notes } = await initYes(repo, { source: undefined, agent: true });

    const { on, env } = parse(repo.read(GC_YML));
    expect(on.schedule).toHaveLength(2);
    expect(env.HARNESS_GC_SOURCE).toBe("${{ secrets.HARNESS_GC_SOURCE }}");
    expect(repo.read(GC_YML)).toContain("make tools");
    expect(notes.join()).toContain("6,000,000 tokens a run");
  });

  test("is kept once it is edited elsewhere, or renamed", async () => {
    const repo = gitRepo();
    await initYes(repo);
    const edited = repo.read(GC_YML).replace("ubuntu-latest", "self-hosted");

    const first = await initYes(repo.write({ [GC_YML]: edited }), { agent: true });
    const second = await initYes(repo.write({ [GC_YML]: null, ".github/workflows/b.yml": edited }));

    expect(first).toMatchObject({ written: [], notes: [expect.stringContaining("has edits")] });
    expect(second).toMatchObject({ written: [], notes: [expect.stringContaining("b.yml")] });
  });

  test.each([
    ["package-lock.json", "npm ci --allow-git=root"],
    ["pnpm-lock.yaml", "pnpm install --frozen-lockfile"],
  ])("takes the program from a dev dependency locked by %s", async (lock, command) => {
    const dependency = JSON.stringify({ devDependencies: { "harness-gc": SOURCE } });
    const repo = gitRepo({ "package.json": dependency, [lock]: "{}" });

    await initYes(repo, { source: undefined });

    const { jobs, env } = parse(repo.read(GC_YML));
    for (const job of Object.values(jobs))
      expect(JSON.stringify(job).split(command)).toHaveLength(2);
    expect(env).toBeUndefined();
  });

  test("says what `Fix: agent` needs, until the workflow has it", async () => {
    const docs = { Tool: "builtin:documentation-freshness", "Auto-fix": "true", Fix: "agent" };
    const repo = gitRepo({ "HARNESS.md": harnessText({ Docs: docs }) });
    const isAdvised = async (options = {}) =>
      (await initYes(repo, options)).notes.join().includes("init --agent --pull-requests");

    expect([await isAdvised(), await isAdvised()]).toEqual([true, true]);
    expect(await isAdvised({ agent: true })).toBe(true);
    expect(await isAdvised({ pullRequests: true })).toBe(false);
  });

  test.each([
    ["git@gitlab.example.invalid:org/app.git", "https://gitlab.example.invalid"],
    ["http://localhost:3000/org/app.git", "http://localhost:3000"],
    ["https://me:pw@code.example.invalid:3000/org/app", "https://code.example.invalid:3000"],
  ])("is left out for %s, which is not GitHub", async (url, site) => {
    const repo = gitRepo();
    repo.git("remote", "add", "origin", url);

    const notes = (await initYes(repo)).notes.join();
    expect(notes).toContain("harness-gc daemon");
    expect(notes).toContain(`GITHUB_API_URL=${site}/api/v1`);
    expect(repo.has(GC_YML)).toBe(false);
    expect((await initYes(repo, { workflow: true })).written).toEqual([GC_YML]);
  });
});

test("the hook that it writes finds the program, and is silent for a teammate without it", async () => {
  const repo = gitRepo({
    "HARNESS.md": harnessText({ A: { Tool: "builtin:shell-syntax" } }),
    "a.sh": "fi\n",
  });
  await cli(repo, ["init", "--yes"]);
  const { command } = JSON.parse(repo.read(SETTINGS)).hooks.Stop[0].hooks[0];
  // As on a machine where nobody has installed it globally.
  const PATH = process.env.PATH!.split(":").filter((folder) => !existsSync(`${folder}/harness-gc`));
  const fire = (env: object) =>
    execa("sh", ["-c", command], {
      cwd: tempFolder(),
      input: '{"session_id": "1"}',
      env: {
        CLAUDE_PROJECT_DIR: repo.root,
        PATH: [...PATH, dirname(process.execPath)].join(":"),
        ...env,
      },
    });

  expect(await fire({ HARNESS_GC_HOME: tempFolder() })).toMatchObject({ stdout: "", stderr: "" });
  expect((await fire({})).stdout).toContain("a.sh");
});

test("the plugin has the package's version", () => {
  expect(plugin.version).toBe(manifest.version);
});

test("a --source that is not there is called missing", async () => {
  await expect(initYes(gitRepo({ "a.md": "" }), { source: "./vendor/gone.tgz" })).rejects.toThrow(
    "--source ./vendor/gone.tgz does not exist.",
  );
});

test("the folder that archiving leaves empty is no stale reference, unless both have moved", async () => {
  const repo = gitRepo({ "README.md": "# Shop\n" });
  await initYes(repo);
  repo.commit({});
  const stale = async () =>
    (await run(await open(repo), { rules: ["documentation-freshness"] })).results[0].findings;

  repo.git("mv", "observability/snapshots", "observability/archive");
  repo.commit({});
  expect(await stale()).toEqual([]);

  repo.git("mv", "observability", "health");
  repo.commit({});
  expect(await stale()).toHaveLength(2);
});

test("the rules that tend to find much get one issue each", async () => {
  const repo = gitRepo({ "README.md": "# App\n", "a.sh": "set -eu\n" });
  await initYes(repo);
  const grouped = (await open(repo)).rules.filter(({ rule }) => rule.issues === "per-rule");
  expect(grouped.map(({ rule }) => rule.id)).toEqual([
    "documentation-freshness",
    "shell-strict-mode",
    "stale-todos",
  ]);
});
