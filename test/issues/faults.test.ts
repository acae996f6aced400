import { expect, test } from "vitest";
import { publish } from "../../src/engine/publish.js";
import { readLastRuns } from "../../src/issues/read.js";
import { finding, report, result, tracker } from "./support.js";

const a = finding("a");
const isCreate = ({ method, path }) => method === "POST" && path.endsWith("/issues");

test.each([
  ["no token", {}, { GITHUB_TOKEN: "" }, /no GitHub token.*Set GITHUB_TOKEN/],
  ["a wrong token", {}, { GITHUB_TOKEN: "wrong" }, /401.*expired/],
  ["no permission", { canWrite: false }, {}, /403.*issues: write/],
  ["issues disabled", { hasIssues: false }, {}, /Issues are disabled in org\/app/],
  ["another repository", {}, { GITHUB_REPOSITORY: "org/other" }, /404.*repository's name/],
])("%s is a failure that says what to do", async (_, settings, env, message) => {
  const { github, run } = await tracker(settings);
  Object.assign(github.env, env);
  const done = await run([a, finding("b")]);
  expect(done.failures).toEqual([expect.stringMatching(message)]);
  expect(done.summary).toMatchObject({ findings: 2, issuesCreated: 0 });
  expect(github.state.issues).toEqual([]);
});

test.each([{ status: 500 }, { status: 404 }, { status: 200 }, {}])(
  "when the listing fails with %o, nothing is created",
  async (fault) => {
    const { github, run } = await tracker();
    github.fault = ({ method, path }) =>
      method === "GET" && path.endsWith("/issues") ? fault : undefined;
    expect((await run([a])).failures).toHaveLength(1);
    expect(github.writes()).toEqual([]);
  },
);

test("a create that answers 502 but went through is not repeated", async () => {
  const { github, run } = await tracker();
  github.fault = (request) => (isCreate(request) ? { status: 502, goesThrough: true } : undefined);
  const done = await run([a]);
  expect(done.failures).toEqual([]);
  expect(done.results[0].findings[0].issue).toBe(1);
  expect(github.state.issues).toHaveLength(2);
});

test("a label that GitHub rejects does not cost the issue", async () => {
  const { github, send } = await tracker();
  const sent = report(0, [result([a])]);
  sent.rules[0].labels = ["a,b"];
  expect((await send(sent)).failures).toEqual([]);
  expect(github.findings()[0].labels).toEqual(["harness-gc"]);
});

test("one refused issue lets the others through, and leaves the rule due", async () => {
  const { github, run, context } = await tracker();
  github.fault = ({ body }) => (body?.title?.includes("a is stale") ? { status: 422 } : undefined);
  const done = await run([a, finding("b")]);
  expect([done.failures.length, done.summary.issuesCreated]).toEqual([1, 1]);
  expect(github.dashboard()).toBeDefined();
  expect((await readLastRuns(context())).lastRuns.size).toBe(0);
});

test("a report whose publishing failed can be published again", async () => {
  const { github, run, send } = await tracker({ canWrite: false });
  const failed = await run([a]);
  github.state.canWrite = true;
  expect(await send(failed)).toMatchObject({ failures: [], summary: { issuesCreated: 1 } });
});

test("two runs at once settle on one issue for each finding, and one dashboard", async () => {
  const { github, context } = await tracker();
  // Each create waits for the other run's, so that both always go through.
  let release;
  github.fault = async (request) => {
    if (!isCreate(request)) return;
    if (release) return void (release(), (release = undefined));
    await new Promise((resolve) => {
      release = resolve;
      setTimeout(resolve, 1000).unref();
    });
  };
  const sent = report(0, [result([a, finding("b")])]);
  const both = await Promise.all([publish(sent, context()), publish(sent, context())]);
  const open = github.state.issues.filter(({ state }) => state === "open");
  expect(github.state.issues.length).toBeGreaterThan(3);
  expect(open.map(({ title }) => title.slice(13, 22))).toEqual([
    "Docs: a i",
    "Docs: b i",
    "Dashboard",
  ]);
  for (const { failures, results, publication } of both) {
    expect(failures).toEqual([]);
    const numbers = [...results[0].findings.map(({ issue }) => issue), publication.dashboard];
    expect(numbers).toEqual(open.map(({ number }) => number));
  }
  github.fault = undefined;
  await publish(report(1, [result([])]), context());
  await publish(report(2, [result([a])]), context());
  expect(github.findings().filter(({ state }) => state === "open")).toEqual([open[0]]);
});

test("a refusal with no words is told by its status alone", async () => {
  const { github, run } = await tracker();
  github.fault = (request) => (isCreate(request) ? { status: 403, message: "" } : undefined);
  expect((await run([a])).failures).toEqual([expect.stringContaining("/issues (403).")]);
});
