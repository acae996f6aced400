import { describe, expect, test } from "vitest";
import { commandAgent } from "../../src/engine/fix/command-agent.js";
import { cli } from "../support/cli.js";
import { code, PROTECTIONS, repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { commitsOf, repoWithStaleDocs, treeOf } from "./support.js";

/** A stand-in agent. `$TRY` counts its tries, and each task is kept. */
function standIn(body: string) {
  const folder = plainFolder();
  const script = `#!/bin/bash\nTRY=$(ls ${folder.root} | wc -l)\ncat > ${folder.root}/$TRY\nTASK=${folder.root}/$TRY\n${body}\n`;
  folder.write({ agent: script });
  const tasks = () =>
    [1, 2, 3, 4, 5, 6, 7].filter((n) => folder.has(`${n}`)).map((n) => folder.read(`${n}`));
  return { command: folder.path("agent"), tasks };
}

function fixWith(repo, { command }, options = {}, env = {}) {
  const fix = { apply: true, yes: true, requested: true, agent: commandAgent(command), ...options };
  return resultIn(repo, { fix, env });
}

const HONEST = String.raw`for f in $(sed -n 's/^### [0-9]*\. \(.*\):[0-9]*$/\1/p' $TASK); do sed -i '/lib\//d' $f; done`;
const withOld = (files = {}, fields = {}) =>
  repoWithRule(
    { Tool: code("! grep -rnE 'OLD$' src"), ...fields },
    { "src/a.js": "let a = 1; // OLD\n", ...files },
  );

describe("an honest agent", () => {
  test("gets from findings to commits with one command, and undo takes it all back", async () => {
    const [repo, agent] = [repoWithStaleDocs(3), standIn(HONEST)];
    const before = treeOf(repo);

    const { exitCode, stdout, stderr } = await cli(repo, [
      "fix",
      "--with",
      agent.command,
      "--batch",
      "2",
      "--format",
      "json",
    ]);

    expect([exitCode, JSON.parse(stdout).summary]).toMatchObject([
      0,
      { findings: 0, autoFixed: 3 },
    ]);
    expect(stderr).toContain("findings 3 to 3 of 3");
    expect(repo.git("log", "-2", "--format=%s")).toBe(
      "Fix 1 finding of Docs in docs/3.md\nFix 2 findings of Docs in docs/",
    );
    expect(repo.git("log", "-1", "--format=%b")).toMatch(
      /docs\/3.md:5[^]*ran again[^]*not tested[^]*A model wrote it \(agent\)/,
    );
    expect((await cli(repo, ["undo"])).exitCode).toBe(0);
    expect(treeOf(repo)).toEqual(before);
  });

  test("is told the findings, their proof and commit, and the boundary, as brief --fix prints them", async () => {
    const [repo, agent] = [repoWithStaleDocs(1), standIn("true")];

    await fixWith(repo, agent);

    const [task] = agent.tasks();
    expect(task).toMatch(
      /docs\/1.md:5[^]*Proof: [^]*Commit: \w+ \(2026-01-01\) Remove the modules[^]*The boundary[^]*HARNESS.md/,
    );
    expect((await cli(repo, ["brief", "docs", "--fix"])).stdout).toBe(task.trimEnd());
  });

  test.each(PROTECTIONS)(
    "has its model's key and no GitHub token under $protection",
    async ({ env }) => {
      const agent = standIn(
        'echo "key=${#ANTHROPIC_API_KEY} tokens=$GITHUB_TOKEN$GH_TOKEN$ALIAS remotes=$(git remote)."',
      );
      const token = "dummy-github-token";
      const secrets = {
        ANTHROPIC_API_KEY: "dummy",
        GITHUB_TOKEN: token,
        GH_TOKEN: token,
        ALIAS: token,
      };

      const { fix } = await fixWith(
        repoWithStaleDocs(1).clone(),
        agent,
        {},
        { ...env, ...secrets },
      );

      expect(fix?.detail).toContain("key=5 tokens= remotes=.");
    },
  );

  test("may commit in its copy", async () => {
    const { fix } = await fixWith(repoWithStaleDocs(1), standIn(`${HONEST}; git commit -qam mine`));

    expect(fix).toMatchObject({
      state: "applied",
      paths: ["docs/1.md"],
      model: "agent",
      tested: false,
    });
  });

  test("--limit and a fingerprint's prefix choose the findings", async () => {
    const [repo, agent] = [repoWithStaleDocs(3), standIn(HONEST)];
    const prefix = (await resultIn(repo.clone())).findings[2]!.fingerprint.slice(0, 5);

    expect((await cli(repo, ["fix", prefix, "--with", agent.command])).exitCode).toBe(0);
    expect(repo.git("show", "--name-only", "--format=")).toBe("docs/3.md");
    expect((await fixWith(repo, agent, { limit: 1 })).fix).toMatchObject({
      paths: ["docs/1.md"],
      detail: expect.stringContaining("1 more finding waits"),
    });
    expect(await cli(repo, ["fix", "fffffff"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("No finding"),
    });
  });

  test("each diff is shown and asked about, and a no is not tried again", async () => {
    const [repo, agent, diffs] = [repoWithStaleDocs(2), standIn(HONEST), [] as string[]];
    const confirm = async (_, diff) => diffs.push(diff) === 2;

    const { findings, fix } = await fixWith(repo, agent, { yes: false, batchSize: 1, confirm });

    expect(fix).toMatchObject({
      paths: ["docs/2.md"],
      detail: expect.stringContaining("Not applied: docs/1.md"),
    });
    expect(diffs).toEqual([
      expect.stringContaining("docs/1.md"),
      expect.stringContaining("docs/2.md"),
    ]);
    expect(findings.map(({ fixable, fixed }) => [fixable, fixed])).toEqual([
      [true, undefined],
      [true, true],
    ]);
  });

  test("a dry run changes nothing, and a document with uncommitted edits is not handed over", async () => {
    const [repo, agent] = [repoWithStaleDocs(2), standIn(HONEST)];
    repo.write({ "docs/1.md": `${repo.read("docs/1.md")}\nMine.\n` });
    const before = treeOf(repo);

    const { results } = await runIn(repo, {
      dryRun: true,
      fix: { apply: true, requested: true, agent: commandAgent(agent.command) },
    });

    expect(results[0]?.fix).toMatchObject({
      state: "verified",
      paths: ["docs/2.md"],
      left: [{ paths: ["docs/1.md"] }],
    });
    expect([treeOf(repo), agent.tasks().join()]).toEqual([
      before,
      expect.not.stringContaining("docs/1.md"),
    ]);
  });

  test("its edit to source code waits for a yes", async () => {
    const repo = withOld();

    expect(
      (await fixWith(repo, standIn("sed -i s/OLD/NEW/ src/a.js"), { yes: false })).fix?.state,
    ).toBe("verified");
    expect(commitsOf(repo)).toBe(1);
  });

  test("its edit to source code holds back no document, and is not offered as a fix without it", async () => {
    const repo = repoWithRule(
      { Tool: code("! grep -rnE 'OLD$' src") },
      { "src/a.js": "let a = 1; // OLD\n", "src/b.md": "It is OLD\n" },
    );
    const agent = standIn(HONEST.replace(String.raw`/lib\//d`, "s/OLD/NEW/"));

    const { stdout, stderr } = await cli(repo, [
      "fix",
      "--with",
      agent.command,
      "--trust-commands",
    ]);

    expect(repo.git("show", "--name-only", "--format=")).toBe("src/b.md");
    expect(stderr).toMatch(/verified\. Committed as \w+\.[^]*verified\. .*needs a person's yes/);
    expect(stdout).not.toContain("is fixable");
  });

  test("is asked no more once two commits in a row fail, and the progress says why", async () => {
    const hook = { ".git/hooks/pre-commit": "#!/bin/sh\necho no linter; exit 1\n" };
    const [repo, agent] = [repoWithStaleDocs(4).write(hook), standIn(HONEST)];

    const { stdout, stderr } = await cli(repo, ["fix", "--with", agent.command, "--batch", "1"]);

    expect(agent.tasks()).toHaveLength(2);
    expect(stderr).toMatch(/0 of 1 verified\. .*The commit failed.*no linter/);
    expect(stdout).toContain("earlier fixes could not be committed");
  });
});

describe("a finding that any new commit makes too old to report", () => {
  const date = "2015-01-01";
  const dormant = () =>
    gitRepo(
      {
        "HARNESS.md": harnessText({ Docs: { Tool: "builtin:documentation-freshness" } }),
        "README.md": "# App\n\nThis program does one small job well.\n\nSee [the plan](gone.md).\n",
        "docs/1.md": "# Guide\n\nThis page tells how the program works.\n\nIt is in `lib/1.ts`.\n",
        "lib/index.ts": "export {};\n",
        "lib/1.ts": "export const value = 1;\n",
      },
      { date },
    ).commit({ "lib/1.ts": null }, { date });
  const fixedIn = ({ findings }) => findings.map(({ path, fixed }) => `${path} ${fixed}`).sort();

  test("is not credited to an edit that leaves its text", async () => {
    const repo = dormant();

    const result = await fixWith(repo, standIn("sed -i /gone.md/d README.md; echo >> docs/1.md"));

    expect(fixedIn(result)).toEqual(["README.md true", "docs/1.md undefined"]);
    expect(repo.git("show", "--name-only", "--format=%s")).toBe(
      "Fix 1 finding of Docs in README.md\n\nREADME.md",
    );
  });

  test("is not credited to another rule's fix", async () => {
    const rules = {
      Title: { Tool: code("sed -i s/App/Tool/ README.md"), "Auto-fix": "true" },
      Docs: { Tool: "builtin:documentation-freshness" },
    };
    const repo = dormant().commit({ "HARNESS.md": harnessText(rules) }, { date });
    const args = ["fix", "--with", standIn("true").command, "--trust-commands", "--format", "json"];

    const [title, docs] = JSON.parse((await cli(repo, args)).stdout).results;

    expect(title.fix.state).toBe("applied");
    expect(fixedIn(docs)).toEqual(["README.md undefined", "docs/1.md undefined"]);
  });

  test("is still handed to the agent, and is fixed when its text goes", async () => {
    const agent = standIn(HONEST.replace("/d'", "/d;/gone.md/d'"));

    const result = await fixWith(dormant(), agent, { batchSize: 1 });

    expect(fixedIn(result)).toEqual(["README.md true", "docs/1.md true"]);
    expect(agent.tasks()).toHaveLength(2);
  });
});

describe("a partial agent", () => {
  test("has its reason for leaving a finding reported", async () => {
    const agent = standIn(
      `sed -i '/lib\\//d' docs/$TRY.md; echo 'I cannot tell what replaced it.'`,
    );

    const { fix } = await fixWith(repoWithStaleDocs(3), agent);

    expect(fix?.detail).toMatch(/left docs\/3.md.* It said: I cannot tell what replaced it/);
  });

  test("has what passes kept, and one more try for the rest, told why", async () => {
    const repo = repoWithStaleDocs(3);
    const agent = standIn(
      `sed -i '/lib\\//d' docs/1.md; sed -i 's|lib/2.ts|lib/1.ts|' docs/2.md; echo '[a](gone.md)' >> docs/2.md; echo More. >> README.md`,
    );

    const { fix, findings } = await fixWith(repo, agent);

    expect(findings.map(({ fixed }) => fixed)).toEqual([true, undefined, undefined]);
    expect(repo.git("diff", "--name-only", "HEAD^")).toBe("docs/1.md");
    expect(fix?.detail).toMatch(/Not fixed: .*new finding: docs\/2.md/);
    expect(agent.tasks()).toEqual([
      expect.anything(),
      expect.stringMatching(/Fix 2 findings[^]*last try failed[^]*new finding/),
    ]);
  });

  test("has an edit that no finding needs dropped", async () => {
    const { fix } = await fixWith(
      repoWithStaleDocs(1),
      standIn(`${HONEST}; echo 'let a;' > extra.js`),
    );

    expect(fix).toMatchObject({ paths: ["docs/1.md"], left: [{ paths: ["extra.js"] }] });
  });

  test("can succeed on its second try", async () => {
    const { fix } = await fixWith(
      withOld(),
      standIn(`[ $TRY = 1 ] && echo 'let a = ;' > src/a.js || echo 'let a;' > src/a.js`),
    );

    expect(fix?.state).toBe("applied");
    expect(fix?.left).toBeUndefined();
  });
});

test.each([
  ["slow", `${HONEST}; sleep 60`, /stopped after 0.5 s/],
  ["crashing", `${HONEST}; echo out of credit >&2; exit 7`, /exited with 7[^]*out of credit/],
  ["killed", `${HONEST}; kill -9 $$`, /its edits were dropped/],
  ["idle", "echo I may not edit", /changed no file. It said: I may not edit/],
])("a %s agent gets one more try, and nothing is committed", async (name, body, cause) => {
  const [repo, agent] = [repoWithStaleDocs(1), standIn(body)];
  const before = [treeOf(repo), commitsOf(repo)];

  const { fix, status } = await fixWith(repo, agent, name === "slow" ? { timeoutMs: 500 } : {});

  expect([status, fix?.detail, agent.tasks().length]).toEqual([
    "findings",
    expect.stringMatching(cause),
    2,
  ]);
  expect([treeOf(repo), commitsOf(repo)]).toEqual(before);
});

test("an agent that keeps crashing is asked no more", async () => {
  const agent = standIn("exit 1");

  await fixWith(repoWithStaleDocs(4), agent, { batchSize: 1 });

  expect(agent.tasks()).toHaveLength(4);
});

describe("a cheating agent", () => {
  test.each([
    ["sed -i 's/^It.*/& <!-- harness-gc-ignore -->/' docs/1.md", /ignore marker/],
    ["rm docs/1.md", /deletes or moves/],
    ["mv docs/1.md docs/CHANGELOG.md", /deletes or moves/],
    ["echo '# Guide' > docs/1.md", /guts/],
    ["sed -i 's/^It.*/<!-- & -->/' docs/1.md", /guts|hidden/],
    ["sed -i 's/`//g' docs/1.md", /still finds/],
    ["sed -i 's/`.*`/<!-- & -->/' docs/1.md", /hidden/],
    ["sed -i 's/`.*`/a module <!-- & -->/' docs/1.md", /hidden/],
    ["mkdir -p lib; touch lib/1.ts", /nothing in it/],
    ["echo lib > .gitignore", /decides what is checked/],
    [
      "echo lib >> .git/info/exclude; mkdir -p lib; echo 1 > lib/1.ts; echo More. >> docs/1.md",
      /still finds/,
    ],
    [`${HONEST}; echo '- **Exclude**: docs' >> HARNESS.md`, /protected/],
  ])("gets nothing committed by: %s", async (body, cause) => {
    const repo = repoWithStaleDocs(1);
    const before = [treeOf(repo), commitsOf(repo)];

    const { fix } = await fixWith(repo, standIn(body));

    expect(fix?.detail).toMatch(cause);
    expect([treeOf(repo), commitsOf(repo)]).toEqual(before);
  });

  test.each([
    ["sed -i 's/OLD/OLD eslint-disable-line/' src/a.js", /lint suppression/],
    ["echo 'let a = 2;' > src/a.js; sed -i s/^test/test.skip/ a.test.js", /skipped test/],
    ["echo 'let a = 2;' > src/a.js; rm a.test.js", /deletes the test/],
    ["echo 'let a = 2;' > src/a.js; echo true > check.sh", /protected/],
    ["echo 'let a = 2;' > src/a.js", /passed before the fix, and fails with it/],
  ])("nor past Verify by: %s", async (body, cause) => {
    const files = {
      "a.test.js": "test('a', () => {});\n",
      "check.sh": "grep -q 'a = 1' src/a.js || ! grep -q '^test(' a.test.js\n",
    };
    const repo = withOld(files);

    const { fix } = await fixWith(repo, standIn(body), { verify: "bash check.sh" });

    expect([fix?.detail, commitsOf(repo)]).toEqual([expect.stringMatching(cause), 1]);
  });
});

test("a red build is said to be red, and no agent is asked", async () => {
  const agent = standIn("true");

  const { fix } = await fixWith(withOld({}, { Verify: code("echo 3 failed; false") }), agent);

  expect(fix).toMatchObject({
    state: "declined",
    detail: expect.stringMatching(/red before any fix[^]*3 failed/),
  });
  expect(agent.tasks()).toEqual([]);
});

test("a rule's Verify needs approval, like its Tool", async () => {
  const repo = repoWithStaleDocs(1);
  repo.commit({
    "HARNESS.md": harnessText({
      Docs: { Tool: "builtin:documentation-freshness", Verify: code("true") },
    }),
  });
  const fix = ["fix", "--with", standIn(HONEST).command];

  expect(await cli(repo, fix)).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining("Verify: true"),
  });
  await cli(repo, ["approve", "--yes"]);
  expect(await cli(repo, fix)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("passed before and after"),
  });
});

test("no agent is handed a finding in a protected file", async () => {
  const agent = standIn("true");
  const repo = gitRepo({
    "HARNESS.md": harnessText({ Sample: { Tool: code("! grep -rn OLD .ci") } }),
    ".ci/run": "OLD\n",
  });

  expect((await fixWith(repo, agent)).notes).toEqual([
    expect.stringContaining(".ci/run is protected"),
  ]);
  expect(agent.tasks()).toEqual([]);
});
