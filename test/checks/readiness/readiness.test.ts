import { describe, expect, test } from "vitest";
import { check as agentReadiness } from "../../../src/checks/agent-readiness/check.js";
import { scoreThreshold } from "../../../src/checks/shared/score-threshold.js";
import { readinessCheck } from "../../../src/checks/agent-readiness/single-check.js";
import { newRule } from "../../../src/domain/rule.js";
import { skill } from "../../score/readiness/support.js";
import { runCheck } from "../../support/check.js";
import { plainFolder } from "../../support/repo.js";

const hidden = { ".claude/skills/a/SKILL.md": skill("a", "Go.\n\n<!-- and more -->\n") };

describe("one check as a rule", () => {
  test.each([
    [500, undefined, 0],
    [50, undefined, 1],
    [500, "0.8", 0],
    [500, "90%", 1],
    [50, "0.4", 0],
  ])("%i characters against %s give %i findings", async (length, threshold, findings) => {
    const repo = plainFolder({ "AGENTS.md": "a".repeat(length) });
    const outcome = await runCheck(readinessCheck("agents-md"), repo, { rule: { threshold } });
    expect(outcome).toMatchObject({ status: "ran", observations: { length: findings } });
  });

  test("a hidden comment is a located finding at any Threshold", async () => {
    const rule = { threshold: "0.1" };
    const { observations } = await runCheck(readinessCheck("agent-skills"), plainFolder(hidden), {
      rule,
    });
    expect(observations).toMatchObject([{ path: ".claude/skills/a/SKILL.md", line: 7 }]);
  });

  test.each([
    [{}, 1],
    [{ threshold: "0.75" }, 0],
    [{ exclude: ["policies"] }, 0],
  ])("a second home under %j gives %i findings", async (rule, findings) => {
    const repo = plainFolder({ "legal/a.md": "", "policies/a.md": "" });
    const { observations } = await runCheck(readinessCheck("source-of-truth"), repo, { rule });
    expect(observations).toHaveLength(findings);
  });

  test("it is never clean when it did not look", async () => {
    const repo = plainFolder({ "a.md": "" });
    expect(await runCheck(readinessCheck("ci-pipeline"), repo)).toMatchObject({
      reason: "not-applicable",
    });
    const rule = { paths: ["nowhere"] };
    for (const check of [readinessCheck("agent-skills"), agentReadiness]) {
      expect(await runCheck(check, repo, { rule })).toMatchObject({ reason: "nothing-to-check" });
    }
  });
});

test.each([
  [undefined, ["agents-md", "hidden-comment", "root-readme", "documentation"]],
  ["25", ["hidden-comment"]],
  ["26", ["readiness", "agents-md", "hidden-comment", "root-readme", "documentation"]],
])("agent-readiness at 25 with the Threshold %s", async (threshold, kinds) => {
  const { observations } = await runCheck(agentReadiness, plainFolder(hidden), {
    rule: { threshold },
  });
  expect(observations.map(({ kind }) => kind)).toEqual(kinds);
});

describe("a Threshold", () => {
  const read = (threshold: string, full: number) =>
    scoreThreshold(newRule({ name: "R", threshold }), full);

  test.each([
    ["3.5", 5, 3.5],
    ["3,5", 5, 3.5],
    ["70%", 5, 3.5],
    ["4/5", 5, 4],
    ["at least 60 out of 100", 5, 3],
    ["80", 100, 80],
    ["0.8", 100, 80],
    [".5", 1, 0.5],
  ])("%s out of %i is %d", (text, full, value) => {
    expect(read(text, full)).toBe(value);
  });

  test.each(["70", "high", "-1", "120%", "30 days"])("%s is no score out of 5", (text) => {
    expect(() => read(text, 5)).toThrow(/no score from 0 to 5/);
  });
});
