import { describe, expect, test } from "vitest";
import { code, repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { isAlive } from "../support/processes.js";
import { gitRepo, tempFolder } from "../support/repo.js";

const FILES = { "src/a.ts": "one\ntwo\nthree\n", "src/b c.ts": "TODO\n" };
const resultOf = (command, fields = {}, options?) =>
  resultIn(repoWithRule({ Tool: code(command), ...fields }, FILES), options);
const places = ({ findings }) => findings.map(({ path, line, message }) => [path, line, message]);

describe("a command that could not answer", () => {
  test.each([
    ["no-such-tool --check", "no-such-tool"],
    ["no-such-tool | cat", "no-such-tool"],
    ['echo "$(no-such-tool 2>/dev/null)"', "no-such-tool"],
    ["no-such-tool || echo MISSING", "no-such-tool"],
    ["echo a | xargs no-such-tool", "no-such-tool"],
    ["scripts/gone.sh docs", "scripts/gone.sh"],
    ["bash scripts/gone.sh 2>/dev/null | cat", "scripts/gone.sh"],
    [
      "printf 'make: ruff: No such file or directory\\nmake: *** [Makefile:2: a] Error 127\\n' >&2; exit 2",
      "ruff",
    ],
    ["node scripts/gone.js", "scripts/gone.js"],
  ])("%s is tool-missing", async (command, name) => {
    expect(await resultOf(command)).toMatchObject({
      status: "unknown",
      reason: "tool-missing",
      detail: expect.stringContaining(name),
    });
  });

  test.each([
    "grep -r x missing-folder | grep .",
    "find missing-folder 2>/dev/null | grep .",
    "cat missing.txt | wc -l",
    "! grep -r x missing-folder",
    'test -z "$(grep -rn x missing-folder)"',
    "if grep -rq x missing-folder; then exit 1; fi",
    "cd missing-folder; true",
    "kill -9 $$",
    "if then",
  ])("%s crashed", async (command) => {
    expect(await resultOf(command)).toMatchObject({
      status: "unknown",
      reason: "crashed",
      broken: true,
    });
  });

  test("Paths that match no file", async () => {
    expect(await resultOf("true", { Paths: "lib/**" })).toMatchObject({
      reason: "nothing-to-check",
    });
  });
});

describe("what the exit code and the output mean", () => {
  test.each([
    "echo tool 1.2.3",
    "grep -r absent src | grep .",
    "grep -L one src/a.ts",
    "! grep -r absent src",
    "command -v no-such-tool || true",
    'test -f src/a.ts && echo OK || echo "MISSING: a.ts"',
    "yes | head -1",
    "cat",
  ])("%s is clean", async (command) => {
    expect(await resultOf(command)).toMatchObject({ status: "clean", notChecked: [] });
  });

  test("a silent failure names the command and the code", async () => {
    expect(places(await resultOf("exit 3"))).toEqual([
      [undefined, undefined, "The command exited with code 3: exit 3"],
    ]);
  });

  test("any other failure is one finding with the tail of the output", async () => {
    const { findings } = await resultOf("seq 1000; echo 12:30:45: done; exit 1");

    expect(findings).toHaveLength(1);
    expect(findings[0]?.evidence).toMatch(/^972\n[^]*1000\n12:30:45: done$/);
  });

  test.each([
    [
      'for v in 1 2; do test -f v$v || echo "MISSING: v$v"; done',
      [
        [undefined, undefined, "MISSING: v1"],
        [undefined, undefined, "MISSING: v2"],
      ],
    ],
    ["grep -rn TODO src | grep .", [["src/b c.ts", 1, "TODO"]]],
    ["grep -L TODO src/*", [["src/a.ts", undefined, 'Listed by the command of "Sample".']]],
  ])("%s reports through its output", async (command, expected) => {
    const result = await resultOf(command);

    expect(places(result)).toEqual(expected);
    expect(result.notes.join()).toContain("Inferred");
  });

  test("Findings when overrides the inference, both ways", async () => {
    expect((await resultOf("false || echo no", { "Findings when": "exit-code" })).status).toBe(
      "clean",
    );
    expect((await resultOf("echo stale", { "Findings when": "output" })).status).toBe("findings");
  });

  test("a failure that a pipeline hides is not simply clean", async () => {
    expect((await resultOf("false | tee")).notChecked).toMatchObject([{ source: "command" }]);
  });

  test.each([
    [{ Tool: code("for f in $(ls gone); do test -s $f; done") }, /ls: .*gone/],
    [{ Tool: code("echo src/a.ts:1: x; echo fatal: y >&2; exit 2"), Exclude: "src" }, /fatal: y/],
    [{ Tool: "`true` and `false`" }, /and not: false/],
  ])("%j is not simply clean", async (fields, gap) => {
    expect(await resultIn(repoWithRule(fields, FILES))).toMatchObject({
      status: "clean",
      notChecked: [{ message: expect.stringMatching(gap) }],
    });
  });

  test.each([
    ["cd src && ! grep -Hn two a.ts", {}, ["src/a.ts", 2, "two"]],
    ["find src -name a.ts -print0", { "Findings when": "output" }, ["src/a.ts", undefined]],
    ["echo src/a.ts:3:; false", {}, ["src/a.ts", 3]],
    ["echo example.com:443: refused; false", {}, [undefined, undefined]],
  ])("%s is placed", async (command, fields, place) => {
    const found = places(await resultOf(command, fields));

    expect(found.map((each) => each.slice(0, place.length))).toEqual([place]);
  });

  test("located lines, in each form", async () => {
    const lines = [
      "./src/a.ts:2:5: bad",
      "$PWD/src/a.ts:3: worse",
      "src/a.ts(1,2): error TS2304: No name",
      "Found 3 errors",
    ];
    const result = await resultOf(
      `printf '%s\\n' ${lines.map((line) => `"${line}"`).join(" ")}; exit 1`,
    );

    expect(places(result)).toEqual([
      ["src/a.ts", 2, "bad"],
      ["src/a.ts", 3, "worse"],
      ["src/a.ts", 1, "error TS2304: No name"],
    ]);
    expect(result.findings[0]?.excerpt).toEqual({
      firstLine: 1,
      lines: ["one", "two", "three", ""],
    });
  });

  test("SARIF counts even at exit 0, less what it suppresses", async () => {
    const location = {
      physicalLocation: { artifactLocation: { uri: "src/b%20c.ts" }, region: { startLine: 1 } },
    };
    const found = { ruleId: "R1", level: "error", message: { text: "Bad" }, locations: [location] };
    const log = JSON.stringify({
      version: "2.1.0",
      runs: [{ results: [found, { ...found, suppressions: [{}] }] }],
    });

    const result = await resultIn(
      repoWithRule({ Tool: code("cat log.sarif") }, { ...FILES, "log.sarif": log }),
    );

    expect(places(result)).toEqual([["src/b c.ts", 1, "R1: Bad"]]);
  });

  test("a fingerprint outlasts a moved line and a changed count, and tells repeats apart", async () => {
    const prints = async (text) =>
      (await resultOf(`printf '${text}'; exit 1`)).findings.map((each) => each.fingerprint);

    const before = await prints(
      "src/a.ts:1: 1 line took 3ms\\nsrc/a.ts:2: 1 line took 3ms\\nsrc/a.ts:3: v1.2.3",
    );
    const after = await prints(
      "src/a.ts:21: 14 lines took 9ms\\nsrc/a.ts:22: 2 lines took 1ms\\nsrc/a.ts:3: v1.2.4",
    );

    expect(new Set(before).size).toBe(3);
    expect(after.filter((print) => before.includes(print))).toEqual(before.slice(0, 2));
  });

  test("endless output is cut, and says so", async () => {
    const result = await resultOf("yes finding | head -c 20000000 | grep .");

    expect(result.findings).toHaveLength(2000);
    expect(result.notChecked.map((gap) => gap.message).join()).toMatch(/first 2000.*8 MiB/);
  });
});

describe("the process", () => {
  test("a timeout ends the whole group, and later rules still run", async () => {
    const pids = `${tempFolder()}/pid`;
    const rules = {
      Slow: { Tool: code(`sleep 600 & echo $! > ${pids}; wait`), Timeout: "2s" },
      Next: { Tool: code("true") },
    };

    const { results } = await runIn(gitRepo({ "HARNESS.md": harnessText(rules) }));

    expect(results).toMatchObject([{ reason: "timeout", broken: true }, { status: "clean" }]);
    await expect.poll(() => isAlive(pids)).toBe(false);
  });

  test("a child left in the background holds nothing up", async () => {
    expect((await resultOf("sleep 600 & true")).status).toBe("clean");
  });

  test("credentials are withheld unless Env names them, and masked if printed", async () => {
    const env = { GITHUB_TOKEN: "value-of-one", ANTHROPIC_API_KEY: "value-of-two" };
    const command = 'echo "${GITHUB_TOKEN-none} ${ANTHROPIC_API_KEY-none} $LEVEL" | grep .';

    expect((await resultOf(command, {}, { env })).findings[0]?.message).toBe("none none");
    expect(
      (await resultOf(command, { Env: "GITHUB_TOKEN, LEVEL=x" }, { env })).findings[0]?.message,
    ).toBe("[masked] none x");
  });

  test("commands run one at a time unless jobs says more, and keep their order", async () => {
    const meet = (mine, other) =>
      code(
        `touch $MEET/${mine}; for i in $(seq $WAIT); do test -f $MEET/${other} && exit; sleep 0.1; done; false`,
      );
    const repo = gitRepo({
      "HARNESS.md": harnessText({ A: { Tool: meet("a", "b") }, B: { Tool: meet("b", "a") } }),
    });
    const statuses = async (jobs, WAIT) =>
      (await runIn(repo, { jobs, env: { MEET: tempFolder(), WAIT } })).results.map(
        ({ rule, status }) => `${rule} ${status}`,
      );

    expect(await statuses(undefined, "3")).toEqual(["a findings", "b clean"]);
    expect(await statuses(2, "600")).toEqual(["a clean", "b clean"]);
  });
});

describe("a report that is not a whole answer", () => {
  const EMPTY = '{"harnessGc":1,"findings":[]}';
  const SARIF = '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"t"}},';

  test.each([
    `echo '${SARIF}"results":[{"mess'`,
    `echo starting; echo '${SARIF}"results":[{"mess'; exit 1`,
    `echo '${SARIF}"invocations":[{"executionSuccessful":false}],"results":[]}]}'`,
    `echo '{"issues":[{"file":"a}}"},'`,
    `echo '${EMPTY}'; exit 2`,
    `echo '${EMPTY}'; echo TypeError >&2; exit 1`,
    `(echo '${EMPTY}'; exit 2) | cat`,
  ])("%s is crashed", async (command) => {
    expect(await resultOf(command)).toMatchObject({ status: "unknown", reason: "crashed" });
  });

  test.each([
    [`echo '{"findings":[{"message":"m"}]}'`, {}, 1],
    [`echo '{"findings":[{"message":"m"}]}'`, { "Findings when": "exit-code" }, 0],
    [`echo '{"harnessGc":1,"findings":[{"message":"m"}]}'; exit 2`, {}, 1],
    [`echo '{"findings":[]}'`, {}, 0],
    [`echo '{"a":"{"}'; echo '{"b":2}'`, {}, 0],
  ])("%s with %j leaves %i gap", async (command, fields, gaps) => {
    const { reason, notChecked } = await resultOf(command, fields);
    expect([reason, notChecked.length]).toEqual([undefined, gaps]);
  });
});

test("SARIF's help is found by a rule's index, and may be Markdown alone", async () => {
  const tool = { driver: { rules: [{ id: "R", help: { markdown: "Use **v2**." } }] } };
  const log = { runs: [{ tool, results: [{ ruleIndex: 0, message: { text: "m" } }] }] };
  const { findings } = await resultOf(`echo '${JSON.stringify(log)}'`);
  expect(findings).toMatchObject([{ remedy: "Use **v2**." }]);
});
