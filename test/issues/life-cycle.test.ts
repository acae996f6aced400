import { describe, expect, test } from "vitest";
import { publish } from "../../src/engine/publish.js";
import { openRepo } from "../../src/repo/repo.js";
import { closeIssue, reopenIssue } from "../support/github/index.js";
import { gitRepo } from "../support/repo.js";
import {
  actionsOf,
  commitOf,
  crashed,
  finding,
  judged,
  report,
  result,
  tracker,
} from "./support.js";

const a = finding("a");

test("a finding gets one issue, which closes with a comment and reopens with another", async () => {
  const { github, run, states } = await tracker();
  const first = await run([{ ...a, message: "a is stale." }]);
  const [issue] = github.findings();
  expect(issue).toMatchObject({
    title: "[Harness GC] Docs: a is stale (README.md)",
    labels: ["harness-gc", "docs"],
  });
  expect(issue.body).toContain(`https://github.example/org/app/blob/${commitOf(0)}/README.md#L3`);
  expect(issue.body).toContain("harness-gc run docs");
  expect(first.results[0].findings[0].issue).toBe(issue.number);
  expect(first.summary.issuesCreated).toBe(1);

  await run([]);
  expect(issue).toMatchObject({ state: "closed", state_reason: "completed" });
  await run([a]);
  expect(states()).toEqual(["open"]);
  expect(issue.comments.map(({ body }) => body.split(".")[0])).toEqual([
    "The finding is gone",
    "The finding has returned",
  ]);
});

test("a later run that differs only in commit and age writes to the dashboard alone", async () => {
  const { github, run } = await tracker();
  await run([finding("old", { message: "It is 45 days old" })]);
  await run([finding("old", { message: "It is 52 days old" })]);
  expect(github.writes().map(({ path }) => path)).toEqual([
    `/repos/org/app/issues/${github.dashboard().number}`,
  ]);
});

test("a command's issue follows its output, but not its timings, order or scratch files", async () => {
  const { run } = await tracker();
  const failing = (evidence) => run([finding("exit", { source: "command", evidence })]);
  await failing("FAIL login 12ms\nFAIL cart /tmp/abc/out");
  expect(actionsOf(await failing("FAIL cart /tmp/xyz/out\nFAIL login 340ms"))).toEqual([]);
  expect(actionsOf(await failing("FAIL search 9ms"))).toEqual(["updated"]);
});

test("a finding that moves, or comes twice, keeps one issue; one in another file has its own", async () => {
  const { github, run } = await tracker();
  await run([a, a, finding("a", { path: "docs/b.md" })]);
  await run([finding("a", { line: 23 }), finding("a", { path: "docs/b.md" })]);
  expect(github.findings()).toHaveLength(2);
  expect(github.findings()[0].body).toContain("README.md#L23");
  expect(github.findings()[0].comments).toEqual([]);
});

const gap = (source, path?) => result([], { notChecked: [{ source, path, message: "Not read." }] });

test.each([
  ["a crash", crashed(), {}, "open"],
  ["a skip", result([], { status: "skipped", reason: "not-due" }), {}, "open"],
  ["another rule's run", result([], { rule: "other" }), {}, "open"],
  ["a gap on its path", gap("builtin", "README.md"), {}, "open"],
  ["a gap on every path", gap("builtin"), {}, "open"],
  ["a gap on another path", gap("builtin", "README"), {}, "closed"],
  ["having no model", gap("agent"), {}, "closed"],
  ["a model's verdict alone", judged([], { runner: { kind: "agent" } }), {}, "open"],
  ["a verdict on a prose rule", judged([], { runner: { kind: "none" } }), {}, "open"],
  ["a fix that is not merged", result([{ ...a, fixed: true }]), {}, "open"],
  ["a fix that waits", result([{ ...a, fixable: true }]), {}, "open"],
  ["a dirty tree", result([]), { dirty: true }, "open"],
  ["another branch", result([]), { branch: "feature" }, "open"],
  ["an allowance on another branch", result([{ ...a, allowed: true }]), { branch: "x" }, "open"],
  ["a commit that is not pushed", result([]), { commit: commitOf(9) }, "open"],
  ["a checkout older than the finding", result([]), { commit: commitOf(8) }, "open"],
  ["a commit that the branch has since passed", result([]), { commit: commitOf(7) }, "closed"],
  ["a detached head on the branch", result([]), { branch: null }, "closed"],
  ["a detached head off the branch", result([]), { branch: null, commit: commitOf(9) }, "open"],
])("after %s", async (_, ran, fields, state) => {
  const { run, states } = await tracker({ commits: [8, 0, 7, 1].map(commitOf) });
  await run([a]);
  expect((await run(ran, fields)).failures).toEqual([]);
  expect(states()).toEqual([state]);
});

