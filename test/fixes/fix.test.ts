import { mkdirSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { ran } from "../../src/domain/outcome.js";
import { cli } from "../support/cli.js";
import { code, PROTECTIONS, repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder, tempFolder } from "../support/repo.js";
import { FIX, FIX_COMMAND, repoWithFix, treeOf } from "./support.js";

const commits = (repo) => Number(repo.git("rev-list", "--count", "HEAD"));
const OLD_SNAPSHOT = "observability/snapshots/2025-01-01-snapshot.md";
const ARCHIVE = { "Observability archive": { Tool: "file date check", "Auto-fix": "true" } };

describe.each(PROTECTIONS)("under $protection", ({ env }) => {
  test("a fix is one commit of its paths alone, and the user's work stays as it was", async () => {
    const repo = repoWithFix(FIX_COMMAND, { "staged.md": "1" }).write({
      "staged.md": "2",
      "new.md": "n",
    });
    repo.git("add", "staged.md");
    repo.write({ "staged.md": "3", "notes.md": "edited" });
    const work = () => [
      repo.git("status", "--porcelain"),
      repo.git("diff"),
      repo.git("diff", "--cached"),
    ];
    const before = work();

    const report = await runIn(repo, { ...FIX, env });

    expect(report).toMatchObject({
      summary: { findings: 0, autoFixed: 1 },
      results: [{ status: "clean", findings: [{ fixed: true }] }],
    });
    expect(repo.git("show", "--name-only", "--format=%s")).toBe(
      "Fix 1 finding of Sample in src/a.txt\n\nsrc/a.txt",
    );
    expect(repo.git("log", "-1", "--format=%b")).toContain("src/a.txt:1 OLD");
    expect(work()).toEqual(before);
  });

  test("each file that a Tool rewrites is a finding, and a plain run changes nothing", async () => {
    const files = {
      ".gitignore": "node_modules/\n",
      ".prettierignore": "*.md\n",
      "a.js": "let a  =  1",
      "b.js": "let b = 1;\n",
    };
    const repo = repoWithRule({ Tool: "npx prettier --write .", "Auto-fix": "true" }, files);
    mkdirSync(repo.path("node_modules/.bin"), { recursive: true });
    symlinkSync(
      fileURLToPath(new URL("../../node_modules/prettier", import.meta.url)),
      repo.path("node_modules/prettier"),
    );
    symlinkSync("../prettier/bin/prettier.cjs", repo.path("node_modules/.bin/prettier"));
    const offline = { ...env, npm_config_offline: "true" };

    expect((await resultIn(repo, { env: offline })).findings).toMatchObject([
      { path: "a.js", line: 1 },
    ]);
    expect(repo.git("status", "--porcelain")).toBe("");
    expect((await resultIn(repo, { ...FIX, env: offline })).fix?.state).toBe("applied");
    expect(repo.read("a.js")).toBe("let a = 1;\n");
  });

  test("a Tool's own use of git stays in its copy", async () => {
    const repo = repoWithRule({
      Tool: code("git tag v9 && git log -1 && ! git push origin v9 2>&-"),
      "Auto-fix": "true",
    });

    await runIn(repo, { ...FIX, env });

    expect(repo.git("tag")).toBe("");
  });
});

test("nothing is fixed without --fix, without Auto-fix, on a dry run or on a no", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  const manual = repoWithRule(
    { Tool: code("grep -rn OLD src | grep ."), Fix: code(FIX_COMMAND) },
    { "src/a.txt": "OLD" },
  );

  expect((await resultIn(repo)).fix).toBeUndefined();
  expect((await resultIn(manual, FIX)).fix).toBeUndefined();
  expect((await resultIn(repo, { ...FIX, dryRun: true })).fix?.diff).toContain("-OLD\n+NEW");
  expect((await resultIn(repo, { fix: { apply: true, confirm: async () => false } })).status).toBe(
    "findings",
  );
  expect([commits(repo), repo.read("src/a.txt"), manual.read("src/a.txt")]).toEqual([
    1,
    "OLD\n",
    "OLD",
  ]);
});

