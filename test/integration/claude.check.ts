import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN } from "../support/cli.js";
import { repoWithStaleDocs } from "../fixes/support.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, pathWith, tempFolder, type TestRepo } from "../support/repo.js";
import { initYes } from "../triggers/support.js";

const SESSION = resolve("test/integration/claude-session.mjs");
const FILES = {
  "HARNESS.md": harnessText({ Scripts: { Tool: "builtin:shell-syntax" } }),
  "broken.sh": "fi\n",
};
const STREAM = ["--output-format", "stream-json", "--verbose"];

/** The real Claude Code, with no network, a cleared environment, a scratch home and a dummy key. */
function claudeIn(repo: TestRepo) {
  const HOME = tempFolder();
  const env = {
    HOME,
    PATH: pathWith({ "harness-gc": `exec '${process.execPath}' '${BIN}' "$@"` }),
    TMPDIR: tempFolder(),
    CLAUDE_CONFIG_DIR: join(HOME, "config"),
    ANTHROPIC_API_KEY: "dummy-key-for-loopback",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    HARNESS_GC_OFFLINE: "1",
  };
  const sandbox = ["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/", "--"];
  return async (args: string[], calls: object[] = [], program = "claude") => {
    const session = [process.execPath, SESSION, JSON.stringify(calls), program, ...args];
    const done = await execa("bwrap", [...sandbox, ...session], {
      cwd: repo.root,
      env,
      extendEnv: false,
    });
    const { failure, stdout, sent } = JSON.parse(done.stdout);
    expect(failure).toBeNull();
    return { stdout: stdout as string, sent: sent as string };
  };
}

test("Claude Code loads /harness-gc, and shows the hook's news to the user alone", async () => {
  const repo = gitRepo(FILES);
  await initYes(repo);

  const { stdout, sent } = await claudeIn(repo)(["-p", "/harness-gc scripts", ...STREAM]);

  expect(sent).toContain("Their arguments: scripts");
  expect(sent).toContain("${HARNESS_GC_HOME:-");
  expect(stdout).toContain("has 1 finding: broken.sh");
  expect(sent).not.toContain("has 1 finding");
});

test("with --tell-model, Claude hears once of a reference that it broke and committed", async () => {
  const repo = gitRepo({
    "HARNESS.md": harnessText({ "Documentation freshness": { Enforcement: "agent" } }),
    "README.md": "Read the [guide](guide.md).\n",
    "guide.md": "# Guide\n",
  });
  await initYes(repo, { tellModel: true });
  const command = "sleep 1 && git rm -q guide.md && git commit -qm Remove";

  const { stdout, sent } = await claudeIn(repo)(
    ["-p", "Tidy up", "--allowedTools", "Bash", ...STREAM],
    [{ name: "Bash", input: { command } }],
  );

  expect(sent).toContain("This conversation has broken 1 reference");
  expect(JSON.parse(stdout.trim().split("\n").at(-1)!).num_turns).toBe(3);
});

test("the ask rules stop what loosens the rules, and nothing else", async () => {
  const repo = gitRepo(FILES);
  await initYes(repo);
  const bash = (command: string) => ({ name: "Bash", input: { command } });
  const write = (path: string) => ({
    name: "Write",
    input: { file_path: repo.path(path), content: "" },
  });
  const free = [
    bash("harness-gc rules"),
    write("notes.txt"),
    { name: "Read", input: { file_path: repo.path("HARNESS.md") } },
  ];
  const guarded = [
    bash("harness-gc approve"),
    bash("node_modules/.bin/harness-gc -C . approve --yes"),
    bash("harness-gc allow --all --reason x"),
    bash("harness-gc attest a --receipt x"),
    bash("harness-gc --trust-commands"),
    write("HARNESS.md"),
    write(".harness-gc/allowances.json"),
  ];
  const args = ["-p", "Go", "--output-format", "json", "--allowedTools", "Bash", "Edit", "Write"];

  const { stdout } = await claudeIn(repo)(args, [...free, ...guarded]);

  expect(JSON.parse(stdout).permission_denials).toMatchObject(
    guarded.map(({ input }) => ({ tool_input: input })),
  );
});

test("the plugin is valid, installs, and brings the command and the hook", async () => {
  const claude = claudeIn(gitRepo(FILES));
  for (const folder of [".", "templates/plugin"]) {
    await claude(["plugin", "validate", "--strict", resolve(folder)]);
  }
  await claude(["plugin", "marketplace", "add", resolve(".")]);
  await claude(["plugin", "install", "harness-gc@harness-gc"]);

  const { stdout, sent } = await claude(["-p", "/harness-gc:harness-gc add", ...STREAM]);

  expect(sent).toContain("Their arguments: add");
  expect(stdout).toContain("has 1 finding: broken.sh");
});

test("Claude Code fixes a finding as the agent of fix --with", async () => {
  const repo = repoWithStaleDocs(1);
  const file_path = "docs/1.md";
  const calls = [
    { name: "Read", input: { file_path } },
    { name: "Edit", input: { file_path, old_string: "in `lib/1.ts`", new_string: "built in" } },
  ];
  const fix = ["fix", "--with", "claude -p --permission-mode acceptEdits", "--format", "json"];

  const { stdout, sent } = await claudeIn(repo)(fix, calls, "harness-gc");

  expect(sent).toContain("docs/1.md:5");
  expect(JSON.parse(stdout).results[0].fix).toMatchObject({
    state: "applied",
    paths: [file_path],
    model: "claude",
  });
  expect([repo.read(file_path), repo.git("status", "--porcelain")]).toEqual([
    expect.stringContaining("It is built in."),
    "",
  ]);
});
