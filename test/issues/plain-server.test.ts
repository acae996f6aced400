import { describe, expect, test } from "vitest";
import { publish } from "../../src/engine/publish.js";
import { readLastRuns } from "../../src/issues/read.js";
import { openRepo } from "../../src/repo/repo.js";
import { startPlainGitHub } from "../support/github/plain.js";
import { gitRepo, plainFolder, type TestRepo } from "../support/repo.js";
import { actionsOf, commitOf, finding, judged, report, result } from "./support.js";

const a = finding("a");

async function plainTracker(filer?: object, folder = plainFolder()) {
  const server = await startPlainGitHub(filer);
  const context = async () => ({ repo: await openRepo(folder.root), env: server.env });
  let week = 0;
  const run = async (ran, fields = {}) => {
    const sent = report(week++, [Array.isArray(ran) ? result(ran) : ran], fields);
    const done = await publish(sent, await context());
    expect(done.failures).toEqual([]);
    return done;
  };
  return { ...server, context, run };
}

test.each([
  ["nobody", {}],
  ["a user", { user: { login: "filer" } }],
  ["the owner", { user: { login: "filer" }, author_association: "OWNER" }],
  ["the workflow", { user: { login: "github-actions[bot]" }, author_association: "NONE" }],
  ["an app whose labels are dropped", { user: { login: "our-app[bot]" }, labels: [] }],
])("the whole life cycle, where issues are filed by %s", async (_, filer) => {
  const { run, issues, context } = await plainTracker(filer);
  const actionsAfter = async (findings) => actionsOf(await run(findings)).join();
  expect(await actionsAfter([a])).toBe("created");
  expect(await actionsAfter([a])).toBe("");
  expect(await actionsAfter([])).toBe("closed");
  expect(await actionsAfter([a])).toBe("reopened");
  expect(await actionsAfter([{ ...a, allowed: true }])).toBe("closed");
  expect(await actionsAfter([a])).toBe("reopened");
  Object.assign(issues[0], { state: "closed", state_reason: "not_planned", labels: ["Stale"] });
  expect(await actionsAfter([a])).toBe("reopened");
  Object.assign(issues[0], {
    state: "closed",
    state_reason: "not_planned",
    labels: ["harness-gc"],
  });
  expect(await actionsAfter([a])).toBe("dismissed");
  expect(issues.map(({ said }) => said.length)).toEqual([5, 0]);
  expect((await readLastRuns(await context())).lastRuns.size).toBe(1);
});

async function withForgery(forger: object) {
  const elsewhere = await plainTracker();
  await elsewhere.run([a]);
  const { title, body, labels } = elsewhere.issues[0];
  const server = await plainTracker({ user: { login: "filer" } });
  // With nothing but a label to go by, the first to file is taken for the token's user.
  await server.run([]);
  server.add({ title, body, labels, state: "closed", state_reason: "not_planned", ...forger });
  return server;
}

test.each([
  { user: { login: "outsider" }, labels: [] },
  { user: { login: "outsider" }, labels: [], author_association: "NONE" },
  { user: null, author_association: "NONE" },
])("a marker by %o silences nothing", async (forger) => {
  const { run } = await withForgery(forger);
  expect(actionsOf(await run([a]))).toEqual(["created"]);
});

test.each([{ user: { login: "other" } }, { user: { login: "other" }, author_association: "NONE" }])(
  "a labelled issue by %o, of whom the server says nothing, stops the filing",
  async (author) => {
    const { context, issues } = await withForgery(author);
    const { failures } = await publish(report(1, [result([a, finding("b")])]), await context());
    expect(failures).toEqual([expect.stringMatching(/Issue 2 .* its author, other, is a collab/)]);
    expect(issues).toHaveLength(2);
  },
);

