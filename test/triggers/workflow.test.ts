import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import type { Report } from "../../src/domain/report.js";
import { startGitHub } from "../support/github/index.js";
import { type Fields, harnessText } from "../support/harness.js";
import { gitRepo, plainFolder, type TestRepo } from "../support/repo.js";
import { runnerEnv, runnerPath, runStep, runWorkflow, type Step } from "./actions.js";
import { GC_YML, initYes } from "./support.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TODO = { Tool: "`grep -Hn TODO notes.txt`", "Findings when": "output" };
const GREEN = { passed: true, status: "" };

/** A repository after `init`, with stand-ins for GitHub, for npm's download and for gh. */
async function project(rules: Record<string, Fields>, files = {}, options = {}) {
  const github = await startGitHub();
  const repo = gitRepo({ "HARNESS.md": harnessText(rules), "notes.txt": "TODO: tidy\n", ...files });
  await initYes(repo, options);
  const { pulls } = github.state;
  const close = () => pulls.forEach((pull) => (pull.state = "closed"));
  return { github, repo: repo.commit(), env: { ...github.env, PATH: runnerPath() }, pulls, close };
}

function statuses(artifact: TestRepo) {
  const { results } = JSON.parse(artifact.read("report.json")) as Report;
  return results.map(({ rule, status, reason }) => `${rule} ${reason ?? status}`);
}

test("the weekly run files findings and stays green; a rerun has nothing due; a dispatch ignores that", async () => {
  const { github, repo, env } = await project({
    "Old TODOs": TODO,
    Never: { Tool: "`no-such-tool --check`" },
  });

  const first = await runWorkflow(repo, { env });
  expect(first.jobs).toMatchObject({ check: GREEN, publish: GREEN });
  expect(first.jobs.check.log).toMatch(/^::\w+ file=notes\.txt,line=1/m);
  expect(first.jobs.check.summary).toContain("Old TODOs");
  expect(github.findings().filter(({ title }) => title.includes("TODO: tidy"))).toHaveLength(1);

  repo.commit({ "HARNESS.md": harnessText({ "Old TODOs": TODO, Added: { Tool: "`true`" } }) });
  const second = await runWorkflow(repo, { env });
  expect(statuses(second.artifact)).toEqual(["old-todos not-due", "added clean"]);

  const dispatch = await runWorkflow(repo, { env, event: "workflow_dispatch", rule: "Old TODOs" });
  expect(statuses(dispatch.artifact)).toEqual(["old-todos findings"]);
});

test("a broken rule turns the run red after the others are filed", async () => {
  const { github, repo, env } = await project({ Slow: { Tool: "`sleep 9`", Timeout: "1s" }, TODO });

  const { jobs } = await runWorkflow(repo, { env });

  expect(jobs).toMatchObject({ check: GREEN, publish: { passed: false } });
  expect(github.findings().some(({ title }) => title.includes("TODO: tidy"))).toBe(true);
});

test("the rule input is a name, never shell or a flag", async () => {
  const { repo, env } = await project({ TODO });
  const rule = '--fix"; touch ran; $(touch ran) "';

  const { jobs } = await runWorkflow(repo, { env, event: "workflow_dispatch", rule });

  expect(jobs.check).toMatchObject({ passed: false, status: "" });
  expect(jobs.check.log).toContain(`There is no rule "${rule}"`);
});

const old = (day: string) => ({ [`observability/snapshots/2020-01-${day}-snapshot.md`]: day });
const archive = { Tool: "builtin:observability-archive", "Auto-fix": "true" };
const BRANCH = "harness-gc/fix/archive";

