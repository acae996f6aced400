import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { takeTurn } from "../../src/triggers/hook/turn.js";
import { BIN, cli, type CliOptions, runJson } from "../support/cli.js";
import { type Fields, harnessText } from "../support/harness.js";
import { loopback } from "../support/loopback.js";
import { gitRepo, pathWith, tempFolder, type TestRepo } from "../support/repo.js";
import { isAlive } from "./support.js";

const STALE = { Tool: "builtin:snapshot-staleness" };

function repoWith(rules: Record<string, Fields>, files = {}) {
  return gitRepo({ "HARNESS.md": harnessText(rules), ...files });
}

function event(session_id: string, more = {}) {
  return JSON.stringify({ session_id, hook_event_name: "Stop", stop_hook_active: false, ...more });
}

/** What the built hook tells the user. It must exit 0, with one JSON object or nothing. */
async function hook(repo: { root: string }, options: CliOptions, args = ["hook"]) {
  const { exitCode, stdout, stderr } = await cli(repo, args, options);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  if (stdout) expect(Object.keys(JSON.parse(stdout))).toEqual(["systemMessage"]);
  return stdout && (JSON.parse(stdout).systemMessage as string);
}

/** One conversation's check, in this process. */
async function turn(repo: TestRepo, now = "2027-01-04", env = {}) {
  let said = "";
  const options = { directory: repo.root, now: new Date(now), env: { ...process.env, ...env } };
  await takeTurn(options, (message) => (said = message));
  return said;
}

describe("a turn", () => {
  test("N conversations cover N rules", async () => {
    const repo = repoWith({ A: STALE, B: STALE, C: STALE });

    const said = [await turn(repo), await turn(repo), await turn(repo)];

    expect(said.map((message) => /"(\w)"/.exec(message)?.[1]).sort()).toEqual(["A", "B", "C"]);
  });

  test("is silent when the rule is clean", async () => {
    const snapshot = { "observability/snapshots/2027-01-01-snapshot.md": "" };

    expect(await turn(repoWith({ A: STALE }, snapshot))).toBe("");
  });

  test("is silent about a finding that is allowed", async () => {
    const repo = repoWith({ A: STALE });
    await cli(repo, ["allow", "--all", "--reason", "Known"]);

    expect(await turn(repo)).toBe("");
  });

  test("tells the same news once a week though its ages change, and new news at once", async () => {
    const repo = repoWith({ A: STALE }, { "observability/snapshots/2026-01-01-snapshot.md": "" });
    const scripts = repoWith({ A: { Tool: "builtin:shell-syntax" } }, { "a.sh": "fi\n" });

    expect(await turn(repo, "2027-01-04")).toContain("368 days old");
    expect(await turn(repo, "2027-01-10")).toBe("");
    expect(await turn(repo, "2027-01-11")).toContain("375 days old");
    expect(await turn(scripts)).toContain("1 finding: a.sh");
    expect(await turn(scripts.write({ "b.sh": "fi\n" }))).toContain("2 findings");
  });

  test("passes over all that it may not run, fixes nothing and uses up no period", async () => {
    let requests = 0;
    const url = await loopback((_, __, response) => response.end(String(++requests)));
    const repo = repoWith(
      {
        Unapproved: { Tool: "`touch ran`" },
        "Snapshot staleness": { Enforcement: "agent" },
        Online: { Tool: "builtin:dependency-currency" },
        Manual: { ...STALE, Frequency: "manual" },
        Off: { ...STALE, Enabled: "false" },
        Prose: { Tool: "ask around" },
        Archive: { Tool: "builtin:observability-archive", "Auto-fix": "true" },
      },
      { "observability/snapshots/2025-01-01-snapshot.md": "", "requirements.txt": "flask==1.0\n" },
    );
    const services = [
      "HARNESS_GC_OSV_URL",
      "HARNESS_GC_DEPS_URL",
      "GITHUB_API_URL",
      "ANTHROPIC_BASE_URL",
    ];
    const env = {
      ...Object.fromEntries(services.map((name) => [name, url])),
      HARNESS_GC_OFFLINE: "",
    };

    for (const month of ["01", "02", "03"]) {
      expect(await turn(repo, `2027-${month}-04`, env)).toContain('"Archive"');
    }
    expect(requests).toBe(0);
    expect(repo.git("status", "--porcelain")).toBe("");
    const { stdout } = await cli(repo, ["rules", "--format", "json", "--now", "2027-03-04"]);
    expect(JSON.parse(stdout).rules.at(-1).due).toBe(true);
  });

  test("reports a change to a protected file, and does not put it back", async () => {
    const repo = repoWith({ A: { Tool: "`echo edit >> HARNESS.md`" } });
    await cli(repo, ["approve", "--yes"]);

    expect(await turn(repo, undefined, { HARNESS_GC_SANDBOX: "off" })).toContain("trust-violation");
    expect(repo.read("HARNESS.md")).toMatch(/edit\n$/);
  });

  test("stays one short line for many broken files with odd names", async () => {
    const names = Array.from({ length: 200 }, (_, n) => [
      `a"\t\n${"x".repeat(150)}${n}.sh`,
      "fi\n",
    ]);
    const repo = repoWith({ A: { Tool: "builtin:shell-syntax" } }, Object.fromEntries(names));

    const message = await turn(repo);

    expect(message).toContain('200 findings, such as a"\\t\\n');
    expect(message).toMatch(/^.{1,400}$/);
  });
});

