import { expect, test } from "vitest";
import { parseHarness } from "../../src/harness/parse.js";

const parse = (...lines) =>
  parseHarness(
    `## Garbage Collection\n\n### A\n\n- **Frequency**: weekly\n- **Tool**: \`make check\`\n${lines.join("\n")}\n`,
  );

test.each([
  ["- **Verify**: `npm test` (slow)", { verify: "npm test" }],
  ["- **Verify**: npm test", { verify: "npm test" }],
  ["- **Fix**: agent", { fixByAgent: true }],
  ["- **Fix**: `agent --yes`", { fix: "agent --yes" }],
  ["- **Severity**: critical", { severity: "critical" }],
  ["- **Severity**: High", { severity: "error", otherFields: { Severity: "High" } }],
  ["- **Remedy**: Run `make docs`.", { remedy: "Run `make docs`." }],
  ["- **Owner**: @ana and @org/docs, bo", { owners: ["ana", "org/docs", "bo"] }],
  ["- **Issues**: per file", { issues: "per-file" }],
  ["- **Pattern**: `a\\.b|__c__*`", { pattern: "a\\.b|__c__*" }],
  ["- **Each**: file", { each: "file" }],
  ["- **Each**: `env\\.(\\w+)`", { each: "env\\.(\\w+)" }],
  ["- **Appears in**: docs/, *.md", { appearsIn: ["docs/", "*.md"] }],
  ["- **Rule**: No stale flags", { whatItChecks: "No stale flags" }],
  ["- **Enforcement**: unverified", { enforcement: "unverified", enabled: false }],
])("%s", (line, expected) => {
  const { rules, problems } = parse(line);
  expect(rules).toMatchObject([expected]);
  expect(problems).toEqual([]);
});

test.each([
  ["- **Severity**: depends on the module", "severity"],
  ["- **Verify**: Ask the team whether it still holds", "verify"],
  ["- **Owner**: The platform team", "owners"],
  ["- **Issues**: #12, #14", "issues"],
  ["- **Pattern**: copy and paste", "pattern"],
])("%s is a warning, and the rule runs", (line, key) => {
  const { rules, problems } = parse(line);
  expect(rules[0].problems).toEqual([]);
  expect(rules[0][key]).toBeUndefined();
  expect(Object.keys(rules[0].otherFields)).toHaveLength(1);
  expect(problems).toMatchObject([{ line: 7 }]);
});

test("notes with these labels start no rule and break none", () => {
  const { rules } = parse(
    "- **What it checks**: Two things",
    "  - Pattern: one",
    "- **Owner**: ana",
    "- **Owner**: bo",
    "\n#### Triage\n\n- **Severity**: high",
  );
  expect(rules).toMatchObject([{ whatItChecks: "Two things Pattern: one", problems: [] }]);
});
