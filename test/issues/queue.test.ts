import { expect, test } from "vitest";
import { closeIssue } from "../support/github/index.js";
import { finding, report, result, subjectsIn, tracker } from "./support.js";

const many = (prefix: string, length: number, fields = {}) =>
  Array.from({ length }, (_, n) => finding(`${prefix}${n}`, fields));
const of = (rule: string, findings) => result(findings, { rule, name: rule });
const openIn = (github, rule = "") =>
  github.findings().filter(({ state, title }) => state === "open" && title.includes(`] ${rule}`));

test("rules take turns, and none takes more than half of the slots", async () => {
  const { github, send } = await tracker();
  const results = [of("loud", many("l", 40, { severity: "error" })), of("quiet", many("q", 3))];
  await send(report(0, results), { maxIssues: 4 });
  expect(openIn(github).map(subjectsIn)).toEqual(["l0", "q0", "l1", "q1"]);
  for (const week of [1, 2]) await send(report(week, results));
  expect([openIn(github, "loud").length, openIn(github, "quiet").length]).toEqual([10, 3]);
  await send(
    report(3, [
      of("loud", [...results[0].findings, finding("z", { severity: "critical" })]),
      results[1],
    ]),
  );
  expect(openIn(github, "loud")).toHaveLength(11);
});

test("two rules with a backlog leave room for a third", async () => {
  const { github, send } = await tracker();
  const loud = [of("one", many("a", 30)), of("two", many("b", 30))];
  await send(report(0, [...loud, of("three", [])]), { maxIssues: 30 });
  await send(report(1, [...loud, of("three", [finding("c")])]));
  expect([openIn(github).length, openIn(github, "three").length]).toEqual([20, 1]);
});

test("with one issue a run, the turns carry on from run to run", async () => {
  const { github, send } = await tracker();
  const results = [of("one", many("a", 5, { severity: "error" })), of("two", many("b", 5))];
  for (const week of [0, 1, 2, 3]) {
    await send(report(week, results), { maxIssues: 1 });
    closeIssue(openIn(github)[0], "maintainer", "not_planned");
  }
  expect(github.findings().map(subjectsIn)).toEqual(["a0", "b0", "a1", "b1"]);
});

test("new drift goes before the backlog, however long it has had to wait", async () => {
  const { github, run } = await tracker();
  const [backlog, limits] = [many("old", 5, { severity: "error" }), { maxOpen: 1 }];
  await run(backlog, {}, limits);
  await run([...backlog, finding("fresh")], {}, limits);
  await run([...backlog, finding("fresh")], {}, limits);
  await run([...backlog.slice(1), finding("fresh")], {}, limits);
  expect(openIn(github).map(subjectsIn)).toEqual(["fresh"]);
});

test("titles tell findings apart", async () => {
  const { github, run } = await tracker();
  const alike = (subject: string, line: number) => finding(subject, { message: "Too long", line });
  const long = (subject: string) =>
    finding(subject, { message: "x".repeat(300) + subject, path: "p/".repeat(99) });
  await run([alike("a", 1)]);
  await run([alike("a", 1), alike("b", 2), alike("c", 3), alike("d", 3), long("e"), long("f")]);
  const titles = github.findings().map(({ title }) => title);
  expect(new Set(titles).size).toBe(6);
  expect(titles[1]).toBe("[Harness GC] Docs: Too long (README.md, line 2)");
});
