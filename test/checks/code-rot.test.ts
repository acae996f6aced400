import { expect, test } from "vitest";
import { check as environment } from "../../src/checks/environment-variables/check.js";
import { check as suppressions } from "../../src/checks/lint-suppressions/check.js";
import { check as skipped } from "../../src/checks/skipped-tests/check.js";
import { skipsIn } from "../../src/checks/skipped-tests/skips.js";
import { runCheck } from "../support/check.js";
import { places } from "../support/outcome.js";
import { gitRepo, plainFolder } from "../support/repo.js";

test.each([
  [
    "a.test.ts",
    "it.skip('a', f);\nxdescribe(\n  'b', f);\ntest.describe.skip(`c`, f);\n",
    [1, 2, 4],
  ],
  [
    "a.test.ts",
    "test.skip(isMac, 'a');\nit.skipIf(x)('b');\nif (\n  x\n) {\n  it.skip('c');\n}\n",
    [],
  ],
  [
    "a.test.ts",
    "const s = `\nit.skip('a');\n`;\n/*\nit.skip('b');\n*/\nx ?\n  it.skip('c') : y;\n",
    [],
  ],
  ["test_a.py", "@pytest.mark.skip(reason='x')\ndef test_a():\n    pytest.skip('y')\n", [1, 3]],
  [
    "test_a.py",
    "@pytest.mark.skipif(x)\ndef test_a():\n    if x:\n        pytest.skip()\ndef need():\n    pytest.skip()\n",
    [],
  ],
  ["test_a.py", 'S = """\n@pytest.mark.skip\n"""\n', []],
  ["a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("x")\n}\n', [2]],
  [
    "a_test.go",
    "func TestA(t *testing.T) {\n\tif x {\n\t\tt.Skip()\n\t\treturn\n\t}\n\tt.Skip()\n}\n",
    [],
  ],
  [
    "ATest.java",
    "class A {\n  @Disabled\n  void a() {}\n  @DisabledOnOs(MAC)\n  void b() {}\n}\n",
    [2],
  ],
])("skips in %s: %j", (path, text, lines) => {
  expect(skipsIn(path, text).map(({ line }) => line)).toEqual(lines);
});

test("a skip counts after 30 days, and one that is run by hand is doubtful", async () => {
  const repo = gitRepo(
    { "a.test.js": "it.skip('a');\n// Run manually.\nit.skip('b');\n" },
    { date: "2026-05-30" },
  );
  repo.commit({ "b.test.js": "it.skip('c');\n" }, { date: "2026-05-31" });
  const outcome = await runCheck(skipped, repo);
  expect(places(outcome)).toEqual(["a.test.js:1"]);
  expect(outcome.doubtful).toMatchObject([{ line: 3 }]);
  expect(places(await runCheck(skipped, repo.clone({ shallow: true })))).toBe("shallow-history");
});

const using = (...names) =>
  JSON.stringify(
    { devDependencies: Object.fromEntries(names.map((name) => [name, "1"])) },
    null,
    2,
  );

test("a suppression is stale once its linter has left, unless another obeys it", async () => {
  const repo = gitRepo({
    "package.json": using("eslint"),
    ".pylintrc": "[MAIN]\n",
    "a.js":
      "// eslint-disable-next-line no-eval\nconst s = '// eslint-disable';\n// tslint:disable\n",
    "a.py": "x = 1  # type: ignore # pylint: disable=invalid-name\n",
  });
  expect(places(await runCheck(suppressions, repo))).toEqual([]);
  const outcome = await runCheck(
    suppressions,
    repo.commit({ "package.json": using("@biomejs/biome"), ".pylintrc": null }),
  );
  expect(places(outcome)).toEqual(["a.js:1", "a.py:1"]);
  expect(outcome.observations[0].cause).toContain(repo.git("rev-parse", "--short=7", "HEAD"));
  expect(outcome.doubtful).toMatchObject([{ line: 3 }]);
  expect(
    places(await runCheck(suppressions, repo.commit({ "package.json": using("oxlint") }))),
  ).toEqual(["a.py:1"]);
});

test("a suppression is stale once its rule has left, unless a preset may turn it on", async () => {
  const repo = gitRepo({
    "package.json": using("eslint", "eslint-plugin-react", "eslint-plugin-n"),
    ".eslintrc.json": '{ "rules": {\n"no-eval": 2,\n"no-var": 2 } }',
    ".golangci.yml": "linters:\n  enable:\n    - lll\n    - gosec\n    - errcheck\n",
    "a.js":
      "// eslint-disable-line react/jsx-key, n/no-sync -- why\n// eslint-disable-line no-eval\n// eslint-disable-line no-var\n",
    "a.go": "package a //nolint:lll\n//nolint:gosec,errcheck\n",
  });
  repo.commit({
    "package.json": using("eslint", "eslint-plugin-n"),
    ".eslintrc.json": '{ "rules": { "no-var": 2 } }',
    ".golangci.yml": "linters:\n  enable:\n    - gosec\n",
  });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.go:1", "a.js:1", "a.js:2"]);
  repo.commit({
    ".eslintrc.json": '{ "extends": "eslint:all" }',
    ".golangci.yml": "linters:\n  default: all\n",
  });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.js:1"]);
});

test("variables are compared both ways, and what something else may set or read is doubtful", async () => {
  const repo = plainFolder({
    ".env.example":
      "\ufeffPORT=1\r\n# OPTIONAL=1\r\nOLD_HOST=a\r\nSENTRY_DSN=\r\nPOOL_SIZE=2\r\nDB_NAME=x\r\n",
    "package.json": JSON.stringify({
      scripts: { a: "FAST=1 node a" },
      dependencies: { "@sentry/node": "1" },
    }),
    "compose.yml": "image: ${DB_NAME}\n",
    "a.js": [
      "use(process.env.PORT || process.env.HTTP_PORT, process.env.OPTIONAL, process.env.NODE_ENV);",
      "const { MAIL_URL } = process.env;",
      "// process.env.IN_COMMENT",
      "use('process.env.IN_STRING', `${process.env.IN_TEMPLATE}`, process.env.FAST);",
    ].join("\n"),
    "b.py": 'pool_size: int\nx = os.environ["QUEUE"]\nos.environ["WRITTEN"] = "1"\n',
    "a.test.js": "process.env.ONLY_TESTS",
  });
  const { observations, doubtful } = await runCheck(environment, repo);
  expect(observations.map(({ subject, line }) => `${subject} ${line}`)).toEqual([
    "MAIL_URL 2",
    "IN_TEMPLATE 4",
    "QUEUE 2",
    "OLD_HOST 3",
  ]);
  expect(doubtful.map(({ message }) => message.split(" ")[0])).toEqual([
    "HTTP_PORT",
    "FAST",
    "SENTRY_DSN",
  ]);
  expect(places(await runCheck(environment, repo.write({ ".env.example": null })))).toBe(
    "not-applicable",
  );
});