test.each([
  ["security", "open"],
  ["tests", "closed"],
])("a gap of the kind %s leaves a security issue %s", async (kind, state) => {
  const { run, states } = await tracker();
  await run([{ ...a, kind: "security" }]);
  await run(result([], { notChecked: [{ source: "builtin", kind, message: "Not measured." }] }));
  expect(states()).toEqual([state]);
});

test.each([403, 404, 501])(
  "where comparing gives %i, the branch's name decides",
  async (status) => {
    const { github, run, states } = await tracker();
    github.fault = ({ path }) => (path.includes("/compare/") ? { status } : undefined);
    await run([a]);
    await run([]);
    expect(states()).toEqual(["closed"]);
  },
);

describe("an agent's finding", () => {
  const claim = finding("claim", { source: "agent", quote: "Run  make\nall" });
  const files = { "README.md": "Run make all.", "HARNESS.md": "#" };

  test("closes on the second miss in a row", async () => {
    const { run, states } = await tracker({ files });
    for (const ran of [
      judged([claim]),
      judged([]),
      judged([claim]),
      judged([]),
      result([]),
      crashed(),
    ]) {
      await run(ran);
      expect(states()).toEqual(["open"]);
    }
    await run(judged([]));
    expect(states()).toEqual(["closed"]);
  });

  test("is not missed twice by one report, or by a cached verdict", async () => {
    const { send, states } = await tracker({ files });
    await send(report(0, [judged([claim])]));
    await send(report(1, [judged([])]));
    await send(report(1, [judged([])]));
    await send(report(2, [judged([], { judgement: { via: "api", cached: true } })]));
    expect(states()).toEqual(["open"]);
  });

  test("is not edited when the model rewords it", async () => {
    const { run } = await tracker();
    await run(judged([claim]));
    expect(actionsOf(await run(judged([{ ...claim, message: "In other words" }])))).toEqual([]);
  });

  test.each([
    ["its quote is gone", { ...files, "README.md": "Run just." }, "closed"],
    ["its file is gone", { "HARNESS.md": "#" }, "closed"],
    ["no file can be read", {}, "open"],
  ])("with no checkout, when %s", async (_, now, state) => {
    const { run, states } = await tracker({ files: now });
    await run(judged([claim]));
    await run(judged([]));
    expect(states()).toEqual([state]);
  });

  test("is looked for in a checkout at the report's commit", async () => {
    const { github, run, states } = await tracker({ files });
    await run(judged([claim]));
    const checkout = gitRepo({ "README.md": "Run just." });
    const later = report(1, [judged([])], { commit: checkout.git("rev-parse", "HEAD") });
    await publish(later, { repo: await openRepo(checkout.root), env: github.env });
    expect(states()).toEqual(["closed"]);
  });
});

describe.each([false, true])("on a server that is old: %s", (isOld) => {
  test.each([
    ["maintainer", "not_planned", "closed"],
    ["maintainer", "duplicate", "closed"],
    ["maintainer", "completed", "open"],
    ["stale[bot]", "not_planned", "open"],
    ["github-actions[bot]", "not_planned", "open"],
    ["triage-robot", "not_planned", "open"],
  ])("closed by %s as %s, it is then %s", async (by, reason, state) => {
    const { github, run, states } = await tracker({ isOld });
    await run([a]);
    closeIssue(github.findings()[0], by, reason);
    await run([a]);
    expect(states()).toEqual([state]);
  });
});

test("a dismissal covers only the advisories known then", async () => {
  const { github, run, states } = await tracker();
  const vulnerable = (...advisories) => [finding("lodash", { advisories })];
  await run(vulnerable("A-1", "A-2"));
  closeIssue(github.findings()[0], "maintainer", "not_planned");
  expect(actionsOf(await run(vulnerable("A-1")))).toEqual(["dismissed"]);
  await run(vulnerable("A-1", "A-3"));
  expect(states()).toEqual(["open"]);
  expect(github.findings()[0].comments[0].body).toContain("New since it was dismissed: A-3.");
});

