import { chmodSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { examine } from "../../src/commands/doctor.js";
import { code, repoWithRule, resultIn, workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";

async function diagnose(fields, files = {}) {
  const { diagnoses } = await examine(await workspaceIn(repoWithRule(fields, files)));
  return diagnoses.filter(({ message }) => !message.includes("not approved"));
}

test.each([
  [{ Tool: "ask the team" }, "cannot-run", /prose/, "- **Enforcement**: agent"],
  [{ Tool: "ls docs" }, "cannot-run", /prose/, "- **Tool**: `ls docs`"],
  [{ Tool: code("true"), Frequency: "wekly" }, "cannot-run", /wekly/, "- **Frequency**: weekly"],
  [{ Tool: code('test -z "$(no-such-tool)"') }, "cannot-run", /no-such-tool/, undefined],
  [{ Tool: code("ls a"), Threshold: "3" }, "advice", /Threshold has no effect/, undefined],
  [{ Tool: code("ls a"), Pattern: "`a`" }, "advice", /Pattern has no effect/, undefined],
  [
    { Tool: code("! grep -r a ."), "Auto-fix": "true" },
    "advice",
    /nothing in the rule can fix/,
    "- **Auto-fix**: false",
  ],
  [
    { Tool: "builtin:shell-syntax", "Auto-fix": "true" },
    "advice",
    /nothing in the rule can fix/,
    "- **Auto-fix**: false",
  ],
  [{ Tool: "builtin:pattern", Pattern: "`(a`" }, "cannot-run", /bad Pattern/, undefined],
  [
    { Enforcement: "agent", "What it checks": "Whether the guides have broken links" },
    "advice",
    /may answer/,
    "- **Tool**: builtin:documentation-freshness",
  ],
  [
    { Tool: code("git submodule foreach 'git log | wc -l'") },
    "cannot-fail",
    /wc only/,
    "- **Findings when**: output",
  ],
  [{ Pattern: "`TODO\\nfoo`" }, "cannot-run", /one line at a time/, undefined],
  [{ Pattern: "`a|TODO\\nfoo`" }, "advice", /one line at a time/, undefined],
  [{ Pattern: "`\\Aconsole`" }, "cannot-run", /the letter A/, undefined],
  [
    { Tool: code("ls a"), "What it checks": undefined },
    "advice",
    /^It has no description\.$/,
    expect.any(String),
  ],
  [{ Pattern: "`/debugger/`" }, "advice", /both slashes/, undefined],
  [{ Pattern: "`a`", Enforcement: "agent" }, "advice", /only shown to a model/, undefined],
  [{ Tool: "scripts/gone.sh" }, "cannot-run", /not in the repository/, undefined],
  [{ Tool: "Run `ls docs` first" }, "cannot-run", /prose/, "- **Tool**: `ls docs`"],
  [{ Tool: "ls docs (all of them)" }, "cannot-run", /prose/, "- **Tool**: `ls docs`"],
  [{ Tool: "`ls a` and `ls b`" }, "advice", /and not: ls b/, "- **Tool**: `ls a && ls b`"],
  [{ Tool: code("$ ls a") }, "advice", /prompt/, "- **Tool**: `ls a`"],
  [{ Tool: code("ls a"), Paths: "*.md, gone" }, "advice", /Paths \(gone\)/, undefined],
  [{ Tool: code("git status -s") }, "cannot-fail", /git status/, "- **Findings when**: output"],
  [{ Tool: code("ls | awk '$1 > 9'") }, "cannot-fail", /awk/, "- **Findings when**: output"],
  [{ Tool: code("if then") }, "cannot-run", /cannot parse/, undefined],
  [{ Tool: code("true; test -f a"), Paths: "gone" }, "cannot-run", /match no file/, undefined],
  [{ Tool: code('test -f "$spec"') }, "cannot-fail", /\$spec/, "- **Env**: spec=value"],
  [{ Tool: code('test -n "$GH_TOKEN"') }, "cannot-fail", /credential/, "- **Env**: GH_TOKEN"],
  [
    { Tool: code("test -f a || true") },
    "cannot-fail",
    /always exits 0/,
    "- **Findings when**: output",
  ],
  [{ Tool: "find . -name '*.orig'" }, "cannot-fail", /find exits 0/, "- **Findings when**: output"],
  [{ Tool: "grep -rn FIXME src" }, "cannot-fail", /grep exits 0/, "- **Findings when**: output"],
  [{ Tool: code("test -f a | tee log") }, "cannot-fail", /tee/, "- **Findings when**: output"],
  [{ Enforcement: "agent", Frequency: "daily" }, "advice", /daily/, "- **Frequency**: weekly"],
  [
    { Enforcement: "agent", "What it checks": "Code quality" },
    "advice",
    /vague/,
    expect.any(String),
  ],
])("%j: %s", async (fields, level, message, write) => {
  const [only, ...more] = await diagnose(fields);

  expect([only?.level, only?.message, only?.write, more]).toEqual([
    level,
    expect.stringMatching(message),
    write,
    [],
  ]);
});

test.each([
  'for f in *.md; do test -s "$f" || exit 1; done',
  'n=$(ls | wc -l); test "$n" -lt "${MAX:-9}"',
  "! grep -rn FIXME .",
  "find . -name '*.sh' -exec bash -n {} +",
  "git diff --exit-code",
  "grep -q harness HARNESS.md",
])("has nothing against %s", async (command) => {
  expect(await diagnose({ Tool: code(command) })).toEqual([]);
});

test("offers the built-in in place of a broken command of its name", async () => {
  const repo = gitRepo({
    "HARNESS.md": harnessText({ "Shell syntax": { Tool: code('sh -n "$f"') } }),
  });

  const { diagnoses } = await examine(await workspaceIn(repo));

  expect(diagnoses[0]?.write).toBe("- **Tool**: builtin:shell-syntax");
});

test("mentions the other HARNESS.md, names the protection and runs no command", async () => {
  const folder = tempFolder();
  const repo = repoWithRule({ Tool: code(`touch ${folder}/ran`) }, { ".claude/HARNESS.md": "" });

  const checkup = await examine(await workspaceIn(repo, { env: { HARNESS_GC_SANDBOX: "off" } }));

  expect(checkup.diagnoses.map(({ message }) => message)).toEqual([
    expect.stringContaining(".claude/HARNESS.md is not read"),
    expect.stringContaining("not approved"),
  ]);
  expect(checkup.protection).toBe("detection");
  expect(readdirSync(folder)).toEqual([]);
});

test("a stock rule is suggested unless another rule already stands for it", async () => {
  const agent = { Enforcement: "agent" };
  const text = harnessText({
    "Unused code": agent,
    "Orphaned code": { "What it checks": "Whether any SQL stored procedure is never called" },
    "Copy-paste detection": agent,
    "Disabled tests": agent,
    Skips: { Tool: "builtin:skipped-tests" },
  });
  const { diagnoses } = await examine(await workspaceIn(gitRepo({ "HARNESS.md": text })));
  expect(diagnoses.flatMap(({ message }) => /\S+(?= may answer)/.exec(message) ?? [])).toEqual([
    "orphaned-code",
    "duplicate-code",
  ]);
});

const REPORT = `echo '{"harnessGc":1,"findings":[{"path":"c.sh","message":"a > b"}]}'`;

test.each([
  [REPORT, true],
  ["sh c.sh || true", true],
  ["sh c.sh 2>/dev/null | cat", true],
  ["sh c.sh || echo failed", true],
  ["npm run -s check || true", true],
  ["sh c.sh >/dev/null || true", false],
  ["sh c.sh | wc -l", false],
  ["sh plain.sh || true", false],
])("doctor and a run agree on whether %s can fail: %s", async (command, canFail) => {
  const files = {
    "c.sh": REPORT,
    "plain.sh": "echo bad; exit 1",
    "package.json": '{"scripts":{"check":"sh c.sh"}}',
  };
  const fields = { Tool: code(command) };
  const levels = (await diagnose(fields, files)).map(({ level }) => level);
  expect(levels).toEqual(canFail ? [] : ["cannot-fail"]);
  expect((await resultIn(repoWithRule(fields, files))).findings).toHaveLength(canFail ? 1 : 0);
});

test.each([
  ["lint --format sarif || true", false],
  ["npx knip || true", false],
  ["lint --format sarif -o out.sarif || true", true],
])("whether %s is said to be unable to fail: %s", async (command, isSaid) => {
  const levels = (await diagnose({ Tool: code(command) })).map(({ level }) => level);
  expect(levels.includes("cannot-fail")).toBe(isSaid);
});

test("a Pattern without backticks gets the line to write", async () => {
  expect((await diagnose({ Tool: "builtin:pattern", Pattern: "log\\(.*\\)" }))[0]).toMatchObject({
    message: expect.stringContaining("has its Pattern outside backticks"),
    write: "- **Pattern**: `log\\(.*\\)`",
  });
});

test("a program is found in a folder that the command adds to PATH", async () => {
  const Tool = code('PATH="node_modules/.bin:$PATH" own-tool');
  const repo = repoWithRule({ Tool }, { "node_modules/.bin/own-tool": "#!/bin/sh\n" });
  const lacksIt = async () =>
    (await examine(await workspaceIn(repo))).diagnoses.some(({ message }) =>
      message.includes("needs own-tool"),
    );
  chmodSync(`${repo.root}/node_modules/.bin/own-tool`, 0o644);
  expect(await lacksIt()).toBe(true);
  chmodSync(`${repo.root}/node_modules/.bin/own-tool`, 0o755);
  expect(await lacksIt()).toBe(false);
});

test("a part of Appears in that matches no file is named", async () => {
  const fields = { Tool: "builtin:cross-reference", Each: "file", Paths: "src/" };
  const files = { "src/a.js": "", "docs/a.md": "a\n" };
  const about = async (places) =>
    (await diagnose({ ...fields, "Appears in": places }, files)).filter(({ message }) =>
      message.includes("Appears in"),
    );
  expect(await about("docs/, nope/")).toMatchObject([{ message: expect.stringContaining("nope") }]);
  expect(await about("docs/")).toEqual([]);
});
