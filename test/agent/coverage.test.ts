import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { briefing } from "../../src/agent/briefing/briefing.js";
import { DEFAULT_SETTINGS } from "../../src/agent/settings.js";
import { brief } from "../../src/commands/brief.js";
import { ran } from "../../src/domain/outcome.js";
import { answerJudge } from "../../src/engine/agent/answer.js";
import { apiJudge } from "../../src/engine/agent/api.js";
import { ruleToJudge } from "../../src/engine/agent/assignment.js";
import { digest, stateFolder } from "../../src/state/home.js";
import { cli } from "../support/cli.js";
import { type EngineOptions, resultIn, workspaceIn } from "../support/engine.js";
import { startGitHub } from "../support/github/index.js";
import { type Fields, harnessText } from "../support/harness.js";
import { call, messagesServer, prose, verdict } from "../support/messages.js";
import { type Files, gitRepo, tempFolder, type TestRepo } from "../support/repo.js";
import { assignment, claim } from "./support.js";

const RULE = "Docs are true";
const AGENT = { Enforcement: "agent", Tool: "harness-gc agent" };

/** Pages 2n and 2n + 1 are about source file n: one by its path, and one by a name that it defines. */
function project(pages: number, fields: Fields = {}, more: Files = {}, rule = RULE) {
  const files: Files = {
    "HARNESS.md": harnessText({ [rule]: { ...AGENT, Exclude: "HARNESS.md", ...fields } }),
  };
  for (let page = 0; page < pages; page++) {
    const n = Math.floor(page / 2);
    files[`src/part${n}.js`] = `export function runPart${n}() {\n  return 1;\n}\n`;
    files[`docs/page${page}.md`] =
      `${page % 2 ? `Call \`runPart${n}()\`` : `See src/part${n}.js`}.\nIt gives two.\n`;
  }
  return gitRepo({ ...files, ...more });
}

async function worklist(repo: TestRepo) {
  return (await brief(await workspaceIn(repo), RULE)).worklist;
}

async function submit(repo: TestRepo, answer: object, options: EngineOptions = {}, name = RULE) {
  const workspace = await workspaceIn(repo);
  const { rule } = await ruleToJudge(workspace, name);
  const text = JSON.stringify({ findings: [], ...answer });
  const judge = await answerJudge(workspace.repo, rule, text, "answer.json");
  return resultIn(repo, { rules: [name], judge, ...options });
}

const WRONG = claim({
  path: "docs/page0.md",
  quote: "gives two",
  because: { path: "src/part0.js", quote: "return 1" },
});

test("reviews reach each of 500 documents once, and one changed source file brings back only its own", async () => {
  const repo = project(500);
  const read: string[] = [];
  for (let next = await worklist(repo); next.length > 0; next = await worklist(repo)) {
    read.push(...next);
    expect(new Set(read).size).toBe(read.length);
    const { coverage, notChecked } = await submit(repo, { read: next });
    expect(coverage).toEqual({ read: read.length, total: 500 });
    expect(notChecked).toHaveLength(500 - read.length);
  }
  expect(read).toHaveLength(500);

  repo.commit({ "src/part7.js": "export function runPart7() {\n  return 2;\n}\n" });
  const { worklist: again, briefing: text } = await brief(await workspaceIn(repo), RULE);
  expect(again.sort()).toEqual(["docs/page14.md", "docs/page15.md"]);
  expect(text).toMatch(
    /src\/part7.js \[changed since \w+\]: runPart7\n +- return 1;\n +\+ return 2;/,
  );
  expect(await submit(repo, { read: ["docs/page14.md"] })).toMatchObject({
    coverage: { read: 499 },
    notChecked: [
      { path: "docs/page15.md", message: expect.stringContaining("code that it refers to") },
    ],
  });
});

describe("the worklist", () => {
  test("has changed code and findings first, then entry points, and no changelog", async () => {
    const repo = project(
      100,
      {},
      { "README.md": "Hello.\n", "AGENTS.md": "Be brief.\n", "CHANGELOG.md": "1.0\n" },
    );
    repo.commit({ "src/part40.js": "export function runPart40() {}\n" });
    const proved = ran([], {
      doubtful: [
        { path: "docs/page99.md", line: 1, message: "It may be gone.", why: "No history." },
      ],
    });
    const given = await assignment(repo, { proved, rule: { exclude: ["HARNESS.md"] } });
    const paths = (await given.worklist()).map(({ path }) => path);
    expect(paths.slice(0, 3).sort()).toEqual([
      "docs/page80.md",
      "docs/page81.md",
      "docs/page99.md",
    ]);
    expect(paths.slice(3, 5)).toEqual(["README.md", "AGENTS.md"]);
    expect(await briefing(given)).toContain(
      "docs/page99.md:1: It may be gone. Not proved: No history.",
    );
    expect((await given.subjects()).map(({ path }) => path)).not.toContain("CHANGELOG.md");
  });

  test("keeps room for what was never read while the rest keeps changing", async () => {
    const repo = project(60);
    const first = await worklist(repo);
    await submit(repo, { read: first });
    repo.commit(Object.fromEntries(first.map((path) => [path, `${repo.read(path)}More.\n`])));
    expect((await worklist(repo)).filter((path) => !first.includes(path)).length).toBeGreaterThan(
      10,
    );
  });

  test("of a rule with Paths is of those files, and starts again for another question", async () => {
    const repo = project(4, { Paths: "src" }, { "src/main.js": 'import "./part1.js";\n' });
    await submit(repo, { read: await worklist(repo) });
    repo.write({ "src/part1.js": "export const other = 1;\n" });
    expect((await worklist(repo)).sort()).toEqual(["src/main.js", "src/part1.js"]);
    repo.write({
      "HARNESS.md": harnessText({
        [RULE]: { ...AGENT, Paths: "src", "What it checks": "Other things" },
      }),
    });
    expect(await worklist(repo)).toHaveLength(3);
  });

  test("leaves out a file that no review could hold, and the result says so", async () => {
    const repo = project(1, {}, { "docs/huge.md": "word\n".repeat(70_000) });
    expect(await worklist(repo)).toEqual(["docs/page0.md"]);
    const { notChecked } = await submit(repo, { read: ["docs/page0.md"] });
    expect(notChecked).toMatchObject([
      { path: "docs/huge.md", message: expect.stringContaining("too long") },
    ]);
  });
});

describe("what counts as read", () => {
  test("not a file that cannot be opened", async () => {
    const repo = project(1).write({ "docs/vast.md": Buffer.alloc(33 * 2 ** 20, "a") });
    expect(await submit(repo, { read: await worklist(repo) })).toMatchObject({
      coverage: { read: 1, total: 2 },
      notChecked: [{ path: "docs/vast.md", message: expect.stringContaining("could not be read") }],
    });
  });

  test("nothing, for an answer that does not say", async () => {
    const { coverage, notChecked } = await submit(project(2), {});
    expect(coverage).toEqual({ read: 0, total: 2 });
    expect(notChecked[0]).toEqual({
      source: "agent",
      message: expect.stringContaining("does not say"),
    });
  });

  test("not a file that was left unchecked, nor one where a claim failed", async () => {
    const result = await submit(project(4), {
      read: ["./docs/page0.md", "docs/page1.md", "docs/page2.md", "docs", "../absent.md"],
      findings: [WRONG, claim({ path: "docs/page1.md", quote: "gives ten" })],
      notChecked: [{ path: "docs/page2.md", message: "Too hard." }],
    });
    expect(result.coverage).toEqual({ read: 1, total: 4 });
  });

  test("over the API, only a file of which every line was shown; then it costs nothing", async () => {
    const repo = project(
      2,
      {},
      { "docs/page1.md": "line\n".repeat(700) },
      "Documentation freshness",
    );
    const reads = (...inputs: object[]) =>
      call(...inputs.map((input): [string, object] => ["read_file", input]));
    const server = await messagesServer(
      reads({ path: "docs/page0.md" }, { path: "docs/page1.md" }),
      verdict([], { read: ["docs/page1.md"] }),
      reads({ path: "docs/page1.md" }, { path: "docs/page1.md", start_line: 601 }),
      verdict([]),
    );
    const review = () => resultIn(repo, { env: server.env, judge: apiJudge(DEFAULT_SETTINGS) });
    expect(await review()).toMatchObject({
      coverage: { read: 1 },
      notChecked: [{ path: "docs/page1.md" }],
    });
    expect(await review()).toMatchObject({ coverage: { read: 2 }, notChecked: [] });
    repo.commit({ "src/unrelated.js": "export const unrelated = 1;\n" });
    expect(await review()).toMatchObject({ status: "clean", coverage: { read: 2 } });
    expect(server.requests).toHaveLength(4);
  });
});

describe("a finding", () => {
  async function found() {
    const repo = project(4);
    const [{ fingerprint }] = (await submit(repo, { read: ["docs/page0.md"], findings: [WRONG] }))
      .findings;
    return { repo, carried: [{ fingerprint, carriedOver: true, source: "agent" }] };
  }

  test("outlasts reviews of other files, a plain run and a failure, until its own file is read", async () => {
    const { repo, carried } = await found();
    for (const page of [1, 2, 3]) {
      expect((await submit(repo, { read: [`docs/page${page}.md`] })).findings).toMatchObject(
        carried,
      );
    }
    expect((await resultIn(repo)).findings).toMatchObject(carried);
    const { env } = await messagesServer(prose("No.", "refusal"));
    expect(await resultIn(repo, { env, judge: apiJudge(DEFAULT_SETTINGS) })).toMatchObject({
      status: "unknown",
      findings: carried,
    });
    expect((await submit(repo, { read: ["docs/page0.md"] })).findings).toEqual([]);
    expect((await resultIn(repo)).findings).toEqual([]);
  });

  test("goes with its quote, and says when its other side has changed", async () => {
    const { repo } = await found();
    repo.write({ "src/part0.js": "export const value = 2;\n" });
    expect((await resultIn(repo)).findings).toMatchObject([
      { evidence: expect.stringContaining("has changed since") },
    ]);
    repo.write({ "docs/page0.md": "It gives one.\n" });
    expect((await resultIn(repo)).findings).toEqual([]);
  });

  test("that version 0.1.0 stored is carried over", async () => {
    const repo = project(2);
    const folder = join(stateFolder(repo.root, process.env), "agent");
    mkdirSync(folder, { recursive: true });
    const findings = [claim({ path: "docs/page0.md", line: 2, quote: "gives two" })];
    writeFileSync(
      join(folder, `${digest("docs-are-true").slice(0, 16)}.json`),
      JSON.stringify({ version: 1, findings }),
    );
    expect((await submit(repo, { read: [] })).findings).toMatchObject([{ carriedOver: true }]);
    expect((await resultIn(repo)).findings).toMatchObject([{ line: 2 }]);
  });
});

test("a fix does not void another answer, and what it changed does not count as read", async () => {
  const repo = project(4, { "Auto-fix": "true" });
  const commit = repo.git("rev-parse", "HEAD");
  const edits = [{ path: "docs/page0.md", old: "two", new: "one" }];
  await submit(
    repo,
    { commit, findings: [{ ...WRONG, edits }] },
    { fix: { apply: true, yes: true } },
  );
  expect(repo.git("rev-parse", "HEAD")).not.toBe(commit);
  const other = {
    commit,
    read: ["docs/page0.md", "docs/page1.md"],
    findings: [{ ...WRONG, path: "docs/page1.md" }],
  };
  expect(await submit(repo, other)).toMatchObject({
    findings: [{ path: "docs/page1.md" }],
    coverage: { read: 1 },
  });
});

test("a workflow that keeps no disk goes on from where the last one stopped", async () => {
  const [github, repo] = [await startGitHub(), project(2)];
  const read = (path: string) => call(["read_file", { path }]);
  const server = await messagesServer(
    read("docs/page0.md"),
    verdict([WRONG]),
    read("docs/page1.md"),
    verdict([]),
  );
  async function workflow() {
    const file = join(tempFolder(), "report.json");
    const job = (args: string[]) =>
      cli(repo.clone(), args, {
        env: {
          ...github.env,
          ...server.env,
          GITHUB_ACTIONS: "true",
          HARNESS_GC_HOME: tempFolder(),
        },
      });
    await job(["run", "--agent", "--format", "json", "--output", file]);
    return JSON.parse((await job(["publish", file, "--format", "json"])).stdout).results[0];
  }
  expect((await workflow()).coverage).toEqual({ read: 1, total: 2 });
  expect(await workflow()).toMatchObject({
    coverage: { read: 2 },
    notChecked: [],
    findings: [{ carriedOver: true }],
  });
  expect(github.findings()).toMatchObject([{ state: "open" }]);
});