test.each([
  ["leaves the finding", "echo more >> src/a.txt", "rolled-back", /still finds/],
  ["brings a new one", "echo NEW > src/a.txt; echo OLD > src/b.txt", "rolled-back", /new finding/],
  ["stops the rule from running", "rm -r src", "rolled-back", /cannot run/],
  ["changes nothing", "true", "rolled-back", /changes no file/],
  ["cannot start", "no-such-fixer", "failed", /no-such-fixer/],
])("a fix that %s is not kept", async (_, fix, state, detail) => {
  const repo = repoWithFix(fix);
  const before = treeOf(repo);

  expect(await resultIn(repo, FIX)).toMatchObject({
    status: "findings",
    fix: { state, detail: expect.stringMatching(detail) },
  });
  expect([treeOf(repo), commits(repo)]).toEqual([before, 1]);
});

test("a Tool that never settles is not verified", async () => {
  const repo = repoWithRule({ Tool: code("echo x >> a.txt"), "Auto-fix": "true" }, { "a.txt": "" });

  expect((await resultIn(repo, FIX)).fix?.state).toBe("rolled-back");
});

test.each([
  [
    "uncommitted changes",
    (repo) => repo.write({ "src/a.txt": "OLD mine\n" }),
    "declined",
    /uncommitted changes in src\/a.txt/,
  ],
  [
    "a merge",
    (repo) => repo.write({ ".git/MERGE_HEAD": repo.git("rev-parse", "HEAD") }),
    "declined",
    /merge is under way/,
  ],
  ["no identity", (repo) => repo.git("config", "user.name", ""), "failed", /no identity/],
  [
    "a failing hook",
    (repo) => repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho no way >&2; exit 1" }),
    "failed",
    /no way/,
  ],
  [
    "a hook that stages everything",
    (repo) => repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\ngit add -A", "mine.md": "m" }),
    "failed",
    /mine.md/,
  ],
])("with %s it says why, exits 3 and loses nothing", async (_, prepare, state, cause) => {
  const repo = repoWithFix(FIX_COMMAND);
  prepare(repo);
  const before = [treeOf(repo), repo.git("status", "--porcelain"), 1];

  const { exitCode, stdout } = await cli(repo, [
    "run",
    "--fix",
    "--trust-commands",
    "--format",
    "json",
    "--fail-on",
    "findings",
  ]);

  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout).results[0].fix).toMatchObject({
    state,
    detail: expect.stringMatching(cause),
  });
  expect([treeOf(repo), repo.git("status", "--porcelain"), commits(repo)]).toEqual(before);
});

test("the built-in fixes: an old snapshot is moved, and a moved path is repointed in a CRLF file", async () => {
  const docs = { "Documentation freshness": { Enforcement: "agent", "Auto-fix": "true" } };
  const source = "export const parse = 1;\n".repeat(5);
  const repo = gitRepo({
    "HARNESS.md": harnessText({ ...ARCHIVE, ...docs }),
    [OLD_SNAPSHOT]: "old",
    "src/parse.ts": source,
    "README.md": "# App\r\n\r\nSee `src/parse.ts`.\r\n",
  });
  repo.commit({ "src/parse.ts": null, "lib/parse.ts": source });

  expect((await runIn(repo, FIX)).summary).toMatchObject({ autoFixed: 2, findings: 0 });
  expect(repo.read("README.md")).toBe("# App\r\n\r\nSee `lib/parse.ts`.\r\n");
  expect([
    repo.has(OLD_SNAPSHOT),
    repo.read(OLD_SNAPSHOT.replace("snapshots", "archive")),
    commits(repo),
  ]).toEqual([false, "old", 4]);
});

