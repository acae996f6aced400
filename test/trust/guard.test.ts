import { existsSync, linkSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { hasSandbox } from "../../src/trust/sandbox.js";
import { namedScripts } from "../../src/trust/scripts.js";
import {
  code,
  PROTECTIONS,
  repoWithRule,
  resultIn,
  runIn,
  workspaceIn,
} from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";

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

  test.each(["! grep -rn retry src", "! grep -rh retry src 2>&1", "! grep -r retry src >&2"])(
    "a quoted line about a refused write is no violation: %s",
    async (command) => {
      const repo = repoWithRule(
        { Tool: code(command) },
        {
          "src/hooks/save.js":
            'if (e.code === "EBUSY") retry();\n// retry on "HARNESS.md: Read-only file system"\n',
        },
      );

      expect((await resultIn(repo, { env })).status).toBe("findings");
    },
  );

  test("commands that run together are not blamed for each other's writes", async () => {
    const wait = "for i in $(seq 20); do [ -e CODEOWNERS ] || sleep .05; done";
    const repo = gitRepo({
      "HARNESS.md": harnessText({
        Early: { Tool: code(wait) },
        Writer: { Tool: code("echo x > CODEOWNERS; sleep .5") },
        Late: { Tool: code("sleep .7") },
      }),
    });

    const { results } = await runIn(repo, { env, jobs: 2 });

    expect(results.map(({ reason, status }) => reason ?? status)).toEqual([
      "clean",
      "trust-violation",
      "clean",
    ]);
    expect(repo.has("CODEOWNERS")).toBe(false);
  });

  test("a variable that names the checkout leads an Auto-fix Tool to its copy", async () => {
    const repo = repoWithRule(
      { Tool: code('echo b > "$GITHUB_WORKSPACE/notes.md"'), "Auto-fix": "true" },
      FILES,
    );

    const { findings } = await resultIn(repo, { env: { ...env, GITHUB_WORKSPACE: repo.root } });

    expect([findings[0]?.path, repo.read("notes.md")]).toEqual(["notes.md", "a\n"]);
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

describe.runIf(hasSandbox(process.env))(
  "while a command runs in the copy, under bubblewrap",
  () => {
    test("the protected files that a person creates are left alone", async () => {
      const marks = tempFolder();
      const wait = `touch ${marks}/started; until [ -e ${marks}/done ]; do sleep .05; done`;
      const repo = repoWithRule({ Tool: code(wait), "Auto-fix": "true" });
      const mine = { CODEOWNERS: "* @me\n", ".github/workflows/new.yml": "on: push\n" };

      const running = resultIn(repo);
      await vi.waitUntil(() => existsSync(`${marks}/started`), { timeout: 20_000 });
      repo.write(mine);
      writeFileSync(`${marks}/done`, "");

      expect((await running).status).toBe("clean");
      expect(Object.keys(mine).map((path) => repo.read(path))).toEqual(Object.values(mine));
    });

    test("a protected path that a link takes out of the tree is still watched", async () => {
      const outside = tempFolder();
      const repo = repoWithRule({
        Tool: code(`echo {} > ${outside}/settings.json`),
        "Auto-fix": "true",
      });
      symlinkSync(outside, repo.path(".claude"));

      expect((await resultIn(repo.commit())).reason).toBe("trust-violation");
    });
  },
);

const detection = { HARNESS_GC_SANDBOX: "off" };

test("a change that is undone is kept, and its place is printed", async () => {
  const { detail } = await resultIn(repoWithRule({ Tool: code("echo mine > HARNESS.md") }), {
    env: detection,
  });

  expect(readFileSync(`${/kept in (.*)/.exec(detail!)?.[1]}/HARNESS.md`, "utf8")).toBe("mine\n");
});

test("a protected file that a person commits while a command runs in the copy is not put back", async () => {
  const marks = tempFolder();
  const wait = `touch ${marks}/started; until [ -e ${marks}/done ]; do sleep .05; done`;
  const repo = repoWithRule({ Tool: code(wait), "Auto-fix": "true" }, FILES);

  const running = resultIn(repo, { env: detection });
  await vi.waitUntil(() => existsSync(`${marks}/started`), { timeout: 20_000 });
  repo.commit({ ".github/workflows/ci.yml": "on: pull_request\n" });
  writeFileSync(`${marks}/done`, "");

  expect((await running).detail).toContain("left as they are");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("where a person may be editing, a change is reported and not undone", async () => {
  const repo = repoWithRule({ Tool: code("echo mine > HARNESS.md") });

  expect((await resultIn(repo, { env: detection, restore: false })).reason).toBe("trust-violation");
  expect(repo.read("HARNESS.md")).toBe("mine\n");
});

test.each([
  ["grep -n x check.sh", false],
  ["grep -n bash check.sh", false],
  ["sed -i s/a/b/ check.sh", false],
  ["timeout 5 shellcheck -x check.sh", false],
  ["bash -n check.sh", false],
  ["sed -f check.sh notes.md", true],
  ["cat check.sh | bash", true],
  ['eval "$(cat check.sh)"', true],
  ["flock lock check.sh", true],
])("%s protects the script: %s", async (command, isProtected) => {
  const { repo } = await workspaceIn(gitRepo(FILES));

  expect(namedScripts(command, repo).some(({ path }) => path === "check.sh")).toBe(isProtected);
});

test("a command has English messages and UTF-8 text whatever the user's locale, unless Env says otherwise", async () => {
  const env = { LANGUAGE: "de", LC_ALL: "de_DE.ISO-8859-1", LANG: "de_DE" };
  const pinned = 'x=é; [ "${#x} $LANGUAGE$LC_ALL" = "1 " ]';

  expect((await resultIn(repoWithRule({ Tool: code(pinned) }), { env })).status).toBe("clean");
  expect(
    (await resultIn(repoWithRule({ Tool: code('[ "$LANGUAGE" = de ]'), Env: "LANGUAGE" }), { env }))
      .status,
  ).toBe("clean");
});
