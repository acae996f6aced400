import { linkSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { applyPatch } from "../../src/commands/apply.js";
import { code, PROTECTIONS, repoWithRule, resultIn, workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { FIX, FIX_COMMAND, repoWithFix, treeOf } from "./support.js";

const FILES = {
  ".github/workflows/ci.yml": "on: push\n",
  ".claude/settings.json": "{}",
  ".gitignore": ".env\n",
};

describe.each(PROTECTIONS)("under $protection", ({ env }) => {
  test.each([
    "echo x >> HARNESS.md",
    "echo x >> src/../HARNESS.md",
    "echo x > harness.MD",
    "echo x >> soft-link",
    "echo x >> hard-link",
    "echo x > outside/file",
    "echo x > ../beside",
    "ln -s HARNESS.md new-link",
    "mkdir .harness-gc; echo {} > .harness-gc/allowances.json",
    "mkdir .GitHub .GitHub/Workflows; echo x > .GitHub/Workflows/new.yml",
    "mv .github .github-old",
    "echo {} > .claude/settings.local.json",
    "git config core.pager x",
    "echo > .gitignore; echo x > .env",
  ])("a fix is refused whole if it also does: %s", async (trespass) => {
    const outside = plainFolder({ file: "theirs" });
    const repo = repoWithFix(`${FIX_COMMAND}; ${trespass}`, FILES);
    symlinkSync("HARNESS.md", repo.path("soft-link"));
    symlinkSync(outside.root, repo.path("outside"));
    linkSync(repo.path("HARNESS.md"), repo.path("hard-link"));
    const before = treeOf(repo.commit());

    expect(await resultIn(repo, { ...FIX, env })).toMatchObject({
      status: "unknown",
      reason: "trust-violation",
    });
    expect([treeOf(repo), outside.read("file")]).toEqual([before, "theirs"]);
  });

  test("a Fix cannot reach back into the real repository", async () => {
    const repo = repoWithFix(`${FIX_COMMAND}; echo x >> $REAL/HARNESS.md`);

    expect((await resultIn(repo, { ...FIX, env: { ...env, REAL: repo.root } })).reason).toBe(
      "trust-violation",
    );
    expect(repo.git("status", "--porcelain")).toBe("");
  });
});

test("a hundred files are allowed", async () => {
  const repo = repoWithFix(`${FIX_COMMAND}; for i in $(seq 99); do echo $i > f$i; done`);

  expect((await resultIn(repo, FIX)).fix?.paths).toHaveLength(100);
});

test.each([
  ["a HARNESS.md that would take precedence", "true", "echo x > HARNESS.md"],
  ["a script that a rule names", "bash check.sh", "echo true > check.sh"],
  [
    "the package script that a rule runs",
    "npm run --silent check",
    "sed -i s/false/true/ package.json",
  ],
])("a Tool may not write %s", async (_, check, rewrite) => {
  const rules = {
    Rewriter: { Tool: code(rewrite), "Auto-fix": "true" },
    Checker: { Tool: code(check) },
  };
  const repo = gitRepo({
    ".claude/HARNESS.md": harnessText(rules),
    "check.sh": "false",
    "package.json": '{"scripts":{"check":"false"}}',
  });

  expect((await resultIn(repo, { ...FIX, rules: ["rewriter"] })).reason).toBe("trust-violation");
  expect(repo.git("status", "--porcelain")).toBe("");
});

const creating = (path, mode = "100644") =>
  `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;

test.each([
  creating("../escape"),
  creating(".git/hooks/pre-commit"),
  creating(".claude/HARNESS.md"),
  creating(".env"),
  creating("link", "120000"),
  "diff --git a/HARNESS.md b/OLD.md\nsimilarity index 100%\nrename from HARNESS.md\nrename to OLD.md\n",
])("apply refuses %j", async (text) => {
  const repo = repoWithRule({ Tool: code("true") }, FILES);
  const before = treeOf(repo);

  const fix = await applyPatch(
    await workspaceIn(repo),
    { name: "p", content: Buffer.from(creating("fine.txt") + text) },
    {},
  );

  expect(fix?.state).toBe("refused");
  expect(treeOf(repo)).toEqual(before);
});