test("a move overwrites nothing", async () => {
  const target = OLD_SNAPSHOT.replace("snapshots", "archive");
  const repo = gitRepo({
    "HARNESS.md": harnessText(ARCHIVE),
    [OLD_SNAPSHOT]: "old",
    [target]: "other",
  });

  expect((await resultIn(repo, FIX)).status).toBe("findings");
  expect([repo.read(OLD_SNAPSHOT), repo.read(target)]).toEqual(["old", "other"]);
});

describe("patches", () => {
  const rewriting = (from, to) => ({
    Tool: code(`sed -i s/${from}/${to}/ a.txt`),
    "Auto-fix": "true",
  });
  const files = {
    "HARNESS.md": harnessText({
      One: rewriting("one", "1"),
      Two: rewriting("two", "2"),
      ...ARCHIVE,
    }),
    "a.txt": "one two\n",
    [OLD_SNAPSHOT]: "old",
  };

  test("--patch leaves the findings open and fixable, and both git and apply take it", async () => {
    const [repo, patch] = [gitRepo(files), `${tempFolder()}/fixes.patch`];

    const report = await runIn(repo, { fix: { patch } });

    expect(
      report.results.flatMap(({ findings }) =>
        findings.map(({ fixable, fixed }) => [fixable, fixed]),
      ),
    ).toEqual(Array(3).fill([true, undefined]));
    expect([repo.git("status", "--porcelain"), commits(repo)]).toEqual(["", 1]);
    const other = repo.clone();
    other.git("apply", patch);
    expect((await cli(repo, ["apply", patch])).exitCode).toBe(0);
    expect([repo.read("a.txt"), commits(repo)]).toEqual(["1 2\n", 2]);
    expect(treeOf(other)).toEqual(treeOf(repo));
    expect(await cli(repo, ["apply", patch])).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("does not fit"),
    });
  });

  test("two rules that fix one file are two commits", async () => {
    const repo = gitRepo(files);

    await runIn(repo, FIX);

    expect([repo.read("a.txt"), commits(repo)]).toEqual(["1 2\n", 4]);
  });

  test("a folder with no git gets a patch, and no commit", async () => {
    const [folder, patch] = [plainFolder(files), `${tempFolder()}/fixes.patch`];

    expect((await resultIn(folder, { fix: { patch } })).fix?.state).toBe("verified");
    expect((await resultIn(folder, FIX)).fix?.state).toBe("declined");
  });

  test("with nothing to fix the patch is empty, and apply takes that too", async () => {
    const repo = repoWithRule({ Tool: code("true") }).write({ "old.patch": "stale" });

    await runIn(repo, { fix: { patch: repo.path("old.patch") } });

    expect(repo.read("old.patch")).toBe("");
    expect((await cli(repo, ["apply", "old.patch"])).exitCode).toBe(0);
    expect((await cli(repo, ["apply", "HARNESS.md"])).exitCode).toBe(2);
  });
});

test("two runs at once make the fix once", async () => {
  const repo = repoWithFix(FIX_COMMAND);

  await Promise.all([1, 2].map(() => cli(repo, ["run", "--fix", "--trust-commands"])));

  expect([repo.read("src/a.txt"), commits(repo), repo.git("status", "--porcelain")]).toEqual([
    "NEW\n",
    2,
    "",
  ]);
});

test.each([
  ["README.md", {}, "applied"],
  ["requirements.txt", {}, "verified"],
  ["requirements.txt", { yes: true }, "applied"],
])("a model's edit to %s with %j is %s", async (path, consent, state) => {
  const repo = repoWithRule({ Enforcement: "agent", "Auto-fix": "true" }, { [path]: "old\n" });
  const fix = [{ kind: "edit" as const, path, old: "old", new: "new" }];
  const outcome = ran([{ subject: "old", path, quote: "old", message: "m", remedy: "r", fix }]);
  const judge = async () => ({ outcome, judgement: { via: "api" as const }, rejected: [] });

  expect((await resultIn(repo, { judge, fix: { apply: true, ...consent } })).fix?.state).toBe(
    state,
  );
});
