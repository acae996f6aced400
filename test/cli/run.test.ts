import { existsSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, cli } from "../support/cli.js";
import { code, PROTECTIONS, repoWithRule } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { isAlive } from "../support/processes.js";
import { gitRepo, plainFolder, tempFolder } from "../support/repo.js";

const repo = gitRepo({
  "HARNESS.md": harnessText({ Fails: { Tool: code("false") }, Prose: { Tool: "ask around" } }),
});

test.each([
  [[], 0],
  [["--fail-on", "findings"], 0],
  [["--trust-commands", "--fail-on", "findings"], 1],
  [["--fail-on", "broken,unknown", "prose"], 1],
  [["prose", "--fail-on", "broken"], 0],
  [["--fail-on", "finding"], 2],
  [["--now", "2026-02-30"], 2],
  [["--no-such-flag"], 2],
  [["no-such-rule"], 2],
  [["--harness", "gone.md"], 2],
  [["-C", "gone"], 2],
  [["--output", "HARNESS.md"], 2],
  [["--patch", ".harness-gc/allowances.json"], 2],
  [["report", "HARNESS.md"], 2],
])("%j exits %i, with no stack trace", async (args, exitCode) => {
  expect(await cli(repo, args)).toMatchObject({
    exitCode,
    stderr: expect.not.stringContaining("    at "),
  });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a HARNESS.md with no section is exit 2 with the remedy", async () => {
  expect(await cli(plainFolder({ "HARNESS.md": "# App\n" }), [])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("## Garbage Collection"),
  });
});

test("rules lists each rule with its runner, from any folder", async () => {
  const { stdout } = await cli(plainFolder(), ["-C", repo.root, "rules", "--format", "json"]);

  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    harness: "HARNESS.md",
    rules: [
      {
        id: "fails",
        line: 5,
        autoFix: false,
        runner: { kind: "command", command: "false" },
        due: true,
      },
      { runner: { kind: "none" } },
    ],
    problems: [],
  });
});

test("a block from the catalog runs when pasted, and the manual's page is current", async () => {
  const { stdout: block } = await cli(repo, ["rules", "--catalog", "shell-syntax"]);
  const pasted = plainFolder({ "HARNESS.md": `## Garbage Collection\n\n${block}`, "a.sh": "fi" });

  expect((await cli(pasted, ["--fail-on", "findings"])).exitCode).toBe(1);
  expect(
    `${(await cli(repo, ["rules", "--catalog", "--format", "markdown"])).stdout}\n`,
    "run `npm run docs`",
  ).toBe(readFileSync("docs/built-in-rules.md", "utf8"));
});

test("a saved report is shown again, as annotations with a step summary", async () => {
  const [saved, summary] = ["report.json", "summary.md"].map((name) => `${tempFolder()}/${name}`);
  await cli(repo, ["--trust-commands", "--format", "json", "--output", saved]);

  const shown = await cli(
    plainFolder(),
    ["report", saved, "--format", "github", "--fail-on", "findings"],
    { env: { GITHUB_STEP_SUMMARY: summary } },
  );

  expect(shown).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("::warning file=HARNESS.md,line=5,title=Fails::"),
  });
  expect(readFileSync(summary, "utf8")).toContain("### Fails -- 1 finding");
});

/** Runs the program on a real terminal, types `answer` at its first question, and gives the screen. */
async function onTerminal({ root }, args, answer, env = {}) {
  const command = [process.execPath, BIN, ...args];
  const script =
    process.platform === "darwin"
      ? ["-q", "/dev/null", ...command]
      : ["-qec", command.join(" "), "/dev/null"];
  const terminal = execa("script", script, { cwd: root, env: { TERM: "xterm", ...env } });
  terminal.stdout.on(
    "data",
    (text) => String(text).includes("[y/N]") && terminal.stdin.write(answer),
  );
  return (await terminal).stdout;
}

test("a terminal asks about a command then and there, and shows progress and colour", async () => {
  const asking = repoWithRule({ Tool: code("echo fine") });

  expect(await onTerminal(asking, [], "n\n")).toMatch(/Tool: echo fine[^]*needs-approval/);
  const screen = await onTerminal(asking, [], "y\n");
  expect(screen).toContain("[0/1] Sample");
  expect(screen).toContain("\x1b[32m✓");
  expect(await onTerminal(asking, [], "", { NO_COLOR: "1" })).not.toContain("\x1b");
});

test("a terminal shows a fix's diff and asks first", async () => {
  const fixing = repoWithRule(
    { Tool: code("sed -i s/old/new/ a.txt"), "Auto-fix": "true" },
    { "a.txt": "old\n" },
  );

  expect(await onTerminal(fixing, ["--fix", "--trust-commands"], "\n")).toMatch(
    /-old[^]*\+new[^]*\[y\/N\]/,
  );
  expect(fixing.read("a.txt")).toBe("old\n");
  await onTerminal(fixing, ["--fix", "--trust-commands"], "y\n");
  expect(fixing.read("a.txt")).toBe("new\n");
});

test.each(PROTECTIONS)("Ctrl-C leaves no child behind under $protection", async ({ env }) => {
  const pidFile = `${tempFolder()}/pid`;
  const running = cli(
    repoWithRule({
      Tool: code(`sleep 600 & echo $! > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; wait`),
    }),
    ["--trust-commands"],
    { env },
  );
  await expect.poll(() => existsSync(pidFile), { timeout: 60_000 }).toBe(true);

  running.kill("SIGINT");

  expect((await running).exitCode).toBe(130);
  await expect.poll(() => isAlive(pidFile)).toBe(false);
});
