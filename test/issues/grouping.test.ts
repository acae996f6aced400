import fc from "fast-check";
import { expect, test } from "vitest";
import { readOpenAgentFindings } from "../../src/issues/read.js";
import { closeIssue } from "../support/github/index.js";
import {
  actionsOf,
  finding,
  judged,
  report,
  result,
  subjectsIn,
  tracker,
  withRule,
} from "./support.js";

const [a, b] = ["a", "b"].map((subject) => finding(subject));
const [c, d] = ["c", "d"].map((subject) => finding(subject, { path: "docs/guide.md" }));
const MODES = ["per-finding", "per-file", "per-rule"];

async function grouped(issues = "per-rule", settings?) {
  const made = await tracker(settings);
  const rule = { issues };
  let week = 0;
  const run = async (ran, fields = {}, options = {}) => {
    const sent = report(week++, [Array.isArray(ran) ? result(ran) : ran], fields);
    const done = await made.send(withRule(sent, rule), options);
    expect(done.failures).toEqual([]);
    return done;
  };
  const open = () => made.github.findings().filter(({ state }) => state === "open");
  return { ...made, rule, run, open, lists: () => open().map(subjectsIn) };
}

test("one issue for a rule is edited in place, closes when empty and reopens", async () => {
  const { github, run, lists } = await grouped();
  const { results } = await run([a, b, c]);
  expect(results[0].findings.map(({ issue }) => issue)).toEqual([1, 1, 1]);
  expect(github.findings()[0].body).toContain("harness-gc fix docs\n");
  expect(actionsOf(await run([c, b, a]))).toEqual([]);
  await run([a, { ...b, allowed: true, baselined: true }, { ...c, fixed: true }, d]);
  expect([lists(), github.findings()[0].comments]).toEqual([["a d c"], []]);
  await run([]);
  expect(lists()).toEqual([]);
  await run([b]);
  expect([lists(), github.findings().length]).toEqual([["b"], 1]);
});

test("per file, each file has an issue under its own title", async () => {
  const { github, run, lists } = await grouped("per-file");
  await run([a, b, c]);
  expect(github.findings().map(({ title }) => title)).toEqual([
    "[Harness GC] Docs: findings in README.md",
    "[Harness GC] Docs: findings in docs/guide.md",
  ]);
  expect(github.findings()[0].body).toContain(`harness-gc fix ${a.fingerprint} ${b.fingerprint}\n`);
  await run([c, d]);
  expect(lists()).toEqual(["c d"]);
});

test("what was not checked stays on the checklist", async () => {
  const { run, lists, context } = await grouped("per-rule", { files: { "README.md": "make all" } });
  const claim = finding("claim", { source: "agent", quote: "make all" });
  await run(judged([a, c, claim]));
  await run(result([], { notChecked: [{ source: "builtin", path: "docs", message: "Unread." }] }));
  expect(lists()).toEqual(["c claim"]);
  expect(await readOpenAgentFindings(context(), "docs")).toMatchObject([{ quote: "make all" }]);
  await run(judged([]));
  expect(lists()).toEqual(["claim"]);
  await run(judged([]));
  expect(lists()).toEqual([]);
});

test("people's ticks stay in place", async () => {
  const { github, run } = await grouped();
  await run([a, b]);
  const [issue] = github.findings();
  issue.body = issue.body.replace("- [ ]", "- [x]");
  await run([a, b, c]);
  expect(issue.body.match(/^- \[.\]/gm)).toEqual(["- [x]", "- [ ]", "- [ ]"]);
});

test("dismissing a checklist covers what was on it, under any grouping, and nothing later", async () => {
  const { github, run, rule, lists } = await grouped();
  await run([a, b]);
  closeIssue(github.findings()[0], "maintainer", "not_planned");
  expect(actionsOf(await run([a, b]))).toEqual(["dismissed"]);
  await run([a, b, c]);
  expect(lists()).toEqual(["c"]);
  for (const issues of MODES) {
    rule.issues = issues;
    await run([a, b, c]);
    expect(lists(), issues).toEqual(["c"]);
  }
});

test("a change of grouping on a branch, or with no room, closes and repeats nothing", async () => {
  const { run, rule, lists } = await grouped("per-finding");
  await run([a, b]);
  rule.issues = "per-rule";
  await run([a, b], { branch: "feature" });
  await run([a, b], {}, { maxIssues: 0 });
  expect(lists()).toEqual(["a", "b"]);
  const { publication } = await run([a, b], {}, { dryRun: true });
  expect(actionsOf({ publication })).toEqual(["created", "closed", "closed"]);
  await run([a, b], {}, { maxOpen: 2 });
  expect(lists()).toEqual(["a b"]);
});

test("what does not fit when a group is split waits on the dashboard", async () => {
  const { github, run, rule, lists } = await grouped();
  await run([a, b, c]);
  rule.issues = "per-finding";
  await run([a, b, c], {}, { maxOpen: 2 });
  expect([lists(), subjectsIn(github.dashboard())]).toEqual([["a", "b"], "c"]);
  expect(github.findings()[0].comments[0].body).toContain("now tracked in #3, #4.");
});

test("through any changes of grouping, each finding is in one open issue unless it was dismissed", async () => {
  const { github, run, rule, open, lists } = await grouped();
  const week = fc.record({
    issues: fc.constantFrom(...MODES),
    found: fc.subarray([a, b, c, d]),
    dismisses: fc.integer({ min: 0, max: 5 }),
  });
  const property = fc.asyncProperty(
    fc.array(week, { minLength: 4, maxLength: 7 }),
    async (weeks) => {
      github.state.issues = [];
      const dismissed = new Set();
      for (const { issues, found, dismisses } of weeks) {
        const closing = open()[dismisses];
        if (closing) closeIssue(closing, "maintainer", "not_planned");
        for (const subject of closing ? subjectsIn(closing).split(" ") : []) dismissed.add(subject);
        rule.issues = issues;
        await run(found);
        const expected = found.map(({ message }) => message[0]).filter((it) => !dismissed.has(it));
        expect(
          lists()
            .flatMap((list) => list.split(" "))
            .sort(),
        ).toEqual(expected);
      }
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test("ten thousand findings fit in one issue, which a partial run does not close", async () => {
  const { github, run, open } = await grouped();
  const many = Array.from({ length: 10_000 }, (_, n) => finding(`f${n}`, { path: `src/${n}.ts` }));
  await run(many);
  expect(github.findings()[0].body).toMatch(/### 10,?000 findings[^]*more findings left out/);
  expect(actionsOf(await run(many))).toEqual([]);
  await run(
    result([], { notChecked: [{ source: "builtin", path: "src/9999.ts", message: "Unread." }] }),
  );
  expect(open()).toHaveLength(1);
  await run([]);
  expect(open()).toEqual([]);
});
