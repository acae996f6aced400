import { expect, test } from "vitest";
import { check as environment } from "../../src/checks/environment-variables/check.js";
import { check as suppressions } from "../../src/checks/lint-suppressions/check.js";
import { check as skipped } from "../../src/checks/skipped-tests/check.js";
import { skipsIn } from "../../src/checks/skipped-tests/skips.js";
import { runCheck } from "../support/check.js";
import { lengthenHistory } from "../support/long-history.js";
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
  ["test_a.py", "@skip.if_pypy\ndef test_a(): 1\n@skip('win32')\ndef test_b(): 1\n", []],
  ["test_a.py", "from unittest import mock, skip\n@skip('x')\ndef test_a(): 1\n", [2]],
  ["a.test.ts", "it.skip.onMac('a');\nit.mac.skip('b');\nit.concurrent.skip('c');\n", [3]],
  [
    "a.test.js",
    "test('a', { skip: true }, f);\ntest('b', { skip: isMac }, f);\ntest('c', { skip: 'x' }, f);\n",
    [1, 3],
  ],
  [
    "a.test.js",
    "it('a', function () {\n  this.skip();\n});\ntest('b', (t) => {\n  t.skip('x');\n});\n",
    [2, 5],
  ],
  [
    "a.test.js",
    "test('a', () => {\n  test.skip();\n});\ntest('b', () => {\n  if (x) return;\n  test.skip();\n});\n",
    [2],
  ],
  [
    "a_spec.rb",
    "it 'a' do\n  skip 'x'\nend\nit 'b' do\n  skip 'x' if y\nend\nit 'c', skip: true do\nend\nit 'd', :skip do\nend\nit 'e', skip: y do\nend\n",
    [2, 7, 9],
  ],
  ["ATests.cs", '[Ignore]\nvoid A() {}\n[Test, Ignore("x")]\nvoid B() {}\n[IgnoreCase]\n', [1, 3]],
  ["a_test.go", 'func TestA(t *testing.T) { t.Skip("x") }\n', [1]],
  ["test_a.py", "@pytest.mark.skipif(True, reason='x')\ndef test_a(): 1\n", [1]],
  ["a.rs", "#[test]\n#[ignore]\nfn a() {}\n#[cfg_attr(miri, ignore)]\nfn b() {}\n", [2]],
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

