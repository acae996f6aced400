import { expect, test } from "vitest";
import { readLastRuns } from "../../src/issues/read.js";
import { actionLines } from "../../src/report/wording.js";
import { readCodeOwners as giteaOwners } from "../../src/tracker/gitea/code-owners.js";
import { readCodeOwners as githubOwners } from "../../src/tracker/github/code-owners.js";
import { closeIssue, reopenIssue } from "../support/github/index.js";
import { finding, mondayOf, report, result, subjectsIn, tracker, withRule } from "./support.js";

const [a, b, c] = ["a", "b", "c"].map((subject) => finding(subject));
const snooze = (issue, author = "maintainer", body = "/snooze 20d") =>
  issue.comments.push({ author, body, at: mondayOf(0) });

test("an Owner is assigned once, and one who cannot be costs no issue", async () => {
  const { github, send } = await tracker();
  const owned = (week: number, owners: string[], line = 3) =>
    send(withRule(report(week, [result([{ ...a, line }])]), { owners }));
  const { notes } = await owned(0, ["maintainer", "stranger", "org/docs"]);
  const [issue] = github.findings();
  expect(issue).toMatchObject({ assignees: ["maintainer"], labels: ["harness-gc", "docs"] });
  expect([notes.join(), issue.body]).toEqual([
    expect.stringContaining("would not assign stranger"),
    expect.stringContaining("`@org/docs`"),
  ]);
  issue.assignees = [];
  github.state.people.heir = { association: "COLLABORATOR", permission: "write" };
  await owned(1, ["maintainer", "heir"], 4);
  expect(issue.assignees).toEqual(["heir"]);
});

test("an issue names the code owners in code spans, and gives the command that fixes it", async () => {
  const { github, run } = await tracker({
    files: { CODEOWNERS: "* @all\r\n*.md @org/docs @ann # Docs\r\n" },
  });
  await run([a]);
  expect(github.findings()[0].body).toContain("**Code owners:** `@org/docs`, `@ann`\n");
  expect(github.findings()[0].body).toContain(`\nharness-gc fix ${a.fingerprint}\n`);
});

test.each([
  [githubOwners, "docs/* @a", "docs/x.md", "@a"],
  [githubOwners, "docs/* @a", "docs/deep/x.md", ""],
  [githubOwners, "/docs/ @a", "docs/deep/x.md", "@a"],
  [githubOwners, "* @a\n/docs/free", "docs/free/x.md", ""],
  [githubOwners, "my\\ docs/ @a", "my docs/x.md", "@a"],
  [giteaOwners, ".*\\\\.md @a\n!src/.* @b\n*( @c", "docs/x.md", "@a @b"],
  [giteaOwners, ".*\\\\.md @a\n!src/.* @b", "src/xmd", ""],
])("CODEOWNERS %#", (read, text, path, owners) => {
  expect(read(text)(path).join(" ")).toBe(owners);
});

test.each(["per-finding", "per-rule"])(
  "a collaborator's snooze holds until its day: %s",
  async (issues) => {
    const { github, send, states } = await tracker({ viewer: "maintainer" });
    const run = (week: number) => send(withRule(report(week, [result([a])]), { issues }));
    await run(0);
    snooze(github.findings()[0]);
    await run(1);
    expect(github.findings()[0].comments.at(-1).body).toContain("Snoozed until 2026-01-25.");
    await run(2);
    expect([states(), github.dashboard().body]).toEqual([
      ["closed"],
      expect.stringContaining("1 snoozed"),
    ]);
    await run(3);
    await run(4);
    expect(states()).toEqual(["open"]);
  },
);

test.each([
  ["an outsider's comment", "open", (issue) => snooze(issue, "outsider")],
  [
    "a quotation",
    "open",
    (issue) => snooze(issue, "maintainer", "> /snooze 20d\n```\n/snooze 20d\n```"),
  ],
  [
    "weeks, after other words",
    "closed",
    (issue) => snooze(issue, "maintainer", "Later.\r\n/snooze 3 weeks"),
  ],
  ["a later 0d", "open", (issue) => (snooze(issue), snooze(issue, "maintainer", "/snooze 0d"))],
  ["a snooze and a close", "closed", (issue) => (snooze(issue), closeIssue(issue, "maintainer"))],
])("after %s the issue is %s", async (_, state, act) => {
  const { github, run, states } = await tracker();
  await run([a]);
  act(github.findings()[0]);
  await run([a]);
  expect(states()).toEqual([state]);
});

test("reopening ends a snooze, and a new critical finding ends a group's", async () => {
  const { github, send, states } = await tracker();
  let day = 6;
  const run = (findings, issues) =>
    send(
      withRule(report(0, [result(findings)], { startedAt: `2026-01-${++day + 3}T00:00:00Z` }), {
        issues,
      }),
    );
  await run([a], "per-finding");
  snooze(github.findings()[0]);
  await run([a, b], "per-rule");
  expect(github.findings().map(subjectsIn)).toEqual(["a", "b"]);
  reopenIssue(github.findings()[0]);
  snooze(github.findings()[1]);
  await run([a, b, c], "per-rule");
  expect(states()).toEqual(["open", "closed"]);
  await run([b, { ...c, severity: "critical" }], "per-rule");
  expect(states()).toEqual(["open", "open"]);
});

test("a ticked finding makes its rule due, outlasts other rules' runs, and is filed past the limits", async () => {
  const { github, run, send, context } = await tracker();
  await run([a, b, c], {}, { maxOpen: 1 });
  const dashboard = github.dashboard();
  dashboard.body = dashboard.body.replace(/- \[ \](?=.*c is stale)/, "- [x]");
  const other = report(1, [result([], { rule: "other", name: "Other" })], { rules: [] });
  await send(other);
  expect((await readLastRuns(context())).requested).toEqual(["docs"]);
  await run([a, b, c], {}, { maxOpen: 1, maxIssues: 0 });
  expect([github.findings().map(subjectsIn), subjectsIn(dashboard)]).toEqual([["a", "c"], "b"]);
  expect(dashboard.body).not.toContain("[x]");
});

test.each(["per-finding", "per-rule"])(
  "the report names an issue once, and tells a snooze from a dismissal: %s",
  async (issues) => {
    const { github, send } = await tracker();
    const lines = async (week: number) => {
      const sent = await send(withRule(report(week, [result([a, b])]), { issues }));
      return actionLines(sent, sent.results[0]);
    };
    await lines(0);
    const numbers = issues === "per-rule" ? "issue STATE (#1)" : "issues STATE (#1, #2)";
    expect(await lines(0)).toEqual([`GitHub ${numbers.replace("STATE", "already open")}`]);
    for (const issue of github.findings()) snooze(issue);
    await lines(1);
    expect(await lines(2)).toEqual([`GitHub ${numbers.replace("STATE", "snoozed")}`]);
  },
);
