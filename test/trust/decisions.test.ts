import { describe, expect, test } from "vitest";
import { allowanceFinder } from "../../src/trust/allowances.js";
import { cli } from "../support/cli.js";
import { code, repoWithRule, resultIn, runIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";

const FILE = ".harness-gc/allowances.json";
const NOW = ["--now", "2026-06-30"];
const todoRepo = () =>
  repoWithRule(
    { Tool: code("grep -rn OLD src | grep .") },
    { "src/a.txt": "OLD", "src/gen/b.txt": "OLD" },
  );
const allowing = (...allowances) => ({ [FILE]: JSON.stringify({ version: 1, allowances }) });

describe("allowances", () => {
  test("an allowed finding stays listed and does not count, until its last day has passed", async () => {
    const repo = todoRepo();
    const [first] = (await resultIn(repo)).findings;

    const done = await cli(repo, [
      "allow",
      first!.fingerprint,
      "--reason",
      "Legacy",
      "--until",
      "2026-07-31",
      ...NOW,
    ]);

    expect(done.exitCode).toBe(0);
    const lastDay = await runIn(repo, { now: "2026-07-31T23:00:00Z" });
    expect(lastDay.summary).toMatchObject({ findings: 1, allowed: 1 });
    expect(lastDay.results[0]?.findings[0]).toMatchObject({
      allowed: true,
      allowance: { reason: "Legacy" },
    });
    expect(await runIn(repo, { now: "2026-08-01" })).toMatchObject({
      summary: { findings: 2 },
      notes: [expect.stringContaining("expired")],
    });
  });

  test("entries match by rule and glob, and an unused one is reported", async () => {
    const repo = todoRepo().write(
      allowing(
        { rule: "Sample", path: "src/**", reason: "r" },
        { rule: "sample", path: "lib", reason: "r" },
      ),
    );

    expect(await runIn(repo)).toMatchObject({
      results: [{ status: "clean" }],
      notes: [expect.stringMatching(/lib is unused/)],
    });
    expect((await runIn(repo, { trustCommands: false })).notes).toEqual([]);
  });

  test("an entry for a failure with no location is told that it needs an end", async () => {
    const repo = repoWithRule({ Tool: code("false") }, allowing({ rule: "sample", reason: "r" }));

    expect((await runIn(repo)).notes).toEqual([expect.stringContaining('needs "until"')]);
  });

  test("an advisory that is new is not covered", () => {
    const find = allowanceFinder(
      [{ fingerprint: "f", reason: "r", advisories: ["A"] }],
      new Date(),
    );
    const covers = (...advisories) =>
      find("rule", { fingerprint: "f", path: "package.json", advisories }) !== undefined;

    expect([covers("A"), covers("A", "B")]).toEqual([true, false]);
  });

  test.each([
    ['{\n"version": 1,\n"allowances": [oops]\n}', `${FILE}:3`],
    [allowing({ rule: "x" })[FILE], "allowances[0].reason"],
    [allowing({ rule: "x", reason: "r", untill: "2027-01-01" })[FILE], "untill"],
    [allowing({ reason: "r" })[FILE], "needs a fingerprint"],
    ['{"version": 2}', "Upgrade"],
  ])("a malformed file is exit 2 with the place: %s", async (text, place) => {
    expect(await cli(todoRepo().write({ [FILE]: text }), ["run"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(place),
    });
  });

  test("a reason is required, and so is an end for a failure with no location", async () => {
    const repo = repoWithRule({ Tool: code("false") });
    const { fingerprint } = (await resultIn(repo)).findings[0]!;
    const allow = async (...args) =>
      (await cli(repo, ["allow", fingerprint, ...NOW, ...args])).exitCode;

    expect([await allow(), await allow("--reason", " "), await allow("--reason", "r")]).toEqual([
      2, 2, 2,
    ]);
    expect(repo.has(FILE)).toBe(false);
    expect((await resultIn(repo.write(allowing({ rule: "sample", reason: "r" })))).status).toBe(
      "findings",
    );
    expect(await allow("--reason", "r", "--until", "2026-07-01")).toBe(0);
    expect((await resultIn(repo)).status).toBe("clean");
  });

  test("--all starts from today, secrets aside", async () => {
    const rules = {
      Old: { Tool: code("grep -n -H OLD a.txt | grep .") },
      Keys: { Tool: "builtin:git-secrets" },
    };
    const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
    const repo = gitRepo({
      "HARNESS.md": harnessText(rules),
      "a.txt": "OLD",
      "conf.ini": `key = ${token}`,
    });

    const { stdout } = await cli(repo, [
      "allow",
      "--all",
      "--reason",
      "Baseline",
      "--trust-commands",
    ]);

    const report = await runIn(repo);
    expect(stdout).toContain("it is a secret");
    expect(report.results.map(({ status }) => status)).toEqual(["clean", "findings"]);
    expect(JSON.stringify(report) + repo.read(FILE)).not.toContain(token);
  });
});

describe("attestations", () => {
  const attested = async (Frequency) => {
    const repo = repoWithRule({ Enforcement: "attested", Frequency });
    expect((await resultIn(repo)).reason).toBe("needs-attestation");
    await cli(repo, ["attest", "sample", "--receipt", "TICKET-7", ...NOW]);
    return repo;
  };

  test.each([
    ["weekly", "2026-07-06", "2026-07-07"],
    ["quarterly", "2026-09-29", "2026-09-30"],
  ])("a %s one holds on %s and has lapsed on %s", async (frequency, holds, lapsed) => {
    const repo = await attested(frequency);

    expect(await resultIn(repo, { now: holds })).toMatchObject({
      status: "clean",
      notes: [expect.stringMatching(/Test.*2026-06-30: TICKET-7/)],
    });
    expect((await resultIn(repo, { now: lapsed })).reason).toBe("needs-attestation");
  });

  test("it lapses when the rule's text changes, and not when another rule is added", async () => {
    const repo = await attested("monthly");
    const text = repo.read("HARNESS.md");

    expect(
      (await resultIn(repo.write({ "HARNESS.md": `${text}\n### Other\n- Frequency: daily\n` })))
        .status,
    ).toBe("clean");
    expect(
      (await resultIn(repo.write({ "HARNESS.md": text.replace("passes", "fails") }))).detail,
    ).toContain("has changed");
  });

  test("only an attested rule can be attested", async () => {
    expect(
      (await cli(repoWithRule({ Tool: code("false") }), ["attest", "sample", "--receipt", "x"]))
        .exitCode,
    ).toBe(2);
  });
});