test("a list that is always oldest first is read once, and new issues are still seen", async () => {
  const { run, add, requests, env, context } = await plainTracker({ user: { login: "filer" } });
  for (let n = 0; n < 5000; n++) add({});
  const both = await Promise.all([run([a]), run([a])]);
  expect(new Set(both.map(({ results }) => results[0].findings[0].issue)).size).toBe(1);
  requests.length = 0;
  const shared = { ...(await context()), env };
  await readLastRuns(shared);
  expect(actionsOf(await publish(report(2, [result([a])]), shared))).toEqual([]);
  expect(requests.length).toBeLessThanOrEqual(60);
});

test("permalinks lead to GITHUB_SERVER_URL", async () => {
  const { run, env, issues } = await plainTracker();
  Object.assign(env, { GITHUB_SERVER_URL: "https://ghe.example" });
  await run([a]);
  expect(issues[0].body).toContain(
    `(https://ghe.example/org/app/blob/${commitOf(0)}/README.md#L3)`,
  );
});

describe("the checkout tells what the server does not", () => {
  const fetched = (repo: TestRepo, url: string, ref: string, commit: string) => {
    repo.git("remote", "add", "up", url);
    repo.git("update-ref", `refs/remotes/up/${ref}`, commit);
    repo.git("symbolic-ref", "refs/remotes/up/HEAD", `refs/remotes/up/${ref}`);
  };
  const OURS = "git@ghe.example:Org/App.git";
  // The finding is filed at HEAD~1, and then a run lacks it.
  const CASES: [string, string, (repo: TestRepo) => unknown, string | null, string][] = [
    ["no remote", "closed", () => {}, "main", "HEAD"],
    ["a pushed commit", "closed", (repo) => fetched(repo, OURS, "main", "HEAD"), "main", "HEAD"],
    ["one not pushed", "open", (repo) => fetched(repo, OURS, "main", "HEAD~"), "main", "HEAD"],
    ["a fork", "closed", (repo) => fetched(repo, "h:me/app", "main", "HEAD~"), "main", "HEAD"],
    ["a commit older than the finding", "open", () => {}, "main", "HEAD~2"],
    ["another branch", "open", () => {}, "feature", "HEAD"],
    ["master beside main", "open", () => {}, "master", "HEAD"],
    ["the remote's default", "closed", (repo) => fetched(repo, OURS, "dev", "HEAD"), "dev", "HEAD"],
    ["main beside that", "open", (repo) => fetched(repo, OURS, "dev", "HEAD"), "main", "HEAD"],
    ["no known default", "open", (repo) => repo.git("branch", "-m", "dev"), "dev", "HEAD"],
    ["a detached head on the branch", "closed", () => {}, null, "HEAD"],
    ["one off it", "open", (repo) => repo.git("reset", "-q", "HEAD~"), null, "ORIG_HEAD"],
  ];

  test.each(CASES)("after %s the issue is %s", async (_, state, arrange, branch, revision) => {
    const repo = gitRepo({ a: "1" }).commit({ a: "2" }).commit({ a: "3" });
    const { run, issues } = await plainTracker({}, repo);
    await run([a], { commit: repo.git("rev-parse", "HEAD~") });
    arrange(repo);
    await run([], { branch, commit: repo.git("rev-parse", revision) });
    expect(issues[0].state).toBe(state);
  });

  test.each([
    ["is still there", { other: "1" }, "open"],
    ["is gone", { "README.md": "Run just." }, "closed"],
    ["went with its file", { "README.md": null }, "closed"],
  ])("at a commit that is not checked out, a quote %s", async (_, change, state) => {
    const repo = gitRepo({ "README.md": "Run make all." }).commit(change);
    const commit = repo.git("rev-parse", "HEAD");
    repo.commit({ "README.md": "Later" });
    const { run, issues } = await plainTracker({}, repo);
    await run(judged([finding("claim", { source: "agent", quote: "make all" })]));
    await run(judged([]), { commit });
    expect(issues[0].state).toBe(state);
  });
});
