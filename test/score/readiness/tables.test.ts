import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { plainFolder } from "../../support/repo.js";
import { assess, filesAt, readinessOf } from "./support.js";

const PROSE = "This project keeps the ledger of a small shop.\n";
const software = { "package.json": "{}" };

describe("agents-md", () => {
  test.each([
    [0, 0.2],
    [1, 0.4],
    [119, 0.4],
    [120, 0.8],
    [999, 0.8],
    [1000, 1],
    [2999, 1],
    [3000, 0.6],
    [4999, 0.6],
    [5000, 0.4],
    [9999, 0.4],
    [10_000, 0.2],
  ])("%i characters, trimmed, score %d", async (length, score) => {
    const check = await assess("agents-md", { "AGENTS.md": `\n ${"a".repeat(length)} \n` });
    expect(check.score).toBe(score);
    expect(check.nextStep === null).toBe(score === 1);
  });

  test.each([
    ["none", {}, 0],
    ["only below the root", { "app/AGENTS.md": "a".repeat(1500) }, 0],
    ["CLAUDE.md alone", { "CLAUDE.md": "a".repeat(1500) }, 1],
    ["AGENTS.md wins", { "AGENTS.md": "a", "CLAUDE.md": "a".repeat(1500) }, 0.4],
    ["CRLF counts once", { "AGENTS.md": "abc\r\n".repeat(750) }, 1],
    ["UTF-16", { "AGENTS.md": Buffer.from(`\ufeff${"a".repeat(2000)}`, "utf16le") }, 1],
  ])("%s", async (_, files, score) => {
    expect((await assess("agents-md", files)).score).toBe(score);
  });

  test("one that cannot be read scores 0.1", async () => {
    const repo = plainFolder();
    symlinkSync("missing.md", repo.path("AGENTS.md"));
    expect((await readinessOf(repo, ["agents-md"])).checks[0]?.score).toBe(0.1);
  });
});

test.each([
  [".github/workflows/ci.yml", 1],
  [".gitlab-ci.yml", 1],
  [".circleci/config.yml", 1],
  ["Jenkinsfile", 1],
  ["JENKINSFILE", 1],
  [".travis.yml", 1],
  ["azure-pipelines.yml", 1],
  [".buildkite/pipeline.yml", 1],
  ["", 0],
  ["app/.gitlab-ci.yml", 0],
  [".github/dependabot.yml", 0],
])("ci-pipeline with %j scores %d", async (path, score) => {
  expect((await assess("ci-pipeline", { ...software, ...filesAt(path) })).score).toBe(score);
});

describe("root-readme", () => {
  test.each([
    ["a heading", "# A long title that is no substance at all\n", 0.3],
    ["frontmatter", `---\nabout: ${PROSE}---\n`, 0.3],
    ["29 characters", `**${"a".repeat(29)}**\n`, 0.3],
    ["30 characters", `${"a".repeat(30)}\n`, 0.7],
    ["setup", `${PROSE}## Installation`, 0.8],
    ["usage", `${PROSE}## How to use`, 0.8],
    ["testing", `${PROSE}## Troubleshooting`, 0.8],
    ["setup and usage", `${PROSE}## Quick start`, 0.9],
    ["all three", `${PROSE}Install, run, test.`, 1],
    ["parts of words", `${PROSE}Uninstalled runway contest.`, 0.7],
    ["headings alone", "# Setup\n# Usage\n# Tests\n", 0.6],
  ])("%s", async (_, text, score) => {
    expect((await assess("root-readme", { "README.md": text })).score).toBe(score);
  });

  test.each([
    ["README.txt", 0.7],
    ["readme.md", 0.7],
    ["README.rst", 0.7],
    ["docs/README.md", 0],
  ])("%s scores %d", async (path, score) => {
    expect((await assess("root-readme", { [path]: PROSE })).score).toBe(score);
  });
});

test.each([
  ["no root", { "notes/a.md": PROSE, "app/docs/a.md": PROSE }, 0],
  ["no document", { "docs/logo.png": PROSE }, 0.2],
  ["placeholders", { "docs/a.md": "# Soon\n", "specs/b.md": "TODO" }, 0.4],
  ["one real page, deep down", { "docs/a.md": "# Soon\n", "docs/x/y/b.md": PROSE }, 1],
  ["specs", { "specs/a.md": PROSE }, 1],
  ["prds", { "prds/a.md": PROSE }, 1],
  ...["mdx", "txt", "rst", "adoc", "yaml", "yml", "json", "toml"].map(
    (extension) => [extension, { [`docs/a.${extension}`]: PROSE }, 1] as const,
  ),
])("documentation: %s", async (_, files, score) => {
  expect((await assess("documentation", files)).score).toBe(score);
});

