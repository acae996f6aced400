import { expect, test } from "vitest";
import { publish } from "../../src/engine/publish.js";
import { readLastRuns, readOpenAgentFindings } from "../../src/issues/read.js";
import { addIssue, closeIssue } from "../support/github/index.js";
import { finding, report, result, tracker } from "./support.js";

const a = finding("a");

test("our issue is found on page two, among pull requests, with no label and another title", async () => {
  const { github, run } = await tracker({ dropsLabels: true, viewer: "alice" });
  for (let n = 0; n < 130; n++) addIssue(github.state, { isPullRequest: n % 2 === 0 });
  await run([a]);
  const [issue] = github.findings();
  issue.title = "My own title";
  await run([{ ...a, line: 9 }]);
  expect(github.state.issues).toHaveLength(132);
  expect(issue.title).toBe("My own title");
});

const people = {
  owner: { association: "OWNER", permission: "admin" },
  helper: { association: "COLLABORATOR", permission: "write" },
  member: { association: "MEMBER", permission: "write" },
  reader: { association: "MEMBER", permission: "read" },
  concealed: { association: "NONE", permission: "write" },
  contributor: { association: "CONTRIBUTOR", permission: "read" },
};

test.each([
  ["github-actions[bot]", "alice", true],
  ["alice", "alice", true],
  ["our-app[bot]", "our-app[bot]", true],
  ["owner", "github-actions[bot]", true],
  ["helper", "github-actions[bot]", true],
  ["member", "github-actions[bot]", true],
  ["concealed", "github-actions[bot]", true],
  ["reader", "github-actions[bot]", false],
  ["contributor", "github-actions[bot]", false],
  ["outsider", "alice", false],
  ["other-app[bot]", "github-actions[bot]", false],
  ["other-app[bot]", "alice", false],
])("markers by %s count for %s: %s", async (author, viewer, counts) => {
  const { github, run, context } = await tracker({ viewer: author, people });
  await run([a]);
  closeIssue(github.findings()[0], "helper", "not_planned");
  github.state.viewer = viewer;
  expect((await readLastRuns(context())).lastRuns.size).toBe(counts ? 1 : 0);
  expect((await run([a])).summary.issuesCreated).toBe(counts ? 0 : 1);
});

test("a private member's issue still counts once its label is removed", async () => {
  const { github, run } = await tracker({ viewer: "concealed", people });
  await run([a]);
  github.findings()[0].labels = [];
  github.state.viewer = "github-actions[bot]";
  expect((await run([a])).summary.issuesCreated).toBe(0);
});

test("an app finds its own issues on a server that cannot name it", async () => {
  const { github, run } = await tracker({ viewer: "our-app[bot]", isOld: true });
  await run([a]);
  await run([a]);
  expect(github.state.issues).toHaveLength(2);
});

test("a marker pasted into a pull request or a person's own issue changes nothing", async () => {
  const { github, run, states } = await tracker();
  await run([a]);
  const { body, title } = github.findings()[0];
  const pasted = addIssue(github.state, { author: "maintainer", body });
  addIssue(github.state, { author: "maintainer", body, title, isPullRequest: true });
  await run([]);
  await run([]);
  expect(states()).toEqual(["closed", "open"]);
  expect(pasted).toMatchObject({ state: "open", body });
});

test("what people add above, inside and below is kept, with their labels", async () => {
  const { github, run, send } = await tracker();
  await run([a]);
  for (const issue of github.state.issues) {
    issue.body = `Above\n\n${issue.body.replace("\n##", "\nInside\n##")}\n\nBelow`.replaceAll(
      "\n",
      "\r\n",
    );
    issue.labels = ["triaged"];
  }
  await run([{ ...a, line: 9 }]);
  const relabelled = report(2, [result([{ ...a, line: 10 }])]);
  relabelled.rules[0].labels.push("new");
  await send(relabelled);
  for (const { body } of github.state.issues) {
    expect(body).toMatch(/^Above\s+<!--.*-->\s+Inside\s+Below$/s);
    expect(body.match(/Inside/g)).toHaveLength(1);
  }
  expect(github.findings()[0].body.match(/### Remedy/g)).toHaveLength(1);
  expect(github.findings()[0].labels).toEqual(["triaged", "new"]);
});

test("what a person writes while a run is under way is kept", async () => {
  const { github, run } = await tracker();
  await run([a]);
  github.fault = ({ path }) => {
    if (path.includes("/compare/")) github.findings()[0].body += "\nJust now";
  };
  await run([]);
  expect(github.findings()[0]).toMatchObject({
    state: "closed",
    body: expect.stringContaining("Just now"),
  });
});

test("a damaged marker closes nothing, and is fixed when the finding is seen", async () => {
  const { github, run, states } = await tracker();
  await run([a]);
  const [issue] = github.findings();
  issue.body = issue.body.replace('"rule"', "rule");
  await run([]);
  expect(states()).toEqual(["open"]);
  await run([a]);
  await run([]);
  expect(states()).toEqual(["closed"]);
});

test("a marker in a newer format stops the run before any write", async () => {
  const { github, run } = await tracker();
  await run([a]);
  github.dashboard().body = github.dashboard().body.replace(" v1 ", " v2 ");
  expect((await run([])).failures).toEqual([expect.stringContaining("Upgrade harness-gc.")]);
  expect(github.writes()).toEqual([]);
});

test.each([
  { viewer: "github-actions[bot]" },
  { viewer: "our-app[bot]", isOld: true },
  { viewer: "alice", dropsLabels: true, isOld: true },
])("with 5,000 issues an unchanged run makes at most 60 requests: %o", async (settings) => {
  const { github, run, context } = await tracker(settings);
  const findings = Array.from({ length: 15 }, (_, n) => finding(`f${n}`));
  await run(findings, {}, { maxIssues: 15 });
  for (const issue of github.findings().slice(0, 12))
    closeIssue(issue, "maintainer", "not_planned");
  await run(findings);
  const { body } = github.findings()[0];
  for (let n = 0; n < 5000; n++)
    addIssue(github.state, n % 100 ? {} : { body, author: `forger${n}` });

  github.requests.length = 0;
  const shared = context();
  await readLastRuns(shared);
  await readOpenAgentFindings(shared, "docs");
  const done = await publish(report(2, [result(findings)]), shared);
  expect(done.failures).toEqual([]);
  expect(github.requests.length).toBeLessThanOrEqual(60);
  expect(github.writes()).toHaveLength(1);
});

test.each([
  ["outsider", {}, 100],
  ["github-actions[bot]", {}, 100],
  ["outsider", { viewer: "alice", dropsLabels: true }, 100],
  ["outsider", { viewer: "our-app[bot]", isOld: true }, 700],
])(
  "among 60,000 issues by %s, both jobs of a first run fit the hourly limit: %o",
  async (author, settings, most) => {
    const { github, context, run } = await tracker(settings);
    for (let n = 0; n < 60_000; n++) addIssue(github.state, { author });
    const findings = Array.from({ length: 10 }, (_, n) => finding(`f${n}`));
    await readLastRuns(context());
    const first = await publish(report(0, [result(findings)]), context());
    expect([first.failures, first.summary.issuesCreated]).toEqual([[], 10]);
    expect(github.requests.length).toBeLessThan(most);

    github.findings()[0].labels = [];
    for (let n = 0; n < 200; n++) addIssue(github.state, { author });
    await run(findings);
    expect(github.findings()).toHaveLength(10);
  },
);
