import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readLastRuns, readOpenAgentFindings } from "../../src/issues/read.js";
import { digest } from "../../src/state/home.js";
import { closeIssue } from "../support/github/index.js";
import {
  actionsOf,
  crashed,
  finding,
  judged,
  mondayOf,
  report,
  result,
  tracker,
} from "./support.js";

const a = finding("a");

test("it shows each rule's status and dates, and keeps those of rules that did not run", async () => {
  const { github, send } = await tracker();
  const lint = { rule: "lint", name: "Lint" };
  await send(report(0, [result([a, finding("b")]), crashed(lint)]), { maxOpen: 1 });
  const notDue = result([], { status: "skipped", reason: "not-due" });
  await send(report(1, [notDue, crashed(lint)]));
  const { body, title } = github.dashboard();
  expect(title).toBe("[Harness GC] Dashboard");
  expect(body).toContain("| Docs | 2 findings | 2026-01-05 | 2026-01-12 (weekly) |");
  expect(body).toContain("| Lint | unknown (crashed) | 2026-01-12 | due now (weekly) |");
  expect(body).toMatch(
    /cannot run\s+- Lint: It fell over\..*Open findings.*\(#1\).*Waiting findings.*b is stale/s,
  );
});

test("it accounts for findings that have no open issue, and says what was not checked", async () => {
  const { github, run } = await tracker();
  await run([a]);
  closeIssue(github.findings()[0], "maintainer", "not_planned");
  const others = [finding("b", { allowed: true }), finding("c", { fixed: true })];
  const waiting = [finding("mild"), finding("grave", { severity: "error" })];
  const notChecked = ["x.md", "y.md"].map((path) => ({
    source: "builtin",
    path,
    message: "Too big.",
  }));
  await run(result([a, ...others, ...waiting], { notChecked }), {}, { maxOpen: 0 });
  const { body } = github.dashboard();
  expect(body).toContain(
    "| 3 findings, 1 dismissed, 1 allowed, 1 fixed but not merged, partly checked |",
  );
  expect(body).toContain("## Not checked\n\n- Docs: x.md: Too big. (and 1 more)");
  expect(body).toMatch(/Waiting findings.*grave.*mild/s);
});

test("a report that gives neither rules nor runners is shown, and closes what is gone", async () => {
  const { github, run, states } = await tracker();
  const runner = { kind: "none" } as const;
  await run(result([a], { runner }), { rules: [] });
  expect(github.dashboard().body).toContain("| Docs | 1 finding |");
  expect(github.dashboard().body).not.toContain("its rule is gone");
  await run(result([], { runner }), { rules: [] });
  expect(states()).toEqual(["closed"]);
});

test("a rule that is no longer declared leaves the dashboard, and its issue stays open", async () => {
  const { github, run, states } = await tracker();
  await run([a]);
  await run(result([], { rule: "lint", name: "Lint" }));
  expect(github.dashboard().body).not.toContain("| Docs |");
  expect(github.dashboard().body).toContain("its rule is gone");
  expect(states()).toEqual(["open"]);
});

test.each([
  ["a due run", result([a]), {}, { completedAt: mondayOf(0) }],
  [
    "a due run with a model",
    judged([]),
    { agent: true },
    { completedAt: mondayOf(0), completedWithAgentAt: mondayOf(0) },
  ],
  ["a look by hand", result([]), { due: false }, undefined],
  ["a run on another branch", result([]), { branch: "feature" }, undefined],
  ["a dirty tree", result([]), { dirty: true }, { completedAt: mondayOf(0) }],
  ["an unknown rule", crashed(), {}, undefined],
  ["a skipped rule", result([], { status: "skipped", reason: "offline" }), {}, undefined],
  ["a fix that waits", result([{ ...a, fixable: true }]), {}, undefined],
  [
    "a fix that was applied",
    result([{ ...a, fixable: true, fixed: true }]),
    {},
    { completedAt: mondayOf(0) },
  ],
])("the dates after %s", async (_, ran, fields, dates) => {
  const { run, context } = await tracker();
  await run(ran, fields);
  expect((await readLastRuns(context())).lastRuns.get("docs")).toEqual(dates);
});

test("the dates take one request to read; a fault or damage gives a warning, and no token none", async () => {
  const { github, run, context } = await tracker();
  await run([a]);
  github.requests.length = 0;
  expect((await readLastRuns(context())).lastRuns.size).toBe(1);
  expect(github.requests).toHaveLength(1);
  github.dashboard().body = github.dashboard().body.replace(/ eJ\S+/, " oops");
  expect(await readLastRuns(context())).toEqual({
    lastRuns: new Map(),
    warning: expect.stringContaining("damaged"),
  });
  github.fault = () => ({ status: 503 });
  expect((await readLastRuns(context())).warning).toContain("503");
  github.env.GITHUB_TOKEN = "";
  expect(await readLastRuns(context())).toEqual({ lastRuns: new Map() });
});

test("a rule that has run before and is unknown now is broken", async () => {
  const { run } = await tracker();
  const missing = crashed({ reason: "tool-missing" });
  expect((await run(missing)).results[0].broken).toBeUndefined();
  await run([], { due: false });
  await run(missing);
  expect((await run(missing)).results[0].broken).toBe(true);
});

test.each([
  ["stale[bot]", "open"],
  ["maintainer", "closed"],
])("closed by %s as not planned, it is still the only one, and %s", async (by, state) => {
  const { github, run } = await tracker();
  await run([]);
  closeIssue(github.dashboard(), by, "not_planned");
  await run([]);
  expect(github.state.issues).toMatchObject([
    { state, body: expect.stringContaining("2026-01-12 |") },
  ]);
});

test("500 rules and 10,000 waiting findings fit, with every rule's dates", async () => {
  const { github, send, context } = await tracker();
  const results = Array.from({ length: 500 }, (_, n) => {
    const rule = digest(`rule ${n}`).slice(0, 30);
    return result(
      Array.from({ length: 20 }, (_, m) => finding(digest(`${n} ${m}`))),
      { rule, name: rule },
    );
  });
  expect((await send(report(0, results))).failures).toEqual([]);
  expect(github.dashboard().body).toMatch(/\(\d+ more items left out\)/);
  expect((await readLastRuns(context())).lastRuns.size).toBe(500);
});

describe("learning", () => {
  const of = (subject, fields = {}) => finding(subject, { kind: "stale-path", ...fields });

  test.each([
    ["new drift of one kind in three runs", [[of("a")], [of("b")], [of("c")]], true],
    [
      "the same, all waiting",
      [[of("a")], [of("a"), of("b")], [of("a"), of("b"), of("c")]],
      true,
      0,
    ],
    ["in two runs", [[of("a")], [of("b"), of("c")], [of("c")]], false],
    ["the same findings waiting three times", [[of("a")], [of("a")], [of("a")]], false, 0],
    ["of different kinds", [[of("a")], [of("b")], [of("c", { kind: "link" })]], false],
    ["advisories", ["a", "b", "c"].map((id) => [of(id, { advisories: [id] })]), false],
    ["one return", [[a], [], [a]], false],
    ["two returns", [[a], [], [a], [], [a]], true],
  ])("%s", async (_, runs, isMissing, maxOpen = 20) => {
    const { github, run } = await tracker();
    let last;
    for (const findings of runs) last = await run(findings, {}, { maxOpen });
    expect(last.missingConstraints?.length ?? 0).toBe(isMissing ? 1 : 0);
    expect(github.dashboard().body.includes("harness-gc run docs --fail-on findings")).toBe(
      isMissing,
    );
  });

  test("a return counts when a merge closed the issue; a reopening of what never left does not", async () => {
    const { github, run } = await tracker();
    await run([a]);
    const closeThen = async (...runs) => {
      closeIssue(github.findings()[0], "maintainer");
      let last;
      for (const findings of runs) last = await run(findings);
      return last.missingConstraints;
    };
    for (const runs of [[[a]], [[a]], [[], [a]]]) expect(await closeThen(...runs)).toBeUndefined();
    expect((await closeThen([], [a]))[0].message).toContain("issue 1 return 2 times");
  });
});

test("issues in format version 1 are still understood", async () => {
  const issues = JSON.parse(
    readFileSync(new URL("fixtures/format-1.json", import.meta.url), "utf8"),
  );
  const { send, context } = await tracker({ issues });
  expect((await readLastRuns(context())).lastRuns.get("docs").completedWithAgentAt).toBe(
    mondayOf(0),
  );
  expect(await readOpenAgentFindings(context(), "docs")).toEqual([
    { path: "README.md", quote: "make --all", message: "claim is stale" },
  ]);
  const done = await send(report(1, [result([{ ...a, line: 9 }])]));
  expect(actionsOf(done)).toEqual(["updated"]);
  expect(issues[0].body.match(/### Remedy/g)).toHaveLength(1);
  expect(actionsOf(await send(report(2, [result([])])))).toEqual(["closed"]);
});
