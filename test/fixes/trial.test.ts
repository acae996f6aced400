import { describe, expect, test } from "vitest";
import { code, repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";
import { FIX, repoWithFix } from "./support.js";

const tool = (command, fields = {}) => ({ Tool: code(command), "Auto-fix": "true", ...fields });
const REWRITE = tool("git ls-files '*.txt' | xargs sed -i s/OLD/NEW/");
const MOVE = tool("if [ -f a.txt ]; then mv a.txt b.txt; fi");

describe.each(["--fix", "--patch"])("under %s, after an earlier rule's fix", (flag) => {
  async function fixed(rules, files = {}) {
    const repo = gitRepo({ "HARNESS.md": harnessText(rules), "a.txt": "OLD\n", ...files });
    const patch = `${tempFolder()}/fixes.patch`;
    const report = await runIn(repo, flag === "--fix" ? FIX : { fix: { patch } });
    if (flag === "--patch") repo.git("apply", patch);
    expect(report.failures).toEqual([]);
    expect(report.results[1]?.fix?.state).toBe(flag === "--fix" ? "applied" : "verified");
    expect(report.results[1]?.findings[0]).toMatchObject({ path: "a.txt", fixable: true });
    return repo;
  }

  test("a Tool follows a file that was moved", async () => {
    expect((await fixed({ Move: MOVE, Rewrite: REWRITE })).read("b.txt")).toBe("NEW\n");
  });

  test("a finding that was fixed already is no failure", async () => {
    expect((await fixed({ One: REWRITE, Two: REWRITE })).read("a.txt")).toBe("NEW\n");
  });

  test("an allowance holds at the file's new place", async () => {
    const allowances = JSON.stringify({
      allowances: [{ rule: "rewrite", path: "b.txt", reason: "r" }],
    });
    const repo = await fixed(
      { Move: MOVE, Rewrite: REWRITE },
      { ".harness-gc/allowances.json": allowances },
    );

    expect(repo.read("b.txt")).toBe("OLD\n");
  });
});

test("what a linter cannot fix in a file that it rewrites is listed, and stays open", async () => {
  const linter = "grep -Hn OLD a.txt; sed -i s/OLD/NEW/ a.txt; ! grep -Hn BAD a.txt";
  const repo = repoWithRule(tool(linter), { "a.txt": "OLD\nBAD\n" });

  const { status, findings } = await resultIn(repo, FIX);

  expect([status, repo.read("a.txt")]).toEqual(["findings", "NEW\nBAD\n"]);
  expect(findings.map(({ line, fixed }) => [line, fixed])).toEqual([
    [1, true],
    [2, undefined],
  ]);
});

test("a generator that ends in git diff --exit-code is verified", async () => {
  const repo = repoWithRule(tool("echo new > gen.txt && git diff --exit-code HEAD"), {
    "gen.txt": "old\n",
  });

  expect(await resultIn(repo, FIX)).toMatchObject({ status: "clean", fix: { state: "applied" } });
});

test("no patch deletes a file that git does not track", async () => {
  const repo = repoWithRule(tool("rm -f *.tmp")).write({ "mine.tmp": "mine" });

  const { fix } = await resultIn(repo, { fix: { patch: `${tempFolder()}/fixes.patch` } });

  expect(fix).toMatchObject({ state: "declined", detail: expect.stringContaining("mine.tmp") });
});

test("a .gitattributes in a patch does not convert the other files in it", async () => {
  const repo = repoWithFix(
    String.raw`printf 'NEW\r\n' > src/a.txt; echo '* text' > .gitattributes`,
  );

  expect((await resultIn(repo, { ...FIX, dryRun: true })).fix?.diff).toContain("+NEW\r\n");
});
