import { expect, test } from "vitest";
import { check } from "../../../src/checks/ci-green.js";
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
) {
  const repo = gitRepo().commit();
  const hashes = repo.git("rev-list", "HEAD").split("\n");
  const api = await loopback((request, _, response) => {
    const url = new URL(request.url, "http://localhost");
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
