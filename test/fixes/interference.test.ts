import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FixStopped } from "../../src/fixes/file-change.js";
import { undo } from "../../src/fixes/undo.js";
import { cli } from "../support/cli.js";
import { runIn, workspaceIn } from "../support/engine.js";
import { FIX, FIX_COMMAND, repoWithFix } from "./support.js";

const NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(new URL("kill-at.cjs", import.meta.url)))}`;

// What a person or a hook does. Each notes under .git what it has written, staged and committed.
const write = (file) =>
  `mkdir -p src && echo "mine $$" >> ${file} && echo "${file} mine $$" >> .git/written`;
const commit = (args) =>
  `git -c core.hooksPath=/dev/null commit -qm mine ${args} && git rev-parse HEAD >> .git/committed`;
const stage = (file) => `git add ${file} && echo "${file} mine $$" >> .git/staged`;
const ACTS = [
  write("src/a.txt"),
  write("b.md"),
  `${write("src/a.txt")} && ${stage("src/a.txt")}`,
  `${write("src/a.txt")} && ${commit("src/a.txt")}`,
  `${write("notes.md")} && ${commit("-a")}`,
  `${write("notes.md")} && ${commit("notes.md")}`,
  `${write("notes.md")} && ${stage("notes.md")} && ${commit("")}`,
  `git checkout -qb "topic-$$" && ${write("notes.md")} && ${commit("notes.md")}`,
].map((act) => `unset GIT_INDEX_FILE; ${act}`);

const act = fc.constantFrom(...ACTS);
const scenario = fc.record({
  during: act,
  afterwards: fc.option(act, { freq: 2 }),
  killAfter: fc.option(fc.nat(6), { freq: 2 }),
  hook: fc.option(
    fc.record({
      name: fc.constantFrom("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"),
      body: fc.oneof(act, fc.constant("true")),
      exitCode: fc.constantFrom(0, 0, 1),
    }),
    { freq: 2 },
  ),
});

function expectNothingLost(repo, context) {
  const lines = (name) =>
    repo.has(`.git/${name}`) ? repo.read(`.git/${name}`).trim().split("\n") : [];
  const fileAndText = (line) => [
    line.slice(0, line.indexOf(" ")),
    line.slice(line.indexOf(" ") + 1),
  ];
  for (const [file, text] of lines("written").map(fileAndText))
    expect(repo.read(file), context).toContain(text);
  for (const [file, text] of lines("staged").map(fileAndText))
    expect(repo.git("show", `:${file}`), context).toContain(text);
  expect(repo.git("rev-list", "--branches").split("\n"), context).toEqual(
    expect.arrayContaining(lines("committed")),
  );
  const texts = ["b.md", "moved/b.md"]
    .filter((file) => repo.has(file))
    .map((file) => repo.read(file));
  expect(texts.join(), context).toContain("the original");
}

test.each([
  { name: "a fix", args: ["run", "--fix", "--trust-commands", "--format", "json"] },
  { name: "an undo", args: ["undo"] },
])(
  "no commit or byte is lost when a person, a hook and a kill come into each step of $name",
  async ({ args }) => {
    const prepare = async () => {
      const repo = repoWithFix(`${FIX_COMMAND}; mkdir moved; mv b.md moved/`, {
        "b.md": "the original\n",
      });
      if (args[0] === "undo") await runIn(repo, FIX);
      return repo;
    };
    const counted = await prepare();
    await cli(counted, args, { env: { NODE_OPTIONS, STEPS_FILE: counted.path(".git/steps") } });
    const steps = Number(counted.read(".git/steps"));
    expect(steps).toBeGreaterThan(20);

    for (const [index, plan] of fc
      .sample(scenario, { numRuns: steps, seed: Number(process.env.SEED ?? 12) })
      .entries()) {
      const { during, afterwards, killAfter, hook } = plan;
      const context = JSON.stringify({ step: index + 1, ...plan });
      const repo = await prepare();
      if (hook)
        repo.write({
          [`.git/hooks/${hook.name}`]: `#!/bin/sh\n${hook.body}\nexit ${hook.exitCode}\n`,
        });
      const KILL_AT = killAfter === null ? undefined : String(index + 1 + killAfter);

      const { stdout, signal } = await cli(repo, args, {
        env: { NODE_OPTIONS, ACT: during, ACT_AT: String(index + 1), KILL_AT },
      });

      if (!signal && args[0] === "run") {
        const ours = repo.git("rev-list", "--branches", "--grep=Harness-GC-Fix");
        expect(JSON.parse(stdout).results[0].fix.commit ?? "", context).toBe(ours);
      }
      if (afterwards) spawnSync("sh", ["-c", afterwards], { cwd: repo.root });
      const workspace = await workspaceIn(repo);
      expectNothingLost(repo, context);
      await undo(workspace.repo, workspace.stateFolder, false).catch((error) =>
        expect(error, context).toBeInstanceOf(FixStopped),
      );
      expectNothingLost(repo, context);
    }
  },
  900_000,
);