describe.each(["github-actions[bot]", "alice"])(
  "an allowed finding, under %s's token",
  (viewer) => {
    const allowed = { ...a, allowed: true, allowance: { reason: "Ask @bob", until: "2026-03-01" } };

    test("closes as such, and returns when the allowance ends", async () => {
      const { github, run, states } = await tracker({ viewer });
      await run([a]);
      await run([allowed]);
      expect(states()).toEqual(["closed"]);
      expect(github.findings()[0].comments[0].body).toMatch(
        /allowed until 2026-03-01.*Ask `@bob`/s,
      );
      await run([a]);
      expect(states()).toEqual(["open"]);
    });

    test("can still be dismissed by a person", async () => {
      const { github, run, states } = await tracker({ viewer });
      await run([a]);
      await run([allowed]);
      closeIssue(github.findings()[0], "maintainer", "not_planned");
      await run([a]);
      expect(states()).toEqual(["closed"]);
    });
  },
);

test("allowed and fixed findings get no issue; those that an unknown rule proved do", async () => {
  const { github, run } = await tracker();
  await run(
    crashed({ findings: [a, finding("b", { allowed: true }), finding("c", { fixed: true })] }),
  );
  expect(github.findings().map(({ title }) => title)).toEqual([
    expect.stringContaining("a is stale"),
  ]);
});

test("an issue that a person reopens stays open, and a locked one still closes", async () => {
  const { github, run, states } = await tracker();
  await run([a]);
  github.findings()[0].locked = true;
  await run([]);
  expect(states()).toEqual(["closed"]);
  reopenIssue(github.findings()[0]);
  await run([]);
  expect(states()).toEqual(["open"]);
});

test("results older than those published are skipped", async () => {
  const { github, send, states } = await tracker();
  await send(report(2, [result([a])]));
  const late = await send(report(1, [result([finding("b")])]));
  expect(states()).toEqual(["open"]);
  expect(github.writes()).toEqual([]);
  expect(late.notes).toEqual(["Skipped, as newer results are already published: Docs."]);
});

test("a run dated far in the future does not block real ones", async () => {
  const { run, states } = await tracker();
  await run([a], { startedAt: "2199-01-01T00:00:00.000Z" });
  await run([]);
  expect(states()).toEqual(["closed"]);
});

describe("no flood", () => {
  const many = Array.from({ length: 25 }, (_, n) => finding(`f${n}`));

  test("10 a run and 20 open, most severe first, with the rest on the dashboard", async () => {
    const { github, run, states } = await tracker();
    const all = [...many, finding("grave", { severity: "error" })];
    await run(all);
    expect(states()).toHaveLength(10);
    expect(github.findings()[0].title).toContain("grave");
    await run(all);
    await run(all);
    expect(states()).toHaveLength(20);
    expect(
      github
        .dashboard()
        .body.split("## Waiting findings")[1]
        .match(/is stale/g),
    ).toHaveLength(6);
    await run(all.slice(2));
    expect(states().filter((state) => state === "open")).toHaveLength(20);
    expect(states()).toHaveLength(22);
  });

  test("a critical finding never waits", async () => {
    const { run } = await tracker();
    const done = await run(
      [a, finding("leak", { severity: "critical" })],
      {},
      { maxIssues: 0, maxOpen: 0 },
    );
    expect(actionsOf(done)).toEqual(["created", "waiting"]);
  });
});

test("a dry run gives the plan of the real one and writes nothing", async () => {
  const { github, run, send } = await tracker();
  await run([a, finding("b")]);
  await run([a]);
  const next = report(2, [result([finding("b"), finding("c"), finding("d")])]);
  const plan = await send(next, { dryRun: true, maxOpen: 2 });
  expect(github.writes()).toEqual([]);
  expect(plan.summary.issuesCreated).toBe(0);
  expect(actionsOf(plan)).toEqual(["closed", "reopened", "created", "waiting"]);
  expect(actionsOf(await send(next, { maxOpen: 2 }))).toEqual(actionsOf(plan));
});

test("an issue whose finding has become doubtful closes, saying why", async () => {
  const { github, run } = await tracker();
  const stale = finding("stale");
  await run([stale]);
  const doubt = { message: "m", why: "A build may make it.", fingerprints: [stale.fingerprint] };
  await run(result([], { doubtful: [doubt] }));
  expect(github.findings()).toMatchObject([
    {
      state: "closed",
      comments: [{ body: expect.stringContaining("doubtful: A build may make it.") }],
    },
  ]);
});
