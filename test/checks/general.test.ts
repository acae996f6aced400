import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check as crossReference } from "../../src/checks/cross-reference.js";
import { check as pattern } from "../../src/checks/pattern.js";
import { placeOf } from "../../src/domain/finding.js";
import { runCheck } from "../support/check.js";
import { repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { places } from "../support/outcome.js";
import { gitRepo, plainFolder } from "../support/repo.js";

test("each recipe has at most nine lines, and finds its drift and nothing else", async () => {
  const page = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8");
  const blocks = [...page.matchAll(/```markdown\n([^]*?)\n```/g)].map(([, block]) => block);
  expect(Math.max(...blocks.map((block) => block.split("\n").length))).toBeLessThanOrEqual(9);
  const repo = gitRepo({
    "HARNESS.md": `## Garbage Collection\n\n${blocks.join("\n\n")}\n`,
    "src/app.js":
      "app.get('/users', list);\napp.post(\n  '/orders', add);\nif (isEnabled('old')) a();\napp.get('env');\napp.get('/users/:id', one);\n",
    "src/more.js": "app.get(`/secret`, f);\nrouter.route('/chain').get(f);\n",
    "src/app.test.js": "app.get('/only-in-tests', f);\n",
    "docs/api/users.md":
      "GET /users, /orders_old. GET /users/{id}. Set PORT, A\\_KEY, __B_KEY__ and OLD_HOSTS.\n",
    "test/fixtures/user.json":
      '{\n  "id": 1,\n  "fax": 2,\n  "first-name": ["a", ":b"],\n  "naïve": 1\n}\n',
    "db/schema.sql": "CREATE TABLE users (ID int, fax_number text);\n",
    ".env.example": "PORT=1\nexport HOST=a\nA_KEY=\nB_KEY=\n",
    "migrations/0001_users.sql": "",
    "migrations/0002_lost.sql": "-- 0002_lost\n",
    "migrations/meta/journal.json": '["0001_users"]',
  });
  repo.commit({ "src/new.js": "if (isEnabled('new')) b();\n" }, { date: "2026-06-01" });
  const { results } = await runIn(repo, { trustCommands: false });
  expect(results.map(({ findings }) => findings.map(placeOf))).toEqual([
    ["src/app.js:3", "src/more.js:1", "src/more.js:2"],
    ["src/app.js:4"],
    ["test/fixtures/user.json:3", "test/fixtures/user.json:4", "test/fixtures/user.json:5"],
    [".env.example:2"],
    ["migrations/0002_lost.sql"],
  ]);
  expect(results[1].findings[0].remedy).toMatch(/^Keep the branch/);
});

test("pattern reads text as it was saved, and passes over what is not ours", async () => {
  const repo = plainFolder({
    "a.txt": "\ufeffBAD\r\nfine\r\nbad\r\n",
    "b.txt": Buffer.from("\ufeffok\nbad\n", "utf16le"),
    "c.dat": Buffer.from("\0\0\0\nbad\n"),
    "mac.txt": "ok\rbad\r",
    "vendor/d.txt": "bad\n",
  });
  const outcome = await runCheck(pattern, repo, { rule: { pattern: "(?i)^bad$" } });
  expect(places(outcome)).toEqual(["a.txt:1", "a.txt:3", "b.txt:2", "mac.txt:2"]);
  expect(
    places(await runCheck(pattern, repo, { rule: { pattern: "bad", threshold: "1 day" } })),
  ).toBe("shallow-history");
});

test.each([
  [{ Tool: "builtin:pattern" }, "invalid-rule"],
  [{ Tool: "builtin:pattern", Pattern: "`(a`" }, "invalid-rule"],
  [{ Tool: "builtin:pattern", Pattern: "`[[:space:]]`" }, "invalid-rule"],
  [{ Tool: "builtin:pattern", Pattern: "`^(a+)+$`", Timeout: "300ms" }, "timeout"],
  [{ Tool: "builtin:pattern", Pattern: "`a`", Paths: "gone" }, "nothing-to-check"],
  [{ Tool: "builtin:pattern", Pattern: "`a\\r?\\nb`" }, "invalid-rule"],
  [{ Tool: "builtin:pattern", Pattern: "`a\\z`" }, "invalid-rule"],
  [{ Each: "`(a+)\\Z`", "Appears in": "a.txt" }, "invalid-rule"],
  [{ Each: "`a+`", "Appears in": "a.txt" }, "invalid-rule"],
  [{ Each: "`(a+)`" }, "invalid-rule"],
  [{ Each: "`^(a+)+$`", "Appears in": "a.txt", Timeout: "300ms" }, "timeout"],
  [{ Each: "`(z+)`", "Appears in": "a.txt" }, "nothing-to-check"],
  [{ Each: "file", Paths: "gone", "Appears in": "a.txt" }, "nothing-to-check"],
  [{ Each: "file", "Appears in": "gone" }, "nothing-to-check"],
])("%j is %s", async (fields, reason) => {
  const repo = repoWithRule(
    { Tool: "builtin:cross-reference", ...fields },
    { "a.txt": `${"a".repeat(60)}!\n` },
  );
  expect(await resultIn(repo)).toMatchObject({ status: "unknown", reason });
});

test("a name's own place is no mention of it, and words are whole in any script", async () => {
  const repo = plainFolder({
    "flags.js": "flag('new-ui'); flag('used');\nflag('größe');\nflag('höhe');\nuse('used');\n",
    "app.js": "use('new-ui-2'); use('größen'); use('höhe');\n",
  });
  const rule = { each: "flag\\('(.+?)'", appearsIn: ["*.js"] };
  const { observations } = await runCheck(crossReference, repo, { rule });
  expect(observations.map(({ subject, line }) => [subject, line])).toEqual([
    ["new-ui", 1],
    ["größe", 2],
  ]);
});

test.each([
  ["/users", "GET /users/:id, /users/{id}, /admin/users, /users-old, /users.csv", false],
  ["/users", "/teams/{id}/users /teams/<id>/users /v1.2/users https://a.example/v2/users", false],
  ["/größe", "/v2/größe /größe-alt", false],
  ["größe-neu", "alt-größe-neu", false],
  ["api/users", "v2/api/users api/users/1", false],
  ["--dry", "--dry-run", false],
  ["/", "GET /users", false],
  ["/", "GET / gives the index", true],
  ["/users", "See /users/.", true],
  ["/users", "<code>/users</code>", true],
  ["/users", "curl https://a.example/users?page=2", true],
  ["/users", "curl localhost:3000/users", true],
  ["/users", "curl $BASE/users", true],
  ["/users", "GET {{base}}/users", true],
  ["lib/users", "import '../lib/users.js'", true],
  ["new-ui", "flags/new-ui.md", true],
  ["/users/:id", "/users/{userId}", true],
  ["/users/<int:id>/posts", "/users/\\{id\\}/posts", true],
  ["/users/:id?", "/users/[id]", true],
  ["/users/:id", "/users, /users/me, /users/{id}/posts, /v2/users/{id}", false],
  ["/carts", "_/carts_", true],
  ["A_KEY", "__Set A\\_KEY__", true],
  ["__init__", "See __init__.", true],
  ["A_KEY", "`__A_KEY__` MY\\_A_KEY_2 _A_KEY a_key\n```\n__A_KEY__\n```\n", false],
])("whether %s is named by %j: %s", async (name, text, isNamed) => {
  const repo = plainFolder({ "names.txt": `${name}\n`, "api.md": text });
  const rule = { each: "^(.+)$", paths: ["names.txt"], appearsIn: ["api.md"] };
  const { observations } = await runCheck(crossReference, repo, { rule });
  expect(observations).toHaveLength(isNamed ? 0 : 1);
});

test.each([
  ["z[^\\n]*", 0],
  ["z\\n?", 0],
  ["z(?:\\n|$)", 0],
  ["z(?:$|\\r?\\n)", 0],
  ["z(?!\\n)", 0],
  ["z\\\\n|\\\\A", 0],
  ["z(.|\\n)*y", 1],
  ["z|y\\nx", 1],
  ["z\ny\\nx", 1],
])("Pattern %j runs, and leaves %i gap", async (source, gaps) => {
  const outcome = await runCheck(pattern, gitRepo({ "a.txt": "a\n" }), {
    rule: { pattern: source },
  });
  expect(outcome.observations).toEqual([]);
  expect(outcome.gaps ?? []).toHaveLength(gaps);
});

test("another spelling of a name at its own place is no mention of it", async () => {
  const repo = gitRepo({ "a.md": "def /a/:id\ndef /a/{key}\ndef Bee\ndef BEE\ndef Cee\ncee\n" });
  const rule = { each: "(?i)^def (.+)", appearsIn: ["a.md"] };
  const { observations } = await runCheck(crossReference, repo, { rule });
  expect(observations.map(({ line }) => line)).toEqual([1, 2, 3, 4]);
});

const SCRIPT = { "a.js": "console.log(1);\ndebugger;\nopen('/tmp/a');\ntmp();\n" };

test.each([
  ["`/console\\.log/`", [1]],
  ["`/DEBUGGER/gi`", [2]],
  ["`/tmp/`", [3]],
  ["`alert`, `(?i)DEBUGGER` or `/^tmp/`", [2, 4]],
  ["`debugger` (unlike `tmp`)", [2]],
  ["\n  - `console`\n  - `debugger`", [1, 2]],
  ["\n  ```\n  console\n  debugger\n  ```", [1, 2]],
])("Pattern %j with no Tool matches lines %j", async (Pattern, lines) => {
  const { findings } = await resultIn(repoWithRule({ Pattern, Enforcement: undefined }, SCRIPT));
  expect(findings.map(({ line }) => line)).toEqual(lines);
});

test.each([
  [{ Pattern: "`/debugger/`" }, { notChecked: [{ message: expect.stringMatching(/slashes/) }] }],
  [{ Pattern: "`console` but not `log`", Tool: "builtin:pattern" }, { reason: "invalid-rule" }],
  [
    { Pattern: "`debugger`", Enforcement: "agent" },
    { reason: "needs-agent", notes: [expect.stringMatching(/builtin:pattern/)] },
  ],
  [{ Each: "`(debugger)`", "Appears in": "a.js" }, { runner: { check: "cross-reference" } }],
])("%j says how it was read", async (fields, result) => {
  expect(await resultIn(repoWithRule(fields, SCRIPT))).toMatchObject(result);
});

test.each([
  ["builtin:stale-todos", "error", "error", 0],
  ["builtin:shell-syntax", "critical", "critical", 0],
  ["builtin:shell-syntax", "info", "error", 1],
])("%s with Severity %s gives %s", async (Tool, Severity, severity, remarks) => {
  const repo = repoWithRule(
    { Tool, Severity, Threshold: "1 day" },
    { "a.js": "// TODO: fix this\n", "a.sh": "#!/bin/bash\nif true\n" },
  );
  const { findings, notes } = await resultIn(repo);
  expect(findings).toMatchObject([{ severity }]);
  expect(notes.filter((note) => note.includes("Severity"))).toHaveLength(remarks);
});

test("a rule that only has a general check's name is not bound to it", async () => {
  const repo = gitRepo({
    "HARNESS.md": harnessText({ "Cross-reference check": { Enforcement: "agent" } }),
  });
  expect((await resultIn(repo)).reason).toBe("needs-agent");
});

test("cross-reference reports exactly the names that the other file lacks", async () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[abé_]{1,3}$/), { minLength: 1, maxLength: 8 });
  const rule = { each: "^(.+)=", paths: ["a.txt"], appearsIn: ["b.txt"] };
  const repo = plainFolder();
  const holds = async (listed, named) => {
    repo.write({
      "a.txt": listed.map((name) => `${name}=1\n`).join(""),
      "b.txt": named.join(", "),
    });
    const { observations } = await runCheck(crossReference, repo, { rule });
    expect(observations.map(({ subject }) => subject)).toEqual(
      listed.filter((name) => !named.includes(name)),
    );
  };
  await fc.assert(fc.asyncProperty(names, names, holds), { seed: 17, numRuns: 30 });
});
