import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { inScratchFolder } from "../../src/state/scratch.js";
import { cli } from "../support/cli.js";
import { runIn, workspaceIn } from "../support/engine.js";
import { FIX, FIX_COMMAND, repoWithFix, treeOf } from "./support.js";

const NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(new URL("kill-at.cjs", import.meta.url)))}`;

function withUsersWork() {
  const repo = repoWithFix(`${FIX_COMMAND}; mkdir moved; mv b.md moved/`, { "b.md": "b" }).write({
    "notes.md": "staged",
  });
  repo.git("add", "notes.md");
  return repo.write({ "notes.md": "unstaged" });
}

const stateOf = (repo) =>
  JSON.stringify([
    treeOf(repo),
    repo.git("status", "--porcelain", "-uall"),
    repo.git("show", ":notes.md"),
    repo.git("rev-list", "--count", "HEAD"),
  ]);

test("a kill at any step leaves the fix whole or absent once the next command has run", async () => {
  const reference = withUsersWork();
  const absent = stateOf(reference);
  await runIn(reference, FIX);
  const whole = stateOf(reference);
  const seen = new Set();

  for (let step = 1; ; step++) {
    const repo = withUsersWork();
    const { signal } = await cli(repo, ["run", "--fix", "--trust-commands"], {
      env: { NODE_OPTIONS, KILL_AT: String(step) },
    });
    if (signal !== "SIGKILL") break;

    const { notes } = await workspaceIn(repo);

    expect([absent, whole], `step ${step}`).toContain(stateOf(repo));
    seen.add(/rolled back|completed|$/.exec(notes.join())?.[0]);
    await runIn(repo, FIX);
    expect(stateOf(repo), `step ${step}`).toBe(whole);
  }
  expect([...seen]).toEqual(["", "rolled back", "completed"]);
}, 600_000);

test("recovery leaves alone a file that the user has edited since the kill", async () => {
  const repo = repoWithFix(FIX_COMMAND).write({
    ".git/hooks/pre-commit": "#!/bin/sh\nkill -9 $(ps -o ppid= -p $PPID); exit 1",
  });
  await cli(repo, ["run", "--fix", "--trust-commands"]);

  const { notes } = await workspaceIn(repo.write({ "src/a.txt": "NEW and mine" }));

  expect(notes).toEqual([expect.stringMatching(/left alone: src\/a.txt/)]);
  expect(repo.read("src/a.txt")).toBe("NEW and mine");
});

test("a commit hook that outlives a kill lands nothing after the rollback", async () => {
  const repo = repoWithFix(FIX_COMMAND).write({
    ".git/hooks/pre-commit":
      "#!/bin/sh\nkill -9 $(ps -o ppid= -p $PPID); until [ -e .git/go ]; do sleep .05; done; touch .git/over",
  });
  const head = repo.git("rev-parse", "HEAD");
  await cli(repo, ["run", "--fix", "--trust-commands"]);

  await workspaceIn(repo);
  repo.write({ ".git/go": "" });
  await expect.poll(() => repo.has(".git/over"), { timeout: 10_000 }).toBe(true);

  expect([repo.git("rev-parse", "HEAD"), repo.git("status", "--porcelain")]).toEqual([head, ""]);
});

test("the next run clears a dead run's copy, and leaves a live one's", async () => {
  const copies = () => readdirSync(tmpdir()).filter((name) => name.startsWith("harness-gc-copy-"));
  const repo = repoWithFix("kill -9 $PPID");
  await cli(repo, ["run", "--fix", "--trust-commands"], { env: { HARNESS_GC_SANDBOX: "off" } });
  expect(copies()).toHaveLength(1);

  await inScratchFolder("copy", async (live) => {
    await workspaceIn(repo);
    expect(copies()).toEqual([basename(live)]);
  });
});