describe("the built hook", () => {
  test("checks once per session, wherever in the repository the conversation is", async () => {
    const repo = repoWith({ A: STALE, B: STALE }, { "src/a.txt": "" });
    const outside = { root: tempFolder() };

    expect(await hook(repo, { input: event("1", { stop_hook_active: true }) })).toBe("");
    const first = await hook(repo, { input: event("1") });
    expect(await hook(outside, { input: event("1", { cwd: repo.path("src") }) })).toBe("");
    const second = await hook(outside, { input: event("../2") }, ["-C", repo.root, "hook", "--x"]);

    expect([first, second].map((message) => /"(\w)"/.exec(message)?.[1]).sort()).toEqual([
      "A",
      "B",
    ]);
  });

  test.each(["", "nonsense", "[]", "null", '{"session_id": 7}', "\0\xff{"])(
    "does nothing with %j on standard input",
    async (input) => expect(await hook(repoWith({ A: STALE }), { input })).toBe(""),
  );

  test("finds the repository when the session began above it, or has left it", async () => {
    const [first, second] = [repoWith({ A: STALE }), repoWith({ B: STALE })];
    const outside = { root: tempFolder() };
    const from = (CLAUDE_PROJECT_DIR: string, cwd: string) =>
      hook(outside, { input: event("1", { cwd }), env: { CLAUDE_PROJECT_DIR } });

    expect(await from(outside.root, first.root)).toContain('"A"');
    expect(await from(second.root, outside.root)).toContain('"B"');
  });

  test("leaves no trace where there is no HARNESS.md, and survives what it cannot use", async () => {
    const env = { HARNESS_GC_HOME: join(tempFolder(), "state") };
    const input = event("1");
    const repo = repoWith({ A: STALE });

    expect(await hook(gitRepo(), { input, env })).toBe("");
    expect(existsSync(env.HARNESS_GC_HOME)).toBe(false);
    expect(await hook(repo, { input }, ["hook", "-C", "nowhere", "--now"])).toBe("");
    expect(await hook(repo, { input, env: { HARNESS_GC_HOME: repo.path("state") } })).toBe("");
    expect(await hook(gitRepo({ "HARNESS.md": "# No rules\n" }), { input })).toBe("");
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test.each([
    ["builtin:documentation-freshness", { "README.md": "[Gone](gone.md)\n" }],
    ["builtin:shell-strict-mode", { "a.sh": "#!/bin/bash\nmake\nmake install\n" }],
    ["builtin:harness-assets", {}],
  ])("gives the finding that run gives, for %s", async (Tool, files) => {
    const repo = repoWith({ A: { Tool } }, files);
    const [{ findings }] = (await runJson(repo)).results;

    expect(await hook(repo, { input: event("1") })).toContain(findings[0].message);
  });

  test.concurrent("does not wait for standard input to close", async () => {
    const repo = repoWith({ A: STALE });
    const [whole, partial] = [event("1"), '{"session_id"'].map((input) => {
      const child = execa(process.execPath, [BIN, "hook"], { cwd: repo.root });
      child.stdin.write(input);
      return child;
    });

    expect((await whole).stdout).toContain("systemMessage");
    expect((await partial).stdout).toBe("");
  });

  test.concurrent(
    "ends a slow command with its children, then lets the other rules run",
    async () => {
      const pid = join(tempFolder(), "pid");
      const repo = repoWith({ Slow: { Tool: `\`sleep 600 & echo $! > ${pid}; wait\`` } });
      await cli(repo, ["approve", "--yes"]);

      expect(await hook(repo, { input: event("1") })).toMatch(/"Slow" did not finish/);
      expect(await isAlive(Number(readFileSync(pid, "utf8")))).toBe(false);
      expect(await hook(repo, { input: event("2") })).toBe("");
    },
  );

  test.concurrent("ends a check that blocks its event loop, with what it started", async () => {
    const pid = join(tempFolder(), "pid");
    const repo = repoWith({ Blocked: { Tool: "builtin:secret-scanner-operational" } });
    // The stand-in makes the report a pipe, on which the check's synchronous read hangs.
    const PATH = pathWith({
      gitleaks: `sleep 600 >/dev/null 2>&1 & echo $! > ${pid}\n[ "$1" = version ] || mkfifo "\${@: -1}"`,
    });

    expect(await hook(repo, { input: event("1"), env: { PATH } })).toMatch(/did not finish/);
    expect(await isAlive(Number(readFileSync(pid, "utf8")))).toBe(false);
  });
});
