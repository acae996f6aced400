import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { loadRepositories, NOW, writeRepository } from "../../eval/repositories.mjs";
import { scoreResult, total } from "../../eval/score.mjs";
import { BUILTINS } from "../../src/checks/registry.js";
import { parseHarness } from "../../src/harness/parse.js";
import { claim } from "../agent/support.js";
import { runCheck } from "../support/check.js";
import { messagesServer, verdict } from "../support/messages.js";
import { gitRepo, plainFolder, tempFolder, TestRepo } from "../support/repo.js";

const repositories = loadRepositories();

function evaluate(args: string[], env = {}) {
  return execa(process.execPath, ["eval/run.mjs", "--only", "docs-retry", ...args], { env });
}

test("there are a dozen drifted repositories or more, with twins, across eight rules", () => {
  const drifted = repositories.filter(({ planted }) => planted.length > 0);
  expect(drifted.length).toBeGreaterThanOrEqual(12);
  expect(new Set(repositories.map(({ id }) => id)).size).toBe(drifted.length * 2);
  expect(new Set(drifted.map(({ rule }) => rule)).size).toBe(8);
  for (const { files, planted } of drifted) {
    const places = planted.flatMap(({ at }) => at).filter(({ text }) => text);
    for (const { path, text } of places) expect(files[path]).toContain(text);
  }
});

test.each(repositories)("no built-in check finds anything in $name", async (repository) => {
  const harness = parseHarness(repository.files["HARNESS.md"], "HARNESS.md");
  const [rule] = harness.rules;
  expect(harness.problems).toEqual([]);
  const builtin = await BUILTINS.get(rule.id)?.load();
  if (!builtin) return;
  const root = tempFolder();
  writeRepository(repository, root);
  const outcome = await runCheck(builtin.check, { root }, { rule, harness, now: NOW });
  expect(outcome).toMatchObject({ status: "ran", observations: [] });
});

test("a drift found twice counts once, and an unjudged repository misses all of its own", () => {
  const drifted = loadRepositories("docs-retry").find(({ planted }) => planted.length > 0);
  const at = (path: string, line: number) => ({ source: "agent", path, line, message: "" });
  const findings = [at("README.md", 8), at("src/steady-fetch.js", 1), at("README.md", 9)];
  const scores = [scoreResult(drifted, { status: "findings", findings }), scoreResult(drifted)];
  expect(total(scores)).toMatchObject({
    found: 1,
    missed: 3,
    false: 1,
    unjudged: 1,
    precision: 0.5,
    recall: 0.25,
    tokens: null,
  });
});

// The same scripted claim on both twins is right once and false once. This tests plumbing, not accuracy.
const CLAIM = claim({
  quote: "up to three times",
  because: { path: "src/steady-fetch.js", quote: "TRIES" },
});

test("briefs are written under neutral names, and a folder of answers is scored", async () => {
  const folder = plainFolder();
  await evaluate(["--write", folder.root]);
  for (const id of readdirSync(folder.path("repos"))) {
    const brief = folder.read(`briefs/${id}.md`);
    expect(`${id} ${brief}`).not.toMatch(/docs-retry|\(drifted\)|\(clean\)/);
    const commit = /"commit": "(\w+)"/.exec(brief)?.[1];
    folder.write({ [`answers/${id}.json`]: JSON.stringify({ commit, findings: [CLAIM] }) });
  }
  const { stdout } = await evaluate(["--answers", folder.path("answers"), "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    via: "submit",
    total: { unjudged: 0, precision: 0.5, recall: 0.5 },
  });
});

test("a live model is scored with its tokens", async () => {
  const server = await messagesServer(verdict([CLAIM]));
  const { stdout } = await evaluate(["--live", "--model", "scripted", "--json"], server.env);
  expect(JSON.parse(stdout)).toMatchObject({
    model: "scripted",
    via: "api",
    total: { precision: 0.5, tokens: 240 },
  });
});

test("no doc gives away a planted drift", () => {
  const pages = [
    "README.md",
    "docs/agent.md",
    "templates/plugin/commands/harness-gc.md",
    "src/agent/briefing/instructions.ts",
  ];
  const text = pages.map((page) => readFileSync(page, "utf8")).join("\n");
  const answers = repositories.flatMap(({ planted }) =>
    planted.flatMap(({ at }) => at.map((place) => place.text)),
  );
  expect(answers.filter((answer) => answer && text.includes(answer))).toEqual([]);
});

test("a real correction is hidden from the reviewer, and the answer is scored with labels", async () => {
  const clone = gitRepo({
    "README.md": "It waits 2 s.\n\nIt is blue.\n",
    "wait.js": "const WAIT = 9;\n",
  });
  const parent = clone.git("rev-parse", "HEAD");
  const fixCommit = clone
    .commit({ "README.md": "It waits 9 s.\n\nIt is blue.\n" })
    .git("rev-parse", "HEAD");
  const cases = [{ repo: "acme/app", parent, fixCommit, path: "README.md", line: 1 }];
  const folder = plainFolder({ "cases.json": JSON.stringify(cases) });
  symlinkSync(clone.root, folder.path("acme+app"));
  const run = (...args: string[]) =>
    execa(process.execPath, [
      "eval/run.mjs",
      "--clones",
      folder.root,
      "--cases",
      folder.path("cases.json"),
      ...args,
    ]);

  await run("--write", folder.path("out"));
  const [id] = readdirSync(folder.path("out/repos"));
  const checkout = new TestRepo(folder.path(`out/repos/${id}`));
  expect(checkout.git("rev-parse", "HEAD")).toBe(parent);
  expect(() => checkout.git("cat-file", "-e", fixCommit)).toThrow();

  const findings = [claim({ quote: "2 s" }), claim({ quote: "blue" })];
  folder.write({ [`out/answers/${id}.json`]: JSON.stringify({ read: ["README.md"], findings }) });
  const score = async (...args: string[]) =>
    JSON.parse((await run("--answers", folder.path("out/answers"), "--json", ...args)).stdout);
  const { totals, scores } = await score();
  expect(totals.Pooled).toMatchObject({
    worklistHit: 1,
    recall: 1,
    coverage: 1,
    unlabelled: 1,
    precision: null,
  });
  folder.write({ "labels.json": JSON.stringify({ [scores[0].findings[1].key]: "wrong" }) });
  expect((await score("--labels", folder.path("labels.json"))).totals.Mean.precision).toBe(0.5);
});
