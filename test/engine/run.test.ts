import { expect, test } from "vitest";
import { ran, unknown } from "../../src/domain/outcome.js";
import { code, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";

const RULES = {
  Fails: { Tool: code("false") },
  Typo: { Frequency: "wekly", Tool: code("true") },
  Prose: { Tool: "look at the logs" },
  Judged: { Enforcement: "agent" },
  Off: { Tool: code("false"), Enabled: "false" },
  "By hand": { Tool: code("true"), Frequency: "manual" },
  "Shell syntax": {},
  Passes: { Tool: code("true") },
};
const repo = gitRepo({ "HARNESS.md": harnessText(RULES), "a.sh": "make\nmake install\n" });
const outcomes = ({ results }) =>
  results.map(({ rule, status, reason }) => [rule, reason ?? status].join(" "));

test("every rule is accounted for, in its declared order, whatever the ones before it did", async () => {
  const report = await runIn(repo);

  expect(outcomes(report)).toEqual([
    "fails findings",
    "typo invalid-rule",
    "prose no-command",
    "judged needs-agent",
    "off disabled",
    "by-hand not-due",
    "shell-syntax clean",
    "passes clean",
  ]);
  expect(report.results[1]).toMatchObject({
    detail: expect.stringMatching(/^HARNESS.md:\d+: .*"wekly"/),
    remedy: expect.stringContaining("weekly?"),
  });
  expect(report).toMatchObject({
    branch: "main",
    commit: repo.git("rev-parse", "HEAD"),
    dirty: false,
    summary: { checks: 8, findings: 1, unknown: 2, skipped: 3 },
  });
});

test.each([
  [{ rules: ["passes", "By Hand"] }, ["by-hand clean", "passes clean"]],
  [{ rules: ["builtin:shell-strict-mode"] }, ["shell-strict-mode findings"]],
  [{ rules: ["Fails", "Passes"], skip: ["fails"] }, ["passes clean"]],
  [{ enforcement: "agent" as const }, ["judged needs-agent"]],
])("selects %j", async (options, expected) => {
  expect(outcomes(await runIn(repo, options))).toEqual(expected);
});

test("a misspelt name is refused with the nearest", async () => {
  await expect(runIn(repo, { rules: ["pases"] })).rejects.toMatchObject({
    remedy: expect.stringContaining("passes?"),
  });
});

test("with no HARNESS.md and no git, the built-ins that apply run, and history is not checked", async () => {
  const report = await runIn(
    plainFolder({ "a.sh": "#!/bin/bash\nif then\n", "README.md": "See `src/a.ts`.\n" }),
  );
  const byRule = Object.fromEntries(report.results.map((result) => [result.rule, result]));

  expect(report).toMatchObject({
    harness: null,
    commit: null,
    notes: [expect.stringContaining("no HARNESS.md")],
  });
  expect(byRule["shell-syntax"]?.status).toBe("findings");
  expect(
    byRule["documentation-freshness"]?.notChecked.map(({ message }) => message).join(),
  ).toContain("history");
  expect(byRule["snapshot-staleness"]).toBeUndefined();
});

test("HARNESS.md is found in .claude/, and the root one wins", async () => {
  const both = gitRepo({ ".claude/HARNESS.md": harnessText({ Inner: {} }) });

  expect((await runIn(both)).harness).toBe(".claude/HARNESS.md");
  expect(outcomes(await runIn(both.write({ "HARNESS.md": harnessText({ Outer: {} }) })))).toEqual([
    "outer no-command",
  ]);
});

test("a rule that has run before and is unknown now is broken", async () => {
  const made = gitRepo({ "HARNESS.md": harnessText({ Script: { Tool: "./check.sh" } }) });
  const isBroken = async () => (await runIn(made)).results[0]?.broken;

  expect(await isBroken()).toBeUndefined();
  await runIn(made.write({ "check.sh": "#!/bin/sh\n" }));
  made.write({ "check.sh": null });
  expect(await isBroken()).toBe(true);
});

test("the agent adds to what was proved, and its failure removes nothing", async () => {
  const made = gitRepo({
    "HARNESS.md": harnessText({ "Documentation freshness": { Enforcement: "agent" } }),
    "README.md": "[a](gone.md)\n",
  });
  const claim = { subject: "s", path: "README.md", message: "m", remedy: "r" };
  const judged = async (outcome) =>
    (
      await runIn(made, {
        judge: async () => ({ outcome, judgement: { via: "api" }, rejected: [] }),
      })
    ).results[0];

  expect((await runIn(made)).results[0]?.notChecked).toMatchObject([{ source: "agent" }]);
  expect(await judged(ran([claim]))).toMatchObject({
    findings: [{ source: "builtin" }, { source: "agent" }],
    notChecked: [],
  });
  expect(await judged(unknown("agent-failed", "401", "r"))).toMatchObject({
    status: "unknown",
    findings: [{ source: "builtin" }],
  });
});
