import { describe, expect, test } from "vitest";
import { densityScore } from "../../../src/score/scorecard/complexity.js";
import { duplicationScore } from "../../../src/score/scorecard/duplication.js";
import { measure, script, workflow } from "./support.js";

test.each([
  [0, 5],
  [0.01, 4],
  [0.5, 4],
  [0.51, 3],
  [1, 3],
  [1.01, 2.5],
  [2, 2.5],
  [2.01, 1.5],
])("a density of %d scores %d", (density, score) => {
  expect(densityScore(density)).toBe(score);
});

test.each([
  [0.99, 5],
  [1, 3.5],
  [2.99, 3.5],
  [3, 2.8],
  [5, 2.8],
  [5.01, 2],
  [10, 2],
  [10.01, 1],
])("%d%% of copies scores %d", (percent, score) => {
  expect(duplicationScore(percent)).toBe(score);
});

describe("complex functions", () => {
  const branches = (line: string) => line.repeat(10);

  test.each([
    ["ten", { "a.js": script(10, 1000) }, 5],
    ["eleven", { "a.js": script(11, 1000) }, 3],
    [
      "tests and vendored code",
      { "a.js": script(1), "a.test.js": script(11), "vendor/b.js": script(11) },
      5,
    ],
    ["a language under 500 lines", { "a.py": "x\n".repeat(500), "a.js": script(11, 499) }, 5],
    ["one at 500", { "a.py": "x\n".repeat(500), "a.js": script(11, 500) }, 3],
    ["Python", { "a.py": `def f(a):\n${branches("    if a: a -= 1\n")}` }, 1.5],
    ["Go", { "a.go": `package a\nfunc f(a bool) {\n${branches("if a { }\n")}}\n` }, 1.5],
    ["Rust", { "a.rs": "fn a() {}" }, null],
    ["code that does not parse", { "a.js": "function (" }, null],
  ])("%s", async (_, files, score) => {
    expect((await measure("simplicity", files)).by.complexity?.score).toBe(score);
  });

  test("a file that does not parse is named, and adds no lines", async () => {
    const { by } = await measure("simplicity", {
      "a.js": script(11, 900),
      "b.js": "(\n".repeat(200),
    });
    expect(by.complexity).toMatchObject({
      score: 2.5,
      notChecked: [expect.stringContaining("b.js")],
    });
  });
});

describe("the gate", () => {
  const eslint = (rule: string) => ({
    "a.js": "1;",
    "eslint.config.js": `export default [{ rules: { complexity: ${rule} } }];`,
  });
  const lint = workflow("npx eslint .");
  const golangci = (text: string) => ({
    "a.go": "package a",
    ".golangci.yml": text,
    ...workflow("golangci-lint run"),
  });

  test.each([
    ["no rule", { ...eslint('"off"'), ...lint }, 0],
    ["a rule outside CI", eslint('["error", 10]'), 2],
    [
      "a step that may fail",
      { ...eslint('["error", 10]'), ...workflow("eslint .\ncontinue-on-error: true") },
      2,
    ],
    [
      "a step only named for it",
      { ...eslint('["error", 10]'), ...workflow("ls\nname: eslint") },
      2,
    ],
    ["a warning", { ...eslint('["warn", 10]'), ...lint }, 2],
    [
      "a warning that fails",
      { ...eslint('["warn", 10]'), ...workflow("eslint --max-warnings 0") },
      5,
    ],
    ["the default of 20", { ...eslint('"error"'), ...lint }, 3.5],
    ["11", { ...eslint('["error", { max: 11 }]'), ...lint }, 3.5],
    [
      "10, through a script",
      {
        ...eslint("[2, 10]"),
        "package.json": '{"scripts":{"lint":"eslint ."}}',
        ...workflow("pnpm lint"),
      },
      5,
    ],
    [
      "Ruff",
      { "a.py": "x", "ruff.toml": '[lint]\nselect = ["E", "C90"]', ...workflow("ruff check") },
      5,
    ],
    [
      "Ruff's limit without its rule",
      { "a.py": "x", "ruff.toml": "max-complexity = 5", ...workflow("ruff check") },
      0,
    ],
    ["Flake8", { "a.py": "x", ...workflow("flake8 --max-complexity=12") }, 3.5],
    [
      "Flake8 told not to fail",
      { "a.py": "x", ".flake8": "max-complexity = 9", ...workflow("flake8 --exit-zero") },
      2,
    ],
    ["gocyclo's default of 30", golangci("linters:\n  enable:\n    - gocyclo\n"), 3.5],
    [
      "gocyclo at 10",
      golangci(
        "linters:\n  enable: [gocyclo]\n  settings:\n    gocyclo:\n      min-complexity: 10\n",
      ),
      5,
    ],
    ["gocyclo disabled", golangci("linters:\n  enable: [govet]\n  disable: [gocyclo]\n"), 0],
    [
      "RuboCop's default of 7",
      { "a.rb": "x", ".rubocop.yml": "AllCops: {}", ...workflow("rubocop") },
      5,
    ],
    [
      "two stacks, by their lines",
      { ...eslint("[2, 10]"), ...lint, "a.js": script(1, 1500), "a.py": "x\n".repeat(500) },
      3.75,
    ],
    [
      "RuboCop's rule switched off",
      { "a.rb": "x", ".rubocop.yml": "Metrics:\n  Enabled: false", ...workflow("rubocop") },
      0,
    ],
    ["a language with no known linter", { "a.swift": "x" }, null],
  ])("%s", async (_, files, score) => {
    expect((await measure("simplicity", files)).by["complexity-gate"]?.score).toBe(score);
  });
});