test("each rule keeps one pull request, which closes its issues, and never over a person's commit", async () => {
  const todo = { ...TODO, Fix: "`echo Tidy > notes.txt`", "Auto-fix": "true" };
  const { repo, env, pulls } = await project({ archive, todo }, old("01"), { pullRequests: true });

  expect((await runWorkflow(repo, { env })).jobs["pull-request"]).toMatchObject(GREEN);
  await runWorkflow(repo.commit(old("02")), { env, event: "workflow_dispatch" });
  expect(pulls.map(({ head }) => head)).toEqual([BRANCH, "harness-gc/fix/todo"]);
  expect(pulls[0].title).toBe("Fix 2 findings of archive");
  expect(pulls[1].body).toMatch(/## Proof[^]*Closes #\d/);
  expect(repo.git("diff", "--name-only", "main", "harness-gc/fix/todo")).toBe("notes.txt");

  repo.git("switch", "-q", BRANCH);
  const theirs = repo.commit({ "review.txt": "Mine" }).git("rev-parse", "HEAD");
  repo.git("switch", "-q", "main");
  const { jobs } = await runWorkflow(repo.commit(old("03")), { env, event: "workflow_dispatch" });
  expect(jobs["pull-request"].log).toContain("holds a person's commit");
  expect(repo.git("rev-parse", BRANCH)).toBe(theirs);
});

test("a closed pull request is not opened again, until its findings are gone", async () => {
  const { repo, env, pulls, close } = await project({ archive }, old("01"), { pullRequests: true });
  await runWorkflow(repo, { env });
  close();
  repo.git("branch", "-D", BRANCH);

  await runWorkflow(repo.commit(old("02")), { env, event: "workflow_dispatch" });
  expect(pulls).toHaveLength(1);

  repo.git("rm", "-q", ...Object.keys(old("01")));
  await runWorkflow(repo.commit(), { env, event: "workflow_dispatch" });
  expect(pulls.map(({ state }) => state)).toEqual(["closed", "open"]);
});

test("where Actions may open no pull request, the branch is pushed and the job says so", async () => {
  const { github, repo, env } = await project({ archive }, old("01"), { pullRequests: true });
  github.state.allowsPulls = false;

  const { jobs } = await runWorkflow(repo, { env });

  expect(jobs["pull-request"]).toMatchObject(GREEN);
  expect(jobs["pull-request"].log).toContain(`::warning::${BRANCH} is pushed`);
});

test.each([false, true])(
  "a fix that shows a secret's place is proposed only in private: %s",
  async (isPrivate) => {
    const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
    const fixing = (word: string) => ({
      Tool: `\`! grep -rq ${word} deploy\``,
      Fix: `\`sed -i /${word}/d deploy/*\``,
      "Auto-fix": "true",
    });
    const files = { "deploy/place-a": "hunter2\nx\n", "deploy/place-b": `teh\n${token}\n` };
    const rules = { Leaks: fixing("hunter2"), Spelling: fixing("teh") };
    const { github, repo, env, pulls } = await project(rules, files, { pullRequests: true });
    github.state.isPrivate = isPrivate;
    const event = plainFolder({ event: JSON.stringify({ repository: { private: isPrivate } }) });

    const { jobs, artifact } = await runWorkflow(repo, {
      env: { ...env, GITHUB_EVENT_PATH: event.path("event") },
    });

    expect(Object.values(jobs).flatMap(({ passed, log }) => (passed ? [] : log))).toEqual([]);
    expect(pulls).toHaveLength(isPrivate ? 2 : 0);
    const saved = await execa("grep", ["-rh", "", artifact.root]);
    expect(JSON.stringify([jobs, saved.stdout, github.state]).includes("place-")).toBe(isPrivate);
  },
);

test("a snapshot is proposed before the last one is stale, and not before", async () => {
  const day = new Date(Date.now() - 23 * 86_400_000).toISOString().slice(0, 10);
  const files = { [`observability/snapshots/${day}-snapshot.md`]: "Old" };
  const { repo, env, pulls, close } = await project(
    { Fresh: { Tool: "builtin:snapshot-staleness" } },
    files,
  );

  expect((await runWorkflow(repo, { env })).jobs["pull-request"]).toMatchObject(GREEN);
  expect(pulls.map(({ head }) => head)).toEqual(["harness-gc/snapshot"]);
  expect(repo.git("show", "harness-gc/snapshot")).toContain("| Allowed | Baselined |");

  repo.git("merge", "-q", "harness-gc/snapshot");
  close();
  expect((await runWorkflow(repo, { env })).artifact.read("snapshot.patch")).toBe("");
});

test.each([
  ["https://github.com/a/b", "upload-artifact@v7"],
  ["git@github.com-work:a/b", "upload-artifact@v7"],
  ["work:a/b", "upload-artifact@v7"],
  ["https://azure-team.ghe.com/a/b", "upload-artifact@v7"],
  ["https://code.example.invalid/a/b", "upload-artifact@v3"],
  ["https://code/a/b", "upload-artifact@v3"],
])("the workflow for %s uses %s", async (url, action) => {
  const repo = gitRepo({ "HARNESS.md": harnessText({ TODO }) });
  repo.git("remote", "add", "origin", url);
  await initYes(repo);

  expect(repo.read(GC_YML)).toContain(action);
});

test("the server that was chosen stays, whatever the remote is called", async () => {
  const repo = gitRepo({ "HARNESS.md": harnessText({ TODO }) });
  repo.git("remote", "add", "origin", "git@work.example.invalid:a/b");
  await initYes(repo, { enterprise: false });

  expect(repo.read(GC_YML)).toContain("runs-on: ubuntu-latest");
  expect((await initYes(repo)).written).toEqual([]);
  expect((await initYes(repo, { enterprise: true })).written).toEqual([GC_YML]);
});

test("the composite action runs the rules, and fails only as asked", async () => {
  const { github, repo, env } = await project({ TODO });
  const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const use = async (given: Record<string, string>) => {
    const runner = runnerEnv({ ...env, GITHUB_ACTION_PATH: ROOT });
    const inputs = Object.entries<{ default: string }>(action.inputs).map(([name, input]) => [
      `inputs.${name}`,
      { "github-token": env.GITHUB_TOKEN, ...given }[name] ?? input.default,
    ]);
    const codes = [];
    for (const step of action.runs.steps as Step[]) {
      codes.push((await runStep(step, repo.root, runner, Object.fromEntries(inputs))).exitCode);
    }
    const report = /^report=(.*)/m.exec(readFileSync(runner.GITHUB_OUTPUT, "utf8"))![1];
    return { codes, findings: JSON.parse(readFileSync(report, "utf8")).summary.findings };
  };

  expect(await use({ "fail-on": "findings" })).toEqual({ codes: [0, 1], findings: 1 });
  const onlyNew = { since: "HEAD", "fail-on": "findings" };
  expect(await use(onlyNew)).toEqual({ codes: [0, 0], findings: 0 });
  expect(github.findings()).toEqual([]);
  expect(await use({ issues: "true", rule: "TODO" })).toEqual({ codes: [0, 0], findings: 1 });
  expect(github.findings()).toHaveLength(1);
});

test("this repository's own workflow is what init would write", async () => {
  const own = (path: string) => readFileSync(join(ROOT, path), "utf8");
  const repo = gitRepo({ [GC_YML]: own(GC_YML), "HARNESS.md": own("HARNESS.md") });

  const { written, notes } = await initYes(repo, { source: undefined });

  expect([...written, ...notes].join()).not.toContain(GC_YML);
});