test.each([
  ["a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("flaky")\n}\n', [false]],
  ["a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("flaky, see #12")\n}\n', [true]],
  ["a.test.ts", "// TODO: enable once the driver has it\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// TODO [>=7.0.0]: refactor\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// TODO: add constraints on types\nit.skip('a', f);\n", [true]],
  [
    "test_a.py",
    '@pytest.mark.skip(\n    reason="""\nA limit of CPython\n"""\n)\ndef test_a(): 1\n',
    [true],
  ],
  ["a.test.ts", "test.fixme('a', async function () {});\n", [true]],
  ["a.test.ts", "it.skip('a', ({ page }) => {\n  // Later.\n});\n", [true]],
  ["a.test.ts", "it.skip('a', () => {\n  on(() => {});\n});\n", [false]],
  ["a.test.ts", "describe.skip('failing cases', f);\n", [true]],
  [
    "ATest.kt",
    "/** https://example.test/1 */\n@Test\n@Disabled\nfun a() {\n  assertTrue(b)\n}\n",
    [true],
  ],
  ["ATest.kt", "// Flaky.\n@Test\n@Disabled\nfun a() {\n  assertTrue(b)\n}\n", [false]],
  ["a.test.ts", "it.skip('[PROD-ONLY] warns', f);\n", [true]],
  ["ATest.kt", "@Test @Disabled\nfun a() {\n  val b: File = c.d()\n}\n", [true]],
  ["test_a.py", "@pytest.mark.skip('broken')\n@pytest.mark.skip\ndef test_a(): 1\n", [false]],
  ["test_a.py", '"""Skipped until the tools are back."""\npytestmark = pytest.mark.skip\n', [true]],
  ["a.test.ts", "it.skip('streams (streaming is disabled)', f);\n", [true]],
  ["a.test.ts", "// TODO\nit.skip('a', f);\n", [false]],
  ["a.test.ts", `// It fails${", and here is why".repeat(9)}\nit.skip('a', f);\n`, [true]],
  ["test_a.py", "class B(A):\n    def test_a(self):\n        pytest.skip('hangs')\n", [true]],
  [
    "test_a.py",
    "class B:\n    def test_a(self):\n        pytest.skip('hangs')\n        f()\n",
    [false],
  ],
  ["a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("only for debugging")\n}\n', [true]],
  [
    "test_a.py",
    '@pytest.mark.skip(\n    reason="Needs a real account"\n)\ndef test_a(): 1\n',
    [true],
  ],
  ["test_a.py", "@pytest.mark.skip\ndef test_a(): 1\n", [false]],
  ["a.test.ts", "// TODO: the mock is wrong\nit.skip('a', f);\n", [false]],
  ["a.test.ts", "describe.skip('a', () => {\n  it.skip('b', f);\n});\n", [false]],
  ["a.test.ts", "it.skip('is reported as skipped', f);\n", [true]],
  ["a.test.ts", "it.skip('a', () => {\n  // @ts-expect-error\n  f(1);\n});\n", [true]],
  ["a.test.ts", "it.skip(\n  'builds (SKIPPED: requires root)',\n  f,\n);\n", [true]],
  ["a.test.ts", "it.skip('builds (requires Docker)', f);\n", [true]],
  ["a.test.ts", "it.skip('builds (skipped: flaky)', f);\n", [false]],
  ["a.test.ts", "it.skip('requires a password', f);\n", [false]],
  ["a.test.ts", "xit('sets a timeout on pending tests', f);\n", [true]],
  ["a.test.ts", "// TODO: re-enable when we support it in dev again\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// TODO: re-enable when the mock is fixed\nit.skip('a', f);\n", [false]],
  ["a.test.ts", "// Used to download images for the regression test.\nit.skip('a', f);\n", [true]],
  [
    "test_a.py",
    "class B(A):\n    @unittest.skip('fails')\n    def test_a(self):\n        pass\n",
    [true],
  ],
  ["ATest.java", "@Ignore\npublic class ATest {\n}\n", [true]],
  ["ATest.java", '@Ignore("broken")\npublic class ATest {\n}\n', [false]],
  ["ATest.java", '@Ignore(\n"For now, see"\n+ " https://example.test/1")\nclass A {}\n', [true]],
  ["test_a.py", "@pytest.mark.skip('no fixture for it')\ndef test_a(): 1\n", [true]],
  ["a_test.go", "func TestA(t *testing.T) {\n\tdefer m.Check(t)\n\tt.Skip()\n}\n", []],
  ["a.rs", '#[test]\n#[ignore]\nfn a() {}\n#[ignore = "flaky"]\nfn b() {}\n', [true, false]],
  ["a.test.js", "test('a', { skip: 'needs a printer' }, f);\n", [true]],
  ["a.test.ts", "// Fails on long input\nit.skip('a', f);\n", [false]],
  ["a.test.ts", "// The tax service is broken\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// Fails because the parser drops it\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// Skipped for now, needs a printer\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// Fails. Only run on the kiln's own computer\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "// Needs to be updated\nit.skip('a', f);\n", [false]],
  ["a.test.ts", "// Handy, but for now it writes to the tree\nit.skip('a', f);\n", [true]],
  ["a.test.ts", "/** Skipped until the oven is wired in. */\nf();\nit.skip('a', f);\n", [true]],
  ["perf/a.test.ts", "it.skip('a', f);\n", [true]],
  ["ATest.java", "class A {\n  @Ignore\n  public static class Subject {}\n}\n", []],
])("whether a skip in %s may be meant to stay: %j", (path, text, doubts) => {
  expect(skipsIn(path, text).map(({ doubt }) => doubt !== undefined)).toEqual(doubts);
});

test("a skip is named for its test, and is as old as its words", async () => {
  const table = "    (1,),\n".repeat(50);
  const script = "it.skip(\n  'a',\n  f,\n);\nit.skip.each([['x']])('b %s', f);\nit.skip('c', f)\n";
  const repo = gitRepo(
    {
      "a.test.js": script,
      "test_a.py": `@pytest.mark.skip("TODO")\n@pytest.mark.parametrize("n", [\n${table}])\ndef test_d(n): 1\n`,
      "test_b.py": 'pytestmark = pytest.mark.skip("broken")\n',
    },
    { date: "2026-01-01" },
  );
  repo.commit({ "a.test.js": script.replace("'c', f)", '"c", f);') }, { date: "2026-06-29" });
  const { observations } = await runCheck(skipped, repo);
  expect(observations.map(({ message }) => message.split(" has been")[0])).toEqual([
    '"a"',
    '"b %s"',
    '"c"',
    "test_d",
    "This file",
  ]);
});

function goOn(repo, date, path = "main.js") {
  for (let at = 0; at < 10; at++) repo.commit({ [path]: `// ${date} ${at}\n` }, { date });
  return repo;
}

test("a skip is found by its age, however little work has followed it", async () => {
  const repo = goOn(gitRepo({ "a.test.js": "it('a', f);\n" }), "2026-01-10");
  repo.commit({ "a.test.js": "it.skip('a', f);\n" }, { date: "2026-01-20" });
  expect(places(await runCheck(skipped, repo))).toEqual(["a.test.js:1"]);
});

test("in a long history, a skip counts if the test ran or a note asks for work", async () => {
  const repo = gitRepo({
    "old.test.js": "it('a', f);\n// it('b', f);\nit.todo('c');\n",
    "test_a.py": "def test_a(): 1\n",
    "a_test.go": "func TestA(t *testing.T) {\n\tf()\n}\n",
  });
  lengthenHistory(repo.root);
  repo.commit(
    {
      "old.test.js":
        "it.skip('a', f);\nit.skip('b', f);\nit.skip('c', f);\n// Flaky.\nit.skip('d', f);\n// Fails.\nit.skip('e', f);\n",
      "test_a.py": "@pytest.mark.skip\ndef test_a(): 1\n@pytest.mark.skip\ndef test_b(): 1\n",
      "a_test.go": "func TestA(t *testing.T) {\n\tt.Skip()\n\tf()\n}\n",
      "src/test/ATest.java": 'class ATest {\n  @Ignore("fails")\n  void a() { f(); }\n}\n',
    },
    { date: "2026-02-01" },
  );
  const outcome = await runCheck(skipped, goOn(repo, "2026-04-01"));
  expect(places(outcome)).toEqual(["a_test.go:2", "old.test.js:1", "old.test.js:5", "test_a.py:1"]);
  expect(outcome.doubtful).toHaveLength(5);
});

test("a skip dates from when the test stopped running, through edits of its line", async () => {
  const repo = gitRepo({ "a.test.js": "it('a', () => f());\n" });
  repo.commit({ "a.test.js": "it.skip('a', () => f());\n" }, { date: "2026-02-01" });
  repo.commit({ "a.test.js": "test.skip('a', async (t) => f());\n" }, { date: "2026-06-29" });
  const { observations } = await runCheck(skipped, repo);
  expect(observations[0].evidence).toContain("It was switched off on 2026-02-01");
});

test("a comment that came with the skip is its reason, as is that of a test skipped with it", async () => {
  const body = (mark, comment) => `${mark}('a', () => {\n  ${comment}\n  f();\n});\n`;
  const repo = gitRepo({
    "new.test.js": body("it", ""),
    "old.test.js": body("it", "// Start the server"),
    "two.test.js": "it('a', f);\nit('b', f);\n",
  });
  repo.commit({
    "new.test.js": body("it.skip", "// Only with a real printer"),
    "old.test.js": body("it.skip", "// Start the server"),
    "two.test.js": "// Only with a real printer\nit.skip('a', f);\nit.skip('b', f);\n",
  });
  expect(places(await runCheck(skipped, repo))).toEqual(["old.test.js:1"]);
});

test("an empty body or a word of excuse counts in a young history, and a bare @Disabled if the test ran", async () => {
  const java = (mark) =>
    `class ATest {\n  ${mark}\n  @Test void a() { f(); }\n  @Disabled\n  @Test void b() { f(); }\n}\n`;
  const reasons = ["later", "not ready", "slow", "needs Docker"];
  const repo = gitRepo({
    "a.test.js": 'it.skip("old", () => {});\n',
    "src/test/ATest.java": java(""),
    "test_a.py": reasons
      .map((it, at) => `@pytest.mark.skip("${it}")\ndef test_${at}(): f()\n`)
      .join(""),
  });
  repo.commit({ "src/test/ATest.java": java("@Disabled") });
  expect(places(await runCheck(skipped, repo))).toEqual([
    "a.test.js:1",
    "src/test/ATest.java:2",
    "test_a.py:1",
    "test_a.py:3",
    "test_a.py:5",
  ]);
});

test("an empty test did not run because another of its title did", async () => {
  const twin = "it('a', () => {});\n";
  const repo = gitRepo({ "a.test.js": twin });
  lengthenHistory(repo.root);
  repo.commit({ "a.test.js": `${twin}xit('a', () => {});\n` }, { date: "2026-02-01" });
  expect(await runCheck(skipped, repo)).toMatchObject({
    observations: [],
    doubtful: [{ line: 2 }],
  });
});

test("a subtest's skip is not its parent's", () => {
  const text =
    'func TestA(t *testing.T) {\n\tt.Run("b", func(t *testing.T) {\n\t\tt.Skip()\n\t})\n}\n';
  expect(skipsIn("a_test.go", text)).toMatchObject([{ test: "A subtest of TestA" }]);
});

test("in a copied suite, only a skip that tells of work left counts", async () => {
  const text = "it.skip('a');\n// TODO: fix\nit.skip('b');\n";
  const repo = gitRepo(
    { LICENSE: "", "test/a.js": text, "test/theirs/LICENSE": "", "test/theirs/a.js": text },
    { date: "2026-01-01" },
  );
  expect(places(await runCheck(skipped, repo))).toEqual([
    "test/a.js:1",
    "test/a.js:3",
    "test/theirs/a.js:3",
  ]);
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
  expect(outcome.doubtful).toMatchObject([{ line: 3 }, { path: "a.py" }]);
  expect(
    places(await runCheck(suppressions, repo.commit({ "package.json": using("oxlint") }))),
  ).toEqual(["a.py:1"]);
});

test("a suppression counts only if it was written while the project had the linter", async () => {
  const repo = gitRepo({
    "package.json": using("eslint"),
    "a.js": "f('a') // eslint-disable-line\n",
  });
  repo.commit({
    "package.json": using("@biomejs/biome"),
    "a.js": 'f("a"); // eslint-disable-line\n',
  });
  repo.commit({ "copy.js": "// eslint-disable-next-line no-eval\ng();\n" });
  const outcome = await runCheck(suppressions, repo);
  expect(places(outcome)).toEqual(["a.js:1"]);
  expect(outcome.doubtful).toMatchObject([{ path: "copy.js", line: 1 }]);
});

test("a linter's own hidden file keeps it, and its cache folder never showed it", async () => {
  const repo = gitRepo({
    ".bandit": "[bandit]\n",
    "tox.ini": "deps = bandit\n",
    "ruff.toml": 'exclude = [\n  ".pytype",\n]\n',
    "a.py": "f()  # nosec\ng()  # type: ignore\n",
  });
  repo.commit({ "tox.ini": "", "ruff.toml": "" });
  expect(await runCheck(suppressions, repo)).toMatchObject({
    observations: [],
    doubtful: [{ line: 2 }],
  });
});

test.each([0, 2])(
  "a rule that was turned off is gone, with JSON indented by %i",
  async (indent) => {
    const settings = (level) => JSON.stringify({ rules: { "no-console": level } }, null, indent);
    const repo = gitRepo({
      "package.json": using("eslint"),
      ".eslintrc.json": settings("error"),
      "a.js": "// eslint-disable-next-line no-console\nconsole.log(1);\n",
    });
    repo.commit({ ".eslintrc.json": settings("off") });
    expect(places(await runCheck(suppressions, repo))).toEqual(["a.js:1"]);
  },
);

test("a header that exempts a file from every rule may be a generator's", async () => {
  const repo = gitRepo({
    "package.json": using("eslint"),
    "a.js": "/* eslint-disable no-var */\n/* eslint-disable */\n// Made from schema.graphql.\n",
    "b.js": "/* eslint-disable */\nf();\n",
  });
  const outcome = await runCheck(suppressions, repo.commit({ "package.json": using() }));
  expect(outcome).toMatchObject({ observations: [{ path: "b.js" }], doubtful: [{ path: "a.js" }] });
});

test("no suppression counts while the project goes on writing them for a linter that left", async () => {
  const line = (name) => `x = 1  # pylint: disable=${name}\n`;
  const repo = gitRepo({ ".pylintrc": "[MAIN]\n", "a.py": line("a") }, { date: "2020-01-01" });
  repo.commit({ ".pylintrc": null }, { date: "2021-01-01" });
  repo.commit({ "b.py": line("b") }, { date: "2026-01-01" });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.py:1"]);
  repo.commit({ "c.py": line("c") }, { date: "2026-02-01" });
  expect(await runCheck(suppressions, repo)).toMatchObject({
    observations: [],
    doubtful: [{ count: 3 }],
  });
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

test("a rule that is turned off has left, and one that was only ever disabled has not", async () => {
  const settings = (level) => ({
    "eslint.config.js": `export default [{ rules: { "no-eval": "${level}" } }];\n`,
  });
  const repo = gitRepo({
    ...settings("error"),
    ".golangci.yml": "linters:\n  enable-all: true\n  disable:\n  - wrapcheck\n",
    "a.js": "f(); // eslint-disable-line no-eval\n",
    "a.go": "package a //nolint:wrapcheck\n",
  });
  repo.commit({ ...settings("off"), ".golangci.yml": "linters:\n  enable:\n  - lll\n" });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.js:1"]);
});

test("a type: ignore is stale once every type checker has left", async () => {
  const repo = gitRepo({ "mypy.ini": "[mypy]\n", "a.py": "x = f()  # type: ignore\n" });
  repo.commit({ "mypy.ini": null, "pyrightconfig.json": "{}" });
  expect(places(await runCheck(suppressions, repo))).toEqual([]);
  repo.commit({ "pyrightconfig.json": null });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.py:1"]);
});

test("a noqa outlives a move from Flake8 to Ruff, and is stale once Ruff stops selecting its code", async () => {
  const select = (...codes) => ({ "ruff.toml": `[lint]\nselect = ${JSON.stringify(codes)}\n` });
  const codes = ["E501", "ERA001", "PLR0913", "F401 D100", "TCH001", "WPS100"];
  const repo = gitRepo({
    ".flake8": "[flake8]\n",
    "a.py": codes.map((code) => `x = 1  # noqa: ${code}\n`).join(""),
  });
  repo.commit({ ".flake8": null, ...select("E501", "F", "ERA", "PLR", "D1", "TCH") });
  expect(places(await runCheck(suppressions, repo))).toEqual([]);
  repo.commit(select("E", "F", "PL", "TC"));
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.py:2", "a.py:4"]);
  expect(places(await runCheck(suppressions, repo.commit(select("ALL"))))).toEqual([]);
});

const verdicts = ({ observations, doubtful = [] }) => ({
  found: observations.map(({ subject }) => subject),
  doubted: doubtful.map(({ message }) => message.split(" ")[0]),
});
const reading = (...names) => names.map((name) => `use(process.env.${name});\n`).join("");

test.each([
  ["a.js", "const { MAIL_URL } = process.env;", ["MAIL_URL"], []],
  [
    "a.js",
    "use(`${process.env.MAIL_URL}`, 'process.env.B_URL'); // process.env.C_URL",
    ["MAIL_URL"],
    [],
  ],
  ["a.py", 'x = os.environ["QUEUE"]\nos.environ["WRITTEN"] = "1"\n', ["QUEUE"], []],
  ["a.js", "const k = process.env.KEY;\nif (!k) throw new Error('KEY is not set');", ["KEY"], []],
  [
    "a.js",
    "use(process.env.DB_POOL ?? 1, process.env.DB_USER ?? 1, process.env.DB_SIZE ?? 2);",
    [],
    ["DB_SIZE"],
  ],
  ["a.js", "use((process.env.LIMIT as string | undefined) ?? 1);", [], ["LIMIT"]],
  ["a.js", "use(parseInt(process.env.LIMIT, 10) || 1);", [], ["LIMIT"]],
  ["a.ts", "use((plan as string) === process.env.DB_PLAN);", [], ["DB_PLAN"]],
  ["a.py", 'chat = Chat(model=m, base=os.getenv("DB_BASE"))\n', [], ["DB_BASE"]],
  ["a.py", 'use(os.getenv("LIMIT", "1"))\n', [], ["LIMIT"]],
  ["a.py", 'if "LIMIT" in os.environ:\n    x = os.environ["LIMIT"]\n', [], ["LIMIT"]],
  ["a.rb", "use(ENV['LIMIT'].presence)\n", [], ["LIMIT"]],
  ["a.js", "const trace = process.env.TRACE;\nif (trace) log();", [], ["TRACE"]],
  ["a.js", "const n = Number(\n  process.env.DB_TTL\n);\nuse(n > 0 ? n : 5);", [], ["DB_TTL"]],
  ["a.js", "use({ ttl: seconds('ttl', process.env.DB_TTL) });", [], ["DB_TTL"]],
  ["a.js", "export const ttl = process.env.DB_TTL;", ["DB_TTL"], []],
  ["a.ts", "const n = Number(process.env.DB_TTL!);", ["DB_TTL"], []],
  [
    "a.js",
    "env({ A_ID: z.string(), B_ID: z\n.string().optional() }, { A_ID: process.env.A_ID!, B_ID: process.env.B_ID });",
    ["A_ID"],
    ["B_ID"],
  ],
  ["a.js", "use(process.env.PORT || process.env.HTTP_PORT);", [], ["HTTP_PORT"]],
  [
    "a.js",
    "const u = process.env.DB_URI || process.env.DB_URL;\nif (!u) throw new Error('DB_URI is not set');",
    [],
    ["DB_URI"],
  ],
  ["a.js", reading("FAST", "IN_DOCKER", "NODE_ENV"), [], ["FAST", "IN_DOCKER"]],
  ["a.js", `spawn(a, { env: { CHILD: "1" } });\n${reading("CHILD")}`, [], ["CHILD"]],
  ["scripts/a.js", reading("TOKEN"), [], ["TOKEN"]],
  ["a.test.js", reading("TOKEN"), [], []],
  ["cloud/a.js", reading("A_ID!", "B_ID!", "C_ID!"), [], ["A_ID", "B_ID", "C_ID"]],
])("a variable that the example lacks, in %s: %s", async (path, text, found, doubted) => {
  const repo = plainFolder({
    ".env.example": "\ufeffPORT=1\r\nDB_URL=\r\nDB_USER=\r\n# DB_POOL=1\r\n",
    "package.json": JSON.stringify({ scripts: { a: "FAST=1 node a" } }),
    "compose.yml": "environment:\n  - IN_DOCKER=1\n",
    "main.js": reading("PORT", "DB_URL", "DB_USER"),
    [path]: text,
  });
  expect(verdicts(await runCheck(environment, repo))).toEqual({ found, doubted });
});

test("a variable that several documents still name may be a framework's", async () => {
  const repo = gitRepo({
    ".env.example": "OLD_HOST=\nMAIL_KEY=\n",
    "package.json": using("wasp"),
    "a.js": reading("OLD_HOST", "MAIL_KEY"),
  });
  repo.commit({ "a.js": "", "README.md": "OLD_HOST, MAIL_KEY\n", "docs/mail.md": "MAIL_KEY\n" });
  expect(verdicts(await runCheck(environment, repo))).toEqual({
    found: ["OLD_HOST"],
    doubted: ["MAIL_KEY"],
  });
});

test("a short main example is held complete both ways, and a long one or one of several is not", async () => {
  const files = (folder, ...listed) => ({
    [`${folder}.env.example`]: [...listed, "OLD_TOKEN", ""].join("=\n"),
    [`${folder}a.js`]: `${reading(...listed)}export const key = process.env.STRIPE_KEY;\n`,
  });
  const both = ["STRIPE_KEY", "OLD_TOKEN"];
  const verdictsOf = async (made) => verdicts(await runCheck(environment, gitRepo(made)));
  const many = [..."ABCDEFGH"].map((letter) => `${letter}_ID`);

  expect(await verdictsOf(files("", "DB_URL"))).toEqual({ found: both, doubted: [] });
  expect(await verdictsOf(files("web/", "DB_URL"))).toEqual({ found: both, doubted: [] });
  expect(await verdictsOf({ ...files("web/", "DB_URL"), "api/.env.example": "" })).toEqual({
    found: [],
    doubted: both,
  });
  expect(await verdictsOf(files("", ...many))).toEqual({ found: [], doubted: both });
});

test.each([
  ["that the example serves", {}, ["KEY"]],
  ["whose variables it leaves out", { "apps/job/a.ts": reading("KEY!", "QUEUE") }, []],
  ["beside one with its own", { "apps/web/package.json": "{}", "apps/web/.env.example": "" }, []],
])("a variable of a service %s", async (_, files, found) => {
  const repo = plainFolder({
    ".env.example": "PORT=\nDB_URL=\n",
    "main.js": reading("PORT", "DB_URL"),
    "apps/job/package.json": "{}",
    "apps/job/a.ts": reading("KEY!", "DB_URL"),
    ...files,
  });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test("an example is not held to be complete if it dropped the variable, or a document lists more", async () => {
  const repo = gitRepo({ ".env.example": "PORT=\nOLD=\n", "a.js": reading("PORT", "OLD") });
  repo.commit({ ".env.example": "PORT=\n" });
  expect(verdicts(await runCheck(environment, repo))).toEqual({ found: [], doubted: ["OLD"] });
  repo.commit({ "a.js": reading("PORT", "A_ID!", "B_ID!", "C_ID!", "D_ID!") });
  expect(places(await runCheck(environment, repo))).toHaveLength(4);
  repo.commit({ "README.md": "Set A_ID and B_ID.\n" });
  expect(places(await runCheck(environment, repo))).toEqual([]);
  repo.write({ ".env.example": null });
  expect(places(await runCheck(environment, repo))).toBe("not-applicable");
});

test.each([
  ["FORTYTWO_ID", "FORTY_TWO_ID!", ["Rename FORTYTWO_ID, which nothing reads, to FORTY_TWO_ID"]],
  ["IDS4_ISSUER", "IdentityServer4_Issuer", ["Rename it to IdentityServer4_Issuer,"]],
  ["MAIL_HOST", "MAIL_PORT!", ["Add MAIL_PORT=", "Delete the line."]],
  ["MAIL_HOST", "MAIL2_HOST!", ["Add MAIL2_HOST=", "Delete the line."]],
])("the remedy where the example has %s and the code reads %s", async (listed, read, remedies) => {
  const repo = gitRepo({ ".env.example": `PORT=\n${listed}=\n`, "a.ts": reading("PORT", listed) });
  const { observations } = await runCheck(
    environment,
    repo.commit({ "a.ts": reading("PORT", read) }),
  );
  expect(observations.map(({ remedy }) => remedy)).toEqual(
    remedies.map((it) => expect.stringContaining(it)),
  );
});

test("a listed variable is unread once its reader has left, unless something else may read it", async () => {
  const once = ["OLD_HOST", "SENTRY_DSN", "POOL_SIZE", "DB_NAME", "SLACK_CLIENT_ID"];
  const repo = gitRepo({
    ".env.example": [...once, "NEVER_READ", "USE_CACHE"].map((name) => `${name}=\n`).join(""),
    "a.js": reading(...once),
    "settings.py": "use_cache: bool\n",
  });
  repo.commit({
    "package.json": using("@sentry/node"),
    "compose.yml": "image: ${DB_NAME}\n",
    "a.js": "use(process.env[`${provider}_CLIENT_ID`]);\n",
    "settings.py": "pool_size: int\n",
  });
  const outcome = await runCheck(environment, repo);
  expect(verdicts(outcome)).toEqual({
    found: ["OLD_HOST", "USE_CACHE"],
    doubted: ["SENTRY_DSN", "SLACK_CLIENT_ID", "NEVER_READ"],
  });
  expect(outcome.observations[0].cause).toContain(repo.git("rev-parse", "--short=7", "HEAD"));
});

test("an example that leaves out much must list a variable's family, or misspell it", async () => {
  const repo = plainFolder({
    "web/.env.example": "PORT=\nDB_URL=\nMAIL_HOST=\nLOG=\n",
    "web/a.ts": reading("PORT", "DB_URL", "MAIL_HOST", "LOG", "MAIL_KEY!", "VOICE_ID!"),
    "web/b.ts": reading("SIZE ?? 1"),
    "api/.env.example": "",
  });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(["MAIL_KEY"]);
  repo.write({ "web/.env.example": "VOICEID=\n" });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(["VOICE_ID"]);
});

test.each([
  ["nothing", {}, "", ["DATABASE_URL"]],
  [
    "another variable",
    { "package.json": '{ "name": "a" }' },
    reading("NEW_VAR"),
    ["NEW_VAR", "DATABASE_URL"],
  ],
  [
    "another, beside a dependency",
    { "package.json": using("orm") },
    reading("NEW_VAR"),
    ["NEW_VAR"],
  ],
  ["nothing, and imports what may", {}, "import db from 'database';\n", []],
])("an example beside code that reads %s", async (_, files, code, found) => {
  const repo = gitRepo({ ".env.example": "DATABASE_URL=\n", "a.js": code, ...files });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test("an example in a folder with no code is for the code around it", async () => {
  const repo = plainFolder({
    "docker/.env.tmpl": "PORT=\n",
    "app/a.js": reading("PORT", "MAIL_URL"),
  });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(["MAIL_URL"]);
});

test("a variable that a dependency may read, or have a default for, is doubtful", async () => {
  const repo = gitRepo({
    "package.json": '{ "dependencies": { "kiln": "1" } }',
    ".env.example": "PORT=\nTRACE_URL=\nTRACE_LEVEL=\nGLAZE=\nSPARE=\n",
    "README.md": "Set GLAZE.\n",
    "a.js": `${reading("PORT")}start({ url: process.env.OVEN_URL, key: process.env.OVEN_KEY });\n`,
  });
  expect(verdicts(await runCheck(environment, repo))).toEqual({
    found: ["OVEN_KEY", "SPARE"],
    doubted: ["OVEN_URL", "TRACE_URL", "TRACE_LEVEL", "GLAZE"],
  });
});

test("a variable that left a framework's settings file is left to the framework", async () => {
  const many = [..."ABCDEFGH"].map((letter) => `${letter}X`);
  const repo = gitRepo({
    ".env.example": [...many, "ROUNDS", ""].join("=\n"),
    "a.js": reading(...many),
    "config/hashing.php": "<?php return [env('ROUNDS')];\n",
  });
  repo.commit({ "config/hashing.php": "<?php return [];\n" });
  expect(verdicts(await runCheck(environment, repo))).toEqual({ found: [], doubted: ["ROUNDS"] });
});

const KILN = { "package.json": using("kiln"), "a.js": reading("DB_URL") };

test("past its first commits, a project must show that it needs a variable, or once read it", async () => {
  const repo = gitRepo({
    ...KILN,
    ".env.example": "DB_URL=\nSPARE_ID=\nVITE_TITLE=\n",
    "b.ts": reading("MAIL_URL", "MAIL_KEY!", "OVEN_SECRET"),
  });
  expect(verdicts(await runCheck(environment, goOn(repo, "2026-02-01")))).toEqual({
    found: ["MAIL_KEY", "OVEN_SECRET", "VITE_TITLE"],
    doubted: ["MAIL_URL", "SPARE_ID"],
  });
});

test.each([
  ["read it", { "b.js": reading("OVEN_API_KEY") }, {}, ["OVEN_API_KEY"]],
  ["only spoke of it", { "b.js": "hint('OVEN_API_KEY');\n" }, {}, []],
  ["read it after it was listed", {}, { "b.js": reading("OVEN_API_KEY") }, []],
  [
    "read it, as a framework's settings did",
    { "b.js": reading("OVEN_API_KEY"), "config/app.php": "<?php env('OVEN_API_KEY');\n" },
    { "config/app.php": null },
    [],
  ],
  [
    "read it, and names its service",
    { "b.js": reading("OVEN_API_KEY"), "c.js": "ask('oven/large');" },
    {},
    [],
  ],
])("an entry whose last file %s", async (_, first, second, found) => {
  const spare = [..."ABCDEFGH"].map((letter) => `# ${letter}_ID=\n`).join("");
  const repo = gitRepo({ ...KILN, ".env.example": `DB_URL=\nOVEN_API_KEY=\n${spare}`, ...first });
  repo.commit(second).commit({ "b.js": "" });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test.each([
  ["no document", {}, ["OVEN_PATH"]],
  ["a document", { "docs/oven.md": "Set OVEN_PATH.\n" }, []],
])("an entry that %s names, whose family a framework seems to read", async (_, page, found) => {
  const repo = gitRepo({
    ...KILN,
    ...page,
    ".env.example": "DB_URL=\nOVEN_KIND=\nOVEN_PATH=\n",
    "README.md": "Set OVEN_KIND.\n",
    "docs/setup.md": "Set OVEN_KIND.\n",
    "b.js": reading("OVEN_KIND", "OVEN_PATH"),
  }).commit({ "b.js": "" });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test("a fallback for a variable in lower case is another name for it", async () => {
  const repo = gitRepo({
    ".env.example": "DB_URL=\noven=\n",
    "a.js": reading("DB_URL", "oven || process.env.OVEN_KEY"),
  });
  const { doubtful } = await runCheck(environment, repo);
  expect(doubtful).toMatchObject([{ why: "It is another name for a variable." }]);
});

test.each(["src/env.ts", "app/env.py", "app.env.js"])(
  "%s is code, and a name in it is read",
  async (path) => {
    const repo = gitRepo({
      ".env.example": "PORT=\nOVEN=\n",
      "a.js": reading("PORT"),
      [path]: "oven = setting('OVEN')\n",
    });
    expect(verdicts(await runCheck(environment, repo))).toEqual({ found: [], doubted: [] });
  },
);

test("a directive in commented-out code is no suppression", async () => {
  const repo = gitRepo({
    ".eslintrc.json": "{}",
    "a.js":
      "//   // eslint-disable-next-line\n// old();\n// eslint-disable-next-line no-eval\nrun();\n",
  });
  repo.commit({ ".eslintrc.json": null });
  expect(places(await runCheck(suppressions, repo))).toEqual(["a.js:3"]);
});

test.each([
  ["Mark merging as not implemented yet", []],
  ["Skip merging\n\nIt stays off until the server is stable.", []],
  ["Skip merging\n\nIt is flaky.", ["a.test.ts:1"]],
  ["Add a queue\n\nJobs wait until a worker is free.", ["a.test.ts:1"]],
  ["Tidy the tests", ["a.test.ts:1"]],
])("the commit that switched a test off may give the reason: %s", async (message, expected) => {
  const repo = gitRepo({ "a.test.ts": "it('merges', f);\n" }, { date: "2020-01-01" });
  repo.commit({ "a.test.ts": "it.skip('merges', f);\n" }, { date: "2020-02-01", message });
  expect(places(await runCheck(skipped, repo))).toEqual(expected);
});

const ruff = (settings, path = "pyproject.toml") => ({
  [path]: `[tool.ruff.lint]\n${settings}\n`,
});

test.each([
  ['select = ["E", "F"]', 'select = ["E", "F"]\nignore = ["E501"]', [1]],
  ['select = ["ALL"]', "select = ['ALL']\nextend-ignore = [\n  'E5', # Long.\n  'PL',\n]", [1, 3]],
  ["", 'ignore = ["F401", "E501"]', [2]],
  ['select = ["E"]', 'select = ["E"]\nextend-select = ["E501"]\nignore = ["E5"]', []],
  ['select = ["E"]', 'select = ["E"]\n# ignore = ["E501"]', []],
  ['select = ["E"]\nignore = ["E5"]', 'select = ["E"]\nignore = ["E501"]', []],
  ["", '[tool.ruff.lint.per-file-ignores]\n"b.py" = ["F401"]\n[tool.x]\nignore = ["F401"]', []],
  ["", 'ignore = ["F401"]\nexternal = ["F4"]', []],
  ["", 'ignore = ["F401"]\n[tool.tasks]\nlint = "ruff check --select F401"', []],
  ["", 'ignore = ["F401"]\n[tool.autoflake]', []],
])("a noqa where Ruff's settings went from %j to %j", async (before, after, lines) => {
  const codes = ["E501", "F401", "PLR0913", "WPS100"];
  const text = codes.map((code) => `x = 1  # noqa: ${code}\n`).join("");
  const repo = gitRepo({ ...ruff(before), "a.py": text }).commit(ruff(after));
  const hash = repo.git("rev-parse", "--short=7", "HEAD");
  const outcome = await runCheck(suppressions, repo.commit({ "later.py": text }));
  expect(places(outcome)).toEqual(lines.map((line) => `a.py:${line}`));
  for (const { cause } of outcome.observations) expect(cause).toContain(hash);
});

test("Ruff ignores a rule only below its settings, and other settings may keep it", async () => {
  const text = "import os  # noqa: F401\n";
  const repo = gitRepo({ "api/ruff.toml": "", "api/a.py": text, "b.py": text });
  repo.commit({ "api/ruff.toml": 'lint.ignore = ["F401"]\n' });
  expect(places(await runCheck(suppressions, repo))).toEqual(["api/a.py:1"]);
  repo.commit({ "api/jobs/ruff.toml": "" });
  expect(places(await runCheck(suppressions, repo))).toEqual([]);
});

test.each([
  ["nothing uses it now", {}, []],
  ["a task runs it", { Procfile: "web: node src/oven.js\n" }, ["OVEN_KEY"]],
  ["it is loaded by a pattern", { "src/all.js": "import.meta.glob('./*.js');\n" }, ["OVEN_KEY"]],
  ["an entry point reads it too", { "job.ts": reading("OVEN_KEY!") }, ["OVEN_KEY"]],
])("a variable whose file lost its last import, where %s", async (_, files, found) => {
  const repo = gitRepo({
    ".env.example": "PORT=\n",
    "src/start.js": `import { key } from "./oven.js";\n${reading("PORT")}`,
    "src/oven.js": "export const key = process.env.OVEN_KEY;\n",
  });
  repo.commit({ "src/start.js": reading("PORT"), ...files });
  expect(verdicts(await runCheck(environment, repo))).toEqual({
    found,
    doubted: found.length > 0 ? [] : ["OVEN_KEY"],
  });
});

test("only a bundler's prefix shows that a variable is for the project's own code", async () => {
  const names = ["VUE_APP_TITLE", "OVEN_PUBLIC_KEY"];
  const repo = gitRepo({ ...KILN, ".env.example": ["DB_URL", ...names, ""].join("=\n") });
  expect(verdicts(await runCheck(environment, goOn(repo, "2026-02-01")))).toEqual({
    found: ["VUE_APP_TITLE"],
    doubted: ["OVEN_PUBLIC_KEY"],
  });
});

test.each([
  ["skip for now", ["a.test.ts:2"]],
  ["skip for now, it takes too long", []],
])("a test that never ran, and says: %s", async (note, expected) => {
  const repo = gitRepo(
    { "a.test.ts": `// ${note}\nit.skip('merges', f);\n` },
    { date: "2020-01-01" },
  );
  expect(places(await runCheck(skipped, goOn(repo, "2020-02-01")))).toEqual(expected);
});

test.each([
  ['"pylint",  # Lints.', ["a.py:1"]],
  ['"PLE",  # pylint-error', []],
])("a linter leaves with the line %s", async (line, expected) => {
  const repo = gitRepo({
    "pyproject.toml": `all = [\n  ${line}\n]\n`,
    "a.py": "run()  # pylint: disable=W0212\n",
  });
  repo.commit({ "pyproject.toml": "all = []\n" });
  expect(places(await runCheck(suppressions, repo))).toEqual(expected);
});

test.each([
  ["", "@pytest.mark.skip\n", 1],
  ["# @pytest.mark.skip\n", "@pytest.mark.skip\n", 0],
  ["", "@pytest.mark.skip(reason='Flaky')\n", 1],
  ["", "@pytest.mark.skip(reason='Flaky, and covered by test_b')\n", 0],
])("a skip that is switched by hand, or names its stand-in: %j %j", async (before, mark, found) => {
  const body = "def test_a():\n    assert bake()\n";
  const repo = gitRepo({ "test_a.py": before + body }, { date: "2026-01-01" });
  repo.commit({ "test_a.py": mark + body }, { date: "2026-02-01" });
  const { observations, doubtful } = await runCheck(skipped, repo);
  expect([observations.length, doubtful.length]).toEqual([found, 1 - found]);
});

test.each([
  ["    assert bake()\n", 1],
  ["    # The mail service comes first.\n    assert False\n", 0],
  ["    bake()\n    assert False\n", 1],
])("a skipped test whose first statement fails on purpose: %j", async (rest, found) => {
  const body = `def test_a():\n${rest}`;
  const repo = gitRepo({ "test_a.py": body }, { date: "2026-01-01" });
  repo.commit({ "test_a.py": `@pytest.mark.skip\n${body}` }, { date: "2026-02-01" });
  const { observations, doubtful } = await runCheck(skipped, repo);
  expect([observations.length, doubtful.length]).toEqual([found, 1 - found]);
});

test.each([
  ["town-bakery-client==2\n", []],
  ["client @ git+https://github.com/town/client\n", []],
  ["town-planner==2\n", ["OVEN_TOPIC"]],
])("a read may have moved to a dependency of the same team: %j", async (requirements, found) => {
  const repo = gitRepo({
    "requirements.txt": requirements,
    ".env.example": "OVEN_TOPIC=\n",
    "a.py": "import os\nos.environ['OVEN_TOPIC']\n",
  }).commit({ "a.py": "import os\n" });
  repo.git("remote", "add", "origin", "https://github.com/town/town-bakery-site.git");
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test("a linter left when it did, not when a library of its name did", async () => {
  const repo = gitRepo({
    "requirements.txt": "mypy==1\nmypy-extensions==1\n",
    "a.py": "f()  # type: ignore\n",
  }).commit({ "requirements.txt": "mypy-extensions==1\n" });
  const commit = repo.git("rev-parse", "--short=7", "HEAD");
  const { observations } = await runCheck(suppressions, repo.commit({ "requirements.txt": "" }));
  expect(observations).toMatchObject([{ evidence: expect.stringContaining(commit) }]);
});

const SUITE = "('oven', () => {\n  it('bakes', () => {\n    BODY\n  });\n});\n";

test.each([
  ["describe", "", "bake();", 1],
  ["describe.only", "", "bake();", 0],
  ["describe", "", "// Nothing yet.", 0],
  ["describe", "// Baking is disabled for now\n", "bake();", 0],
  ["describe", "// This test is disabled for now\n", "bake();", 1],
])("a skip of what was a %s, under %j, with the body %j", async (before, note, body, found) => {
  const rest = SUITE.replace("BODY", body);
  const repo = gitRepo({ "a.test.js": before + rest }, { date: "2026-01-01" });
  for (let day = 10; day < 20; day++)
    repo.commit({ "n.txt": `${day}` }, { date: `2026-01-${day}` });
  repo.commit({ "a.test.js": `${note}describe.skip${rest}` }, { date: "2026-02-01" });
  const { observations, doubtful } = await runCheck(skipped, repo);
  expect([observations.length, doubtful.length]).toEqual([found, 1 - found]);
});

test.each([
  ["db/migration/17-fill.js", []],
  ["db/fill.js", ["STAFF_NAME"]],
])("a variable that only %s reads", async (path, found) => {
  const repo = gitRepo({
    ".env.example": "PORT=\n",
    "a.js": reading("PORT"),
    [path]:
      "const name = process.env.STAFF_NAME;\nif (!name) throw new Error('STAFF_NAME is not set');\n",
  });
  expect(verdicts(await runCheck(environment, repo)).found).toEqual(found);
});

test.each([
  ["# The code's noqa comments\n# are kept for later.\n", 0],
  ["# Keep this list short.\n", 1],
])("directives under settings that say %j", async (comment, found) => {
  const repo = gitRepo({ ...ruff('select = ["F", "S"]'), "a.py": "f()  # noqa: S105\n" });
  const outcome = await runCheck(suppressions, repo.commit(ruff(`${comment}select = ["F"]`)));
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});
