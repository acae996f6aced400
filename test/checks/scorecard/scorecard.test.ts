import { describe, expect, test } from "vitest";
import { check as gitSecrets } from "../../../src/checks/git-secrets/check.js";
import { check } from "../../../src/checks/scorecard/check.js";
import { fingerprint } from "../../../src/domain/finding.js";
import { score } from "../../../src/commands/score.js";
import { openWorkspace } from "../../../src/engine/workspace.js";
import { script } from "../../score/scorecard/support.js";
import { runCheck } from "../../support/check.js";
import { loopback, sendJson } from "../../support/loopback.js";
import { gitRepo, plainFolder, tempFolder } from "../../support/repo.js";

const TOKEN = ["ghp", "k3Jd9sLq0ZxVb7NmT2yWc5RfHa8EuP1oGi4D"].join("_");
const LEAK = `export const key = "${TOKEN}";\n`;
const allow = (...allowances: object[]) => ({
  ".harness-gc/allowances.json": JSON.stringify({ version: 1, allowances }),
});

async function metricOf(repo: { root: string }, criterion: string, id: string, env = {}) {
  const workspace = await openWorkspace({
    directory: repo.root,
    now: new Date("2026-06-30"),
    env: {
      PATH: "",
      HOME: tempFolder(),
      HARNESS_GC_HOME: tempFolder(),
      HARNESS_GC_OFFLINE: "1",
      ...env,
    },
  });
  const { scorecard } = await score(workspace, { only: [criterion] });
  return { ...scorecard.criteria[0]!.metrics.find((metric) => metric.id === id)!, scorecard };
}

describe("secrets", () => {
  test("one is Critical, has its place, and is never shown", async () => {
    const metric = await metricOf(gitRepo({ "a.js": LEAK }), "security", "secrets");
    expect(metric).toMatchObject({
      score: 0,
      evidence: [{ path: "a.js", line: 1 }],
      scorecard: { capped: true },
    });
    expect(metric.scorecard.scanners).toContainEqual({
      name: "secretlint",
      version: expect.stringMatching(/^\d/),
    });
    expect(JSON.stringify(metric)).not.toContain(TOKEN);
  });

  test("test data and history do not count", async () => {
    const repo = gitRepo({ "a.js": LEAK }).commit({
      "a.js": "1;",
      "test/a.js": LEAK,
      "http/testkey.pem": LEAK,
    });
    expect(await metricOf(repo, "security", "secrets")).toMatchObject({
      score: 5,
      evidence: [{ severity: "info" }, { severity: "info" }],
    });
  });

  test("what is allowed under git-secrets is allowed here, until it expires", async () => {
    const repo = gitRepo({ "a.js": LEAK });
    const [found] = (await runCheck(gitSecrets, repo)).observations;
    const entry = {
      fingerprint: fingerprint("git-secrets", "a.js", found!.subject),
      reason: "Revoked",
    };
    repo.write(allow({ ...entry, until: "2026-06-30" }));
    expect(await metricOf(repo, "security", "secrets")).toMatchObject({
      score: 5,
      evidence: [{ allowance: "Revoked" }],
    });
    repo.write(allow({ ...entry, until: "2026-06-29" }));
    expect((await metricOf(repo, "security", "secrets")).score).toBe(0);
  });
});

test.each([
  [{ rule: "scorecard", path: "src/**" }, 5],
  [{ rule: "complexity-hotspots", path: "src" }, 5],
  [{ fingerprint: fingerprint("scorecard", "src/a.js", "f") }, 5],
  [{ rule: "scorecard", path: "lib/**" }, 1.5],
  [{ rule: "Scorecard", until: "2027-01-01" }, 1.5],
])("a complex function under the allowance %j scores %d", async (entry, expected) => {
  const repo = plainFolder({ "src/a.js": script(11), ...allow({ ...entry, reason: "Known" }) });
  expect(await metricOf(repo, "simplicity", "complexity")).toMatchObject({
    score: expected,
    evidence: { length: 1 },
  });
});

describe("dependencies", () => {
  function project(use: string, files = {}) {
    const manifest = { name: "app", [use]: { flawed: "1.0.0" } };
    const packages = { "": manifest, "node_modules/flawed": { version: "1.0.0" } };
    return plainFolder({
      "package.json": JSON.stringify(manifest),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
      ...files,
    });
  }

  async function online(severity: string, status = 200) {
    const url = await loopback((request, _, response) =>
      sendJson(
        response,
        status,
        request.method === "POST"
          ? { results: [{ vulns: [{ id: "GHSA-1" }] }] }
          : { id: "GHSA-1", database_specific: { severity } },
      ),
    );
    return { HARNESS_GC_OFFLINE: "", HARNESS_GC_OSV_URL: url };
  }

  test.each([
    ["dependencies", "CRITICAL", 1],
    ["dependencies", "HIGH", 2.5],
    ["dependencies", "MODERATE", 3.5],
    ["dependencies", "LOW", 5],
    ["devDependencies", "CRITICAL", 3.5],
    ["transitive", "CRITICAL", 5],
  ])("in %s, a %s advisory scores %d", async (use, severity, expected) => {
    const metric = await metricOf(project(use), "security", "dependencies", await online(severity));
    expect(metric).toMatchObject({
      score: expected,
      evidence: { length: 1 },
      scorecard: { capped: expected === 1 },
    });
  });

  test("an allowance covers only the advisories that it names", async () => {
    const entry = {
      fingerprint: fingerprint("dependency-currency", "package.json", "npm:flawed"),
      reason: "Unreachable",
    };
    for (const [advisory, expected] of [
      ["GHSA-1", 5],
      ["GHSA-0", 2.5],
    ]) {
      const repo = project("dependencies", allow({ ...entry, advisories: [advisory] }));
      expect((await metricOf(repo, "security", "dependencies", await online("HIGH"))).score).toBe(
        expected,
      );
    }
  });

  test("they are withheld offline, and when the service refuses", async () => {
    for (const env of [{}, await online("LOW", 403)]) {
      expect(
        await metricOf(project("dependencies"), "security", "dependencies", env),
      ).toMatchObject({ score: null, withheld: { kind: "not-measured" } });
    }
  });
});

describe("as a rule", () => {
  const files = { "a.js": "1;", "a.test.js": "1;", Dockerfile: "HEALTHCHECK CMD true" };
  const run = (extra = {}, rule = {}) =>
    runCheck(check, plainFolder({ ...files, ...extra }), { rule, env: { PATH: "" } });

  test.each([
    [undefined, ["observability"]],
    ["2.5", ["observability"]],
    ["2.6", ["observability", "tests", "simplicity"]],
    ["100%", ["observability", "tests", "deployment", "simplicity"]],
  ])("with the Threshold %s", async (threshold, kinds) => {
    const { observations, gaps } = await run({}, { threshold });
    expect(observations.map(({ kind }) => kind)).toEqual(kinds);
    expect(gaps?.map(({ message }) => message.split(":")[0])).toEqual([
      "Simplicity, duplication",
      "Security, dependencies",
      "Security, static analysis",
    ]);
  });

  test("a Critical finding is critical, unless it is excluded", async () => {
    const leak = { "old/key.js": LEAK };
    expect((await run(leak)).observations).toContainEqual(
      expect.objectContaining({ kind: "security", severity: "critical" }),
    );
    expect((await run(leak, { exclude: ["old"] })).observations).toHaveLength(1);
  });

  test("Paths that match nothing make it unknown", async () => {
    expect(await run({}, { paths: ["nowhere"] })).toMatchObject({
      status: "unknown",
      reason: "nothing-to-check",
    });
  });
});