describe("repo-structure", () => {
  const spread = (atRoot: number, below: number, folder = "x") => ({
    ...software,
    ...filesAt(Array.from({ length: atRoot - 1 }, (_, n) => `r${n}`).join(" ")),
    ...filesAt(Array.from({ length: below }, (_, n) => `${folder}/f${n}`).join(" ")),
  });

  test.each([
    ["all at the root", spread(3, 0), 0],
    ["half at the root", spread(5, 5), 0.15],
    ["49% at the root", spread(49, 51), 0.3],
    ["30% at the root", spread(3, 7), 0.3],
    ["29% at the root", spread(29, 71), 0.4],
    ...["src", "lib", "packages", "apps", "modules", "crates"].map(
      (folder) => [folder, spread(1, 9, folder), 0.75] as const,
    ),
    ["a nested src", spread(1, 9, "x/src"), 0.4],
    ["Go's folders", { ...spread(1, 9, "internal"), "go.mod": "module x" }, 0.75],
    ["those without Go", spread(1, 9, "internal"), 0.4],
    ["a Python package", { ...spread(1, 9, "shop"), "shop/__init__.py": "" }, 0.75],
  ])("%s", async (_, files, score) => {
    expect((await assess("repo-structure", files)).score).toBe(score);
  });

  test.each([
    [{ "package.json": '{"workspaces":["packages/*"]}' }, 1],
    [{ "package.json": '{"workspaces":{"packages":["a"]}}' }, 1],
    [{ "package.json": '{"workspaces":[]}' }, 0.75],
    [{ "pnpm-workspace.yaml": "packages:\n  - a\n" }, 1],
    [{ "pnpm-workspace.yaml": "catalog: {}\n" }, 0.75],
    [{ "Cargo.toml": '[workspace]\nmembers = ["a"]\n' }, 1],
    [{ "lerna.json": '{"packages":["a"]}' }, 1],
    [{ "nx.json": "{}" }, 1],
    [{ "turbo.json": "{}" }, 1],
    [{ "go.work": "use ./a\n" }, 1],
    [{ ".gitmodules": "" }, 0.9],
    [{ ".gitmodules": "", "nx.json": "{}" }, 1],
  ])("%j scores %d", async (files, score) => {
    expect((await assess("repo-structure", { ...spread(1, 12, "src"), ...files })).score).toBe(
      score,
    );
  });
});

describe("source-of-truth", () => {
  const groups = [
    "legal/a.md docs/policies/a.md",
    "brand/a.md docs/design/a.md",
    "adr/a.md docs/decisions/a.md",
    "app.config.js conf/app.config.ts",
    "api/openapi.yaml public/shop.swagger.json",
    "conf/database.yml prisma/schema.prisma",
  ];

  test.each([
    [0, 1],
    [1, 0.75],
    [2, 0.5],
    [3, 0.25],
    [4, 0],
    [6, 0],
  ])("%i violations score %d", async (violations, score) => {
    const check = await assess("source-of-truth", filesAt(groups.slice(0, violations).join(" ")));
    expect([check.score, check.faults?.length]).toEqual([score, violations]);
  });

  test.each([
    ...groups,
    "legal/a policies/a docs/legal/a",
    "styling/a specs/styling/a",
    "design/a docs/brand/a",
    "specs/a docs/architecture/a",
    "decisions/a docs/adr/a",
    ".env conf/.env a.config.js conf/a.config.js",
    "knexfile.js db/ormconfig.json",
    "drizzle.config.ts conf/db.config.js",
    "a/package.json a/x.config.js a/b/x.config.js",
  ])("one violation: %s", async (paths) => {
    expect((await assess("source-of-truth", filesAt(paths))).score).toBe(0.75);
  });

  test.each([
    "legal/a legal/b",
    "api/openapi.yaml api/openapi.json",
    "openapi.yaml archive/openapi.yaml docs/legacy/openapi.yaml",
    "a/package.json a/x.config.js b/go.mod b/x.config.js x.config.js",
    "a/package.json a/openapi.yaml b/package.json b/openapi.yaml",
    "x.config.js test/fixtures/a/x.config.js examples/a/x.config.js",
    "a.config.js conf/b.config.js",
  ])("none: %s", async (paths) => {
    expect((await assess("source-of-truth", filesAt(paths))).score).toBe(1);
  });
});

test.each([
  ["src/a.ts src/latest.py test/.gitkeep", 0],
  ["TESTING.md", 0.15],
  ["src/a.test.ts", 0.6],
  ["src/a.spec.js", 0.6],
  ["shop/test_cart.py", 0.6],
  ["shop/cart_test.py", 0.6],
  ["shop/cart_test.go", 0.6],
  ["src/a.test.ts docs/testing.mdx", 0.75],
  ["test/a.js", 0.85],
  ["tests/run.sh", 0.85],
  ["src/__tests__/a.js", 0.85],
  ["backend/tests/test_cart.py", 0.85],
  ["test/a.js TESTING.md", 1],
])("testing-provision with %s scores %d", async (paths, score) => {
  expect((await assess("testing-provision", { ...software, ...filesAt(paths) })).score).toBe(score);
});

test.each([
  ["Run the tests.", 0.75],
  ["The latest.", 0.6],
])("testing-provision with the README %j scores %d", async (text, score) => {
  const files = { ...software, "a.test.js": "", "README.md": text };
  expect((await assess("testing-provision", files)).score).toBe(score);
});

test.each([
  ["ci-pipeline", ".github/workflows/.gitkeep .github/workflows/README.md", 0],
  ["testing-provision", "examples/app/tests/test_a.py vendor/x/a_test.go", 0],
  ["testing-provision", "src/test/java/com/example/AppTest.java", 0.85],
] as const)("%s counts only the project's own: %s", async (id, paths, score) => {
  expect((await assess(id, { ...software, ...filesAt(paths) })).score).toBeCloseTo(score);
});
