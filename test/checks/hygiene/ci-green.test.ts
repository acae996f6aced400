import { expect, test } from "vitest";
import { check } from "../../../src/checks/ci-green/check.js";
import { runCheck } from "../../support/check.js";
import { loopback, sendJson } from "../../support/loopback.js";
import { gitRepo } from "../../support/repo.js";

const run = (name: string, conclusion: string | null, day = 1) => ({
  name,
  conclusion,
  started_at: `2026-01-0${day}T10:00:00Z`,
  completed_at: `2026-01-0${day}T10:05:00Z`,
});

/** `commits` holds the answer for HEAD and for its parent: checks, or an HTTP status. */
async function judge(
  commits: (number | { check_runs?: object[]; statuses?: object[] })[],
  rule = {},
  { files = {}, workflow_runs = undefined, variables = {} } = {},
) {
  const repo = gitRepo({ "a.md": "", ...files }).commit();
  const hashes = repo.git("rev-list", "HEAD").split("\n");
  const api = await loopback((request, _, response) => {
    const url = new URL(request.url, "http://localhost");
    if (url.pathname.endsWith("/actions/runs")) {
      return sendJson(response, workflow_runs ? 200 : 403, { total_count: 0, workflow_runs });
    }
    const answer =
      commits[hashes.findIndex((hash) => url.pathname.includes(`/org/app/commits/${hash}/`))] ?? {};
    if (typeof answer === "number") return sendJson(response, answer, { message: "No." });
    const key = url.pathname.endsWith("/status") ? "statuses" : "check_runs";
    const [all, page] = [answer[key] ?? [], Number(url.searchParams.get("page"))];
    sendJson(response, 200, {
      total_count: all.length,
      [key]: all.slice((page - 1) * 100, page * 100),
    });
  });
  const env = {
    GITHUB_API_URL: api,
    GITHUB_TOKEN: "dummy",
    GITHUB_REPOSITORY: "org/app",
    GITHUB_JOB: "gc",
    ...variables,
  };
  return runCheck(check, repo, { offline: false, env, rule });
}

test("a pass, whatever this job and skipped ones say", async () => {
  const check_runs = [run("test", "success"), run("gc", "failure"), run("deploy", "skipped")];
  expect(await judge([{ check_runs }])).toMatchObject({
    status: "ran",
    observations: [],
    gaps: [],
  });
});

test("failed runs on any page and failed statuses are findings, unless excluded", async () => {
  const check_runs = [
    ...Array.from({ length: 100 }, (_, n) => run(`ok ${n}`, "success")),
    run("lint", "timed_out"),
    run("flaky", "failure"),
  ];
  const outcome = await judge(
    [{ check_runs, statuses: [{ context: "ci/other", state: "error" }] }],
    { exclude: ["flaky"] },
  );
  expect(outcome.observations.map(({ subject }) => subject)).toEqual(["lint", "ci/other"]);
});

test("only a later pass of the same check clears a failure", async () => {
  const check_runs = [
    run("a", "failure", 1),
    run("a", "success", 2),
    run("b", "failure", 1),
    run("b", "success", 1),
  ];
  expect((await judge([{ check_runs }])).observations).toMatchObject([{ subject: "b" }]);
});

test.each([[422], [{ check_runs: [run("test", null)] }]])(
  "a HEAD with no verdict (%j) is a gap, and its parent is judged",
  async (head) => {
    expect(await judge([head, { check_runs: [run("test", "failure")] }])).toMatchObject({
      observations: [{ subject: "test" }],
      gaps: [{ message: "CI has not finished on 1 newer commit." }],
    });
  },
);

test("a cancelled check is a gap", async () => {
  expect(
    (await judge([{ check_runs: [run("a", "success"), run("b", "cancelled")] }])).gaps,
  ).toHaveLength(1);
});

test("no CI, no permission and no network are never clean", async () => {
  expect(await judge([])).toMatchObject({ status: "unknown", reason: "nothing-to-check" });
  expect(await judge([403])).toMatchObject({
    reason: "unreachable",
    remedy: expect.stringContaining("checks: read"),
  });
  expect(await runCheck(check, gitRepo())).toMatchObject({ reason: "offline" });
  expect(await runCheck(check, gitRepo(), { offline: false })).toMatchObject({
    reason: "not-applicable",
  });
});

const inSuite = (id: number, ...runs: object[]) =>
  runs.map((it) => ({ ...it, check_suite: { id } }));
const CI = ".github/workflows/ci.yml";
const DOCS = ".github/workflows/docs.yml";
const GC = ".github/workflows/gc.yml";
const jobs = (...names: string[]) => `jobs:\n${names.map((name) => `  ${name}: {}\n`).join("")}`;
const runsOf = (...paths: string[]) => paths.map((path, at) => ({ path, check_suite_id: at + 1 }));

test.each([
  ["GitHub names two workflows", { workflow_runs: runsOf(CI, DOCS) }, 1],
  ["GitHub names one workflow", { workflow_runs: runsOf(CI, CI) }, 0],
  ["two files have the job", { files: { [CI]: jobs("build"), [DOCS]: jobs("build") } }, 1],
  ["one file has the job", { files: { [CI]: jobs("build"), [DOCS]: jobs("site") } }, 0],
  ["nothing tells", {}, 1],
])("a failure and a later pass of one name, where %s", async (_, setting, findings) => {
  const check_runs = [
    ...inSuite(1, run("build", "failure")),
    ...inSuite(2, run("build", "success", 2)),
  ];
  expect((await judge([{ check_runs }], {}, setting)).observations).toHaveLength(findings);
});

test.each([[runsOf(CI, GC, GC)], [undefined]])(
  "all our own jobs are left out, and another workflow's job of the same name is not: %#",
  async (workflow_runs) => {
    const files = {
      [CI]: jobs("check", "test"),
      [GC]: `# harness-gc template 1\n${jobs("check", "publish", "pull-request")}`,
    };
    const check_runs = [
      ...inSuite(1, run("check", "failure"), run("test", "success")),
      ...inSuite(2, run("check", "success", 2), run("publish", "failure", 2)),
      ...inSuite(3, { ...run("check", null, 3), html_url: "/actions/runs/77/job/1" }),
      ...inSuite(4, run("harness-gc publish", "failure")),
    ];
    const variables = { GITHUB_JOB: "check", GITHUB_RUN_ID: "77" };
    expect(await judge([{ check_runs }], {}, { files, workflow_runs, variables })).toMatchObject({
      observations: [{ subject: "check" }],
      gaps: [],
    });
  },
);

test("a commit on which only our own jobs passed is not green", async () => {
  const own = { check_runs: inSuite(1, run("check", "success"), run("publish", "success")) };
  const red = { check_runs: inSuite(2, run("test", "failure")) };
  expect((await judge([own, red])).observations).toMatchObject([{ subject: "test" }]);
});
