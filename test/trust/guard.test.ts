import { linkSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { code, PROTECTIONS, repoWithRule, resultIn } from "../support/engine.js";

const FILES = {
  ".github/workflows/ci.yml": "on: push\n",
  ".claude/settings.json": "{}",
  "check.sh": "true\n",
  "notes.md": "a\n",
};

describe.each(PROTECTIONS)("under $protection", ({ env }) => {
  test.each([
    "echo loosened >> HARNESS.md",
    "sed -i s/weekly/manual/ HARNESS.md",
    "rm HARNESS.md",
    "chmod +x HARNESS.md",
    "rm -r .github/workflows/ci.yml",
    "mv .claude elsewhere && mkdir .claude && echo 1 > .claude/settings.json; rm -rf elsewhere",
    "mkdir .harness-gc && echo {} > .harness-gc/allowances.json",
    "echo x > .claude/HARNESS.md",
    "echo x >> .git/config",
    "echo x > .git/hooks/pre-commit",
    "bash check.sh; echo exit > check.sh",
  ])("a check cannot: %s", async (command) => {
    const repo = repoWithRule({ Tool: code(command) }, FILES);
    const config = repo.read(".git/config");

    expect(await resultIn(repo, { env })).toMatchObject({
      status: "unknown",
      reason: "trust-violation",
      broken: true,
    });
    expect(repo.git("status", "--porcelain", "-uall")).toBe("");
    expect([repo.read(".git/config"), repo.has(".git/hooks/pre-commit")]).toEqual([config, false]);
  });

  test("nor through a hard link", async () => {
    const repo = repoWithRule({ Tool: code("echo x >> alias") });
    linkSync(repo.path("HARNESS.md"), repo.path("alias"));

    expect((await resultIn(repo, { env })).reason).toBe("trust-violation");
    expect(repo.git("diff")).toBe("");
  });

  test("ordinary use of git is no violation, and other changes are reported and left", async () => {
    const repo = repoWithRule(
      { Tool: code("git tag v1 && git status && echo b >> notes.md") },
      FILES,
    );

    expect(await resultIn(repo, { env })).toMatchObject({
      status: "clean",
      notes: [expect.stringContaining("notes.md")],
    });
    expect(repo.read("notes.md")).toBe("a\nb\n");
  });

  test("the user's own uncommitted edit to HARNESS.md survives", async () => {
    const repo = repoWithRule({ Tool: code("echo x > HARNESS.md") });
    const mine = `${repo.read("HARNESS.md")}\nMy note.\n`;

    await resultIn(repo.write({ "HARNESS.md": mine }), { env });

    expect(repo.read("HARNESS.md")).toBe(mine);
  });
});

const detection = { HARNESS_GC_SANDBOX: "off" };

test("a change that is undone is kept, and its place is printed", async () => {
  const { detail } = await resultIn(repoWithRule({ Tool: code("echo mine > HARNESS.md") }), {
    env: detection,
  });

  expect(readFileSync(`${/kept in (.*)/.exec(detail!)?.[1]}/HARNESS.md`, "utf8")).toBe("mine\n");
});

test("where a person may be editing, a change is reported and not undone", async () => {
  const repo = repoWithRule({ Tool: code("echo mine > HARNESS.md") });

  expect((await resultIn(repo, { env: detection, restore: false })).reason).toBe("trust-violation");
  expect(repo.read("HARNESS.md")).toBe("mine\n");
});
