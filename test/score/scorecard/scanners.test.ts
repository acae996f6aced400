import { existsSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { gitRepo, pathWith, plainFolder } from "../../support/repo.js";
import { measure } from "./support.js";

const SOURCE = {
  "src/a.js": "// jscpd:ignore-start\n1;\n",
  "test/a.js": "1;",
  ".jscpd.json": "{}",
  ".semgrep.yml": "rules: []",
};

/** A stand-in that records what it was given, then runs `body`. */
function standIn(name: string, body: string) {
  const log = plainFolder();
  const PATH = pathWith({
    [name]: `[ "$1" = --version ] && { echo "${name} 5.1.0"; exit; }
echo "$@" >${log.path("args")}; env >${log.path("env")}; pwd >${log.path("cwd")}
find code -type f -print -exec cat {} + >${log.path("files")}
${body}`,
  });
  return { log, PATH };
}

describe("jscpd", () => {
  const report = `mkdir out; cat >out/jscpd-report.json <<END
{"statistics":{"total":{"percentage":4.2,"lines":500}},
 "duplicates":[{"lines":21,"firstFile":{"name":"$PWD/code/src/a.js","start":3},"secondFile":{"name":"code/src/b.js","start":9}}]}
END`;

  test("runs on a copy of the source alone, with no credentials, and leaves nothing", async () => {
    const { log, PATH } = standIn("jscpd", report);
    const repo = gitRepo(SOURCE);
    const { by, scanners } = await measure("simplicity", repo, {
      env: { PATH, GITHUB_TOKEN: "dummy" },
    });
    expect(by.duplication).toMatchObject({
      score: 2.8,
      evidence: [{ path: "src/a.js", line: 3, message: "21 lines are repeated at src/b.js:9." }],
    });
    expect(scanners).toContainEqual({ name: "jscpd", version: "5.1.0" });
    expect(log.read("files")).toBe("code/src/a.js\n// jscpd-start\n1;\n");
    expect(log.read("env")).not.toContain("dummy");
    expect(existsSync(log.read("cwd").trim())).toBe(false);
    expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  });

  test.each([
    ["echo broken >&2; exit 1", /broken/],
    ["true", /failed/],
    [`mkdir out; echo '{"statistics":{"total":{}}}' >out/jscpd-report.json`, /no percentage/],
  ])("is withheld after `%s`", async (body, reason) => {
    const { by, scanners } = await measure("simplicity", SOURCE, {
      env: { PATH: standIn("jscpd", body).PATH },
    });
    expect(by.duplication).toMatchObject({
      score: null,
      withheld: { reason: expect.stringMatching(reason) },
    });
    expect(scanners).toContainEqual({ name: "jscpd", version: null });
  });

  test("the repository's own copy is not used, even through a link", async () => {
    const [repo, links] = [
      plainFolder({ ...SOURCE, "node_modules/.bin/jscpd": "#!/bin/sh\n" }),
      plainFolder(),
    ];
    symlinkSync(repo.path("node_modules/.bin/jscpd"), links.path("jscpd"));
    const PATH = `${repo.path("node_modules/.bin")}:node_modules/.bin:${links.root}`;
    const { by } = await measure("simplicity", repo, { env: { PATH } });
    expect(by.duplication?.withheld?.reason).toMatch(/not installed/);
  });

  test("an interrupted scan ends its children and removes its copy", async () => {
    const { log, PATH } = standIn("jscpd", "sleep 60 & wait");
    const stop = new AbortController();
    const scoring = measure("simplicity", SOURCE, { env: { PATH }, signal: stop.signal });
    await vi.waitUntil(() => log.has("files"), { timeout: 20_000 });
    stop.abort();
    await expect(scoring).rejects.toThrow(/abort/);
    expect(existsSync(log.read("cwd").trim())).toBe(false);
  });
});

describe("semgrep", () => {
  function semgrep(
    extra?: object,
    { id = "js.eval", scanned = ["code/src/a.js"], errors = [] as object[] } = {},
  ) {
    const results = extra
      ? [{ check_id: id, path: "code/src/a.js", start: { line: 2 }, extra }]
      : [];
    return standIn(
      "semgrep",
      `echo '${JSON.stringify({ version: "1.90.0", results, errors, paths: { scanned } })}'`,
    );
  }
  const analyse = async (PATH: string) =>
    (await measure("security", SOURCE, { env: { PATH }, offline: false })).by["static-analysis"];

  test.each([
    [undefined, 5],
    [{ severity: "INFO" }, 5],
    [{ severity: "WARNING" }, 3.5],
    [{ severity: "MEDIUM" }, 3.5],
    [{ severity: "ERROR" }, 2.5],
    [{ severity: "CRITICAL" }, 1],
    [{ severity: "ERROR", metadata: { severity: "critical" } }, 1],
  ])("%j scores %d", async (extra, score) => {
    const metric = await analyse(semgrep(extra).PATH);
    expect([metric?.score, metric?.critical ?? false]).toEqual([score, score === 1]);
    expect(metric?.evidence).toMatchObject(extra ? [{ path: "src/a.js", line: 2 }] : []);
  });

  test("advice on action tags does not count", async () => {
    expect(
      (await analyse(semgrep({ severity: "ERROR" }, { id: "ci.mutable-action-tag" }).PATH))?.score,
    ).toBe(5);
  });

  test("what it could not scan is never clean", async () => {
    expect((await analyse(semgrep(undefined, { scanned: [] }).PATH))?.score).toBeNull();
    expect((await analyse(standIn("semgrep", "echo {}").PATH))?.score).toBeNull();
    const errors = [{ path: "code/src/a.js", message: "Timeout" }];
    expect((await analyse(semgrep(undefined, { errors }).PATH))?.notChecked).toEqual([
      expect.stringMatching(/^src\/a.js.*Timeout/),
    ]);
  });

  test("offline, it starts only with local rules from outside the repository", async () => {
    const { log, PATH } = semgrep();
    const repo = plainFolder(SOURCE);
    const offline = (rules?: string) =>
      measure("security", repo, { env: { PATH, HARNESS_GC_SEMGREP_RULES: rules } });
    for (const rules of [
      undefined,
      "p/ci",
      "auto",
      "https://example.invalid/r.yml",
      ".semgrep.yml",
      repo.path(".semgrep.yml"),
    ]) {
      expect((await offline(rules)).score).toBeNull();
    }
    expect(log.has("args")).toBe(false);
    const rules = plainFolder({ "r.yml": "rules: []" }).path("r.yml");
    expect(await offline(rules)).toMatchObject({
      score: 5,
      scanners: expect.arrayContaining([{ name: "semgrep", version: "1.90.0 (local rules)" }]),
    });
    expect(log.read("args").trim().split(" ")).toEqual(
      expect.arrayContaining([
        "--metrics=off",
        "--disable-version-check",
        "--disable-nosem",
        rules,
      ]),
    );
  });
});
